package browser

import (
	"context"
	"fmt"
	"strings"
	"syscall/js"
	"time"

	"github.com/labbook/labbook/kernel/locale"
)

const (
	// toolThreads is how many tools run at once. Each thread holds its own copy of the libraries.
	toolThreads = 2
	// toolTime ends a compiler or linker that some freak of a program has sent astray.
	toolTime = 3 * time.Minute
)

// tools is the threads in which the compiler and the linker run.
type tools struct {
	threads *threads
	pacer   *pacer
	slots   chan struct{}
	idle    chan *thread
}

func newTools(threads *threads, pace *pacer) *tools {
	return &tools{threads: threads, pacer: pace, slots: make(chan struct{}, toolThreads), idle: make(chan *thread, toolThreads)}
}

// ask sends a message to a thread that has the libraries, and returns the answer. If
// ctx ends first, the thread still finishes, since replacing it would take longer.
func (ts *tools) ask(ctx context.Context, libraries js.Value, message object) (js.Value, error) {
	select {
	case ts.slots <- struct{}{}:
	case <-ctx.Done():
		return js.Value{}, context.Cause(ctx)
	}
	var t *thread
	select {
	case t = <-ts.idle:
	default:
		t = ts.threads.take()
		t.send(object{"op": "addArchive", "blob": libraries})
	}
	t.send(message)
	var answer js.Value
	answered := make(chan error, 1)
	go func() {
		defer func() { <-ts.slots }()
		limited, cancel := ts.pacer.withTimeout(toolTime, locale.F("the build took more than %v", "编译超过了 %v", toolTime))
		defer cancel(nil)
		var err error
		if answer, err = t.receive(limited); err != nil {
			t.end(err)
		} else {
			ts.idle <- t
		}
		answered <- err
	}()
	select {
	case err := <-answered:
		return answer, err
	case <-ctx.Done():
		return js.Value{}, context.Cause(ctx)
	}
}

// writtenBy returns the files in the answer to "runTool", or what the tool printed if it failed.
func writtenBy(answer js.Value) (map[string]js.Value, error) {
	if !answer.Get("succeeded").Truthy() {
		return nil, fmt.Errorf("%s: %s", strings.TrimSpace(answer.Get("stderr").String()), answer.Get("status").String())
	}
	written := map[string]js.Value{}
	for list, i := answer.Get("written"), 0; i < list.Length(); i++ {
		written[list.Index(i).Index(0).String()] = list.Index(i).Index(1)
	}
	return written, nil
}
