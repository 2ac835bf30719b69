package session

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/labbook/labbook/kernel/engine/program"
)

// handover stops a cell that is slow in the interpreter, so that it can be compiled.
type handover struct {
	s       *run
	plan    func() program.Plan
	ctx     context.Context // of the interpreted run
	stop    context.CancelCauseFunc
	waiting sync.WaitGroup
}

var errHandedOver = errors.New("the cell moves to the compiler")

func (r *run) newHandover(ctx context.Context, plan func() program.Plan) *handover {
	h := &handover{s: r, plan: plan}
	h.ctx, h.stop = context.WithCancelCause(ctx)
	return h
}

func (h *handover) begin(barely bool) {
	if h.s.options.Engine != Auto || h.s.buildFailed {
		return
	}
	// Moving means replaying, which is worth it only once the cell has been slow for as long.
	// One that is barely slow may gain a hundredth of its time, which repays no long replay.
	replay := h.s.cost(h.plan().Run)
	if barely && replay >= worthSaving {
		return
	}
	worthIt := time.After(replay)
	h.s.prepare(h.plan(), nil, h.s.ahead) // the build need not wait for that
	h.waiting.Go(func() {
		// The cell goes on during the compiler's first, slow build, and for good if there is no compiler.
		if h.s.options.Platform.Compiler.Warm(h.ctx) != nil {
			return
		}
		select {
		case <-worthIt:
			h.stop(errHandedOver)
		case <-h.ctx.Done():
		}
	})
}

// end reports whether the interpreted run was stopped for the compiled one.
func (h *handover) end() bool {
	h.stop(nil)
	h.waiting.Wait()
	return errors.Is(context.Cause(h.ctx), errHandedOver)
}
