package guest

import (
	"errors"
	"runtime"

	"github.com/labbook/labbook/kernel/event"
)

// ServeCompiled is the main function of a compiled worker. Each argument finds
// the cells of one program, and the parent chooses one for the process's life.
func ServeCompiled(programs ...func(entry string) func()) {
	Serve(func(setup Setup, _ func()) Engine { return compiled(programs[setup.Program]) })
}

type compiled func(entry string) func()

func (compiled) Load(string) error { return errors.ErrUnsupported }

func (c compiled) Run(entry string) { c(entry)() }

func (compiled) Where() []event.Place {
	pcs := make([]uintptr, 128)
	frames := runtime.CallersFrames(pcs[:runtime.Callers(0, pcs)])
	var places []event.Place
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if place, ok := event.PlaceIn(frame.File, frame.Line); ok {
			places = append(places, place)
		}
	}
	return places
}
