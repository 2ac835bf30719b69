package worker

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/guest"
	"github.com/labbook/labbook/kernel/locale"
)

// Job is a cell to run, and who hears of it meanwhile.
type Job struct {
	guest.Job
	Time time.Duration // if set, in place of the worker's time limit
	Emit func(event.Event)
	Slow func(barely bool)
	// Serve answers the cell's requests for files and data sets.
	Serve func(event.Request) event.Reply
}

// Outcome is how a job ended.
type Outcome struct {
	guest.Done
	Flooded bool // it was stopped for its output
	// CutOff is set if it failed after asking for MNIST from a cache that has been made anew since the worker started. A new worker can read that.
	CutOff bool
}

// Fail makes a Failure that has no place yet.
func Fail(cause event.Cause, message locale.Text) *event.Failure {
	return &event.Failure{Cause: cause, Problem: event.Problem{Message: message}}
}

// Interrupted is the Failure of a cell whose context was cancelled.
func Interrupted() *event.Failure {
	return Fail(event.Interrupted, locale.F("interrupted", "已中断"))
}

// Run runs a job to its end. After a panic the worker lives on; after any other failure it is gone.
func (w *Worker) Run(ctx context.Context, job Job) Outcome {
	start := time.Now()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	spare := context.AfterFunc(ctx, w.process.Kill)
	if job.Time == 0 {
		job.Time = w.limits.Time
	}
	if job.Time > 0 {
		go w.enforce(ctx, job.Time, cancel)
	}

	outcome, err := w.converse(job)
	killed := !spare()
	w.killed = w.killed || killed
	if err == nil {
		if outcome.CutOff {
			w.Close()
		}
		return outcome
	}
	outcome.Elapsed = time.Since(start)
	flood, flooded := errors.AsType[locale.Text](err)
	timeout, timedOut := errors.AsType[*event.Failure](context.Cause(ctx))
	switch {
	case flooded:
		outcome.Failure, outcome.Flooded = Fail(event.Limit, flood), true
	case timedOut:
		outcome.Failure = timeout
	case killed:
		outcome.Failure = Interrupted()
	default:
		outcome.Failure = w.crash()
	}
	w.Close()
	return outcome
}

// converse relays a job's messages. Its error is a locale.Text if the output limit was passed.
func (w *Worker) converse(job Job) (Outcome, error) {
	if err := w.out.Encode(job.Job); err != nil {
		return Outcome{}, err
	}
	text, data, shown := w.limits.Output, w.limits.Output*dataPerOutput, 0
	tooMuch := locale.F("too much output: the cell passed the output limit of %s; is it printing in an endless loop?",
		"输出过多：超过了 %s 的输出上限，是不是在死循环里打印？", size(w.limits.Output))
	cutOff := false
	for {
		budget := data + 2*event.MaxFile
		w.received.N = budget
		var m guest.Message
		if err := w.in.Decode(&m); w.received.N == 0 {
			return Outcome{}, tooMuch
		} else if err != nil {
			return Outcome{}, err
		}
		switch e := m.Event; {
		case m.Done != nil:
			return Outcome{Done: *m.Done, CutOff: cutOff && m.Done.Failure != nil}, nil
		case m.Slow || m.BarelySlow:
			job.Slow(m.BarelySlow)
		case m.Request != nil:
			reply := job.Serve(*m.Request)
			cutOff = cutOff || m.Request.Op == event.MNIST && reply.Path != "" && w.cutOff != nil && w.cutOff(reply.Path)
			if err := w.out.Encode(reply); err != nil {
				return Outcome{}, err
			}
		case e == nil:
		case e.Text != "":
			if text -= int64(len(e.Text)); text < 0 {
				job.Emit(event.Event{Text: strings.ToValidUTF8(e.Text[:int64(len(e.Text))+text], "") + "\n"})
				return Outcome{}, tooMuch
			}
			job.Emit(*e)
		case e.Progress != nil || e.Figure != nil && e.Figure.Draft:
			job.Emit(*e) // each replaces the last
		default:
			if e.Observation == nil {
				shown++
			}
			if data -= budget - w.received.N; data < 0 || shown > maxEvents {
				return Outcome{}, locale.F("too much output: a cell may show %d tables and figures, and %s of their data",
					"输出过多：一个单元格最多显示 %d 个图表，数据总量不超过 %s", maxEvents, size(w.limits.Output*dataPerOutput))
			}
			job.Emit(*e)
		}
	}
}

// enforce cancels a job once it has used up its time.
func (w *Worker) enforce(ctx context.Context, limit time.Duration, cancel context.CancelCauseFunc) {
	const tick = 25 * time.Millisecond
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	charge := w.process.Meter()
	for used := time.Duration(0); used < limit; used += charge(tick) {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
	cancel(Fail(event.Limit, locale.F("out of time: the cell passed the time limit of %v; is there an endless loop?",
		"超时：运行超过了 %v 的时间上限，是不是有死循环？", limit)))
}
