package record

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/labbook/labbook/kernel/event"
)

type boast float64

func (boast) String() string { return "right" }

func show(v event.Value) any {
	switch v.Kind {
	case event.Number:
		return v.Number
	case event.Word:
		return v.Word
	}
	items := []any{}
	for _, item := range v.List {
		items = append(items, show(item))
	}
	return items
}

func TestValues(t *testing.T) {
	m := mat.NewDense(2, 2, []float64{1, 2, 3, 4})
	for _, c := range []struct {
		v    any
		want string
	}{
		{uint8(7), "7"},
		{boast(2), "2"},
		{"true", `"true"`},
		{[]any{true, nil, [2]int{1, 2}}, "[true nil [1 2]]"},
		{[]float64(nil), "[]"},
		{m.T(), "[[1 3] [2 4]]"},
		{mat.NewVecDense(2, []float64{5, 6}), "[5 6]"},
		{[]*mat.Dense{nil, {}}, "[nil []]"},
	} {
		if got := fmt.Sprint(show(valueOf(c.v))); got != c.want {
			t.Errorf("%#v is recorded as %s, want %s", c.v, got, c.want)
		}
	}
}

// Checks share a worker, so an answer that spoils its input and then panics must not fail the next question.
func TestACaseThatPanicsLeavesNothingToTheNext(t *testing.T) {
	for name, next := range map[string]func(){
		"pinned": func() { Pinned("next", func() {}) },
		"seeded": func() { Seeded(1, func(*rand.Rand) {}) },
	} {
		if !passes(func() {
			defer func() { _ = recover(); next() }()
			Pinned("first", func() {
				x := []float64{1}
				ReadOnly("x", x)
				x[0] = 2
				panic("stopped")
			})
		}) {
			t.Errorf("the %s case failed", name)
		}
	}
}
