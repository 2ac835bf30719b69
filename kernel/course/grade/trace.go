package grade

import (
	"math"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/event"
)

// A trace is what one run of a check recorded.
type trace struct {
	Cases    []recorded
	Failure  *event.Failure // it happened in the last case, if there is one
	WaitsFor string         // the cell that kept it from running
	withheld []string       // in a golden file, the resources that an answer may not use
}

// recorded is one case of a check.
type recorded struct {
	Name    string
	Seeded  bool
	Inputs  []event.Observation
	Values  []event.Observation
	Changed []string // the inputs that the case did not leave as they were
}

func startsCase(o event.Observation) bool {
	return o.Kind == event.PinnedCase || o.Kind == event.SeededCase
}

func (t *trace) add(o event.Observation) {
	if startsCase(o) {
		t.Cases = append(t.Cases, recorded{Name: o.Name, Seeded: o.Kind == event.SeededCase})
		return
	}
	if t.Cases == nil {
		t.Cases = []recorded{{}} // values outside any case are pinned
	}
	switch c := &t.Cases[len(t.Cases)-1]; o.Kind {
	case event.Given:
		c.Inputs = append(c.Inputs, o)
	case event.Changed:
		c.Changed = append(c.Changed, o.Name)
	default:
		c.Values = append(c.Values, o)
	}
}

func (t *trace) finished() bool { return t.Failure == nil && t.WaitsFor == "" }

func (t *trace) cases(seeded bool) []recorded {
	if t == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(t.Cases), func(c recorded) bool { return c.Seeded != seeded })
}

// pinned returns the part of t that does not depend on the seed.
func (t *trace) pinned() *trace {
	p := &trace{Cases: t.cases(false)}
	if n := len(t.Cases); n == 0 || !t.Cases[n-1].Seeded {
		p.Failure = t.Failure
	}
	return p
}

// measures reports whether t has a pinned or a seeded value that can be
// judged only against another run's.
func (t *trace) measures(seeded bool) bool {
	return slices.ContainsFunc(t.cases(seeded), func(c recorded) bool { return len(c.measured()) > 0 })
}

// judges reports whether passing t would show anything at all.
func (t *trace) judges(withReference bool) bool {
	return slices.ContainsFunc(t.Cases, func(c recorded) bool {
		return len(c.Values) > 0 && (!c.Seeded || withReference || c.claims())
	})
}

func (c recorded) measured() []event.Observation {
	return slices.DeleteFunc(slices.Clone(c.Values), func(o event.Observation) bool { return o.Kind != event.Measured })
}

// A fault is the first wrong thing in a case.
type fault struct {
	in        recorded
	got, want *event.Observation // got is nil if it is missing; want if there is none
	*difference
	changed string // the input that the answer should have left alone, if that is all
}

// firstFault judges the pinned or the seeded cases of t. With no want, it
// judges only ranges and claims.
func (t *trace) firstFault(want *trace, seeded bool) *fault {
	got, wanted := t.cases(seeded), want.cases(seeded)
	for i, c := range got {
		if f := c.fault(wanted, i, want != nil, t.finished()); f != nil {
			return f
		}
	}
	if len(got) < len(wanted) && t.finished() {
		return &fault{in: recorded{Name: wanted[len(got)].Name, Seeded: seeded}}
	}
	return nil
}

// fault judges c against the ith wanted case. Its measured values count only
// if compared is set, and those that it lacks only if it is complete.
func (c recorded) fault(wanted []recorded, i int, compared, complete bool) *fault {
	var expected []event.Observation
	if i < len(wanted) {
		expected = wanted[i].measured()
	}
	for _, o := range c.Values {
		f := &fault{in: c, got: &o}
		switch {
		case isFalseClaim(o):
			return f
		case o.Kind == event.Bounded:
			f.difference = outside(o.Value, o.Low, o.High)
		case o.Kind == event.Measured && compared && len(expected) == 0:
			return f
		case o.Kind == event.Measured && compared:
			f.want, expected = &expected[0], expected[1:]
			f.difference = compare(o.Value, f.want.Value, within(o.Tolerance))
		}
		if f.difference != nil {
			return f
		}
	}
	if len(expected) > 0 && complete {
		return &fault{in: c, want: &expected[0]}
	}
	return nil
}

// tally counts the cases of t that pass, among its pinned or its seeded ones.
// A case in which t stopped does not, nor do those that it never reached.
func (t *trace) tally(want *trace, seeded bool) Cases {
	got, wanted := t.cases(seeded), want.cases(seeded)
	n := Cases{Total: max(len(got), len(wanted))}
	if !t.finished() && len(got) > 0 && t.Cases[len(t.Cases)-1].Seeded == seeded {
		got = got[:len(got)-1]
	}
	for i, c := range got {
		if c.fault(wanted, i, want != nil, true) == nil {
			n.Passed++
		}
	}
	return n
}

// distance says how unlike two traces are: 0 if they agree, +Inf if they
// cannot come from the same mistake, and in between if they differ only in
// numbers that a range leaves open.
func (t *trace) distance(other *trace) float64 {
	if !sameEnd(t.Failure, other.Failure) || len(t.Cases) != len(other.Cases) {
		return math.Inf(1)
	}
	sum := 0.0
	for i, c := range t.Cases {
		if !slices.EqualFunc(c.Values, other.Cases[i].Values, func(a, b event.Observation) bool {
			same := within(a.Tolerance)
			if a.Kind == event.Bounded {
				same = func(x, y float64) bool {
					if x != y {
						sum += min(1, math.Abs(x-y))
					}
					return alike(x, y, a.Low, a.High)
				}
			}
			return a.Kind == b.Kind && compare(a.Value, b.Value, same) == nil
		}) {
			return math.Inf(1)
		}
	}
	if math.IsNaN(sum) {
		return 0
	}
	return sum
}

// alike reports whether x and y stand the same way to a range. Its width is
// how far ties or chance may move a number, whether right or wrong.
func alike(x, y, low, high float64) bool {
	return near(x, y, 1e-9) || (x < low) == (y < low) && (x > high) == (y > high) && math.Abs(x-y) <= high-low
}

func sameEnd(a, b *event.Failure) bool {
	if a == nil || b == nil {
		return a == b
	}
	// A limit's message quotes the limit, which may have been changed. A golden
	// file may have been written before the advice that follows a panic's own words.
	x, _, _ := strings.Cut(a.Message.EN, "; ")
	y, _, _ := strings.Cut(b.Message.EN, "; ")
	return a.Cause == b.Cause && (a.Cause == event.Limit || x == y)
}
