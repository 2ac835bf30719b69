package session

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/labbook/labbook/kernel/engine/files"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/guest"
	"github.com/labbook/labbook/kernel/locale"
)

// Result is how the run of a cell ended.
type Result struct {
	Engine  Engine         // Yaegi or Go
	Failure *event.Failure // nil if it finished or waits
	// WaitsFor is the id of a held, failed or stopped cell that it needs, or its own if it is held. It did not run.
	WaitsFor string
	Stopped  bool          // the cell that it waits for was stopped
	Read     files.Reads   // the files on which its output depends
	Running  time.Duration // on the engine that finished it
	Wait     time.Duration // all of it: abandoned interpreting, building and replay too
	// BuildFailure is why the cell was left to the interpreter, if it was meant for the compiler.
	BuildFailure error
}

// Run runs a cell, after silently replaying whatever it needs. Cancelling ctx
// interrupts it. Its writes reach the workspace once, and only if it succeeds.
func (s *Session) Run(ctx context.Context, id string, emit func(event.Event)) (result Result) {
	start := time.Now()
	s.mu.Lock()
	defer s.mu.Unlock()
	defer func() { result.Wait = time.Since(start) }()
	r := &run{Session: s, emit: emit, result: Result{Engine: Go}}
	if s.options.Engine != Go {
		r.result.Engine = Yaegi
		if len(s.processes) == 0 {
			_ = s.startSpare() // while the cell is translated; newInterpreter reports any error
		}
	}
	switch r.target = s.notebook.Unit(id); {
	case r.target == nil:
		r.result.Failure = worker.Fail(event.Internal, locale.F("there is no cell %q", "没有单元格 %q", id))
	case s.cells[r.target.Index].Hold:
		r.result.WaitsFor = id
	case r.target.Failure != nil:
		r.result.Failure = s.notebook.Diagnose(id)
	default:
		delete(s.setbacks, r.target.Hash)
		if clear(s.bases); s.journal.Refresh() {
			s.changedFrom(0)
		}
		s.yieldTo(r.target)
		// Later cells see none of a check's effects.
		r.files = s.beginFiles(r.target, !r.target.Check)
		for !r.attempt(ctx) {
		}
		if r.result.WaitsFor == "" {
			r.result.Read = r.files.Reads()
		}
		if r.result.Engine == Yaegi {
			_ = s.startSpare() // for the next edit
		}
	}
	return r.result
}

// run is one call of Session.Run.
type run struct {
	*Session
	target *program.Unit
	files  *files.Run // of the target
	result Result

	emit     func(event.Event)
	emitted  bool
	outdated bool // what it has emitted is from an attempt that was given up

	compile      bool // the interpreter has been tried
	first        *opinion
	buildFailed  bool // so slow cells stay in the interpreter
	buildFailure locale.Text
}

// withdraw takes back the output of an attempt that was given up, once another has come as far.
func (r *run) withdraw() {
	if r.outdated {
		r.emit(event.Event{Restart: true})
		r.emitted, r.outdated = false, false
	}
}

// attempt tries to get the target run in one worker, and reports whether that settled it.
func (r *run) attempt(ctx context.Context) (settled bool) {
	plan := sync.OnceValue(func() program.Plan { return r.program().Plan(r.target, r.status) })
	p, todo := r.next(r.target), []*program.Unit{r.target}
	var failure *event.Failure
	switch {
	case p != nil && !r.compile && !isBulky(r.target) && !r.gainsByPrepared(plan, 0):
	case plan().WaitsFor != nil:
		r.withdraw()
		r.result.WaitsFor = plan().WaitsFor.ID
		r.result.Stopped = r.status(plan().WaitsFor) != program.Held && r.setbacks[plan().WaitsFor.Hash].stopped
		return true
	default:
		p, todo, failure = r.choose(ctx, plan())
	}
	if failure != nil {
		return r.withoutCompiler(failure)
	}
	r.result.Engine = p.engine()
	for _, u := range todo {
		journal := r.files
		if u != r.target {
			journal = r.beginFiles(u, false)
		} else if len(todo) > 1 {
			if r.saveReplay(ctx, p, plan()); !p.Alive() && ctx.Err() == nil {
				return false
			}
		}
		outcome, handedOver := r.execute(ctx, p, u, journal, plan)
		if outcome.Failure == nil {
			if err := r.finishFiles(u, journal); err != nil {
				outcome.Failure = worker.Fail(event.Panic, locale.Of(err))
				r.record(p, u, outcome.Done)
				r.withdraw()
				return r.fail(u, outcome.Failure)
			}
		}
		r.record(p, u, outcome.Done)
		if u == r.target {
			r.result.Running = outcome.Elapsed
		}
		switch {
		case outcome.Failure == nil:
			if r.saveLatest(ctx, p, worthSaving); p.Alive() || u == r.target {
				continue
			}
		case outcome.CutOff:
		case handedOver:
			r.setPace(u, pace{slow: true})
		case p.binary == nil && r.wantsSecondOpinion(outcome, plan()):
			r.compile, r.first = true, &opinion{u, outcome.Failure}
		case p.binary != nil && outcome.Failure.Cause == event.Internal && r.first != nil:
			return r.withoutCompiler(outcome.Failure)
		default:
			r.withdraw()
			r.first = nil
			return r.fail(u, outcome.Failure)
		}
		r.outdated = r.emitted
		return false
	}
	r.withdraw()
	return true
}

// fail deals with a failure in u, the target or a cell being replayed for it, and reports whether that settles the run.
func (r *run) fail(u *program.Unit, f *event.Failure) (settled bool) {
	if f.Cell == "" {
		f.Cell = u.ID
	}
	f.Message = f.Message.Map(r.program().Unmangle)
	switch f.Cause {
	case event.Internal:
	case event.Refused:
		if r.options.Engine != Go {
			f.Message = locale.F("%v, so this needs the Go compiler; %v", "%v，因此需要 Go 编译器；%v", f.Message, cmp.Or(r.remedy(), error(r.buildFailure)))
		}
	case event.Interrupted:
		r.markFailed(r.target, true)
	default:
		r.markFailed(u, false)
		if u != r.target {
			return false
		}
	}
	r.result.Failure = f
	return true
}

// execute runs one cell in p, and reports whether it was stopped in order to be compiled.
func (r *run) execute(ctx context.Context, p *process, u *program.Unit, journal *files.Run, plan func() program.Plan) (worker.Outcome, bool) {
	journal.Restart()
	cell := r.cells[u.Index]
	h := r.newHandover(ctx, plan)
	job := worker.Job{
		Job:  guest.Job{Entry: u.Entry(), Seed: u.Seed(), Inputs: cell.Inputs, Quiet: u != r.target},
		Time: cell.Time, Slow: h.begin,
		Serve: journal.Serve,
		Emit: func(e event.Event) {
			e.Text = r.program().Unmangle(e.Text)
			r.withdraw()
			r.emitted = true
			r.emit(e)
		},
	}
	if p.binary == nil {
		for _, needed := range r.program().Code([]*program.Unit{u}, p.has) {
			job.Load = append(job.Load, r.lower(needed).source)
			if p.loaded[needed.Hash] = true; needed.AddsMethods() {
				p.late = append(p.late, needed)
			}
			for _, name := range needed.Names() {
				p.names[name] = true
			}
		}
	}
	outcome := p.Run(h.ctx, job)
	if outcome.Failure != nil && outcome.Failure.Cause == event.Internal {
		p.Close() // a failed load corrupts the interpreter
	}
	return outcome, h.end() && ctx.Err() == nil
}
