package team

import (
	"runtime"
	"sync"
	"testing"
	"time"
)

func TestEveryTaskRunsOnce(t *testing.T) {
	for _, threads := range []int{1, 2, 8} {
		before := runtime.GOMAXPROCS(threads)
		var callers sync.WaitGroup
		for range 3 {
			callers.Go(func() {
				for job := range 2000 {
					runs := make([]int, 1+job%MaxTasks)
					Run(len(runs), func(task int) { runs[task]++ })
					for task, n := range runs {
						if n != 1 {
							t.Errorf("%d threads: task %d of %d ran %d times", threads, task, len(runs), n)
						}
					}
				}
			})
		}
		callers.Wait()
		runtime.GOMAXPROCS(before)
	}
}

// Each task waits for the other, so the job ends only if a helper joins in.
// The test hangs if a helper never parks or is not woken.
func TestHelpersParkAndWake(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	for range 3 {
		crew.restingUntil.Store(nil)
		var met sync.WaitGroup
		met.Add(2)
		Run(2, func(task int) {
			met.Done()
			met.Wait()
			time.Sleep(time.Duration(task) * 10 * patience) // so that the caller parks too
		})
		for _, h := range crew.helpers {
			for !h.parked.Load() {
				time.Sleep(patience)
			}
		}
	}
}

func TestHelpersRestWhenOfNoUse(t *testing.T) {
	tests := map[string]struct {
		overlapped bool
		waited     time.Duration
		rests      bool
	}{
		"side by side":        {true, 0, false},
		"taking turns":        {false, 0, true},
		"stopped in mid-task": {true, 4 * time.Millisecond, true},
	}
	for name, test := range tests {
		crew.lopsided = 0
		crew.restingUntil.Store(nil)
		for range maxLopsided {
			review(test.overlapped, patience, test.waited)
		}
		if rests := crew.restingUntil.Swap(nil) != nil; rests != test.rests {
			t.Errorf("%s: resting is %v", name, rests)
		}
	}
}

func TestRestsGrowOnlyWhileTheMachineStaysBusy(t *testing.T) {
	defer crew.restingUntil.Store(nil)
	crew.rest, crew.shared = 0, 0
	stall := func() time.Duration {
		review(true, patience, time.Second)
		return crew.rest
	}
	for want := firstRest; want < 4*longestRest; want *= 2 {
		if got := stall(); got != min(want, longestRest) {
			t.Errorf("a rest of %v, want %v", got, min(want, longestRest))
		}
	}
	for range recovered {
		review(true, patience, 0)
	}
	if got := stall(); got != firstRest {
		t.Errorf("after a good stretch, a rest of %v", got)
	}
}
