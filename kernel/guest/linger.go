package guest

import (
	"bytes"
	"runtime"
	"time"

	"github.com/labbook/labbook/kernel/event"
)

// grace is how long a cell's goroutines get to finish after its last
// statement, so that what they print or panic with belongs to that cell.
const grace = 20 * time.Millisecond

// lingers reports whether a cell, before which there were so many goroutines, has left any running.
func lingers(before int) bool {
	for deadline := time.Now().Add(grace); runtime.NumGoroutine() > before; time.Sleep(time.Millisecond) {
		stacks := make([]byte, 64<<10)
		// The others are the matrix kernel's helpers.
		if !bytes.Contains(stacks[:runtime.Stack(stacks, true)], []byte(event.FileOf("")+":")) {
			return false
		}
		if time.Now().After(deadline) {
			return true
		}
	}
	return false
}
