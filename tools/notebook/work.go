package notebook

import (
	"context"
	"slices"
	"time"

	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/render"
)

const (
	// beat is how often a running cell's output goes to the page. A run that is
	// over sooner just replaces its output, so a dragged slider does not flicker.
	beat = 100 * time.Millisecond
	// idleTime is how long a chapter that no tab shows keeps its worker's memory.
	idleTime = 10 * time.Minute
)

// work runs the queue, one cell at a time, until ctx ends.
func (d *openChapter) work(ctx context.Context) {
	open := func() *session.Session {
		return session.New(session.Options{
			Platform: d.Platform, Engine: session.Auto, Workspace: d.Workspace.Dir, Data: d.chapter.Data(), Limits: d.Limits,
			Editable: true, Name: absolute(d.Workspace.Path(d.chapter)),
		})
	}
	s := open()
	defer func() { s.Close() }()
	for {
		select {
		case <-ctx.Done():
			return
		case <-d.wake:
			// The queue needs the lock, which the same keystroke's completion may hold for milliseconds.
			d.prepareNext(s)
			for ctx.Err() == nil && d.runNext(ctx, s) {
			}
			d.prepareNext(s)
		case <-time.After(idleTime):
			d.mu.Lock()
			unwatched := len(d.tabs) == 0
			if unwatched {
				clear(d.wanted) // their variables are about to go
			}
			d.mu.Unlock()
			if unwatched {
				s.Close()
				s = open()
			}
		}
	}
}

// runNext runs the first cell of the queue, and reports whether there was one.
func (d *openChapter) runNext(ctx context.Context, s *session.Session) bool {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.dequeue(func(id string) bool { return d.copy.Cell(id) == nil }); len(d.queue) == 0 {
		return false
	}
	id, now := d.queue[0], d.script()
	d.queue, d.active, d.cancel = d.queue[1:], id, cancel
	cells, before, asked := now.Cells, d.outputs[id], d.asked[id]
	basis, start := d.basis(cells, id), time.Now()
	delete(d.asked, id)

	var live render.Output // guarded by d.mu
	show := func(result *session.Result) {
		d.outputs[id] = &output{events: slices.Clone(live.Events), progress: live.Progress, basis: basis, began: start, elapsed: time.Since(start), result: result}
		delete(d.waits, id)
		d.changed()
	}
	done := make(chan session.Result)
	go func() {
		s.Set(cells)
		done <- s.Run(ctx, id, func(e event.Event) {
			d.mu.Lock()
			defer d.mu.Unlock()
			live.Add(e.In(d.copy.Lang))
		})
	}()
	for {
		d.mu.Unlock()
		select {
		case <-time.After(beat):
			d.mu.Lock()
			d.queued = slices.Clone(d.queue)
			show(nil)
		case result := <-done:
			d.mu.Lock()
			d.active, d.cancel = "", nil
			d.queued = slices.DeleteFunc(d.queued, func(queued string) bool { return queued == id })
			if result.Failure != nil || result.WaitsFor != "" {
				// Nothing but another press of Run may start a long cell over.
				delete(d.wanted, id)
			}
			d.noteNoCompiler(result.BuildFailure)
			live.Progress = nil
			if show(&result); result.WaitsFor != "" {
				d.waits[id] = wait{now.WaitOf(result), basis, d.outputs[result.WaitsFor]}
				if d.outputs[id] = before; before == nil {
					delete(d.outputs, id)
				}
			} else if asked {
				// A folder that cannot be written says so at the first save, and should not stop cells from running.
				_ = d.keep(id)
			}
			d.count(id, &result)
			d.prepareAgain(asked)
			return true
		}
	}
}
