package script

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render"
)

// Status is what became of a cell.
type Status string

// The statuses of an Outcome.
const (
	Ran        Status = "ran"
	Failed     Status = "failed"
	Unanswered Status = "unanswered" // an exercise that still holds its starter
	Skipped    Status = "skipped"    // a long cell that was not asked for
	Waiting    Status = "waiting"    // it needs a cell that did not run
)

// Outcome is one run of a cell.
type Outcome struct {
	session.Result
	ID     string
	Status Status
	Note   locale.Text   // why it did not run
	Events []event.Event // its lasting output
}

// Run runs a cell in a session that was Set with s.Cells. Emit may be nil.
func (s *Script) Run(ctx context.Context, in *session.Session, id string, emit func(event.Event)) Outcome {
	var output render.Output
	result := in.Run(ctx, id, func(e event.Event) {
		e = e.In(s.Lang)
		output.Add(e)
		if emit != nil {
			emit(e)
		}
	})
	o := Outcome{Result: result, ID: id, Status: Ran, Events: render.Settle(output.Events)}
	switch {
	case result.Failure != nil:
		o.Status = Failed
	case result.WaitsFor != "":
		o.Status, o.Note = s.WaitOf(result).Explain(id)
	}
	return o
}

// Repeats reports whether a kept run's cell would now be run from the same code, and the same files.
func (s *Script) Repeats(r workspace.Run) bool {
	kept := map[string]bool{}
	for _, then := range r.Code {
		if now := s.Cell(then.ID); now == nil || !lesson.SameCode(now.Source, then.Code) {
			return false
		}
		kept[then.ID] = true
	}
	// A cell that was added since may change what this one uses.
	return len(r.Read.Changed()) == 0 && !slices.ContainsFunc(s.Analysis().Needs(r.Cell), func(id string) bool { return !kept[id] })
}

// Outdated is a note for a result that rests on files which were edited after they were read, and otherwise empty.
func Outdated(result session.Result) locale.Text {
	edited := result.Read.Edited()
	if len(edited) == 0 {
		return locale.Text{}
	}
	return locale.F("This result is out of date: %s changed after an earlier cell read it. Run that cell again.",
		"这个结果已过时：前面的单元格读取 %s 之后，文件又有改动。请重新运行那个单元格。", strings.Join(edited, ", "))
}

// FigureName names the nth figure of a cell, counting from 1.
func FigureName(id string, n int) string {
	if n == 1 {
		return id
	}
	return fmt.Sprintf("%s.%d", id, n)
}
