// Vetter is the worker that only type-checks cells in a browser. It is apart
// from the interpreter so that the first cell does not wait for it.
package main

import (
	"github.com/labbook/labbook/kernel/engine/analysis"
	"github.com/labbook/labbook/kernel/guest"
)

// It is linked as a library, whose main is never called.
func init() {
	guest.Main(func(guest.Setup, func(bool)) guest.Engine { return &analysis.Vetter{} })
}

func main() {}
