package browser

import (
	"syscall/js"

	"github.com/labbook/labbook/kernel/engine"
	"github.com/labbook/labbook/kernel/locale"
)

// New returns the platform, and starts to fetch the interpreter.
func New(o Options) engine.Platform {
	threads := &threads{script: o.Base + WorkerFile}
	downloads := newDownloads(o, threads)
	downloads.start(Interpreter, InterpreterFile)
	compiler := newToolchain(threads, downloads)
	return engine.Platform{Workers: &workers{threads, downloads, compiler.products}, Compiler: compiler}
}

// Missing names what this browser lacks to run cells, or is nil.
func Missing() error {
	for _, feature := range []string{"Worker", "WebAssembly", "DecompressionStream", "BigInt"} {
		if js.Global().Get(feature).IsUndefined() {
			return locale.F("this browser cannot run cells, because it has no %s: use a recent Chrome, Edge or Firefox",
				"这个浏览器不支持 %s，无法运行单元格：请使用较新版本的 Chrome、Edge 或 Firefox", feature)
		}
	}
	return nil
}
