package browser

import (
	"bytes"
	"context"
	"encoding/gob"
	"slices"
	"syscall/js"

	"github.com/labbook/labbook/kernel/engine/files"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// fetchingWorker answers those of its cells' requests for which something must be fetched first.
type fetchingWorker struct {
	*worker.Worker
	process *process
	from    *workers
}

func (w fetchingWorker) Run(ctx context.Context, job worker.Job) worker.Outcome {
	serve := job.Serve
	job.Serve = func(r event.Request) event.Reply {
		switch {
		case r.Op == event.MNIST && slices.Contains(files.MNISTNames, r.Path):
			return w.mnist(r.Path)
		case r.Op == event.ReadTable:
			file := serve(event.Request{Op: event.ReadFile, Path: r.Path})
			if r.Data = file.Data; file.Err != nil {
				return file
			}
			return w.convert(r)
		case r.Op == event.WriteTable:
			file := w.convert(r)
			if file.Err != nil {
				return file
			}
			return serve(event.Request{Op: event.WriteFile, Path: r.Path, Data: file.Data})
		}
		return serve(r)
	}
	return w.Worker.Run(ctx, job)
}

// fetch waits for a file, without using up the cell's time.
func (w fetchingWorker) fetch(part Part, name string) (js.Value, error) {
	w.process.waiting.Add(1)
	defer w.process.waiting.Add(-1)
	return w.from.downloads.start(part, name).wait(w.process.ctx)
}

// mnist hands the file to the worker directly, so that it never passes through Go's memory here.
func (w fetchingWorker) mnist(name string) event.Reply {
	blob, err := w.fetch(MNIST, MNISTFile(name))
	if err != nil {
		return event.Reply{Err: new(locale.Of(err))}
	}
	w.process.thread.send(object{"op": "addFile", "name": name, "blob": blob})
	return event.Reply{Path: "/" + name}
}

// convert is files.Convert, with all its formats.
func (w fetchingWorker) convert(r event.Request) event.Reply {
	if !files.NeedsFormats(r) {
		return files.Convert(r)
	}
	reply, err := w.convertInThread(r)
	if err != nil {
		return event.Reply{Err: new(locale.F("%.200s: %v", "%.200s：%v", r.Path, err))}
	}
	return reply
}

func (w fetchingWorker) convertInThread(r event.Request) (reply event.Reply, err error) {
	program, err := w.fetch(Compiler, TablesFile)
	if err != nil {
		return reply, err
	}
	var request bytes.Buffer
	if err := gob.NewEncoder(&request).Encode(r); err != nil {
		return reply, err
	}
	t := w.from.threads.take()
	defer t.end(errEnded)
	t.send(object{"op": "runTool", "program": program, "args": []any{"tables"}, "files": object{TablesRequest: bytesToJS(request.Bytes())}})
	answer, err := t.receive(w.process.ctx)
	if err != nil {
		return reply, err
	}
	written, err := writtenBy(answer)
	if err != nil {
		return reply, err
	}
	err = gob.NewDecoder(bytes.NewReader(bytesToGo(written[TablesReply]))).Decode(&reply)
	return reply, err
}
