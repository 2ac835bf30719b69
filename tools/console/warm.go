package console

import (
	"github.com/labbook/labbook/kernel/engine/native"
	"github.com/labbook/labbook/kernel/locale"
)

// AnnounceFirstBuild reports whether the compiler has its slow first build still to do, and if so tells the user.
func (c *Console) AnnounceFirstBuild() bool {
	cold := native.Platform.Compiler.Cold()
	if cold {
		c.Note(locale.F("Warming up the Go compiler. This happens once, and takes ten seconds or more.",
			"正在预热 Go 编译器。只有第一次需要，耗时十秒或更久。"))
	}
	return cold
}
