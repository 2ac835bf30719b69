package browser

import (
	"context"
	"io/fs"
	"slices"
	"syscall/js"

	"github.com/labbook/labbook/kernel/engine"
	"github.com/labbook/labbook/kernel/engine/files"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/guest"
	"github.com/labbook/labbook/kernel/locale"
)

// workers is the engine.Workers of a browser.
type workers struct {
	threads   *threads
	downloads *downloads
	products  *products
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
	p := startProcess(ws.threads.take(), program, limits)
	w, err := worker.Attach(p, guest.Setup{Program: index, Threads: 1}, limits)
	if err != nil {
		return nil, err
	}
	return fetchingWorker{w, p, ws.downloads}, nil
}

// fetchingWorker answers its cells' requests for MNIST from the network, so that the data never passes through Go's memory here.
type fetchingWorker struct {
	*worker.Worker
	process   *process
	downloads *downloads
}

func (w fetchingWorker) Run(ctx context.Context, job worker.Job) worker.Outcome {
	serve := job.Serve
	job.Serve = func(r event.Request) event.Reply {
		if r.Op != event.MNIST || !slices.Contains(files.MNISTNames, r.Path) {
			return serve(r)
		}
		w.process.waiting.Add(1)
		defer w.process.waiting.Add(-1)
		blob, err := w.downloads.start(MNIST, MNISTFile(r.Path)).wait(w.process.ctx)
		if err != nil {
			return event.Reply{Err: new(locale.Of(err))}
		}
		w.process.thread.send(object{"op": "addFile", "name": r.Path, "blob": blob})
		return event.Reply{Path: "/" + r.Path}
	}
	return w.Worker.Run(ctx, job)
}
