// Package native is the engine.Platform of an operating system: workers are
// child processes, and the compiler is Go's own.
package native

import (
	"os"

	"github.com/labbook/labbook/kernel/engine"
	"github.com/labbook/labbook/kernel/engine/analysis"
	"github.com/labbook/labbook/kernel/engine/compiler"
	"github.com/labbook/labbook/kernel/engine/interpreter/evaluator"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/guest"
)

// Platform is this machine. A program that uses it must call WorkerMain.
var Platform = engine.Platform{Workers: processes{}, Compiler: goCompiler}

var goCompiler = compiler.New()

// roleFlag makes labbook's own executable serve as a worker.
const roleFlag = "--serve-as"

// WorkerMain must be called first in main, and in TestMain. In a process that
// was started as a worker, it serves and never returns.
func WorkerMain() {
	if len(os.Args) != 3 || os.Args[1] != roleFlag {
		return
	}
	guest.Main(func(_ guest.Setup, slow func(barely bool)) guest.Engine {
		if engine.Role(os.Args[2]) == engine.Vetter {
			return &analysis.Vetter{}
		}
		return evaluator.New(slow)
	})
}

type processes struct{}

func (processes) Start(role engine.Role, limits worker.Limits) (engine.Worker, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return start(worker.Command{Path: self, Args: []string{roleFlag, string(role)}}, limits)
}

func (processes) StartCompiled(c worker.Command, limits worker.Limits) (engine.Worker, error) {
	w, err := start(c, limits)
	if err != nil {
		return nil, goCompiler.NotStarted(c, err)
	}
	return w, nil
}

func start(c worker.Command, limits worker.Limits) (engine.Worker, error) {
	w, err := worker.Start(c, limits)
	if err != nil {
		return nil, err
	}
	return w, nil
}
