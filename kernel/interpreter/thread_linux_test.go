package interpreter_test

import (
	"runtime"
	"syscall"
	"testing"

	"github.com/labbook/labbook/kernel/interpreter"
	"github.com/labbook/labbook/kernel/program"
)

// Landlock may cover only the thread to which the worker has locked itself.
func TestCellKeepsToALockedThread(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var thread int
	e := interpreter.New(func() { thread = syscall.Gettid() })
	interpret(t, e, add(t, program.New(), "c", "for i := range 500_000 { if i%50_000 == 0 { time.Sleep(1000) } }"))
	if want := syscall.Gettid(); thread != want {
		t.Errorf("the cell ran on thread %d, want %d", thread, want)
	}
}
