package session

import (
	"context"
	"slices"

	"github.com/labbook/labbook/kernel/engine"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/engine/worker"
)

// preparation is a compiled worker that is made before any run asks for it. A session has at most one.
type preparation struct {
	binary *binary
	fresh  bool // the binary is built for it, and is not yet one of the session's
	cancel context.CancelFunc

	done    chan struct{} // closed when the rest is set
	command worker.Command
	worker  engine.Worker // nil if anything failed
}

// Prepare gets a compiled worker ready for the run that is likely to follow an edit of a cell: that
// of the cell itself, or else of the first slow one below that depends on it. It does not wait for the
// build, runs no cell and changes no result: what it cannot build, Run builds or reports.
func (s *Session) Prepare(id string) { s.prepareFrom(id, 0) }

// PrepareNext is Prepare for a cell that has just been run, and so only for the slow ones below it.
func (s *Session) PrepareNext(id string) { s.prepareFrom(id, 1) }

func (s *Session) prepareFrom(id string, skip int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	edited := s.notebook.Unit(id)
	if edited == nil || s.options.Engine == Yaegi {
		return
	}
	if plan, found := s.likelyPlan(edited, edited.Index+skip); found {
		s.prepare(plan)
	} else {
		s.dropPrepared()
	}
}

// prepare starts on a worker for a plan, in place of any other.
func (s *Session) prepare(plan program.Plan) {
	if s.prepared != nil && s.runs(s.prepared.binary, plan.Run) {
		return
	}
	if s.dropPrepared(); !s.compilesAtOnce() {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	p := &preparation{binary: s.built(plan), cancel: cancel, done: make(chan struct{})}
	var source string
	if p.fresh = p.binary == nil; p.fresh {
		p.binary, source = s.binaryOf(s.ahead(plan))
	}
	p.command, s.prepared = p.binary.command, p
	s.preparing.Go(func() { p.start(ctx, s.options, source) })
}

// compilesAtOnce reports whether there is a compiler that is past its first build, which is slow and may need the network.
func (s *Session) compilesAtOnce() bool {
	c := s.options.Platform.Compiler
	return s.options.Engine != Yaegi && c.Available() == nil && !c.Cold()
}

// likelyPlan returns the plan that is worth preparing after an edit, if a cell from the given index on has one.
func (s *Session) likelyPlan(edited *program.Unit, first int) (program.Plan, bool) {
	if !edited.OK() {
		return program.Plan{}, false
	}
	for i := first; i < len(s.cells); i++ {
		if i > edited.Index && !s.paces[s.cells[i].ID].slow {
			continue
		}
		u := s.notebook.UnitAt(i)
		if !u.OK() {
			continue
		}
		plan := s.program().Plan(u, s.status)
		if plan.WaitsFor != nil || s.isLight(plan) {
			continue
		}
		if code := s.program().Code(plan.Run, nil); slices.Contains(code, edited) && !slices.ContainsFunc(code, isBulky) {
			return plan, true
		}
	}
	return program.Plan{}, false
}

// start builds the source, if there is any, and starts the worker. It touches nothing of the session's.
func (p *preparation) start(ctx context.Context, o Options, source string) {
	defer close(p.done)
	if p.fresh {
		// The next keystroke must not undo the unpacking of a carried toolchain.
		if o.Platform.Compiler.Warm(context.WithoutCancel(ctx)) != nil {
			return
		}
		result := o.Platform.Compiler.Build(ctx, source)[0]
		if result.Err != nil {
			return
		}
		p.command = result.Command
	}
	if w, err := o.Platform.Workers.StartCompiled(p.command, o.Limits); err == nil {
		w.Run(ctx, worker.Job{}) // an empty job, which gets the cost of a first exchange over with
		p.worker = w
	}
}

// ready reports whether the worker is waiting for its first cell.
func (p *preparation) ready() bool {
	select {
	case <-p.done:
		return p.worker != nil && p.worker.Alive()
	default:
		return false
	}
}

// dropPrepared ends the preparation without waiting, and takes what it built out of the cache.
func (s *Session) dropPrepared() {
	p := s.prepared
	if p == nil {
		return
	}
	s.prepared = nil
	p.cancel()
	s.preparing.Go(func() {
		if <-p.done; p.worker != nil {
			p.worker.Close()
		}
		if p.fresh && p.command.Path != "" {
			s.options.Platform.Compiler.Discard(p.command)
		}
	})
}

// yieldTo keeps a build that a run of u cannot use from competing with it.
func (s *Session) yieldTo(u *program.Unit) {
	if p := s.prepared; p != nil && !p.ready() && !p.binary.hashes[u.Hash] {
		s.dropPrepared()
	}
}

// gainsByPrepared reports whether the prepared worker, with its replay, would be done before an interpreter.
func (r *run) gainsByPrepared(plan func() program.Plan) bool {
	p, interpreted := r.prepared, r.paces[r.target.ID].interpreted
	if p == nil || interpreted < noticeable || r.buildFailed || !p.ready() {
		return false
	}
	return plan().WaitsFor == nil && r.runs(p.binary, plan().Run) && r.cost(plan().Run) <= interpreted
}

// takePrepared returns the prepared worker, once it is ready, if it can run a plan.
func (s *Session) takePrepared(ctx context.Context, plan program.Plan) *process {
	p := s.prepared
	if p == nil {
		return nil
	}
	if !s.runs(p.binary, plan.Run) {
		s.dropPrepared()
		return nil
	}
	select {
	case <-p.done:
	case <-ctx.Done():
		return nil
	}
	if !p.ready() {
		s.dropPrepared()
		return nil
	}
	s.prepared = nil
	if p.cancel(); p.fresh {
		s.remember(p.binary, p.command)
	}
	return &process{Worker: p.worker, binary: p.binary}
}
