package session

import (
	"context"
	"errors"

	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// choose finds or starts the worker for a plan, and returns what is left for it to run.
func (r *run) choose(ctx context.Context, plan program.Plan) (*process, []*program.Unit, *event.Failure) {
	p, todo := r.resume(plan)
	if p == nil {
		todo = plan.Run
	}
	compile := r.compile || r.gainsByPrepared(func() program.Plan { return plan }, r.cost(todo))
	_, afterCheckpoint := r.bestCheckpoint(plan)
	if p != nil && (p.binary != nil || !compile) && r.cost(todo) <= r.cost(afterCheckpoint)+worthSaving {
		return p, todo, r.fits(todo)
	}
	if f := r.fits(plan.Run); f != nil {
		return nil, nil, f
	}
	// Only a compiled worker can start from a checkpoint, which must save enough to pay for the build.
	saves := len(afterCheckpoint) < len(plan.Run) && r.cost(plan.Run)-r.cost(afterCheckpoint) >= worthSaving
	compile = (compile || saves || r.replayOnce(plan.Run)) && !r.buildFailed && r.remedy() == nil
	if !compile && r.interprets(&process{}, plan.Run) {
		p, err := r.newInterpreter()
		return p, plan.Run, failureOf(ctx, err)
	}
	if f := r.refuse(plan); f != nil {
		return nil, nil, f
	}
	r.result.Engine = Go
	if err := r.download(ctx); err != nil {
		return nil, nil, failureOf(ctx, err)
	}
	for ctx.Err() == nil {
		p, err := r.startCompiled(ctx, plan)
		if err != nil {
			return nil, nil, failureOf(ctx, err)
		}
		if todo = r.restore(ctx, p, plan); p.Alive() || len(todo) == len(plan.Run) {
			return p, todo, nil
		}
	}
	return nil, nil, worker.Interrupted()
}

// fits refuses top-level variables that are past the memory limit before any is made.
func (r *run) fits(todo []*program.Unit) *event.Failure {
	var total int64
	for _, u := range r.program().Code(todo, nil) {
		total += u.StaticBytes
	}
	if total > r.options.Limits.Memory/2 {
		return worker.Fail(event.Limit, r.options.Limits.OutOfMemory())
	}
	return nil
}

// refuse explains why a plan that needs the compiler cannot have it, if it cannot.
func (r *run) refuse(plan program.Plan) *event.Failure {
	remedy := r.remedy()
	if remedy == nil {
		return nil
	}
	if r.options.Engine == Go {
		return worker.Fail(event.Refused, locale.Of(remedy))
	}
	return &event.Failure{Cause: event.Refused, Problem: *r.refusal(r.program().Code(plan.Run, nil))}
}

// remedy says what it would take to use the compiler, or is nil if it can be used.
func (r *run) remedy() error {
	// A check is given the interpreter for want of a compiler, and not by a flag.
	if err := r.options.Platform.Compiler.Available(); err != nil || r.options.Engine != Yaegi {
		return err
	}
	return locale.F("run it without --engine yaegi", "请去掉 --engine yaegi 再运行")
}

func failureOf(ctx context.Context, err error) *event.Failure {
	if f, ok := errors.AsType[*event.Failure](err); ok || err == nil {
		return f
	}
	if ctx.Err() != nil {
		return worker.Interrupted()
	}
	return worker.Fail(event.Internal, locale.Of(err))
}
