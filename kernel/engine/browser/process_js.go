package browser

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"syscall/js"
	"time"

	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// Time limits are set for native code, and an answer must not lose its mark to WebAssembly. So some seconds in a
// browser count as one, and more of them while large products are made, which natively have wide vectors.
// Plain loops of ten kinds took from 2 to 4.6 times as long in Chromium, and an epoch of convolutions 7 times.
const (
	slowness         = 5
	slownessProducts = 16
)

// pauseEvery is how many of a program's messages are read before the browser has a turn.
const pauseEvery = 32

// process is a thread that runs one program, as a worker.Process.
type process struct {
	thread  *thread
	pacer   *pacer
	ctx     context.Context // ends with the process
	cancel  context.CancelFunc
	waiting atomic.Int32 // for so many downloads
	unread  []byte
	taken   int // messages

	mu         sync.Mutex
	stderr     string
	multiplied time.Time // when it last reported work on products
}

// startProcess runs a compiled program once it is there. The thread keeps any input until then.
func startProcess(t *thread, pace *pacer, program func(context.Context) (js.Value, error), limits worker.Limits) *process {
	p := &process{thread: t, pacer: pace}
	p.ctx, p.cancel = context.WithCancel(context.Background())
	p.waiting.Add(1)
	go func() {
		defer p.waiting.Add(-1)
		if compiled, err := program(p.ctx); err != nil {
			p.end(worker.Fail(event.Internal, locale.Of(err)))
		} else {
			t.send(object{"op": "serve", "program": compiled, "memory": limits.Memory})
		}
	}()
	return p
}

func (p *process) Write(data []byte) (int, error) {
	if err := p.thread.err(); err != nil {
		return 0, err
	}
	array := bytesToJS(data)
	p.thread.send(object{"op": "input", "data": array}, array.Get("buffer"))
	return len(data), nil
}

func (p *process) Read(into []byte) (int, error) {
	for len(p.unread) == 0 {
		// A cell can print faster than its output is read. The page's Stop is queued behind
		// that output, and would not be delivered until all of it had been read.
		if p.taken++; p.taken%pauseEvery == 0 {
			deliverQueued()
		}
		m, err := p.thread.receive(context.Background())
		if err == nil && m.Get("multiplied").Truthy() {
			p.mu.Lock()
			p.multiplied = time.Now()
			p.mu.Unlock()
			continue
		}
		if err == nil && m.Get("output").IsUndefined() {
			err = p.noteEnding(m)
		}
		if err != nil {
			p.end(err)
			return 0, err
		}
		p.unread = bytesToGo(m.Get("output"))
	}
	n := copy(into, p.unread)
	p.unread = p.unread[n:]
	return n, nil
}

// noteEnding reads the message that says how the program ended.
func (p *process) noteEnding(m js.Value) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stderr = m.Get("stderr").String()
	return errors.New(m.Get("status").String())
}

func (p *process) end(why error) {
	p.thread.end(why)
	p.cancel()
}

func (p *process) Kill()                   { p.end(errEnded) }
func (p *process) Exited() <-chan struct{} { return p.thread.ended }

func (p *process) LastWords() (string, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.stderr, p.thread.err()
}

// Meter goes by the pacer. The network's time is free.
func (p *process) Meter() func(time.Duration) time.Duration {
	stopwatch := p.pacer.stopwatch(lap)
	return func(tick time.Duration) time.Duration {
		passed := stopwatch(tick)
		p.mu.Lock()
		defer p.mu.Unlock()
		switch {
		case p.waiting.Load() > 0:
			return 0
		case time.Since(p.multiplied) < time.Second:
			return passed / slownessProducts
		}
		return passed / slowness
	}
}
