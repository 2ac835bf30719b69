// Package engine says what running cells needs of a machine: somewhere to start
// workers, and a compiler. Its subfolders are all that happens outside a worker.
//
// kernel/engine/native supplies both from the operating system. No other part
// of the kernel starts a process of its own accord, so a browser can supply its own.
package engine

import (
	"context"

	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/locale"
)

// Platform is what a machine supplies.
type Platform struct {
	Workers  Workers
	Compiler Compiler
}

// Workers starts workers, without waiting for them to be ready.
type Workers interface {
	// Start starts labbook's own code in the given role.
	Start(Role, worker.Limits) (Worker, error)
	// StartCompiled starts what the Compiler built. The error is fs.ErrNotExist if that must be built again.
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
	// Build builds programs.
	Build(ctx context.Context, files ...program.GoFile) []Build
	// Discard frees the room of a program that was built and never wanted.
	Discard(worker.Command)
}

// LayeredCompiler is a Compiler that can also build a program in layers, and then compiles the same base only once.
type LayeredCompiler interface {
	BuildLayers(context.Context, program.Layers) Build
}

// InterpreterOnly tells the user that cells have to do without the compiler, and why.
func InterpreterOnly(why error) locale.Text {
	return locale.F("Using only the interpreter, which is slower, since %v", "只能使用较慢的解释器，因为%v", why)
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
