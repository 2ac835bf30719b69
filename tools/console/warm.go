package console

import (
	"github.com/labbook/labbook/kernel/compiler"
	"github.com/labbook/labbook/kernel/locale"
)

// warmUp starts the compiler's slow first build in the background, if it is
// still to do, and says so. It stops when the runner is closed.
func (r *Runner) warmUp() {
	if !needsWarming() {
		return
	}
	r.Note("%v", "%v", warming)
	// A build that fails here fails again, with its reason, when a cell needs it.
	r.warming.Go(func() { _ = compiler.Warm(r.ctx) })
}

func needsWarming() bool { return !compiler.Ready() && compiler.Available() == nil }

var warming = locale.Text{
	EN: "Warming up the Go compiler. This happens once, and takes ten seconds or more.",
	ZH: "正在预热 Go 编译器。只有第一次需要，耗时十秒或更久。",
}
