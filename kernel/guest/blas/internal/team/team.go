// Package team shares tens of microseconds of work among the cores.
//
// Starting or waking a goroutine takes about as long as a layer's product, so
// helpers watch for the next job for a moment before they park. A task belongs
// to whoever claims it first: if no helper gets a core, the caller does it all.
// On a busy machine helpers only get in the way, so then they rest for a while.
package team

import (
	"math/bits"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// MaxTasks is the most tasks that a job may have.
	MaxTasks = 64
	// The labs' matrices are too small to feed more cores than this.
	maxSize = 8
	// patience outlasts the small layers between two large products of a training step.
	patience = 300 * time.Microsecond
	// Helpers rest after this many more jobs done by one side alone than by both.
	maxLopsided = 24
	// The first rest is short, as the garbage collector soon gives back the core that it takes.
	// Each is twice the last, until helpers have shared this many jobs without one.
	firstRest, longestRest = 500 * time.Microsecond, 32 * time.Millisecond
	recovered              = 50
	// ballast is never touched, so it takes no memory, but the collector counts it as live and runs less often. Otherwise
	// a training step that makes a few matrices would start a collection every few milliseconds.
	ballast = 8 << 20
)

var crew struct {
	turn    sync.Mutex // held by the caller whose job this is
	helpers []*sleeper
	caller  sleeper

	ballast      strings.Builder
	lopsided     int
	shared       int           // jobs since the last rest
	rest         time.Duration // the last
	restingUntil atomic.Pointer[time.Time]
	first        atomic.Pointer[sleeper] // helpers[0], for those who do not hold turn

	_       [64]byte      // helpers poll the cache line below
	open    atomic.Uint64 // a bit for each task that nobody has claimed
	pending atomic.Int64  // tasks not yet finished
	work    func(task int)
	_       [64]byte
}

// Size is how many goroutines would work on a job now.
func Size() int {
	if until := crew.restingUntil.Load(); until != nil {
		if time.Until(*until) > 0 {
			return 1
		}
		crew.restingUntil.Store(nil)
	}
	return min(runtime.GOMAXPROCS(0), maxSize)
}

// Cut is the length of a piece when n is cut into at most the given number.
// Long pieces are whole cache lines, so that no two cores write to one.
func Cut(n, pieces int) int {
	length := (n + pieces - 1) / pieces
	if length >= 64 {
		return (length + 15) &^ 15
	}
	return length
}

// Awake reports whether a helper is watching for work.
func Awake() bool {
	h := crew.first.Load()
	return h != nil && !h.parked.Load()
}

// Run calls work(0) to work(tasks-1), and returns when all have finished.
// The caller starts from the first task and a helper from the last, so that
// from one job to the next the same rows tend to stay in the same core's cache.
func Run(tasks int, work func(task int)) {
	size := min(Size(), tasks)
	if size < 2 || !crew.turn.TryLock() {
		for task := range tasks {
			work(task)
		}
		return
	}
	defer crew.turn.Unlock()
	hire(size - 1)

	crew.work = work
	crew.pending.Store(int64(tasks))
	crew.open.Store(^uint64(0) >> (MaxTasks - tasks))
	for _, h := range crew.helpers[:size-1] {
		h.wake()
	}
	start := time.Now()
	mine := drain(false)
	worked := time.Since(start)
	crew.caller.await(func() bool { return crew.pending.Load() == 0 })
	crew.work = nil
	review(mine > 0 && mine < tasks, worked, time.Since(start)-worked)
}

// review rests the helpers if they have no core of their own: either they
// and the caller keep taking turns, or one lost its core in mid-task.
func review(overlapped bool, worked, waited time.Duration) {
	if overlapped {
		crew.lopsided = max(0, crew.lopsided-1)
		crew.shared++
	} else {
		crew.lopsided++
	}
	if crew.lopsided >= maxLopsided || waited > worked+time.Millisecond {
		if crew.rest = min(2*crew.rest, longestRest); crew.rest == 0 || crew.shared >= recovered {
			crew.rest = firstRest
		}
		crew.lopsided, crew.shared = 0, 0
		crew.restingUntil.Store(new(time.Now().Add(crew.rest)))
	}
}

func hire(count int) {
	if crew.caller.bell == nil {
		crew.caller.bell = make(chan struct{}, 1)
		crew.ballast.Grow(ballast) // unlike make, this does not clear memory that has been used before
	}
	for len(crew.helpers) < count {
		h := &sleeper{bell: make(chan struct{}, 1)}
		fromEnd := len(crew.helpers)%2 == 0
		crew.helpers = append(crew.helpers, h)
		crew.first.Store(crew.helpers[0])
		go func() {
			for {
				h.await(func() bool { return crew.open.Load() != 0 })
				drain(fromEnd)
			}
		}()
	}
}

// drain does tasks until none is open, and counts them. It reads crew.work only
// while it holds a task, and until that is finished the job cannot change.
func drain(fromEnd bool) (done int) {
	for open := crew.open.Load(); open != 0; open = crew.open.Load() {
		task := bits.TrailingZeros64(open)
		if fromEnd {
			task = bits.Len64(open) - 1
		}
		if !crew.open.CompareAndSwap(open, open&^(1<<task)) {
			continue
		}
		crew.work(task)
		done++
		if crew.pending.Add(-1) == 0 {
			crew.caller.wake()
		}
	}
	return done
}

// A sleeper waits for a condition. It parks on a channel and sets no timer,
// so the runtime can still tell when a cell has deadlocked.
type sleeper struct {
	parked atomic.Bool
	bell   chan struct{}
}

func (s *sleeper) await(ready func() bool) {
	for !soon(ready) {
		s.parked.Store(true)
		if ready() && s.parked.CompareAndSwap(true, false) {
			return
		}
		<-s.bell
	}
}

func (s *sleeper) wake() {
	if s.parked.Load() && s.parked.CompareAndSwap(true, false) {
		s.bell <- struct{}{}
	}
}

func soon(ready func() bool) bool {
	if ready() {
		return true
	}
	for start := time.Now(); time.Since(start) < patience; {
		for range 64 {
			if ready() {
				return true
			}
		}
	}
	return false
}
