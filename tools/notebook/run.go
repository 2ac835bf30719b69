package notebook

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// running is an open chapter's queue of cells, and what they have shown.
type running struct {
	queue   []string
	queued  []string        // the queue as the page is told of it
	asked   map[string]bool // queued by the learner and not by a slider, so the run is kept
	batches []*batch
	active  string
	cancel  context.CancelFunc // of the active cell

	outputs  map[string]*output
	waits    map[string]wait
	kept     map[string]int                // how many runs of each cell are kept
	inputs   map[string]map[string]float64 // by cell; each is replaced, never changed
	wanted   map[string]bool               // long cells that the learner has asked for
	bookRuns map[string]context.CancelFunc

	changedFiles map[*session.Result]string // what checkFiles last found
}

func newRunning() running {
	return running{
		asked: map[string]bool{}, outputs: map[string]*output{}, waits: map[string]wait{}, kept: map[string]int{},
		inputs: map[string]map[string]float64{}, wanted: map[string]bool{}, bookRuns: map[string]context.CancelFunc{},
	}
}

// output is one run of a cell, as far as it had come. It never changes.
type output struct {
	events   []event.Event
	progress *event.Progress
	basis    []session.Cell // all that it depends on, itself last
	began    time.Time
	elapsed  time.Duration
	result   *session.Result // nil while it runs
	number   int             // under which it is kept; 0 if it is not
	restored bool            // it was made before labbook last started
}

func (o *output) failed() bool   { return o != nil && o.result != nil && o.result.Failure != nil }
func (o *output) stopped() bool  { return o.failed() && o.result.Failure.Cause == event.Interrupted }
func (o *output) finished() bool { return o != nil && o.result != nil && o.result.Failure == nil }

// wait is why a cell did not run when it was last asked to. It leaves the cell's output alone.
type wait struct {
	script.Wait
	basis   []session.Cell
	blocker *output // of the cell that it waits for, at the time
}

// script is the notebook as it is to run now.
func (d *openChapter) script() *script.Script {
	s := script.Of(d.copy)
	s.AskFor(func(id string) bool { return d.wanted[id] })
	for i, c := range s.Cells {
		s.Cells[i].Inputs = d.inputs[c.ID]
	}
	return s
}

// places returns where in cells are those on which one's output depends, itself last.
func (d *openChapter) places(cells []session.Cell, id string) []int {
	places, ok := d.needs[id]
	if ok {
		return places
	}
	d.analysis.Set(d.script().Code())
	needed := map[string]bool{id: true}
	for _, other := range d.analysis.Needs(id) {
		needed[other] = true
	}
	for i, c := range cells {
		if needed[c.ID] {
			places = append(places, i)
		}
	}
	d.needs[id] = places
	return places
}

// basis picks from cells those on which one's output depends.
func (d *openChapter) basis(cells []session.Cell, id string) []session.Cell {
	places := d.places(cells, id)
	basis := make([]session.Cell, len(places))
	for i, at := range places {
		basis[i] = cells[at]
	}
	return basis
}

// stands reports whether a cell would now be run from the same code and inputs
// as basis. Whether a long cell is held has no bearing on what it once showed.
func (d *openChapter) stands(basis, cells []session.Cell, id string) bool {
	return slices.EqualFunc(basis, d.places(cells, id), func(then session.Cell, at int) bool {
		now := cells[at]
		return then.ID == now.ID && lesson.SameCode(then.Source, now.Source) && maps.Equal(then.Inputs, now.Inputs)
	})
}

// isCurrent reports whether a cell's output is what running it would show now.
func (d *openChapter) isCurrent(o *output, cells []session.Cell, id string) bool {
	return d.changedFiles[o.result] == "" && d.stands(o.basis, cells, id) && !slices.ContainsFunc(o.basis, func(c session.Cell) bool {
		needed := d.outputs[c.ID]
		return needed.failed() && needed.began.After(o.began)
	})
}

// checkFiles finds the outputs that were made from a file which has changed since.
func (d *openChapter) checkFiles() {
	found := map[*session.Result]string{}
	for _, o := range d.outputs {
		if o.result == nil {
			continue
		}
		if names := o.result.Read.Changed(); len(names) > 0 {
			found[o.result] = strings.Join(names, ", ")
		}
	}
	if !maps.Equal(found, d.changedFiles) {
		d.changedFiles = found
		d.changed()
	}
}

// waiting returns why a cell did not run, if that is still so.
func (d *openChapter) waiting(cells []session.Cell, id string) (script.Wait, bool) {
	w, ok := d.waits[id]
	switch {
	case !ok || !d.stands(w.basis, cells, id):
		return script.Wait{}, false
	case w.Reason == script.ForLong:
		return w.Wait, !d.wanted[w.Cell]
	}
	return w.Wait, w.Reason == script.ForAnswer || d.outputs[w.Cell] == w.blocker
}

func (d *openChapter) hasCell(id string) error {
	if d.trouble != nil {
		return d.trouble
	}
	if d.copy.Cell(id) == nil {
		return locale.F("the file no longer has a cell %.100q", "文件中已经没有单元格 %.100q", id)
	}
	return nil
}
