// Package engine says what running cells needs of a machine: somewhere to start
// workers, and a compiler. Its subfolders are all that happens outside a worker.
//
// kernel/engine/native supplies both from the operating system. No other part
// of the kernel starts a process of its own accord, so a browser can supply its own.
package engine

import (
	"context"
	"io"

	"github.com/labbook/labbook/kernel/engine/analysis"
	"github.com/labbook/labbook/kernel/engine/interpreter/evaluator"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/guest"
)

// Platform is what a machine supplies.
type Platform struct {
	Workers  Workers
	Compiler Compiler
}

// Workers starts workers, without waiting for them to be ready.
type Workers interface {
	// Start starts labbook's own code, which must call Serve with the role.
	Start(Role, worker.Limits) (Worker, error)
	// StartCompiled starts what the Compiler built. The error is fs.ErrNotExist if that is gone.
	StartCompiled(worker.Command, worker.Limits) (Worker, error)
}

// Worker runs one job at a time.
type Worker interface {
	Run(context.Context, worker.Job) worker.Outcome
	Alive() bool
	Close()
}

// Compiler builds programs for workers to run. It is safe for concurrent use.
type Compiler interface {
	// Available returns nil if it can be used, and otherwise what to do about it.
	Available() error
	// Cold reports whether it can be used, but has its slow first build still to do.
	Cold() bool
	// Warm does that build, unless it is done.
	Warm(context.Context) error
	// Download does the part of that build which needs the network, unless it is done.
	Download(context.Context) error
	// Build builds programs, as written by program.Source.
	Build(ctx context.Context, sources ...string) []Build
	// Discard frees the room of a program that was built and never wanted.
	Discard(worker.Command)
}

// Build is a program that is ready to start, or why it is not. Err is an
// *event.Failure if the compiler objects to a cell.
type Build struct {
	Command worker.Command
	Err     error
}

// Role is what a worker made of labbook's own code does.
type Role string

// The roles.
const (
	Interpreter Role = "interpreter" // runs cells in yaegi
	Vetter      Role = "vetter"      // only type-checks them
)

// Serve is the main function of a worker with a Role. It never returns.
func Serve(role Role, in io.Reader, out io.Writer) {
	guest.Serve(in, out, func(_ guest.Setup, slow func()) guest.Engine {
		if role == Vetter {
			return &analysis.Vetter{}
		}
		return evaluator.New(slow)
	})
}
