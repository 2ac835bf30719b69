package event

import (
	"fmt"
	"slices"

	"github.com/labbook/labbook/kernel/locale"
)

// Cause is the kind of thing that ended a cell.
type Cause string

// The causes of a Failure.
const (
	Compile     Cause = "compile"     // the cell is not valid Go, or uses what is not allowed
	Panic       Cause = "panic"       // a panic, a deadlock or another fatal error
	Limit       Cause = "limit"       // time, memory, stack or output ran out
	Interrupted Cause = "interrupted" // the user stopped it
	Refused     Cause = "refused"     // it needs the Go compiler, which is ruled out or missing
	Internal    Cause = "internal"    // labbook or the machine failed, not the cell
)

// Problem is one thing that is wrong, and where.
type Problem struct {
	Place
	Message locale.Text
}

// Failure is why a cell did not finish.
type Failure struct {
	Cause Cause
	Problem
	More    []Problem // further compile errors, in order
	Callers []Place   // the calls in cells that led to a panic, innermost first
}

// Error describes the failure on one line, in English.
func (f *Failure) Error() string {
	return fmt.Sprintf("cell %s, line %d: %s", f.Cell, f.Line, f.Message.EN)
}

// Locate puts the failure at the first of the given stack frames, and keeps
// a few distinct ones after it as its callers.
func (f *Failure) Locate(frames []Place) {
	const maxCallers = 5
	var distinct []Place
	for _, frame := range frames {
		if len(distinct) <= maxCallers && !slices.Contains(distinct, frame) {
			distinct = append(distinct, frame)
		}
	}
	if len(distinct) > 0 {
		f.Place, f.Callers = distinct[0], distinct[1:]
	}
}
