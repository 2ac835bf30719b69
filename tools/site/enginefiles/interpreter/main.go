// Interpreter is the worker that runs cells in yaegi in a browser.
package main

import (
	"github.com/labbook/labbook/kernel/engine/interpreter"
	"github.com/labbook/labbook/kernel/guest"
)

// It is linked as a library, whose main is never called.
func init() {
	guest.Main(func(_ guest.Setup, slow func()) guest.Engine { return interpreter.New(slow) })
}

func main() {}
