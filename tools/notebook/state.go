package notebook

import (
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// stage is how far a cell's run has come.
type stage string

const (
	idle        stage = "idle"
	queued      stage = "queued"
	inProgress  stage = "running"
	finished    stage = "done"
	broken      stage = "failed"
	waitingCell stage = "waiting"
)

// cellState is all that a page needs to know of a cell's last run. Two that are
// equal look the same.
type cellState struct {
	stage    stage
	stale    bool
	output   *output // nil if there is none to show
	waitsFor script.Wait
	files    string // those that it read and that have changed since
	kept     int    // how many of its runs there are to compare
}

// states returns the state of every cell. needs is what each needs in the book.
func (d *openChapter) states(needs map[string][]string) map[string]cellState {
	now := d.script()
	states, edited := map[string]cellState{}, map[string]bool{}
	for _, c := range d.copy.Original.Cells {
		edited[c.ID] = d.edited(c.ID)
	}
	for _, c := range d.copy.Cells {
		s := d.stateOf(c.ID, now.Cells)
		if s.stage == idle {
			s.stale = edited[c.ID] || slices.ContainsFunc(needs[c.ID], func(id string) bool { return edited[id] })
		}
		if slices.Contains(d.queued, c.ID) && s.stage != inProgress {
			s.stage = queued
		} else if d.active == c.ID || slices.Contains(d.queue, c.ID) {
			// An output that is about to be replaced, as while a slider moves, is not worth dimming.
			s.stale = false
		}
		states[c.ID] = s
	}
	return states
}

// edited reports whether a cell of the text differs from the book's. Answers
// are meant to, and do not make the book's output wrong.
func (d *openChapter) edited(id string) bool {
	mine, original := d.copy.Cell(id), d.copy.Original.Cell(id)
	return mine != nil && original != nil && !original.Has(lesson.TagExercise) && !original.Same(mine.Source)
}

func (d *openChapter) stateOf(id string, cells []session.Cell) cellState {
	o := d.outputs[id]
	s := cellState{stage: idle, output: o, kept: d.kept[id]}
	switch {
	case o == nil:
	case o.result == nil:
		s.stage = inProgress
		return s
	case o.failed():
		s.stage, s.stale = broken, !d.isCurrent(o, cells, id)
	default:
		s.stage, s.stale = finished, !d.isCurrent(o, cells, id)
	}
	if o != nil {
		s.files = d.changedFiles[o.result]
	}
	// That a long run was skipped is no news where its result is already there.
	if w, ok := d.waiting(cells, id); ok && (w.Reason != script.ForLong || s.stage != finished || s.stale) {
		s.stage, s.waitsFor = waitingCell, w
	}
	return s
}

// failureView is a failure with the lines of code that it points at.
type failureView struct {
	Cause    event.Cause `json:"cause"`
	Problems []problem   `json:"problems"`
	Callers  []problem   `json:"callers"`
}

type problem struct {
	Cell    string      `json:"cell"`
	Line    int         `json:"line"`
	Column  int         `json:"column"`
	Source  string      `json:"source"`
	Message locale.Text `json:"message"`
}

func problemOf(p event.Problem, source string) problem {
	v := problem{Cell: p.Cell, Line: p.Line, Column: p.Column, Message: p.Message}
	if lines := strings.Split(source, "\n"); p.Line >= 1 && p.Line <= len(lines) {
		v.Source = lines[p.Line-1]
	}
	return v
}

// failureOf describes f, which may be nil, from the cells as they were run.
func failureOf(f *event.Failure, cells []session.Cell) *failureView {
	if f == nil {
		return nil
	}
	v := &failureView{Cause: f.Cause, Callers: []problem{}}
	for _, p := range f.Problems() {
		source := ""
		if at := slices.IndexFunc(cells, func(c session.Cell) bool { return c.ID == p.Cell }); at >= 0 {
			source = cells[at].Source
		}
		v.Problems = append(v.Problems, problemOf(p, source))
	}
	for _, place := range f.Callers[:min(len(f.Callers), 5)] {
		v.Callers = append(v.Callers, problem{Cell: place.Cell, Line: place.Line})
	}
	return v
}
