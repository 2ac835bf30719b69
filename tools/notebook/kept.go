package notebook

import (
	"runtime"
	"slices"
	"time"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/render"
)

// worthRestoring is the time past which a cell that is not tagged long is treated as if it were.
const worthRestoring = 3 * time.Second

// keep stores a cell's finished output, unless it is stored or shows nothing.
// The caller has d locked, and it is unlocked meanwhile.
func (d *openChapter) keep(id string) error {
	o := d.outputs[id]
	if !o.finished() || o.number != 0 || len(o.events) == 0 {
		return nil
	}
	r := workspace.Run{
		Cell: id, Time: o.began, Events: render.Settle(o.events),
		Engine: string(o.result.Engine), Running: o.result.Running, Elapsed: o.elapsed, Read: o.result.Read,
	}
	for _, c := range o.basis {
		r.Code = append(r.Code, workspace.Source{ID: c.ID, Code: c.Source, Inputs: c.Inputs})
	}
	r.Changes = d.copy.ChangesFromBook(r.Code)
	d.mu.Unlock()
	runtime.Gosched() // a browser has one thread, on which the page should get the output first
	number, err := d.Workspace.KeepRun(d.chapter, r)
	count := len(d.Workspace.RunNames(d.chapter)[id])
	d.mu.Lock()
	if d.kept[id] = count; d.outputs[id] == o {
		numbered := *o
		numbered.number = number
		d.outputs[id] = &numbered
	}
	d.changed()
	return err
}

func outputOf(r workspace.Run) *output {
	o := &output{
		events: r.Events, began: r.Time, elapsed: r.Elapsed, number: r.Number, restored: true,
		result: &session.Result{Engine: session.Engine(r.Engine), Running: r.Running, Read: r.Read},
	}
	for _, s := range r.Code {
		c := script.Typed(s.ID, s.Code, nil)
		c.Inputs = s.Inputs
		o.basis = append(o.basis, c)
	}
	return o
}

// restore brings back the outputs that would take long to make again.
func (d *openChapter) restore() {
	for id, names := range d.Workspace.RunNames(d.chapter) {
		d.kept[id] = len(names)
		r, ok := d.Workspace.LastRun(d.chapter, id)
		long := slices.ContainsFunc(r.Code, func(s workspace.Source) bool { c := d.copy.Cell(s.ID); return c != nil && c.Has(lesson.TagLong) })
		if ok && d.copy.Cell(id) != nil && (long || r.Running > worthRestoring) {
			d.outputs[id], d.inputs[id] = outputOf(r), r.Code[len(r.Code)-1].Inputs
		}
	}
	d.checkFiles()
}
