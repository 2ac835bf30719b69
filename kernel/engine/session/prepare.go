package session

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/labbook/labbook/kernel/engine"
	"github.com/labbook/labbook/kernel/engine/program"
)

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
	for _, p := range s.processes {
		s.saveLatest(context.Background(), p, worthSavingIfSmall)
	}
	if plan, found := s.likelyPlan(edited, edited.Index+skip); found {
		// While Run may be waiting, only its own cells are built. Those below can follow once it has had them, if little is lost by that.
		if s.built(plan) == nil && s.isQuick(plan) {
			s.prepare(plan, edited, func(program.Plan) []*program.Unit { return plan.Run })
		} else {
			s.prepare(plan, edited, s.ahead)
		}
	} else {
		s.dropPrepared()
	}
}

// prepare starts on a worker for a plan, in place of any other. It is to hold the cells that the given function chooses.
// If a cell is being edited, more builds will follow that are the same above it.
func (s *Session) prepare(plan program.Plan, edited *program.Unit, cellsFor func(program.Plan) []*program.Unit) {
	if s.prepared != nil && s.runs(s.prepared.binary, plan.Run) {
		return
	}
	if s.dropPrepared(); !s.compilesAtOnce() {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	run := cellsFor(plan)
	p := &preparation{binary: s.built(program.Plan{Run: run}), cancel: cancel, done: make(chan struct{})}
	if p.fresh = p.binary == nil; p.fresh {
		p.binary, p.source = s.binaryOf(run)
		if _, ok := s.options.Platform.Compiler.(engine.LayeredCompiler); ok && edited != nil {
			if layers, ok := s.program().Layers(run, edited.Index); ok && len(layers.Base) >= leastBase {
				p.layers = &layers
			}
		}
	}
	p.checkpoint, _ = s.bestCheckpoint(plan)
	p.command, s.prepared = p.binary.command, p
	s.preparing.Go(func() { p.start(ctx, s.options) })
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

// gainsByPrepared reports whether the prepared worker, with its replay, would be done before an interpreter with its own.
func (r *run) gainsByPrepared(plan func() program.Plan, replay time.Duration) bool {
	// A cell that was never interpreted may well be slow there, and trying it could save next to nothing.
	p, interpreted := r.prepared, cmp.Or(r.paces[r.target.ID].interpreted, noticeable)+replay
	if p == nil || interpreted < noticeable || r.buildFailed || !p.ready() || plan().WaitsFor != nil || !r.runs(p.binary, plan().Run) {
		return false
	}
	// That guess is not worth a replay, now or for the next cell, whose values would differ from those that were shown.
	if r.paces[r.target.ID].interpreted == 0 && slices.ContainsFunc(r.program().Code(plan().Run, nil), varies) {
		return false
	}
	_, todo := r.bestCheckpoint(plan())
	return r.cost(todo) <= interpreted
}

func varies(u *program.Unit) bool { return u.Varies }

// takePrepared returns the prepared worker, once it is ready, if it can run a plan. Otherwise it keeps what it can of the build.
func (s *Session) takePrepared(ctx context.Context, plan program.Plan) *process {
	p := s.prepared
	if p == nil {
		return nil
	}
	if !s.runs(p.binary, plan.Run) || p.fresh && !p.ready() && s.built(plan) != nil {
		s.dropPrepared()
		return nil
	}
	select {
	case <-p.done:
	case <-ctx.Done():
		return nil
	}
	if p.fresh && p.worker != nil {
		p.fresh = false
		s.remember(p.binary, p.command)
	}
	// A worker that has the variables of one checkpoint cannot be rid of them.
	if best, _ := s.bestCheckpoint(plan); !p.ready() || p.checkpoint != nil && p.checkpoint != best {
		s.dropPrepared()
		return nil
	}
	s.prepared = nil
	p.cancel()
	return &process{Worker: p.worker, binary: p.binary, restored: p.checkpoint}
}
