package session

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/labbook/labbook/kernel/compiler"
	"github.com/labbook/labbook/kernel/program"
)

// handover races the compiler against a cell that is slow in the interpreter.
// The cell goes on while it is built, and is stopped only if the build wins.
type handover struct {
	s        *Session
	plan     func() program.Plan
	ctx      context.Context // of the interpreted run
	stop     context.CancelCauseFunc
	building sync.WaitGroup
}

var errBuilt = errors.New("the compiled cell is ready")

func (s *Session) newHandover(ctx context.Context, plan func() program.Plan) *handover {
	h := &handover{s: s, plan: plan}
	h.ctx, h.stop = context.WithCancelCause(ctx)
	return h
}

func (h *handover) begin() {
	if h.s.options.Engine != Auto {
		return
	}
	// Moving means replaying, which is worth it only once the cell has been slow for as long.
	worthIt := time.After(h.s.cost(h.plan().Run))
	units := h.s.ahead(h.plan())
	h.building.Go(func() {
		// The build is cached, so the session finds it ready. If it fails,
		// as with no compiler, the interpreter just carries on.
		if compiler.Build(h.ctx, program.Source(units))[0].Err != nil {
			return
		}
		select {
		case <-worthIt:
			h.stop(errBuilt)
		case <-h.ctx.Done():
		}
	})
}

// end reports whether the interpreted run was stopped for the compiled one.
func (h *handover) end() bool {
	h.stop(nil)
	h.building.Wait()
	return errors.Is(context.Cause(h.ctx), errBuilt)
}
