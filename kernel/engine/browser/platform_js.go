package browser

import "github.com/labbook/labbook/kernel/engine"

// New returns the platform, and starts to fetch the interpreter.
func New(o Options) engine.Platform {
	threads := &threads{script: o.Base + WorkerFile}
	downloads := newDownloads(o, threads)
	downloads.start(Interpreter, InterpreterFile)
	compiler := newToolchain(threads, downloads)
	return engine.Platform{Workers: &workers{threads, downloads, compiler.products, &pacer{threads: threads}}, Compiler: compiler}
}
