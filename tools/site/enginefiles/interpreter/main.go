// Interpreter is the worker that runs cells in yaegi in a browser.
package main

import (
	"github.com/labbook/labbook/kernel/engine/interpreter/evaluator"
	"github.com/labbook/labbook/kernel/guest"
)

// It is linked as a library, whose main is never called.
func init() {
	guest.Main(func(_ guest.Setup, slow func(barely bool)) guest.Engine { return evaluator.New(slow) })
}

func main() {}
