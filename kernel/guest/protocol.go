// Package guest is the inside of a worker process: it confines itself, then
// runs the cells that its parent sends. Both engines serve through it.
//
// It is apart from kernel/engine/worker, the outside, because it is linked into every
// compiled program and the learner waits for that link.
package guest

import (
	"time"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/guest/snapshot"
)

// The parent writes gobs: one Setup, then Jobs, and an event.Reply to each
// request. The worker writes Messages.

// Setup is what a worker needs to know before any cell runs.
type Setup struct {
	Program       int    // which one, where several share an executable
	DataDir       string // the only folder that it may read
	Memory, Stack int64
	Threads       int
	Filter        []Instruction // a seccomp program
}

// Instruction is one step of a classic BPF program.
type Instruction struct {
	Op     uint16
	Jt, Jf uint8
	K      uint32
}

// Job is one cell to run or, with no Entry, variables for a compiled worker to save or restore.
type Job struct {
	Load   []string // declarations that the interpreter needs first
	Entry  string
	Seed   uint64
	Inputs map[string]float64
	Quiet  bool // a replay, whose output nobody sees

	Save      []string
	SaveBytes int // the most that the copy may take
	Restore   *snapshot.Image

	Warm bool // only get ready for a run that is yet to be asked for
}

// Message is one thing that a worker says. Exactly one field is set.
type Message struct {
	Event   *event.Event
	Request *event.Request
	Slow    bool // the cell's time is going to interpreting
	// BarelySlow may come before Slow. Enough time is going to interpreting to repay a fresh start, but not a replay.
	BarelySlow bool
	Done       *Done
}

// Done ends a Job.
type Done struct {
	Elapsed time.Duration
	Failure *event.Failure
	Lingers bool            // it has left goroutines behind
	Image   *snapshot.Image // nil if the variables cannot be saved
}
