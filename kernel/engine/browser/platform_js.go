package browser

import (
	"syscall/js"

	"github.com/labbook/labbook/kernel/engine"
)

// Options say where the files are, and who hears of their coming.
type Options struct {
	Base     string         // the absolute URL of their folder, ending in a slash
	Progress func(Progress) // it may be nil

	// KeepInterpreter, if set, is a function that is given the interpreter once it is unpacked: the bytes
	// of its module, and an object of facts. That object, with the compiled module as its member
	// "module", may be a later visit's Interpreter. Then the interpreter is not fetched.
	KeepInterpreter, Interpreter js.Value
}

// New returns the platform, and starts to fetch the interpreter.
func New(o Options) engine.Platform {
	threads := &threads{script: o.Base + WorkerFile}
	downloads := newDownloads(o, threads)
	downloads.start(Interpreter, InterpreterFile)
	pace := &pacer{threads: threads}
	compiler := newToolchain(threads, pace, downloads)
	return engine.Platform{Workers: &workers{threads, downloads, compiler.products, pace}, Compiler: compiler}
}
