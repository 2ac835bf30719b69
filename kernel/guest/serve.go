package guest

import (
	"bufio"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/guest/blas"
	"github.com/labbook/labbook/kernel/guest/cellenv"
	"github.com/labbook/labbook/kernel/locale"
)

// Engine runs translated cells.
type Engine interface {
	Load(source string) error
	// Run calls a cell's function on the calling goroutine, and lets a panic
	// through. It may itself panic with an *event.Failure.
	Run(entry string)
	// Where is called while a panic unwinds, and gives its frames in cells, innermost first.
	Where() []event.Place
}

// Serve runs jobs until the parent hangs up, and then exits. The engine may
// call slow to say that a cell would be better off compiled.
func Serve(in io.Reader, out io.Writer, newEngine func(setup Setup, slow func(barely bool)) Engine) {
	l := &link{in: gob.NewDecoder(bufio.NewReader(in)), out: gob.NewEncoder(out)}
	var setup Setup
	l.receive(&setup)
	time.Local = time.UTC
	runtime.GOMAXPROCS(setup.Threads)
	debug.SetMaxStack(int(setup.Stack))
	// Collect garbage hard before the hard limit is near.
	debug.SetMemoryLimit(setup.Memory / 4 * 3)
	if err := confine(setup); err != nil {
		fmt.Fprintln(os.Stderr, "cannot confine the worker:", err)
		os.Exit(1)
	}
	blas.Use()
	cellenv.Attach(l)
	engine := newEngine(setup, func(barely bool) { l.send(Message{Slow: !barely, BarelySlow: barely}) })

	// The lock is held between jobs, so that a goroutine left over from one cannot speak out of turn.
	l.mu.Lock()
	for {
		l.job = Job{}
		l.receive(&l.job)
		l.mu.Unlock()
		goroutines := runtime.NumGoroutine()
		done := run(engine, l.job)
		cellenv.StopTimers()
		done.Lingers = lingers(goroutines)
		l.mu.Lock()
		l.write(Message{Done: &done})
	}
}

func run(engine Engine, job Job) (done Done) {
	if job.Warm {
		warmHeap()
		return done
	}
	for _, source := range job.Load {
		if err := engine.Load(source); err != nil {
			message := locale.F("the interpreter could not load this cell: %v", "解释器无法载入这个单元格：%v", err)
			return Done{Failure: &event.Failure{Cause: event.Internal, Problem: event.Problem{Message: message}}}
		}
	}
	cellenv.Seed(job.Seed)
	start := time.Now()
	defer func() {
		done.Elapsed = time.Since(start)
		if value := recover(); value != nil {
			done.Failure = explain(value, engine.Where())
		}
	}()
	if c, ok := engine.(compiled); ok && job.Entry == "" {
		return Done{Image: c.transfer(job)}
	}
	engine.Run(job.Entry)
	return done
}

// link is the worker's end of the pipes. It implements cellenv.Parent.
type link struct {
	mu  sync.Mutex
	in  *gob.Decoder
	out *gob.Encoder
	job Job
}

func (l *link) receive(v any) {
	if l.in.Decode(v) != nil {
		os.Exit(0)
	}
}

func (l *link) write(m Message) {
	if err := l.out.Encode(m); err != nil {
		fmt.Fprintln(os.Stderr, "cannot reach the parent:", err)
		os.Exit(1)
	}
}

func (l *link) send(m Message) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.write(m)
}

func (l *link) Emit(e event.Event) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.job.Quiet {
		l.write(Message{Event: &e})
	}
}

func (l *link) Ask(r event.Request) (reply event.Reply) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.write(Message{Request: &r})
	l.receive(&reply)
	return reply
}

func (l *link) Input(name string) (float64, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	value, ok := l.job.Inputs[name]
	return value, ok
}
