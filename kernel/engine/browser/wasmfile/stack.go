package wasmfile

import (
	"bytes"
)

// Go keeps its frames in its own memory, but each call also takes a place on the browser's stack, which has room for
// only some thousands. Go can give all those places back at any call: its functions return 1, down to a loop that
// resumes the topmost of them. But it does so only to change goroutines, or to double a goroutine's stack.
//
// Each function starts by comparing the stack pointer with its goroutine's guard, and calls runtime.morestack once it
// has reached it. So the loop is changed to put the guard no more than a window below the stack pointer, and morestack
// to give the places back when it meets such a guard. Calls cost nothing more than they did.
// The code that is changed is in runtime/asm_wasm.s, and the fields are at the start of the type g in runtime/runtime2.go.

const (
	// window is in bytes of Go's stack, where a call takes at least 16. Stacks grow downwards.
	window = 16 << 10
	// reserve is more than the runtime leaves between its own guard and the end of the stack.
	reserve = 2 << 10

	stackPointer = getGlobal + "\x00"
	goroutine    = getGlobal + "\x02" + narrow
	stackLow     = goroutine + load64 + "\x00"
	stackHigh    = goroutine + load64 + "\x08"
	guard        = goroutine + load64 + "\x10"
	systemGuard  = goroutine + load64 + "\x18" // −1, except on the runtime's own stack, which must never be given back
)

func setGuard(value string) string { return goroutine + value + store64 + "\x10" }

// raiseGuard leaves alone the huge guard by which the runtime asks a goroutine to yield.
func raiseGuard() string {
	wanted := stackPointer + widen + number64(window) + subtract64
	return systemGuard + minusOne + equal64 + guard + wanted + less64 + and32 + ifSo + setGuard(wanted) + end
}

// lowerGuard moves a raised guard down by a window, and has the loop start morestack's caller again. The
// guard is left odd, which keeps the loop from raising it this once: the caller's frame may be larger than a window.
func lowerGuard() string {
	return guard + stackLow + number64(window+reserve) + add64 + greater64 + guard + stackHigh + less64 + and32 + ifSo +
		setGuard(guard+number64(window-1)+subtract64) +
		popAddress() + number32(1) + returns + end
}

func beforeResuming() string {
	return guard + narrow + number32(1) + and32 + ifSo + setGuard(guard+number64(1)+subtract64) + otherwise + raiseGuard() + end
}

func popAddress() string { return stackPointer + number32(8) + add32 + setGlobal + "\x00" }

// insert returns a change that puts code in front of some other.
func insert(code, before string) func([]byte) []byte {
	return func(body []byte) []byte { return bytes.Replace(body, []byte(before), []byte(code+before), 1) }
}

func stackEdits() []edit {
	// The loop is there once for programs, and once more for libraries. It reads the place to resume at.
	resumePlace := stackPointer + number32(8) + subtract32 + load16 + "\x00"
	// morestack first saves the global that holds a closure's context, at this offset in g.
	saveContext := goroutine + getGlobal + "\x01" + store64 + "\x50" + getGlobal + "\x02" + getLocal + "\x03" + equal64
	// systemstack ends by taking up the goroutine's stack again. A garbage collection has meanwhile reset the guard, if it scanned that stack.
	leave := getLocal + "\x01" + number32(8) + add32 + teeLocal + "\x01" + setGlobal + "\x00"
	switchBack := setGlobal + "\x00" + getLocal + "\x04" + narrow + number64(0) + store64 + "\x38" + leave
	return []edit{
		{mark: resumePlace, most: 2, change: insert(beforeResuming(), resumePlace)},
		{mark: saveContext, most: 1, change: insert(lowerGuard(), stackPointer)},
		{mark: switchBack, most: 1, change: insert(raiseGuard(), leave)},
	}
}
