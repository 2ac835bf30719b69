#!/usr/bin/env bash
# Gradescope runs this once, when it builds the image.
set -euo pipefail
root=${AUTOGRADER_ROOT:-/autograder}
export HOME=${HOME:-/root} PATH=$root/go/bin:$PATH LABBOOK_CACHE=${LABBOOK_CACHE:-$root/cache}

if [[ $(go env GOVERSION 2>/dev/null) != @GO@ ]]; then
	apt-get update
	apt-get install -y ca-certificates curl
	curl -fsSL https://go.dev/dl/@GO@.linux-amd64.tar.gz | tar -xz -C "$root"
fi
chmod +x "$root/source/labbook"

# Checking the solutions builds the libraries now rather than for each student,
# and stops the build if the key does not pass.
for solved in "$root"/source/solved/*.md; do
	"$root/source/labbook" check "$solved" --course "$root/source/course" --workspace "$root/cache/work"
done
