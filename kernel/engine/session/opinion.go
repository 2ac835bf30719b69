package session

import (
	"context"
	"time"

	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// opinion is a failure in the interpreter that has been put to the compiler. It stands if the compiler cannot be had.
type opinion struct {
	unit    *program.Unit
	failure *event.Failure
}

// wantsSecondOpinion reports whether a failure in the interpreter should be
// put to the compiler, whose word is exact and whose needs are smaller.
func (r *run) wantsSecondOpinion(o worker.Outcome, plan program.Plan) bool {
	if o.Flooded || o.Failure.Cause == event.Interrupted || r.buildFailed || r.remedy() != nil {
		return false
	}
	// A panic has Go's words already, so its callers are not worth a long wait.
	return o.Failure.Cause != event.Panic || r.cost(plan.Run) <= time.Second && !r.options.Platform.Compiler.Cold()
}

// withoutCompiler goes on after a worker could not be had, and reports whether that settles the run.
func (r *run) withoutCompiler(why *event.Failure) (settled bool) {
	switch first := r.first; {
	case why.Cause == event.Interrupted:
	case first != nil && first.failure.Cause == event.Refused:
		r.result.Engine, r.buildFailure = Yaegi, why.Message
		return r.fail(first.unit, first.failure)
	case first != nil:
		r.first, r.compile, r.buildFailed, r.result.Engine = nil, false, true, Yaegi
		return r.fail(first.unit, first.failure)
	case why.Cause == event.Internal && !r.buildFailed && r.options.Engine == Auto && r.interpretable():
		r.buildFailed = true // the interpreter may yet do, if it was left only for speed
		r.result.BuildFailure = why.Message
		clear(r.paces)
		return false
	}
	return r.fail(r.target, why)
}

// interpretable reports whether the interpreter takes all the code that the target needs.
func (r *run) interpretable() bool {
	return r.refusal(r.program().Code(r.program().Plan(r.target, r.status).Run, nil)) == nil
}

// download keeps the network from holding a cell past its time limit. The rest of the first build ends by itself.
func (r *run) download(ctx context.Context) error {
	limit := r.timeLimit()
	if limit == 0 || !r.options.Platform.Compiler.Cold() {
		return nil
	}
	// Less than this would not do even to find that nothing is missing. A cell that is out of time gets no more.
	const least = 2 * time.Second
	if r.first != nil || limit < least {
		limit = least
	}
	ctx, cancel := context.WithTimeoutCause(ctx, limit, locale.F(
		"the Go compiler's first build could not download gonum within the time limit: check the network and GOPROXY, or run once with no limit",
		"Go 编译器首次构建时未能在时间上限内下载 gonum：请检查网络和 GOPROXY 设置，或先不设时间上限运行一次"))
	defer cancel()
	return r.options.Platform.Compiler.Download(ctx)
}

func (r *run) timeLimit() time.Duration {
	if own := r.cells[r.target.Index].Time; own > 0 {
		return own
	}
	return r.options.Limits.Time
}
