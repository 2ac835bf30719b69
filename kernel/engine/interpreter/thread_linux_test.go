package interpreter_test

import (
	"runtime"
	"syscall"
	"testing"

	"github.com/labbook/labbook/kernel/engine/interpreter/evaluator"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/guest/cellenv"
)

type threadWatcher struct {
	transcript
	thread int
}

func (w *threadWatcher) Emit(event.Event) { w.thread = syscall.Gettid() }

// Landlock may cover only the thread to which the worker has locked itself.
func TestCellKeepsToALockedThread(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	u, e := add(t, program.New(), "c", "time.Sleep(time.Millisecond)\nfmt.Print(1)"), evaluator.New(func(bool) {})
	source, _ := lower(t, u)
	if err := e.Load(source); err != nil {
		t.Fatal(err)
	}
	var parent threadWatcher
	cellenv.Attach(&parent)
	e.Run(u.Entry())
	if want := syscall.Gettid(); parent.thread != want {
		t.Errorf("the cell ran on thread %d, want %d", parent.thread, want)
	}
}
