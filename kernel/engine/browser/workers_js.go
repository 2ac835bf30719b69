package browser

import (
	"context"
	"io/fs"
	"syscall/js"

	"github.com/labbook/labbook/kernel/engine"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/guest"
)

// workers is the engine.Workers of a browser.
type workers struct {
	threads   *threads
	downloads *downloads
	products  *products
	pacer     *pacer
}

func (ws *workers) Start(role engine.Role, limits worker.Limits) (engine.Worker, error) {
	if role == engine.Vetter {
		return ws.start(ws.downloads.start(Compiler, VetterFile).wait, 0, limits)
	}
	return ws.start(ws.downloads.start(Interpreter, InterpreterFile).wait, 0, limits)
}

func (ws *workers) StartCompiled(c worker.Command, limits worker.Limits) (engine.Worker, error) {
	program, kept := ws.products.get(c.Path)
	if !kept {
		return nil, fs.ErrNotExist
	}
	return ws.start(func(context.Context) (js.Value, error) { return program, nil }, c.Program, limits)
}

func (ws *workers) start(program func(context.Context) (js.Value, error), index int, limits worker.Limits) (engine.Worker, error) {
	limits = limits.WithDefaults()
	p := startProcess(ws.threads.take(), ws.pacer, program, limits)
	w, err := worker.Attach(p, guest.Setup{Program: index, Threads: 1}, limits)
	if err != nil {
		return nil, err
	}
	return fetchingWorker{w, p, ws}, nil
}
