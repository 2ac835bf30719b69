package browser

import (
	"context"
	"errors"
	"sync"
	"syscall/js"

	"github.com/labbook/labbook/kernel/locale"
)

// object is a message for WorkerFile. Its "op" names a function there.
type object = map[string]any

// thread is a Web Worker that runs WorkerFile.
type thread struct {
	worker   js.Value
	listener js.Func
	arrived  chan struct{} // holds a signal if messages may have grown
	ended    chan struct{}

	mu       sync.Mutex
	messages []js.Value
	why      error // it has ended
}

// threads starts each thread before it is wanted, since loading the script takes longer than a light cell.
type threads struct {
	script string
	mu     sync.Mutex
	spare  *thread
}

func (ts *threads) take() *thread {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	t := ts.spare
	if t == nil || t.err() != nil {
		t = startThread(ts.script)
	}
	ts.spare = startThread(ts.script)
	return t
}

func startThread(script string) *thread {
	t := &thread{worker: js.Global().Get("Worker").New(script), arrived: make(chan struct{}, 1), ended: make(chan struct{})}
	t.listener = js.FuncOf(func(_ js.Value, args []js.Value) any {
		// The script reports its own errors as messages, so any other event means that it is not running.
		if e := args[0]; e.Get("type").String() == "message" {
			t.add(e.Get("data"))
		} else {
			e.Call("preventDefault")
			t.end(locale.F("the browser could not start %s: check the network, and reload the page", "浏览器无法启动 %s：请检查网络，然后刷新页面", WorkerFile))
		}
		return nil
	})
	t.listen(t.listener)
	return t
}

func (t *thread) listen(listener any) {
	for _, handler := range []string{"onmessage", "onmessageerror", "onerror"} {
		t.worker.Set(handler, listener)
	}
}

func (t *thread) add(message js.Value) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.messages = append(t.messages, message)
	select {
	case t.arrived <- struct{}{}:
	default:
	}
}

// send hands over the given ArrayBuffers, and copies the rest of a message.
func (t *thread) send(message object, buffers ...any) { t.worker.Call("postMessage", message, buffers) }

// receive waits for the next message. One that reports an error of the script is returned as that.
func (t *thread) receive(ctx context.Context) (js.Value, error) {
	for {
		t.mu.Lock()
		waiting, why := t.messages, t.why
		t.messages = waiting[min(1, len(waiting)):]
		t.mu.Unlock()
		switch {
		case why != nil:
			return js.Value{}, why
		case len(waiting) > 0 && waiting[0].Get("error").Truthy():
			return js.Value{}, errors.New(waiting[0].Get("error").String())
		case len(waiting) > 0:
			return waiting[0], nil
		}
		select {
		case <-t.arrived:
		case <-t.ended:
		case <-ctx.Done():
			return js.Value{}, context.Cause(ctx)
		}
	}
}

// end terminates the Web Worker, and drops what it has sent. The first reason stands.
func (t *thread) end(why error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.why != nil {
		return
	}
	t.why, t.messages = why, nil
	t.listen(nil)
	t.worker.Call("terminate")
	t.listener.Release()
	close(t.ended)
}

// err returns why the thread has ended, if it has.
func (t *thread) err() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.why
}

// errEnded is the reason for ending a thread that is no longer wanted.
var errEnded = errors.New("the Web Worker was terminated")

func bytesToJS(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

func bytesToGo(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

// deliverQueued waits while the browser hands over the messages that it has queued.
// time.Sleep would not do, since Go looks at its timers after each of them.
func deliverQueued() {
	done := make(chan struct{})
	wake := js.FuncOf(func(js.Value, []js.Value) any {
		close(done)
		return nil
	})
	defer wake.Release()
	js.Global().Call("setTimeout", wake)
	<-done
}
