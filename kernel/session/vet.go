package session

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/guest"
	"github.com/labbook/labbook/kernel/host"
	"github.com/labbook/labbook/kernel/program"
	"github.com/labbook/labbook/kernel/worker"
)

// A few lines of constants or types can cost the type checker exponential time
// and memory, and it runs in the process that is marking a whole class. So
// answers that could do that are first translated in a worker, under limits.

var vettingLimits = worker.Limits{Time: 3 * time.Second, Memory: 512 << 20, Stack: 64 << 20}

// idleVetters keeps workers between sessions, which saves most of the cost.
var idleVetters = make(chan *worker.Worker, 2)

// vet finds the cells that are too hard to translate.
func (s *Session) vet() {
	s.tooHard = map[int]bool{}
	if !slices.ContainsFunc(s.cells, func(c Cell) bool { return c.Sealed && program.Intricate(c.Source) }) {
		return
	}
	for {
		var job guest.Job
		for i, c := range s.cells {
			c.TooHard = s.tooHard[i]
			data, _ := json.Marshal(c.Cell) // it is strings and booleans
			job.Load = append(job.Load, string(data))
		}
		culprit := vetJob(job)
		if culprit < 0 || s.tooHard[culprit] {
			return
		}
		s.tooHard[culprit] = true
	}
}

// vetJob returns the index of the cell at which a limit was passed, or else -1.
func vetJob(job guest.Job) int {
	var w *worker.Worker
	select {
	case w = <-idleVetters:
	default:
		var err error
		if w, err = startSelf(vetterFlag, vettingLimits, ""); err != nil {
			return -1 // then no cell can be run either
		}
	}
	reached := -1
	if w.Run(context.Background(), worker.Job{Job: job, Emit: func(e event.Event) { reached = e.Progress.Done }}).Failure != nil {
		w.Close()
		return reached
	}
	select {
	case idleVetters <- w:
	default:
		w.Close()
	}
	return -1
}

// vetter is the guest.Engine that only translates.
type vetter struct{ cells []program.Cell }

func (v *vetter) Load(cell string) error {
	v.cells = append(v.cells, program.Cell{})
	return json.Unmarshal([]byte(cell), &v.cells[len(v.cells)-1])
}

func (v *vetter) Run(string) {
	p := program.New()
	for i, c := range v.cells {
		host.Emit(event.Event{Progress: &event.Progress{Done: i}})
		p.Add(c)
	}
	v.cells = nil
}

func (*vetter) Where() []event.Place { return nil }
