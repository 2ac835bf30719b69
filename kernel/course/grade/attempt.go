package grade

import (
	"math"
	"slices"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// An attempt is a submission on its way through a batch.
type attempt struct {
	*batch
	Submission
	outcomes map[string]*outcome // of code questions, by id
	guards   map[string]guard    // of those whose checks must be kept apart from the learner's code
}

func (b *batch) newAttempt(s Submission) *attempt {
	return &attempt{batch: b, Submission: s, outcomes: map[string]*outcome{}, guards: map[string]guard{}}
}

// An outcome is the judgement on one code answer.
type outcome struct {
	status   Status
	trace    *trace
	fault    *fault
	reason   locale.Text // why it is not marked
	mistake  string
	cases    Cases
	withheld string // what the answer tried to use

	pinned, reference *trace // what a failed answer's pinned and seeded cases should have been

	apart      bool     // it was judged in a notebook of its own
	passedWith []string // the learner's other answers, with which alone it passes

	needs    []string        // the cells that its check depends on
	mentions []string        // the names that it gets to, if the learner has redefined any
	own      map[string]bool // the cells that held the learner's code
}

// checkInOneNotebook checks the answers as the learner runs them, each on top of the
// earlier ones. Solutions stand in for those that are missing or do not compile.
func (a *attempt) checkInOneNotebook() work {
	n := a.newNotebook(a.Seed)
	var checked []*lesson.Question
	n.lay(func(q *lesson.Question) {
		answer, answered := a.Answers[q.ID]
		if !answered {
			n.standIn(q, "")
			return
		}
		failure := n.try(q, answer.Code)
		if failure == nil && a.check(q) != nil {
			checked = append(checked, q)
		} else if failure != nil {
			a.failToCompile(q, failure)
			n.standIn(q, a.withHelpers(q))
		}
	})
	// A question checked alone gets the same mark as in a full check only if
	// it is known which of its prerequisites fail.
	wanted := map[string]bool{}
	for _, q := range slices.Backward(checked) {
		if a.asks(q) || wanted[q.ID] && (!a.replaceable(q.ID) || a.differs(q.ID)) {
			for _, id := range append(n.session.Needs(script.CheckID(q)), script.CheckID(q)) {
				wanted[id] = true
			}
		}
	}
	checked = slices.DeleteFunc(checked, func(q *lesson.Question) bool { return !wanted[script.CheckID(q)] })
	checked = slices.DeleteFunc(checked, func(q *lesson.Question) bool { return a.setGuard(n, q).postponed })
	return a.checking(n, checked)
}

// failToCompile settles a question whose answer or check does not compile.
func (a *attempt) failToCompile(q *lesson.Question, failure *event.Failure) {
	o := a.judge(q, &trace{Failure: failure})
	o.own, a.outcomes[q.ID] = map[string]bool{q.ID: true}, o
}

// retry gives a failed answer a second chance, with solutions in place of its
// failed prerequisites, so that one slip costs one question.
func (a *attempt) retry() work {
	var again []*lesson.Question
	var alone work
	for _, q := range a.lesson.Questions {
		o := a.outcomes[q.ID]
		if o == nil || o.status == Passed || !a.asks(q) {
			continue
		}
		failed := a.prerequisites(o, func(p *outcome) bool { return p.status != Passed })
		if i := slices.IndexFunc(failed, func(p *lesson.Question) bool { return a.script.Solution(p) == nil }); i >= 0 {
			o.status, o.trace = Waiting, &trace{WaitsFor: failed[i].ID}
		} else if _, guarded := a.guards[q.ID]; guarded && (len(failed) > 0 || o.apart && a.buildsOnOwn(q, o)) {
			alone = alone.then(a.checkApart(q, true))
		} else if len(failed) > 0 {
			again = append(again, q)
		}
	}
	if again == nil {
		return alone
	}
	n := a.newNotebook(a.Seed)
	var checked []*lesson.Question
	n.lay(func(q *lesson.Question) {
		answer, answered := a.Answers[q.ID]
		o := a.outcomes[q.ID]
		if slices.Contains(again, q) && n.try(q, answer.Code) == nil {
			checked = append(checked, q)
			n.shadow(q)
		} else if !answered || o != nil && o.status != Passed || n.try(q, answer.Code) != nil {
			n.standIn(q, a.withHelpers(q))
		}
	})
	return alone.then(a.checking(n, checked))
}

// prerequisites returns the learner's answers that o depends on and that match.
func (a *attempt) prerequisites(o *outcome, match func(*outcome) bool) []*lesson.Question {
	var found []*lesson.Question
	for _, id := range o.needs {
		if p := a.outcomes[id]; p != nil && p != o && o.own[id] && match(p) {
			found = append(found, a.lesson.Question(id))
		}
	}
	return found
}

// checking returns the work of running and judging some checks of n.
func (a *attempt) checking(n *notebook, questions []*lesson.Question) work {
	var w work
	known := map[*lesson.Question]*trace{}
	n.enable(questions)
	for _, q := range questions {
		known[q] = a.cache.load(n.fingerprint(q))
		if a.script.Solution(q) != nil && !q.Cell.Has(lesson.TagLong) {
			w.build = append(w.build, a.prepare(trial{question: q, seed: a.Seed})...)
		}
	}
	if unknown := slices.DeleteFunc(slices.Clone(questions), func(q *lesson.Question) bool { return known[q] != nil }); len(unknown) > 0 {
		n.enable(unknown)
		w.build = append(w.build, n)
	}
	w.run = func() {
		defer n.session.Close()
		for _, q := range questions {
			pending := &outcome{needs: n.session.Needs(script.CheckID(q)), own: n.own}
			// An endless loop would hold up each answer that calls it.
			stuck := a.prerequisites(pending, func(p *outcome) bool { return p.trace.Failure != nil && p.trace.Failure.Cause == event.Limit })
			t := known[q]
			if t == nil && len(stuck) > 0 && !n.shadowed[stuck[0].ID] {
				t = &trace{WaitsFor: stuck[0].ID}
			} else if t == nil {
				key := n.fingerprint(q)
				t = n.run(q)
				a.cache.save(key, t)
			}
			o := a.judge(q, t)
			o.needs, o.own = pending.needs, pending.own
			if a.redefined != nil {
				o.mentions = n.session.Mentions(script.CheckID(q))
			}
			a.outcomes[q.ID] = o
		}
	}
	return w
}

func notMarked(t *trace, reason locale.Text) *outcome {
	return &outcome{status: NotMarked, trace: t, reason: reason}
}

// judge compares what a check recorded with the golden file and the solution.
func (a *attempt) judge(q *lesson.Question, t *trace) *outcome {
	if a.lesson.Question(t.WaitsFor) != nil {
		return &outcome{status: Waiting, trace: t}
	}
	if f := t.Failure; f != nil && (!ownFault(f) || f.Cause == event.Limit && a.options.Engine == session.Yaegi) {
		return notMarked(t, a.whyStopped(f))
	}
	// A check that does not compile, or waits for a cell of the lesson, may be
	// the key's fault, as the solution will show.
	if t.Failure != nil && t.Cases == nil && t.Failure.Cell != script.CheckID(q) {
		return &outcome{status: Failed, trace: t}
	}
	pinned, err := a.golden(q)
	if err != nil {
		return notMarked(t, staleGolden(locale.Of(err)))
	}
	want := pinned[""]
	var reference *trace
	// A long solution is run only if there is no other way to judge.
	if a.script.Solution(q) != nil && (!q.Cell.Has(lesson.TagLong) || t.measures(true) || want == nil && t.measures(false)) {
		solved := trial{question: q, seed: a.Seed}
		reference = a.trace(solved)
		if err := solved.unusable(reference); err != nil {
			return notMarked(t, locale.F("The answer key is at fault, not this answer: %v", "错误出在答案文件，而不是你的作答：%v", err))
		}
		if want == nil {
			want = reference
		} else if reference.firstFault(want, false) != nil {
			return notMarked(t, staleGolden(locale.F("the solution gives other values", "参考解答给出的值与之不同")))
		}
	}
	f := t.firstFault(want, false)
	if f == nil {
		f = t.firstFault(reference, true)
	}
	if f == nil && t.finished() {
		f = t.changedInput(reference)
	}
	fixed, random := t.tally(want, false), t.tally(reference, true)
	cases := Cases{fixed.Passed + random.Passed, fixed.Total + random.Total}
	switch {
	case t.WaitsFor != "":
		return &outcome{status: Waiting, trace: t}
	case f != nil || t.Failure != nil:
		cases.Passed = max(0, min(cases.Passed, cases.Total-1))
		return &outcome{status: Failed, trace: t, fault: f, cases: cases, pinned: want, reference: reference}
	case want == nil && t.measures(false):
		return notMarked(t, staleGolden(locale.F("there are none", "文件不存在")))
	case !t.judges(reference != nil):
		return notMarked(t, locale.F("This question's check has nothing that can be judged here.", "这个问题的检查在此处没有可供判断的内容。"))
	}
	return &outcome{status: Passed, trace: t, cases: cases}
}

// ownFault reports whether a failure is the code's doing.
func ownFault(f *event.Failure) bool {
	return f.Cause == event.Compile || f.Cause == event.Panic || f.Cause == event.Limit
}

// diagnose looks for a known mistake behind each failed answer.
func (a *attempt) diagnose() work {
	var w work
	suspects := map[*outcome][]trial{}
	for _, q := range a.lesson.Questions {
		o := a.outcomes[q.ID]
		if o == nil || o.status != Failed || o.trace.Cases == nil || !a.asks(q) {
			continue
		}
		pinned, _ := a.golden(q) // judge has dealt with any error
		mine, closest := o.trace.pinned(), math.Inf(1)
		for _, m := range a.key.Entry(q.ID).Mistakes {
			theirs, distance := pinned[m.ID], 0.0
			if theirs != nil {
				distance = mine.distance(theirs)
			}
			seeded := len(mine.Cases) < len(o.trace.Cases)
			switch {
			case math.IsInf(distance, 1):
			case m.Cell != nil && (theirs == nil || seeded):
				t := trial{q, m.ID, a.Seed}
				suspects[o] = append(suspects[o], t)
				w.build = append(w.build, a.prepare(t)...)
			case theirs != nil && distance < closest && (mine.Failure != nil || o.fault != nil && !o.fault.in.Seeded):
				o.mistake, closest = m.ID, distance
			}
		}
	}
	w.run = func() {
		for o, trials := range suspects {
			closest := math.Inf(1)
			for _, t := range trials {
				if d := o.trace.distance(a.trace(t)); d < closest {
					o.mistake, closest = t.mistake, d
				}
			}
		}
	}
	return w
}
