// Package worker talks to a process in which cells run, holds it to its
// limits, and turns whatever ends it into a plain message.
package worker

import (
	"bufio"
	"encoding/gob"
	"io"
	"time"

	"github.com/labbook/labbook/kernel/guest"
)

// Command is an executable that serves through kernel/guest.
type Command struct {
	Path    string
	Args    []string
	Program int // which one, where several share the executable
}

// Process is a running program that serves through kernel/guest: a child process, or a browser's Web Worker.
type Process interface {
	// ReadWriter is its standard output and input.
	io.ReadWriter
	// Kill ends it, and any Read or Write that is waiting. It may be called again, and from any goroutine.
	Kill()
	// Exited is closed once it has ended.
	Exited() <-chan struct{}
	// LastWords returns the start of its standard error and how it ended, once
	// it has. An *event.Failure is the whole explanation.
	LastWords() (stderr string, status error)
	// Meter starts to time a job. The function is called after each tick of the clock, and says how much time to charge for it.
	Meter() func(tick time.Duration) time.Duration
}

// Worker is the conversation with a Process. It runs one job at a time.
type Worker struct {
	limits   Limits
	process  Process
	received io.LimitedReader
	in       *gob.Decoder
	out      *gob.Encoder
	killed   bool
	// cutOff, if set, reports whether a file of MNIST is in another folder than the one that the sandbox was given.
	cutOff func(path string) bool
}

// Attach takes charge of a process that has just started, and sends it its setup with the limits filled in.
func Attach(p Process, setup guest.Setup, limits Limits) (*Worker, error) {
	w := &Worker{limits: limits.WithDefaults(), process: p, received: io.LimitedReader{R: p}, out: gob.NewEncoder(p)}
	w.in = gob.NewDecoder(bufio.NewReaderSize(&w.received, 32<<10))
	setup.Memory, setup.Stack = w.limits.Memory, w.limits.Stack
	if limits.OneThread {
		setup.Threads = 1
	}
	if err := w.out.Encode(setup); err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

// Alive reports whether the worker can take another job.
func (w *Worker) Alive() bool {
	select {
	case <-w.process.Exited():
		return false
	default:
		return !w.killed
	}
}

// Close ends the worker at once.
func (w *Worker) Close() {
	w.killed = true
	w.process.Kill()
}
