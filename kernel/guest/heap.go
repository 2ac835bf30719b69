package guest

import (
	"os"
	"runtime"
)

// warmHeap has the system hand over the memory that a cell fills before its first garbage collection, and starts the
// collector's threads. Both would otherwise take a few milliseconds of the run, which is much of a short one.
func warmHeap() {
	const leastHeap = 4 << 20 // Go's
	heap := make([]byte, leastHeap)
	for i := 0; i < len(heap); i += os.Getpagesize() {
		heap[i] = 1
	}
	runtime.GC()
}
