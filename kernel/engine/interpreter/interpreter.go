// Package interpreter runs cells on yaegi, which answers in a millisecond but
// gets much of Go wrong.
//
// So yaegi never sees a cell as written. In the parent, Lower rewrites it into
// a small core that differential tests show yaegi to run as the compiler does,
// or refuses it by name. In the worker, package evaluator runs the result.
package interpreter

import (
	"github.com/labbook/labbook/kernel/engine/interpreter/internal/lower"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/event"
)

//go:generate go run ./internal/symbols/extract internal/symbols/table.go

// Lower returns the source for the evaluator to load, or names the first construct in
// the cell that is outside the allowlist.
func Lower(t *program.Typed) (source string, refusal *event.Problem) { return lower.Cell(t) }
