package record

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/guest/cellenv"
)

// judge stands in for the grader.
type judge struct {
	cellenv.Parent
	failed bool
}

func (j *judge) Emit(e event.Event) {
	o := e.Observation
	for _, v := range append(o.Value.List, o.Value) {
		outside := o.Kind == event.Bounded && v.Kind == event.Number && !(o.Low <= v.Number && v.Number <= o.High)
		j.failed = j.failed || outside || o.Kind == event.Claimed && v.Word != "true"
	}
}

func (*judge) Input(string) (float64, bool) { return 0, false }

func passes(check func()) bool {
	j := &judge{}
	cellenv.Attach(j)
	check()
	return !j.failed
}

func draws[T any](draw func() T) []T {
	list := make([]T, 10000)
	for i := range list {
		list[i] = draw()
	}
	return list
}

// The wrong answers are those that the manual says 10,000 draws will find.
func TestChanceTellsRightFromWrong(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	share := func(p float64) func() {
		return func() {
			counts := make([]int, 2)
			for _, u := range draws(rng.Float64) {
				counts[int(u+p)]++
			}
			Share("", counts[1], 10000, 0.5)
			Shares("", counts, []float64{3, 3})
		}
	}
	shuffle := func(pick func(i int) int) func() {
		return func() {
			EquallyLikely("", draws(func() string {
				order := []int{0, 1, 2, 3}
				for i := 3; i >= 0; i-- {
					j := pick(i)
					order[i], order[j] = order[j], order[i]
				}
				return fmt.Sprint(order)
			}), 24)
		}
	}
	normal := func(draw func() float64) func() { return func() { Normal("", draws(draw), 0, 1) } }
	uniform := func(width float64) func() {
		return func() { Uniform("", draws(func() float64 { return 2 + width*rng.Float64() }), 2, 4) }
	}
	correlated := func(r float64) func() {
		return func() {
			xs, ys := draws(rng.NormFloat64), draws(rng.NormFloat64)
			for i, x := range xs {
				ys[i] = r*x + math.Sqrt(1-r*r)*ys[i]
			}
			Independent("", xs, ys)
		}
	}
	for name, c := range map[string]struct{ right, wrong func() }{
		"a share":          {share(0.5), share(0.55)},
		"a biased shuffle": {shuffle(func(i int) int { return rng.IntN(i + 1) }), shuffle(func(int) int { return rng.IntN(4) })},
		"only cycles":      {func() {}, shuffle(func(i int) int { return rng.IntN(max(i, 1)) })},
		"uniform noise":    {normal(rng.NormFloat64), normal(func() float64 { return (rng.Float64() - 0.5) * math.Sqrt(12) })},
		"another mean":     {normal(rng.NormFloat64), normal(func() float64 { return rng.NormFloat64() + 0.1 })},
		"not a number":     {func() { Share("", 0, 9, 0); Share("", 9, 9, 1) }, normal(math.NaN)},
		"a narrower range": {uniform(2), uniform(1.9)},
		"a correlation":    {correlated(0), correlated(0.2)},
	} {
		*rng = *rand.New(rand.NewPCG(1, 2))
		if right, wrong := passes(c.right), passes(c.wrong); !right || wrong {
			t.Errorf("%s: the right answer passes: %v; the wrong one: %v", name, right, wrong)
		}
	}
}

func TestAShareLeavesOutLessThanTheRisk(t *testing.T) {
	logFactorial := func(n int) float64 { x, _ := math.Lgamma(float64(n + 1)); return x }
	for _, n := range []int{1, 40, 3000} {
		for _, p := range []float64{0.001, 0.3, 0.5, 0.99} {
			low, high := shareRange(n, p, risk)
			outside := 0.0
			for k := range n + 1 {
				if q := float64(k) / float64(n); q < low || q > high {
					outside += math.Exp(logFactorial(n) - logFactorial(k) - logFactorial(n-k) + float64(k)*math.Log(p) + float64(n-k)*math.Log1p(-p))
				}
			}
			if outside > risk {
				t.Errorf("%d trials at %v fall outside [%v, %v] with probability %v", n, p, low, high, outside)
			}
		}
	}
}

func TestReadOnly(t *testing.T) {
	for add, want := range map[float64]bool{0: true, 1e-12: false} {
		x := []float64{math.NaN(), 1}
		if got := passes(func() { Pinned("", func() { ReadOnly("x", x); x[1] += add }) }); got != want {
			t.Errorf("adding %v passes: %v", add, got)
		}
	}
}
