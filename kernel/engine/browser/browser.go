// Package browser is the engine.Platform of a web page. Workers are Web
// Workers, and the compiler is Go's own, built for WebAssembly.
//
// Cells, the interpreter and the compiler's tools are all WASI programs, which
// the files in script run. This file is built everywhere, so that
// tools/site/enginefiles can write what the rest fetches.
package browser

import "embed"

// Script holds the parts of WorkerFile, which are joined in the order of their names.
//
//go:embed script/*.js
var Script embed.FS

// The files that are fetched from Options.Base, besides MNIST's.
const (
	WorkerFile      = "worker.js"
	InterpreterFile = "interpreter.wasm.gz"
	VetterFile      = "vetter.wasm.gz"
	TablesFile      = "tables.wasm.gz"
	CompileFile     = "compile.wasm.gz"
	LinkFile        = "link.wasm.gz"
	LibrariesFile   = "libraries.tar.gz"
)

// The program TablesFile reads a gob of an event.Request from one file, and writes what files.Convert replies to another.
const (
	TablesRequest = "/request"
	TablesReply   = "/reply"
)

// MNISTFile returns the name under which one of files.MNISTNames is fetched.
func MNISTFile(name string) string { return name + ".gz" }

// Part is a group of files that are wanted together.
type Part string

// The parts, in the order in which a learner needs them.
const (
	Interpreter Part = "interpreter"
	Compiler    Part = "compiler"
	MNIST       Part = "mnist"
)

// Progress says how far the files of a Part that are on their way have come.
type Progress struct {
	What        Part
	Done, Total int64 // bytes as transferred; Total is 0 until the host says
	Finished    bool
	Err         error // why it has finished without them
}
