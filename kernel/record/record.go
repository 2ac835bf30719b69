// Package record is what a check calls to report what an answer did.
//
// It compares nothing. The values leave the process as events, apart from
// printed text, and the parent compares them, so a learner's code can neither
// see what is expected nor forge a result. Only check cells can import it.
package record

import (
	"math/rand/v2"
	"strconv"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/guest/cellenv"
	"github.com/labbook/labbook/kernel/locale"
)

// Pinned runs a case whose values are compared with the golden file.
func Pinned(name string, run func()) {
	beginCase(event.Observation{Kind: event.PinnedCase, Name: name})
	run()
	endCase()
}

// Seeded runs n cases whose values are compared with the reference
// solution's. Each draws its inputs from its own generator, which differs
// from student to student when a teacher grades with a secret.
func Seeded(n int, run func(rng *rand.Rand)) {
	seed, _ := cellenv.Input(event.SeedInput)
	for i := range n {
		beginCase(event.Observation{Kind: event.SeededCase, Name: strconv.Itoa(i + 1)})
		run(rand.New(rand.NewPCG(uint64(seed), uint64(i))))
		endCase()
	}
}

// Input records what the answer is about to be given, for the feedback, and
// notes at the end of the case whether it has changed.
func Input(name string, v any) { give(input{name: name, live: v}) }

// ReadOnly is Input for what the answer must leave as it is.
func ReadOnly(name string, v any) { give(input{name: name, live: v, readOnly: true}) }

type input struct {
	name     string
	live     any
	before   event.Value
	readOnly bool
}

var inputs []input // of the case in hand

func give(in input) {
	in.before = valueOf(in.live)
	inputs = append(inputs, in)
	emit(event.Observation{Kind: event.Given, Name: in.name, Value: in.before})
}

// beginCase forgets the inputs of the case before. If that one panicked it
// never ended, and this one may belong to another question.
func beginCase(o event.Observation) {
	inputs = nil
	emit(o)
}

func endCase() {
	for _, in := range inputs {
		unchanged := same(valueOf(in.live), in.before)
		if in.readOnly {
			emit(event.Observation{Kind: event.Claimed, Name: suffixed(in.name, locale.F(" is unchanged", " 未被改动")), Value: valueOf(unchanged), OfInput: true})
		} else if !unchanged {
			emit(event.Observation{Kind: event.Changed, Name: in.name})
		}
	}
}

// Value records a result that must match to within 1e-9.
func Value(name string, v any) { Within(name, v, 1e-9) }

// Within records a result whose numbers must each match to within tol, or to
// within tol times the expected number where that is larger than 1.
func Within(name string, v any, tol float64) {
	emit(event.Observation{Kind: event.Measured, Name: name, Value: valueOf(v), Tolerance: tol})
}

// Between records a number, or a list of them, that must lie in [lo, hi].
func Between(name string, x any, lo, hi float64) {
	emit(event.Observation{Kind: event.Bounded, Name: name, Value: valueOf(x), Low: lo, High: hi})
}

// Holds records whether a claim about the answer is true, as it must be.
func Holds(claim string, ok bool) {
	emit(event.Observation{Kind: event.Claimed, Name: claim, Value: valueOf(ok)})
}

func emit(o event.Observation) { cellenv.Emit(event.Event{Observation: &o}) }
