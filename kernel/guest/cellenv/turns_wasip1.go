package cellenv

import "runtime"

// kernel/engine/browser puts calls of these into the programs that it compiles.

// steps needs no lock, since there is one thread and no preemption.
var steps uint8

// Step lets other goroutines run once in 256 calls. It is small enough to be inlined.
func Step() {
	if steps++; steps == 0 {
		runtime.Gosched()
	}
}

// KeepFrame gives its caller a frame, since that needs room for the argument.
//
//go:noinline
func KeepFrame(int) {}
