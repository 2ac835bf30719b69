package session

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"
	"time"

	"github.com/labbook/labbook/kernel/engine"
	"github.com/labbook/labbook/kernel/engine/interpreter"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// maxProcesses is how many workers a session keeps. With more than one, a
// trained model survives an edit to some unrelated cell.
const maxProcesses = 3

const outOfStep = -1

// process is a worker and what it has done.
type process struct {
	engine.Worker
	history  history
	unsaved  time.Duration // of its history, since the last checkpoint
	restored *checkpoint   // what it was given before any run asked for it
	// inStep is how many cells it has run, if those are just the notebook's first, in order. Otherwise it is outOfStep.
	inStep int
	binary *binary         // nil for the interpreter
	loaded map[string]bool // in the interpreter, by hash
	names  map[string]bool // that those declare
	late   []*program.Unit // of those, the ones that add methods to earlier types
}

func (p *process) engine() Engine {
	if p.binary != nil {
		return Go
	}
	return Yaegi
}

func (p *process) has(u *program.Unit) bool { return p.loaded[u.Hash] }

// lowering is a cell as the interpreter takes it, or why it does not.
type lowering struct {
	source  string
	refusal *event.Problem
}

func (s *Session) lower(u *program.Unit) lowering {
	if _, known := s.lowered[u.Hash]; !known {
		s.lowered[u.Hash] = lower(u)
	}
	return s.lowered[u.Hash]
}

// lower leaves to the compiler even a cell on which the lowering itself fails.
func lower(u *program.Unit) (l lowering) {
	refuse := func(fault any) {
		message := locale.F("the interpreter cannot take this cell (%v)", "解释器无法处理这个单元格（%v）", fault)
		l.refusal = &event.Problem{Place: event.Place{Cell: u.ID}, Message: message}
	}
	defer func() {
		if fault := recover(); fault != nil {
			refuse(fault)
		}
	}()
	if typed, err := u.Typed(); err != nil {
		refuse(err)
	} else {
		l.source, l.refusal = interpreter.Lower(typed)
	}
	return l
}

// refusal returns why the interpreter cannot load some of the given cells, if it cannot.
func (s *Session) refusal(code []*program.Unit) *event.Problem {
	for _, u := range code {
		if r := s.lower(u).refusal; r != nil {
			return r
		}
	}
	return nil
}

// interprets reports whether the given cells should run in an interpreter, p or else a new one.
func (s *Session) interprets(p *process, todo []*program.Unit) bool {
	if s.options.Engine == Go || slices.ContainsFunc(todo, s.isSlow) {
		return false
	}
	for _, loaded := range p.late {
		if slices.ContainsFunc(todo, func(u *program.Unit) bool { return s.program().Disturbs(loaded, u) }) {
			return false
		}
	}
	code := s.program().Code(todo, p.has)
	for _, u := range code {
		// yaegi ignores a second declaration of a name.
		if slices.ContainsFunc(u.Names(), func(name string) bool { return p.names[name] }) {
			return false
		}
	}
	return s.refusal(code) == nil
}

// next returns the interpreter that has run every cell above u and can go on
// to u, if there is one. That common case needs no plan, whose cost grows with the notebook.
func (s *Session) next(u *program.Unit) *process {
	for _, p := range s.processes {
		if p.inStep == u.Index && p.binary == nil && u.OK() && p.Alive() && s.interprets(p, []*program.Unit{u}) {
			return p
		}
	}
	return nil
}

// resume returns the live worker with the least left to do for a plan, and what that is.
func (s *Session) resume(plan program.Plan) (best *process, todo []*program.Unit) {
	s.processes = slices.DeleteFunc(s.processes, func(p *process) bool {
		if !p.Alive() {
			p.Close()
		}
		return !p.Alive()
	})
	for _, p := range s.processes {
		left, ok := p.history.remaining(plan, s.key)
		if !ok || best != nil && cmp.Or(cmp.Compare(s.cost(left), s.cost(todo)), cmp.Compare(best.engine(), p.engine())) >= 0 {
			continue
		}
		if p.binary == nil && s.interprets(p, left) || p.binary != nil && s.runs(p.binary, plan.Run) {
			best, todo = p, left
		}
	}
	// A compiled worker that holds nothing of use is no reason to leave the interpreter.
	if best != nil && best.binary != nil && len(todo) == len(plan.Run) && s.interprets(&process{}, todo) {
		return nil, nil
	}
	return best, todo
}

// cost is how long it would take to replay all but the last of the given cells.
func (s *Session) cost(run []*program.Unit) time.Duration {
	var total time.Duration
	for _, u := range run[:len(run)-1] {
		total += s.elapsed[u.Hash] + time.Microsecond
	}
	return total
}

func (s *Session) startSpare() (err error) {
	if s.spare != nil && s.spare.Alive() {
		return nil
	}
	s.spare, err = s.options.Platform.Workers.Start(engine.Interpreter, s.options.Limits)
	return err
}

func (s *Session) newInterpreter() (*process, error) {
	if err := s.startSpare(); err != nil {
		return nil, err
	}
	p := &process{Worker: s.spare, loaded: map[string]bool{}, names: map[string]bool{}}
	s.spare = nil
	return s.adopt(p), nil
}

// startCompiled starts a worker that can run a plan. It builds again what has been cleaned out of the cache.
func (s *Session) startCompiled(ctx context.Context, plan program.Plan) (*process, error) {
	if p := s.takePrepared(ctx, plan); p != nil {
		return s.adopt(p), nil
	}
	for retried := false; ; retried = true {
		b, err := s.build(ctx, plan)
		if err != nil {
			return nil, err
		}
		w, err := s.options.Platform.Workers.StartCompiled(b.command, s.options.Limits)
		if err == nil {
			return s.adopt(&process{Worker: w, binary: b}), nil
		} else if retried || !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		s.binaries = nil
	}
}

// adopt makes room for p by ending the worker whose state would be cheapest to make again.
func (s *Session) adopt(p *process) *process {
	if len(s.processes) == maxProcesses {
		cheapest := slices.MinFunc(s.processes, func(a, b *process) int { return cmp.Compare(s.worth(a.history), s.worth(b.history)) })
		cheapest.Close()
		s.processes = slices.DeleteFunc(s.processes, func(p *process) bool { return p == cheapest })
	}
	s.processes = append(s.processes, p)
	return p
}
