package event

import (
	"fmt"
	"slices"
	"strings"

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

	marked locale.Text // Message with its Mentions, if it has any
}

// mentionMark is in no message otherwise, since Go's source cannot hold it.
const mentionMark = "\x00"

// Mention stands for a cell's id in a message that is given to Say.
func Mention(id string) string { return mentionMark + id + mentionMark }

// Say sets the message, and remembers where it names other cells.
func (p *Problem) Say(message locale.Text) {
	p.Message, p.marked = message.Map(func(s string) string { return strings.ReplaceAll(s, mentionMark, "") }), locale.Text{}
	if p.Message != message {
		p.marked = message
	}
}

// Naming returns the message for a reader who knows the cells by other names than their ids.
func (p *Problem) Naming(name func(id string) string) locale.Text {
	if p.marked == (locale.Text{}) {
		return p.Message
	}
	return p.marked.Map(func(message string) string {
		parts := strings.Split(message, mentionMark)
		for i := 1; i < len(parts); i += 2 {
			parts[i] = name(parts[i])
		}
		return strings.Join(parts, "")
	})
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

// Problems returns the first problem and the further ones, in a new slice.
func (f *Failure) Problems() []Problem { return append([]Problem{f.Problem}, f.More...) }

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
