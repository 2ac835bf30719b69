package grade

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// A batch is the programs that one call builds and runs.
type batch struct {
	*Grader
	ctx     context.Context
	scratch string // holds each notebook's empty workspace

	mu        sync.Mutex
	notebooks []*notebook
	teacher   map[variant]*notebook
	traces    map[trial]func() *trace
}

// A trial is a run of a check on the teacher's own code.
type trial struct {
	question *lesson.Question
	mistake  string // "" for the solution
	seed     uint32
}

// A variant is the chapter with all its solutions, or with one mistake.
type variant struct{ question, mistake string }

// work is notebooks to build, and what to do once they are built.
type work struct {
	build []*notebook
	run   func()
}

// then returns the work of w followed by next.
func (w work) then(next work) work {
	return work{slices.Concat(w.build, next.build), func() {
		for _, run := range []func(){w.run, next.run} {
			if run != nil {
				run()
			}
		}
	}}
}

func newBatch(ctx context.Context, g *Grader) (*batch, error) {
	scratch, err := os.MkdirTemp("", "labbook-check-")
	if err != nil {
		return nil, err
	}
	return &batch{Grader: g, ctx: ctx, scratch: scratch, teacher: map[variant]*notebook{}, traces: map[trial]func() *trace{}}, nil
}

func (b *batch) close() {
	for _, n := range b.notebooks {
		n.session.Close()
	}
	_ = os.RemoveAll(b.scratch) // what is left is the system's to sweep
}

// each calls f(0) to f(n-1), on all processors.
func each(n int, f func(int)) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range n {
		group.Go(func() error { f(i); return nil })
	}
	_ = group.Wait() // f has no errors
}

func (b *batch) do(jobs []work) error {
	var sessions []*session.Session
	for _, w := range jobs {
		for _, n := range w.build {
			if !slices.Contains(sessions, n.session) {
				sessions = append(sessions, n.session)
			}
		}
	}
	if b.options.Engine == session.Go && sessions != nil {
		session.Prebuild(b.ctx, sessions...)
	}
	each(len(jobs), func(i int) {
		if jobs[i].run != nil && b.ctx.Err() == nil {
			jobs[i].run()
		}
	})
	return b.ctx.Err()
}

func (b *batch) cacheKey(t trial) string {
	return digest(b.edition, t.question.ID, t.mistake, fmt.Sprint(t.seed))
}

// prepare returns the notebook to build for a trial, unless its trace is cached.
func (b *batch) prepare(t trial) []*notebook {
	if _, known := b.common.Load(t); known || b.cache.has(b.cacheKey(t)) {
		return nil
	}
	return []*notebook{b.variant(t)}
}

// variant returns the notebook for a trial. One serves every seed, and one
// holds the checks of all the solutions, so that it is built once.
func (b *batch) variant(t trial) *notebook {
	v := variant{}
	if t.mistake != "" || t.question.Cell.Has(lesson.TagLong) {
		v = variant{t.question.ID, t.mistake}
	}
	b.mu.Lock()
	n := b.teacher[v]
	if n == nil {
		n = b.addNotebook(0)
		b.teacher[v] = n
	}
	b.mu.Unlock()
	n.laid.Do(func() {
		n.lay(func(q *lesson.Question) {
			code := b.script.StandIn(q)
			if q == t.question && t.mistake != "" {
				code = script.Typed(q.ID, findMistake(b.key.Entry(q.ID), t.mistake).Cell.Source, nil)
			}
			n.add(code)
			if !code.Hold && b.check(q) != nil && (q.ID == v.question || v.question == "" && !q.Cell.Has(lesson.TagLong)) {
				n.add(b.script.Check(q, 0))
			}
		})
	})
	return n
}

func findMistake(e *lesson.Entry, id string) lesson.Mistake {
	if i := slices.IndexFunc(e.Mistakes, func(m lesson.Mistake) bool { return m.ID == id }); i >= 0 {
		return e.Mistakes[i]
	}
	return lesson.Mistake{}
}

// trace runs a trial, at most once.
func (b *batch) trace(t trial) *trace {
	b.mu.Lock()
	get := b.traces[t]
	if get == nil {
		get = sync.OnceValue(func() *trace { return b.runTrial(t) })
		b.traces[t] = get
	}
	b.mu.Unlock()
	return get()
}

func (b *batch) runTrial(t trial) *trace {
	if known, ok := b.common.Load(t); ok {
		return known.(*trace)
	}
	if known := b.cache.load(b.cacheKey(t)); known != nil {
		return known
	}
	n := b.variant(t)
	n.mu.Lock()
	defer n.mu.Unlock()
	n.reseed(t.seed)
	got := n.run(t.question)
	if t.mistake != "" {
		n.session.Close() // a class may have many mistakes, and each would keep a worker
	}
	if t.seed == 0 && t.unusable(got) == nil {
		b.common.Store(t, got)
	}
	b.cache.save(b.cacheKey(t), got)
	return got
}

// unusable says what is wrong with the teacher's code, if anything is. A
// mistake may panic or run out of time; a solution must pass its own check.
func (t trial) unusable(got *trace) error {
	what := locale.F("the solution to %s", "问题 %s 的参考解答", t.question.ID)
	if t.mistake != "" {
		what = locale.F("mistake %s of %s", "问题 %[2]s 的常见错误 %[1]s", t.mistake, t.question.ID)
	}
	switch f := got.Failure; {
	case got.WaitsFor != "":
		return locale.F("%v cannot be checked, because cell %s does not run", "%v 无法检查，因为单元格 %s 不能运行", what, got.WaitsFor)
	case f != nil && (t.mistake == "" || f.Cause == event.Compile || !ownFault(f)):
		return locale.F("%v fails in cell %s, line %d: %v", "%v 在单元格 %s 第 %d 行出错：%v", what, f.Cell, f.Line, f.Message)
	case t.mistake != "":
		return nil
	}
	for _, seeded := range []bool{false, true} {
		if f := got.firstFault(nil, seeded); f != nil {
			return locale.F("%v fails its own check:\n%v", "%v 未能通过它自己的检查：\n%v", what, f.detail(false))
		}
	}
	return nil
}
