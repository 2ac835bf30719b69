package guest

import (
	"os"
	"runtime"
)

// The system gives a process each page of memory when that is first touched, which takes a
// new worker as long as a tenth of a short training run. A worker that waits for Run has that done beforehand.

// leastReserve is the least that saves more than the collection which frees it takes.
const leastReserve = 1 << 20

// reserve is held until a cell runs, since Go gives memory that is free back to the system.
var reserve []byte

func reserveHeap(bytes int64) {
	if bytes < leastReserve {
		return
	}
	reserve = make([]byte, bytes)
	for i := 0; i < len(reserve); i += os.Getpagesize() {
		reserve[i] = 1
	}
	runtime.GC() // the first also starts the collector's threads
}

func releaseHeap() {
	if reserve != nil {
		reserve = nil
		runtime.GC()
	}
}

// meterHeap returns a function that says about how much of the heap has been in use since.
func meterHeap() func() int64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	before := stats.TotalAlloc
	return func() int64 {
		runtime.ReadMemStats(&stats)
		return int64(min(stats.TotalAlloc-before, stats.NextGC))
	}
}
