package grade

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// Selector names the int variable by which a Family's code knows which variant to be.
const Selector = "labbookVariant"

// A Family is many variants of one answer in one program, which saves building each.
type Family struct {
	Question string
	// Code is variant i when Selector is i+1. Unless Alone is set, it is a
	// right answer when Selector is 0, and the time which that takes bounds the variants'.
	Code  string
	Alone bool
	// Patient has an entry for each variant, which says whether it gets the check's whole time limit.
	Patient []bool
}

// Verdict is how a variant fared.
type Verdict struct {
	Passed bool
	Mark   Mark // only if feedback was asked for
}

// Compiling returns a function that tells whether an answer to a question type-checks.
func (g *Grader) Compiling(question string) func(code string) bool {
	q := g.lesson.Question(question)
	above := g.script.Above(q)
	return func(code string) bool {
		return above.Prefix(len(above.Units())).Add(script.Typed(q.ID, code, nil).Cell).OK()
	}
}

// Seeded reports whether a question's check has cases that depend on the seed.
func (g *Grader) Seeded(q *lesson.Question) bool {
	p := g.script.Above(q)
	p.Add(g.script.StandIn(q).Cell)
	return slices.Contains(p.Add(g.script.Check(q, 0).Cell).Records(), "Seeded")
}

// CheckVariants judges each variant of each family, among the solutions.
// Without feedback, a slow check stops at its first failed case.
func (g *Grader) CheckVariants(ctx context.Context, families []Family, feedback bool) ([][]Verdict, error) {
	b, err := newBatch(ctx, g)
	if err != nil {
		return nil, err
	}
	defer b.close()
	verdicts, keys := make([][]Verdict, len(families)), make([]string, len(families))
	attempts, errs := make([][]*attempt, len(families)), make([]error, len(families))
	jobs := make([]work, len(families))
	each(len(families), func(i int) {
		f := families[i]
		if keys[i] = g.familyKey(f, feedback); g.cache.read(keys[i], &verdicts[i]) {
			return
		}
		q := g.lesson.Question(f.Question)
		n := b.layFamily(q, f)
		jobs[i] = work{append(b.prepare(trial{question: q}), n), func() { attempts[i], errs[i] = b.runFamily(n, q, f, feedback) }}
	})
	if err := cmp.Or(b.do(jobs), cmp.Or(errs...)); err != nil {
		return nil, err
	}
	if feedback {
		jobs = nil
		for _, a := range slices.Concat(attempts...) {
			jobs = append(jobs, a.diagnose())
		}
		if err := b.do(jobs); err != nil {
			return nil, err
		}
	}
	for i, family := range attempts {
		for _, a := range family {
			o := a.outcomes[families[i].Question]
			v := Verdict{Passed: o.status == Passed, Mark: Mark{ID: families[i].Question}}
			if feedback {
				a.explain(&v.Mark, o)
			}
			verdicts[i] = append(verdicts[i], v)
		}
		if family != nil {
			g.cache.write(keys[i], verdicts[i])
		}
	}
	return verdicts, nil
}

// familyKey leaves out the prose and the other questions' checks, which change no verdict.
func (g *Grader) familyKey(f Family, feedback bool) string {
	q := g.lesson.Question(f.Question)
	parts := []string{fmt.Sprint(f, feedback, g.options.Limits, g.check(q).Timeout), g.dataDigest, q.Cell.Source, g.check(q).Source, string(g.goldenFiles[q.ID])}
	for _, c := range g.script.Cells[:g.script.Index(q.Cell.ID)+1] {
		parts = append(parts, c.ID, c.Source)
	}
	for _, m := range g.key.Entry(q.ID).Mistakes {
		if feedback && m.Cell != nil {
			parts = append(parts, m.ID, m.Message, m.Cell.Source)
		}
	}
	return digest(parts...)
}

const selectorID = "#selector"

func (b *batch) layFamily(q *lesson.Question, f Family) *notebook {
	n := b.newNotebook(0)
	n.last = q
	n.lay(func(p *lesson.Question) {
		if p != q {
			n.standIn(p, "")
			return
		}
		selector := fmt.Sprintf("%s := int(lab.Slider(%[1]q, 0, 1e6, 1, 0))", Selector)
		n.add(script.Typed(selectorID, selector, nil), script.Typed(q.ID, f.Code, nil), b.script.Check(q, 0))
		n.own[q.ID] = true
	})
	return n
}

// choose makes the notebook's code one variant, and sets the check's time limit.
func (n *notebook) choose(variant int, limit time.Duration) {
	n.cells[slices.IndexFunc(n.cells, func(c session.Cell) bool { return c.ID == selectorID })].Inputs = map[string]float64{Selector: float64(variant)}
	n.edit(func(c *session.Cell) { c.Time = limit })
}

func (b *batch) runFamily(n *notebook, q *lesson.Question, f Family, feedback bool) ([]*attempt, error) {
	defer n.session.Close()
	whole := b.timeLimit(b.check(q).Timeout)
	took := whole
	if !f.Alone {
		start := time.Now()
		t := n.run(q)
		took = time.Since(start)
		if o := b.newAttempt(Submission{}).judge(q, t); o.status != Passed {
			return nil, locale.F("the program that holds the variants of %s does not pass as it is: %v", "容纳问题 %s 各个变体的程序本身未能通过检查：%v", q.ID, t.Failure)
		}
	}
	reference := b.trace(trial{question: q})
	hasFailed := func(t *trace) bool {
		// Stopping costs the worker, which is worth more than the rest of a quick check.
		if feedback || took < 20*time.Millisecond {
			return false
		}
		last := t.Cases[len(t.Cases)-1]
		return last.fault(reference.cases(last.Seeded), len(t.cases(last.Seeded))-1, true, true) != nil
	}
	attempts := make([]*attempt, len(f.Patient))
	for i, patient := range f.Patient {
		limit := whole
		if !patient {
			limit = min(whole, 4*took+100*time.Millisecond)
		}
		n.choose(i+1, limit)
		t := n.runUntil(q, hasFailed)
		a := b.newAttempt(Submission{Only: []string{q.ID}})
		o := &outcome{status: Failed, trace: t}
		if t.Failure == nil || t.Failure.Cause != event.Interrupted {
			o = a.judge(q, t)
		}
		if o.status == NotMarked {
			return nil, o.reason
		}
		if o.own = n.own; !feedback {
			o.trace, o.fault = nil, nil // thousands of them would fill the memory
		}
		a.outcomes[q.ID], attempts[i] = o, a
	}
	return attempts, nil
}
