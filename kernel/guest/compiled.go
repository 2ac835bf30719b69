package guest

import (
	"errors"
	"iter"
	"runtime"
	"strings"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/guest/cellenv"
	"github.com/labbook/labbook/kernel/guest/snapshot"
)

// ServeCompiled is the main function of a compiled worker. Each argument lists
// the names of one program, and the parent chooses one for the process's life.
// Inlined, it would be compiled again in every build.
//
//go:noinline
func ServeCompiled(programs ...func() map[string]any) {
	Main(func(setup Setup, _ func(bool)) Engine { return compiled(programs[setup.Program]()) })
}

type compiled snapshot.Names

func (compiled) Load(string) error { return errors.ErrUnsupported }

func (c compiled) Run(entry string) {
	defer forgetRecoveredMiss()
	c[entry].(func())()
}

// forgetRecoveredMiss keeps cellenv's note of a bad index only if the panic that is unwinding is the one that made it.
func forgetRecoveredMiss() {
	for frame := range stack() {
		if strings.HasSuffix(frame.File, "/cellenv/index.go") {
			return
		}
	}
	_, _ = cellenv.Missed(0) // asking forgets it
}

// stack yields the innermost frames of the calling goroutine.
func stack() iter.Seq[runtime.Frame] {
	pcs := make([]uintptr, 128)
	frames := runtime.CallersFrames(pcs[:runtime.Callers(0, pcs)])
	return func(yield func(runtime.Frame) bool) {
		for frame, more := frames.Next(); yield(frame) && more; {
			frame, more = frames.Next()
		}
	}
}

func (c compiled) transfer(job Job) *snapshot.Image {
	if job.Restore != nil {
		if err := job.Restore.Restore(snapshot.Names(c)); err != nil {
			panic(err)
		}
		return nil
	}
	image, _ := snapshot.Take(snapshot.Names(c), job.Save, job.SaveBytes) // the parent needs no reason: it replays
	return image
}

func (compiled) Where() []event.Place {
	var places []event.Place
	for frame := range stack() {
		if place, ok := event.PlaceIn(frame.File, frame.Line); ok {
			places = append(places, place)
		}
	}
	return places
}
