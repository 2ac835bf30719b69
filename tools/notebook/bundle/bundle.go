//go:build !js

// Package bundle holds the third-party code that runs in the browser:
// CodeMirror 6 and KaTeX, built once and committed, so that neither users nor
// developers need Node.js. Only rebuilding them does.
package bundle

import "embed"

//go:generate npm ci --ignore-scripts --no-audit --no-fund
//go:generate node build.js

// Files holds codemirror/codemirror.js, an ES module; katex/katex.js, a script
// that defines the global katex; katex/katex.css with the katex/fonts/*.woff2
// that it names; and a LICENSE in each of the two folders.
//
//go:embed codemirror katex
var Files embed.FS
