package chapters_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/labbook/labbook/tools/testing/must"
)

const tourLengths = `
for _, name := range []string{"berlin52", "eil51", "kroA100"} {
	d := Distances(name)
	record.Value(name, []float64{Length(d, InOrder(len(d))), Length(d, Nearest(d, 0))})
	shortest := math.Inf(1)
	for seed := range 2 {
		shortest = min(shortest, Length(d, Solve(len(d), func(a, b int) float64 { return d[a][b] }, 4000000, Seed(seed))))
	}
	record.Value("shortest of "+name, shortest)
}
`

func TestOracleTours(t *testing.T) {
	t.Parallel()
	var want struct {
		Lengths map[string]any `json:"file_order_and_nearest"`
		Optima  []int          `json:"unseen_optima"`
	}
	if err := json.Unmarshal(must.Get(os.ReadFile("testdata/oracle_08.json")), &want); err != nil {
		t.Fatal(err)
	}
	got := observe(t, "08-tours", tourLengths)
	for name, optimum := range map[string]int{"berlin52": 7542, "eil51": 426, "kroA100": 21282} {
		agree(t, name, got[name], want.Lengths[name], 0)
		agree(t, "the shortest tour of "+name, got["shortest of "+name], optimum, 0)
	}
	optima := strings.Replace(fmt.Sprintf("%#v", want.Optima), "[]int", "[]float64", 1)
	if !strings.Contains(string(must.Get(os.ReadFile("08-tours/answers.md"))), optima) {
		t.Errorf("the challenge's check does not judge by the proved optima, %s", optima)
	}
}

// tourClaims records what the prose says of results that depend on chance. Right
// answers differ only in how they draw, so seeds other than the lesson's stand for them.
const tourClaims = `
d := Distances("berlin52")
mean := func(method func(rng *rand.Rand) []int) (excess float64) {
	for seed := range 6 {
		excess += 100 * (Length(d, method(Seed(100+seed)))/7542 - 1) / 6
	}
	return excess
}
ants := func(alpha, beta float64) float64 {
	return mean(func(rng *rand.Rand) []int {
		best, _ := Colony(d, alpha, beta, 0.3, 60, rng)
		return best
	})
}
annealed := mean(func(rng *rand.Rand) []int { return Anneal(rng.Perm(52), Cooling(1000, 5, 200000), Reversals(d, rng)) })
record.Value("annealing gains several per cent on 2-opt", annealed+3 < mean(func(rng *rand.Rand) []int { return TwoOpt(d, rng.Perm(52)) }))
usual := ants(1, 3)
record.Value("annealing and ants come within a few per cent", annealed < 3 && usual < 6)
record.Value("ants need both the trail and their eyes", ants(0, 3) > usual+10 && ants(1, 0) > usual+10)

_, trails := Colony(d, 3, 3, 0.9, 61, Seed(100))
last := slices.Concat(trails[60]...)
strongest := floats.Max(last)
record.Value("a hasty colony is left with about one tour's edges", floats.Count(func(tau float64) bool { return tau > strongest/10 }, last) < 2*60)

tour, points := TwoOpt(d, Nearest(d, 0)), lab.TSPLIB("berlin52").Points()
side := func(i, k int) float64 {
	a, b, c := points.RawRowView(tour[i]), points.RawRowView(tour[(i+1)%52]), points.RawRowView(tour[k%52])
	return (b[0]-a[0])*(c[1]-a[1]) - (b[1]-a[1])*(c[0]-a[0])
}
crossed := false
for i := range 52 {
	for j := range i {
		crossed = crossed || side(i, j)*side(i, j+1) < 0 && side(j, i)*side(j, i+1) < 0
	}
}
record.Value("2-opt leaves no crossing, and stops short", !crossed && Length(d, tour) > 7542)
digits, _ := math.Lgamma(52)
record.Value("51!/2 has 66 digits", math.Ceil((digits-math.Ln2)/math.Ln10) == 66)
`

func TestProseTours(t *testing.T) {
	t.Parallel()
	allRecordedTrue(t, observe(t, "08-tours", "{"+tourClaims+"}"), 6)
}
