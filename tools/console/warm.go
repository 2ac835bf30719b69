package console

import (
	"context"

	"github.com/labbook/labbook/kernel/engine/native"
	"github.com/labbook/labbook/kernel/locale"
)

// NoteNoCompiler says why the interpreter has to do without the compiler, if it has, once for each console.
func (c *Console) NoteNoCompiler() {
	if err := native.Platform.Compiler.Available(); err != nil && !c.notedNoCompiler.Swap(true) {
		c.Note(locale.F("Using only the interpreter, which is slower, since %v", "只能使用较慢的解释器，因为%v", err))
	}
}

// WarmCompiler gets the compiler ready, or says why it cannot.
func (c *Console) WarmCompiler(ctx context.Context) {
	if c.AnnounceFirstBuild(); native.Platform.Compiler.Warm(ctx) != nil {
		c.NoteNoCompiler()
	}
}

// AnnounceFirstBuild reports whether the compiler has its slow first build still to do, and if so tells the user.
func (c *Console) AnnounceFirstBuild() bool {
	cold := native.Platform.Compiler.Cold()
	if cold {
		c.Note(locale.F("Warming up the Go compiler. This happens once, and takes ten seconds or more.",
			"正在预热 Go 编译器。只有第一次需要，耗时十秒或更久。"))
	}
	return cold
}
