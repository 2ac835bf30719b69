package browser

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"syscall/js"

	"github.com/labbook/labbook/kernel/locale"
)

// downloads fetches each file once, and has a thread unzip and compile it.
type downloads struct {
	Options
	threads *threads

	mu     sync.Mutex
	byName map[string]*download
	active map[Part][]*download // those that are reported together
}

// download is a file that has come or is on its way. Nobody's cancelled wait stops it.
type download struct {
	done, total int64
	finished    chan struct{}
	value       js.Value // a compiled program for a module, and otherwise a Blob
	err         error
}

func newDownloads(o Options, threads *threads) *downloads {
	return &downloads{Options: o, threads: threads, byName: map[string]*download{}, active: map[Part][]*download{}}
}

// start fetches a file, unless it is here or on its way.
func (ds *downloads) start(part Part, name string) *download {
	ds.mu.Lock()
	defer ds.mu.Unlock()
	if d := ds.byName[name]; d != nil && d.err == nil {
		return d
	}
	d := &download{finished: make(chan struct{})}
	ds.byName[name], ds.active[part] = d, append(ds.active[part], d)
	go func() {
		value, err := ds.fetch(part, name, d)
		if err != nil {
			err = locale.F("%s could not be loaded (%v): check the network and try again, or reload the page", "无法载入 %s（%v）：请检查网络后重试，或刷新页面", name, err)
		}
		ds.report(part, func() {
			d.value, d.err = value, err
			close(d.finished)
		})
	}()
	return d
}

// fetch downloads a file anew if it cannot be unpacked, since it may have been kept while the host had only part of it.
func (ds *downloads) fetch(part Part, name string, d *download) (value js.Value, err error) {
	if name == InterpreterFile && ds.Interpreter.Truthy() {
		return ds.Interpreter, nil
	}
	for _, caching := range []string{"default", "reload"} {
		var blob js.Value
		if blob, err = fetchBlob(ds.Base+name, caching, func(done, total int64) {
			ds.report(part, func() { d.done, d.total = done, total })
		}); err != nil {
			return value, err
		}
		if value, err = ds.unpack(name, blob); err == nil {
			return value, nil
		}
	}
	return value, locale.F("it could not be unpacked: %v", "文件无法解压：%v", err)
}

func (ds *downloads) unpack(name string, blob js.Value) (js.Value, error) {
	t := ds.threads.take()
	defer t.end(errEnded)
	keeps := name == InterpreterFile && ds.KeepInterpreter.Truthy()
	t.send(object{"op": "unpack", "blob": blob, "isModule": strings.HasSuffix(name, ".wasm.gz"), "keeps": keeps})
	answer, err := t.receive(context.Background())
	if err != nil {
		return js.Value{}, err
	}
	if keeps {
		ds.KeepInterpreter.Invoke(answer.Get("bytes"), answer.Get("facts"))
	}
	return answer.Get("file"), nil
}

// report makes a change to a download, and tells how its part then stands.
func (ds *downloads) report(part Part, change func()) {
	ds.mu.Lock()
	change()
	p := Progress{What: part, Finished: !slices.ContainsFunc(ds.active[part], (*download).pending)}
	for _, d := range ds.active[part] {
		p.Done, p.Total, p.Err = p.Done+d.done, p.Total+d.total, cmp.Or(p.Err, d.err)
	}
	if p.Finished {
		delete(ds.active, part)
	}
	ds.mu.Unlock()
	if ds.Progress != nil {
		ds.Progress(p)
	}
}

// has reports whether a file is here.
func (ds *downloads) has(name string) bool {
	ds.mu.Lock()
	defer ds.mu.Unlock()
	d := ds.byName[name]
	return d != nil && !d.pending() && d.err == nil
}

func (d *download) pending() bool {
	select {
	case <-d.finished:
		return false
	default:
		return true
	}
}

func (d *download) wait(ctx context.Context) (js.Value, error) {
	select {
	case <-d.finished:
		return d.value, d.err
	case <-ctx.Done():
		return js.Value{}, context.Cause(ctx)
	}
}
