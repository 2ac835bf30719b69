package console

import (
	"context"

	"github.com/labbook/labbook/kernel/engine"
	"github.com/labbook/labbook/kernel/engine/native"
	"github.com/labbook/labbook/kernel/locale"
)

// NoteNoCompiler says why the interpreter has to do without the compiler, if it has, once for each console.
func (c *Console) NoteNoCompiler() { c.noteNoCompiler(native.Platform.Compiler.Available()) }

func (c *Console) noteNoCompiler(why error) {
	if why != nil && !c.notedNoCompiler.Swap(true) {
		c.Note(engine.InterpreterOnly(why))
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
