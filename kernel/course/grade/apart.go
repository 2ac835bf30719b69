package grade

import (
	"math"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/event"
)

// A guard is why a check cannot be left to the notebook that holds all of a
// learner's answers: it would rely on the other answers, or the learner's code
// would get to what is withheld. It is then run in a notebook of its own.
type guard struct {
	trusted   []string // the other answers that it relies on
	postponed bool     // it is run there only
}

func (n *notebook) separate(q *lesson.Question) program.Separation {
	return n.session.Separate(script.CheckID(q), q.ID, func() []string { return n.withheld(q) })
}

func (a *attempt) setGuard(n *notebook, q *lesson.Question) guard {
	s := n.separate(q)
	g := guard{trusted: slices.DeleteFunc(s.Trusted, func(id string) bool { return !a.replaceable(id) })}
	relies := slices.ContainsFunc(g.trusted, a.differs)
	// Without values to compare, a pass among the learner's own answers would show nothing.
	g.postponed = len(s.Skip) > 0 || s.Breach != "" || relies && !s.Compares
	if relies || g.postponed {
		a.guards[q.ID] = g
	}
	return g
}

// replaceable reports whether there is a solution to put in place of a cell of the learner's.
func (a *attempt) replaceable(id string) bool {
	q := a.lesson.Question(script.AnswerID(id))
	return q != nil && a.script.Solution(q) != nil
}

// differs reports whether a replaceable cell is other than the solution.
func (a *attempt) differs(id string) bool {
	q := a.lesson.Question(id)
	return q == nil || a.script.Solution(q).Source != a.Answers[id].Code
}

// buildsOnOwn reports whether solutions in place of all other answers could change an outcome.
func (a *attempt) buildsOnOwn(q *lesson.Question, o *outcome) bool {
	return slices.ContainsFunc(o.needs, func(id string) bool {
		return id != q.ID && o.own[id] && a.lesson.Question(id) != nil && a.replaceable(id) && a.differs(id)
	})
}

// checkGuarded runs the postponed checks, and confirms the passes that other answers may have brought about.
func (a *attempt) checkGuarded() (w work) {
	for _, q := range a.lesson.Questions {
		g, guarded := a.guards[q.ID]
		o := a.outcomes[q.ID]
		if g.postponed || guarded && o != nil && o.status == Passed && (o.trace.claims() || !o.trace.unguessable()) {
			w = w.then(a.checkApart(q, false))
		}
	}
	return w
}

// checkApart checks one answer with solutions in place of the answers that
// failed and of those that the check relies on, or else of all.
func (a *attempt) checkApart(q *lesson.Question, all bool) work {
	n := a.newNotebook(a.Seed)
	s, failure := a.layApart(n, q, all)
	var w work
	switch {
	case failure != nil:
		w.run = func() { a.failToCompile(q, failure) }
	case s.Breach != "":
		refused := &trace{Failure: &event.Failure{Cause: event.Compile, Problem: event.Problem{Place: s.Place, Message: outOfReach(s.Breach)}}}
		o := &outcome{status: Failed, trace: refused, withheld: strings.TrimSuffix(s.Breach, program.Assigned), needs: n.session.Needs(script.CheckID(q)), own: n.own}
		w.run = func() { a.outcomes[q.ID] = o }
	default:
		for i := range n.cells {
			n.cells[i].Skip = s.Skip[n.cells[i].ID]
		}
		w = a.checking(n, []*lesson.Question{q})
	}
	before := a.outcomes[q.ID]
	return w.then(work{run: func() {
		o := a.outcomes[q.ID]
		switch o.apart = true; {
		case before == nil || o.status == Passed:
		case before.status != Passed:
			o.passedWith = before.passedWith
		case before.trace.unguessable() && (o.fault == nil || o.fault.got == nil || o.fault.got.Kind == event.Measured):
			// Two answers may share their work in a way of their own.
			a.outcomes[q.ID] = before
		default:
			o.passedWith = slices.DeleteFunc(slices.Clone(a.guards[q.ID].trusted), func(id string) bool { return a.lesson.Question(id) == nil || !a.differs(id) })
		}
	}})
}

func (a *attempt) layApart(n *notebook, q *lesson.Question, all bool) (s program.Separation, failure *event.Failure) {
	n.last = q
	replaced := slices.Clone(a.guards[q.ID].trusted)
	// A solution may call answers that the learner's own code in its place did not.
	for settled := false; !settled; {
		n.lay(func(p *lesson.Question) {
			answer, answered := a.Answers[p.ID]
			o := a.outcomes[p.ID]
			replace := a.replaceable(p.ID) && (all || slices.Contains(replaced, p.ID) || o != nil && o.status != Passed)
			if p == q {
				failure = n.try(q, answer.Code)
			} else if !answered || replace || n.try(p, answer.Code) != nil {
				n.standIn(p, a.withHelpers(p))
			}
		})
		if failure != nil {
			return s, failure
		}
		s = n.separate(q)
		settled = true
		for _, id := range s.Trusted {
			if a.replaceable(id) && !slices.Contains(replaced, id) {
				replaced, settled = append(replaced, id), false
			}
		}
	}
	return s, nil
}

// withHelpers returns the answer to q if a later answer may use a helper that it declares, and otherwise "".
func (a *attempt) withHelpers(q *lesson.Question) string {
	code, exports := a.Answers[q.ID].Code, program.Declares(q.Cell.Source)
	later := a.lesson.Questions[slices.Index(a.lesson.Questions, q)+1:]
	for _, name := range program.Declares(code) {
		word := name[strings.IndexByte(name, '.')+1:]
		if !slices.Contains(exports, name) && slices.ContainsFunc(later, func(p *lesson.Question) bool {
			return slices.Contains(lesson.CodeWords(a.Answers[p.ID].Code), word)
		}) {
			return code
		}
	}
	return ""
}

// claims reports whether the check judged anything itself, by a range or a claim.
func (t *trace) claims() bool { return slices.ContainsFunc(t.Cases, recorded.claims) }

func (c recorded) claims() bool { return len(c.measured()) < len(c.Values) }

// claimsOfResult is claims without those that an input is unchanged, which no change to another input can sway.
func (c recorded) claimsOfResult() bool {
	return slices.ContainsFunc(c.Values, func(o event.Observation) bool { return o.Kind != event.Measured && !o.OfInput })
}

// unguessable reports whether t has fractions that differ from one seeded case
// to the next and must match closely. Only doing the work can give those.
func (t *trace) unguessable() bool {
	distinct := map[string]bool{}
	seeded := t.cases(true)
	for _, c := range seeded {
		var exact []string
		for _, o := range c.measured() {
			if o.Tolerance <= 1e-6 && compare(o.Value, o.Value, isRound) != nil {
				exact = append(exact, writeAll(o.Value))
			}
		}
		if exact != nil {
			distinct[strings.Join(exact, " ")] = true
		}
	}
	return len(distinct) >= 2
}

func isRound(x, _ float64) bool { return x == math.Round(x) }

// changedInput finds an input that the answer changed and the solution never
// does, in a case whose ranges and claims may have been worked out from it.
func (t *trace) changedInput(reference *trace) *fault {
	for _, c := range t.Cases {
		for _, name := range c.Changed {
			changes := func(r recorded) bool { return slices.Contains(r.Changed, name) }
			if reference != nil && c.claimsOfResult() && !slices.ContainsFunc(reference.Cases, changes) {
				return &fault{in: c, changed: name}
			}
		}
	}
	return nil
}
