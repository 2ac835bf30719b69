package scalar

import (
	"math"
	"slices"
	"testing"

	"github.com/labbook/labbook/kernel/guest/blas/elem"
)

func TestAllRoundsFinishOrChangeNothing(t *testing.T) {
	for name, c := range map[string]struct {
		other func(all []float64) []float64
		want  []float64 // nil if the loop must run as written
	}{
		"another row":    {func(all []float64) []float64 { return all[2:] }, []float64{4, 6, 3, 4}},
		"the same row":   {func(all []float64) []float64 { return all }, []float64{2, 4, 3, 4}},
		"a shifted row":  {func(all []float64) []float64 { return all[1:] }, nil},
		"a short row":    {func(all []float64) []float64 { return all[2:3] }, nil},
		"a row with NaN": {func([]float64) []float64 { return []float64{1, math.NaN()} }, nil},
	} {
		all := []float64{1, 2, 3, 4}
		done := AllRounds(func(r *Rounds) {
			r.Start(2, 1, all)
			r.Combine(elem.Add, 0, r.Buffer(0), r.Elements(c.other(all)))
		})
		want := c.want
		if want == nil {
			want = []float64{1, 2, 3, 4}
		}
		if done != (c.want != nil) || !slices.Equal(all, want) {
			t.Errorf("%s: got %v and %v, want %v", name, done, all, c.want)
		}
	}
}

func TestAttemptsThatKeepFailingGrowRare(t *testing.T) {
	t.Cleanup(func() { sinceSuccess.Store(0) })
	attempts := func(x float64) (made int) {
		for range 100 * patience {
			AllRounds(func(r *Rounds) {
				made++
				r.Start(1, 1, []float64{x})
			})
		}
		return made
	}
	if made := attempts(math.NaN()); made > 100+patience {
		t.Errorf("%d attempts were made in vain", made)
	}
	if made := attempts(1); made < 99*patience {
		t.Errorf("only %d attempts were made once they succeeded", made)
	}
}

func TestOnlyLongLoopsPay(t *testing.T) {
	const buffers = 5 // those of a matrix product
	for rounds, want := range map[int]bool{-1: false, 0: false, 40: false, 100: true, 10_000: true, math.MaxInt: false} {
		if got := RoundsPay(rounds, buffers); got != (want && elem.HasVectorCode()) {
			t.Errorf("%d rounds: got %v", rounds, got)
		}
	}
}
