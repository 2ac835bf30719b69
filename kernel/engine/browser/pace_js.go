package browser

import (
	"context"
	"sync"
	"time"
)

// A browser tells nothing of processor time, and the clock runs on while a device is slow, busy, throttled or asleep.
// So time is counted by a second Web Worker, which meets the same conditions as the cell and times a little work now and then.

const (
	// usualWork is how long that work takes on the machine that the checks' time limits were tried on. A quicker one gets no less time.
	usualWork = 35 * time.Millisecond
	// lap is the time that one measurement stands for.
	lap = 250 * time.Millisecond
)

// pacer is a clock that runs only while it is read, and at the device's speed.
type pacer struct {
	threads *threads
	thread  *thread // only the measurement in progress uses it

	mu        sync.Mutex
	elapsed   time.Duration
	measuring bool
}

// stopwatch returns a function to be called at each tick, which says how much time has passed since the last.
// Most work ends soon, and need not start the pacer, so the first ticks are free.
func (p *pacer) stopwatch(free time.Duration) func(tick time.Duration) time.Duration {
	var last time.Duration
	var started bool
	return func(tick time.Duration) (passed time.Duration) {
		if free -= tick; free > 0 {
			return 0
		}
		now := p.read()
		if started {
			passed = now - last
		}
		last, started = now, true
		return passed
	}
}

// withTimeout is context.WithTimeoutCause by the pacer, for a limit of many seconds.
func (p *pacer) withTimeout(limit time.Duration, why error) (context.Context, context.CancelCauseFunc) {
	ctx, cancel := context.WithCancelCause(context.Background())
	go func() {
		const free = 10 * time.Second
		for passed, used := p.stopwatch(free), free; used < limit; used += passed(lap) {
			select {
			case <-ctx.Done():
				return
			case <-time.After(lap):
			}
		}
		cancel(why)
	}()
	return ctx, cancel
}

func (p *pacer) read() time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.measuring {
		p.measuring = true
		go p.measure()
	}
	return p.elapsed
}

// measure adds one lap at most, however long it is held up. Its messages pass through the page, as the
// cell's do, so no time is counted while the page is frozen or shows a dialog either.
func (p *pacer) measure() {
	rest := time.After(lap)
	if p.thread == nil || p.thread.err() != nil {
		p.thread = p.threads.take()
	}
	p.thread.send(object{"op": "pace"})
	speed := 1.0 // where it cannot be measured, an endless loop must still end
	if answer, err := p.thread.receive(context.Background()); err == nil {
		speed = min(1, usualWork.Seconds()*1000/answer.Get("milliseconds").Float())
	}
	<-rest
	p.mu.Lock()
	defer p.mu.Unlock()
	p.elapsed += time.Duration(speed * float64(lap))
	p.measuring = false
}
