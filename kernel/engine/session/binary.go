package session

import (
	"context"
	"maps"
	"slices"

	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/engine/worker"
)

const (
	// bulky is the size of top-level variables from which a cell is compiled
	// only when it is needed, as they count against every cell's memory.
	bulky = 1 << 20
	// maxAhead bounds the source of the cells compiled on the chance that they will be run.
	maxAhead = 128 << 10
	// maxBinaries is how many builds a session remembers.
	maxBinaries = 8
)

// binary is some of the notebook's cells, compiled.
type binary struct {
	command worker.Command
	// hashes has the cells whose declarations it holds. The value says whether it can run the cell too.
	hashes map[string]bool
}

// runs reports whether b can run the given cells as the notebook now stands.
func (s *Session) runs(b *binary, run []*program.Unit) bool {
	holds := func(u *program.Unit) bool {
		_, held := b.hashes[u.Hash]
		return held
	}
	return !slices.ContainsFunc(run, func(u *program.Unit) bool { return !b.hashes[u.Hash] }) && len(s.program().Code(run, holds)) == 0
}

// binaryOf returns a binary that can run the given cells, which is yet to be built, and its source.
func (s *Session) binaryOf(run []*program.Unit) (*binary, program.GoFile) {
	b := &binary{hashes: map[string]bool{}}
	for _, u := range s.program().Code(run, nil) {
		b.hashes[u.Hash] = !u.HasStatements()
	}
	for _, u := range run {
		b.hashes[u.Hash] = true
	}
	return b, s.program().Source(run)
}

// built returns the latest binary that can run a plan, if there is one.
func (s *Session) built(plan program.Plan) *binary {
	for _, b := range slices.Backward(s.binaries) {
		if s.runs(b, plan.Run) {
			return b
		}
	}
	return nil
}

func (s *Session) remember(b *binary, command worker.Command) *binary {
	b.command = command
	s.binaries = append(s.binaries[max(0, len(s.binaries)-maxBinaries):], b)
	return b
}

// ahead returns the cells of a plan and of those for the later cells that will want
// the same worker: under Go all of them, and otherwise those that share its
// variables. A compiled worker cannot take on more code once it has started.
func (s *Session) ahead(plan program.Plan) []*program.Unit {
	b, shared := s.newBatch(), maps.Clone(plan.Effects)
	b.add(plan)
	shares := func(u *program.Unit) bool {
		for variable := range u.Effects() {
			if _, ok := shared[variable]; ok {
				return true
			}
		}
		return false
	}
	room := maxAhead
	target := plan.Run[len(plan.Run)-1]
	for _, u := range s.notebook.Units()[target.Index+1:] {
		if room < 0 {
			break
		}
		if !u.OK() || u.Check != target.Check || s.options.Engine != Go && !shares(u) {
			continue
		}
		if next := s.program().Plan(u, s.status); b.admits(next) {
			b.add(next)
			maps.Copy(shared, next.Effects)
			room -= len(u.Source)
		}
	}
	return b.run
}

func isBulky(u *program.Unit) bool { return u.StaticBytes > bulky }

// batch gathers the cells of many plans, each once, to be compiled together.
type batch struct {
	program  *program.Program
	anyBulky bool
	has      []bool // by index
	run      []*program.Unit
}

func (s *Session) newBatch() *batch {
	units := s.notebook.Units()
	return &batch{program: s.program(), anyBulky: slices.ContainsFunc(units, isBulky), has: make([]bool, len(units))}
}

// admits reports whether a plan may be compiled before it is needed.
func (b *batch) admits(plan program.Plan) bool {
	return plan.WaitsFor == nil && (!b.anyBulky || !slices.ContainsFunc(b.program.Code(plan.Run, nil), isBulky))
}

func (b *batch) add(plan program.Plan) {
	for _, u := range plan.Run {
		if !b.has[u.Index] {
			b.has[u.Index], b.run = true, append(b.run, u)
		}
	}
}

// build returns a binary that can run a plan.
func (s *Session) build(ctx context.Context, plan program.Plan) (*binary, error) {
	if b := s.built(plan); b != nil {
		return b, nil
	}
	run := s.ahead(plan)
	b, source := s.binaryOf(run)
	result := s.options.Platform.Compiler.Build(ctx, source)[0]
	// The fault may lie in a cell that is not needed yet.
	if result.Err != nil && len(plan.Run) < len(run) {
		b, source = s.binaryOf(plan.Run)
		result = s.options.Platform.Compiler.Build(ctx, source)[0]
	}
	if result.Err != nil {
		return nil, result.Err
	}
	return s.remember(b, result.Command), nil
}

// Prebuild compiles the notebooks of many sessions, of one platform, with one link. It saves
// time and changes no result: what it cannot build, Run builds or reports.
func Prebuild(ctx context.Context, sessions ...*Session) {
	var sources []program.GoFile
	var binaries []*binary
	var builders []*Session
	for _, s := range sessions {
		s.mu.Lock()
		if all := s.everything(); len(all) > 0 {
			b, source := s.binaryOf(all)
			sources, binaries, builders = append(sources, source), append(binaries, b), append(builders, s)
		}
		s.mu.Unlock()
	}
	if len(sources) == 0 {
		return
	}
	for i, result := range builders[0].options.Platform.Compiler.Build(ctx, sources...) {
		if s := builders[i]; result.Err == nil {
			s.mu.Lock()
			s.remember(binaries[i], result.Command)
			s.mu.Unlock()
		}
	}
}

// everything returns the cells that a run of the notebook would run. If it has
// checks, only they are taken to be run.
func (s *Session) everything() []*program.Unit {
	if s.options.Engine == Yaegi {
		return nil
	}
	b := s.newBatch()
	for _, u := range s.notebook.Units() {
		if !u.OK() || s.checking && !u.Check {
			continue
		}
		if plan := s.program().Plan(u, s.status); b.admits(plan) {
			b.add(plan)
		}
	}
	return b.run
}
