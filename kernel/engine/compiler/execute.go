package compiler

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"
)

// Target is the kind of machine to build for.
type Target struct{ OS, Arch string }

var thisMachine = Target{runtime.GOOS, runtime.GOARCH}

// Browser is the target of all that runs in a browser's workers. WASI, unlike js, gives a program no way to JavaScript.
var Browser = Target{"wasip1", "wasm"}

// BrowserBuildMode links a worker as a library, which can return to the browser to wait for input.
const BrowserBuildMode = "-buildmode=c-shared"

// executable returns a program's file name.
func (t Target) executable(name string) string {
	if t.OS == "windows" {
		return name + ".exe"
	}
	return name
}

// execute runs a tool with settings that no one's own Go configuration can change.
func (t Target) execute(ctx context.Context, dir string, onCells bool, tool string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, tool, args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GOWORK=off", "GOTOOLCHAIN=local", "GO111MODULE=on", "GOFLAGS=-mod=mod -buildvcs=false",
		"CGO_ENABLED=0", "GOOS="+t.OS, "GOARCH="+t.Arch, "GOAMD64=v1", "GOARM64=v8.0", "GOFIPS140=off",
		// An empty value would let "go env -w" through, and "none" would turn off Go's defaults too.
		"GOEXPERIMENT=,",
		// So nothing depends on the system's temporary folder, and a killed build leaves nothing there.
		"GOTMPDIR="+dir)
	// The tool's own children may outlive it, and hold its output open.
	cmd.WaitDelay = time.Second
	if onCells {
		// The compiler and linker end too soon to gain from collecting garbage, and nobody reads their samples of the heap.
		cmd.Env = append(cmd.Env, "GOGC=off", "GOMEMLIMIT=256MiB", "GODEBUG="+os.Getenv("GODEBUG")+",memprofilerate=0")
	}
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Start()
	if err == nil {
		if onCells {
			limit(cmd.Process.Pid)
		}
		err = cmd.Wait()
	} else if onCells && ctx.Err() == nil {
		return "", blameStart(err)
	}
	if ctx.Err() != nil {
		return "", context.Cause(ctx)
	} else if err != nil {
		return "", fmt.Errorf("%s: %w", strings.TrimSpace(stderr.String()+stdout.String()), err)
	}
	return stdout.String(), nil
}
