package session

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/labbook/labbook/kernel/engine"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/guest"
	"github.com/labbook/labbook/kernel/guest/snapshot"
)

const (
	maxCheckpoints     = 16
	maxCheckpointBytes = 3 * snapshot.MaxBytes // of them all
	// copyRate is in bytes a second, and low enough that a copy is quicker than the replay which it saves.
	copyRate = 128 << 20
)

// Tests lower these.
var (
	// worthSaving is how long variables must have taken to compute for their cell's result to wait for a copy of any size.
	worthSaving = 200 * time.Millisecond
	// worthSavingIfSmall is the same for variables that have had to be replayed, or that nobody is waiting for.
	worthSavingIfSmall = time.Millisecond
)

// checkpoint is a copy of the variables that a history made. It saves a new compiled worker their replay.
type checkpoint struct {
	history history
	image   *snapshot.Image
}

func (s *Session) canSave(p *process) bool {
	return s.options.Editable && p.binary != nil && p.Alive() && !slices.ContainsFunc(p.history, func(st step) bool { return st.lingers })
}

// saveLatest copies what the last cell to change p's variables made, if what is unsaved took at least so long.
func (s *Session) saveLatest(ctx context.Context, p *process, least time.Duration) {
	at := len(p.history) - 1
	for at >= 0 && !changes(p.history[at].effects) {
		at--
	}
	if at < 0 || p.unsaved == 0 || p.unsaved < least || !s.canSave(p) {
		return
	}
	// The notebook may have been edited since.
	latest, units := p.history[at], s.program().Units()
	if latest.unit.Index >= len(units) || !units[latest.unit.Index].OK() || s.key(units[latest.unit.Index]) != latest.key {
		return
	}
	plan := s.program().Plan(units[latest.unit.Index], s.status)
	if plan.WaitsFor != nil {
		return
	}
	if left, ok := p.history[:at].remaining(plan, s.key); ok && len(left) == 1 {
		s.save(ctx, p, plan.Run, p.unsaved)
	}
}

// saveReplay copies what p holds when it has replayed all that a plan's target needs, so that the next edit of that cell replays nothing.
func (s *Session) saveReplay(ctx context.Context, p *process, plan program.Plan) {
	_, left := s.bestCheckpoint(plan)
	if cost := s.cost(left); len(left) > 1 && cost >= worthSavingIfSmall && s.canSave(p) {
		s.save(ctx, p, plan.Run[:len(plan.Run)-1], cost)
	}
}

// save copies the variables of the cells that p has run, unless that would take longer than the replay which it saves.
func (s *Session) save(ctx context.Context, p *process, ran []*program.Unit, replay time.Duration) {
	p.unsaved = 0
	job, last := guest.Job{SaveBytes: snapshot.MaxBytes}, ran[len(ran)-1]
	if replay < worthSaving {
		job.SaveBytes = int(replay.Seconds() * copyRate)
	}
	var c checkpoint
	variables := program.Effects{}
	for _, u := range ran {
		c.history = append(c.history, step{unit: u, key: s.key(u), effects: u.Effects(), elapsed: s.elapsed[u.Hash]})
		maps.Copy(variables, u.Effects())
	}
	delete(variables, program.Files)
	if job.Save = slices.Collect(maps.Keys(variables)); len(job.Save) == 0 || job.SaveBytes <= 2*s.unsavable[last.Hash] {
		return
	}
	if c.image = p.Run(ctx, worker.Job{Job: job}).Image; c.image != nil {
		s.keep(&c)
	} else if ctx.Err() == nil {
		s.unsavable[last.Hash] = job.SaveBytes
	}
}

// keep makes room for c by dropping the checkpoints that would be cheapest to make again.
func (s *Session) keep(c *checkpoint) {
	s.checkpoints = slices.DeleteFunc(s.checkpoints, func(old *checkpoint) bool {
		return slices.EqualFunc(old.history, c.history, func(a, b step) bool { return a.key == b.key })
	})
	size := c.image.Size()
	for _, old := range s.checkpoints {
		size += old.image.Size()
	}
	for len(s.checkpoints) >= maxCheckpoints || len(s.checkpoints) > 0 && size > maxCheckpointBytes {
		cheapest := slices.MinFunc(s.checkpoints, func(a, b *checkpoint) int { return cmp.Compare(s.worthOf(a), s.worthOf(b)) })
		size -= cheapest.image.Size()
		s.forget(cheapest)
	}
	s.checkpoints = append(s.checkpoints, c)
}

// worthOf is how long c took to compute, or zero if one of its cells has changed since.
func (s *Session) worthOf(c *checkpoint) time.Duration {
	if slices.ContainsFunc(c.history, s.isOutdated) {
		return 0
	}
	return s.worth(c.history)
}

func (s *Session) forget(c *checkpoint) {
	s.checkpoints = slices.DeleteFunc(s.checkpoints, func(other *checkpoint) bool { return other == c })
}

// bestCheckpoint returns the one that leaves least to do for a plan, and what that is.
func (s *Session) bestCheckpoint(plan program.Plan) (best *checkpoint, todo []*program.Unit) {
	todo = plan.Run
	for _, c := range s.checkpoints {
		left, ok := c.history.remaining(plan, s.key)
		if ok && len(left)+len(c.history) == len(plan.Run) && s.cost(left) < s.cost(todo) {
			best, todo = c, left
		}
	}
	return best, todo
}

// restore gives a new compiled worker the best checkpoint for a plan, unless it was prepared
// with that, and returns what is left to run. If that fails, the worker is ended.
func (s *Session) restore(ctx context.Context, p *process, plan program.Plan) []*program.Unit {
	c, todo := s.bestCheckpoint(plan)
	if c == nil {
		return todo
	}
	p.history, p.inStep = slices.Clone(c.history), outOfStep
	if p.restored != c && !c.restoreIn(ctx, p) && ctx.Err() == nil {
		s.forget(c)
	}
	p.restored = nil
	return todo
}

// restoreIn runs none of a cell's code. It ends the worker if it fails.
func (c *checkpoint) restoreIn(ctx context.Context, w engine.Worker) bool {
	if w.Run(ctx, worker.Job{Job: guest.Job{Restore: c.image}}).Failure != nil {
		w.Close()
		return false
	}
	return true
}

// replayOnce reports whether a long replay had better be compiled, so that it is saved and not needed again.
func (s *Session) replayOnce(todo []*program.Unit) bool {
	return s.options.Editable && s.cost(todo) > time.Second &&
		!slices.ContainsFunc(todo, func(u *program.Unit) bool { return s.unsavable[u.Hash] == snapshot.MaxBytes })
}
