package chapters_test

import (
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"github.com/labbook/labbook/tools/testing/must"
)

func TestOracleSwarms(t *testing.T) {
	t.Parallel()
	var want struct {
		Point, Heights, Evolution any
		RankSums                  []struct{ A, B, U, P any } `json:"rank_sums"`
	}
	if err := json.Unmarshal(must.Get(os.ReadFile("testdata/oracle_07.json")), &want); err != nil {
		t.Fatal(err)
	}
	code := fmt.Sprintf(`
x, scipy := %s, %s
record.Value("heights", []float64{Sphere(x), Rosenbrock(x), Rastrigin(x), Ackley(x)})
record.Value("quartiles", func() (quartiles []float64) {
	first := slices.Sorted(slices.Values(scipy[:30]))
	return []float64{0.75*first[7] + 0.25*first[8], Median(first), 0.25*first[21] + 0.75*first[22]}
}())
ours := make([]float64, 60)
for seed := range ours {
	_, ours[seed] = Run(DE(50, 0.5, 0.9), Rastrigin, 10, 50050, Seed(seed))
}
record.Value("against SciPy", PValue(ours, scipy))
`, literal(want.Point), literal(want.Evolution))
	for i, c := range want.RankSums {
		code += fmt.Sprintf("record.Value(\"test %d\", []float64{CountU(%[2]s, %[3]s), PValue(%[2]s, %[3]s)})\n", i, literal(c.A), literal(c.B))
	}
	got := observe(t, "07-swarms", "{"+code+"}")
	agree(t, "the test functions", got["heights"], want.Heights, 1e-12)
	agree(t, "the quartiles that the lesson quotes", got["quartiles"], []any{3.5, 5.7, 13.0}, 0.01)
	for i, c := range want.RankSums {
		agree(t, "U and p", got[fmt.Sprint("test ", i)], []any{c.U, c.P}, 1e-12)
	}
	if p := got["against SciPy"].(float64); p < 0.01 {
		t.Errorf("differential evolution's results differ from SciPy's, with p = %v", p)
	}
}

// swarmClaims records what the prose says of results that depend on chance. Right
// answers differ only in how they draw, so seeds other than the lesson's stand for them.
const swarmClaims = `
_, methods := Entrants()
const random, star, ring, high, low = 0, 2, 3, 4, 5
var medians [4][6]float64
for k, f := range []Objective{Sphere, Rosenbrock, Rastrigin, Ackley} {
	for m, method := range methods {
		medians[k][m] = Median(Results(method, f, 10000, 5000+100*m))
	}
	record.Value(fmt.Sprint("random search is last on function ", k), floats.MaxIdx(medians[k][:]) == random)
}
record.Value("the star closes in faster", medians[0][star] < medians[0][ring] && medians[3][star] < medians[3][ring])
record.Value("on Rastrigin a low rate is far ahead", medians[2][low] < medians[2][star]/100 && medians[2][high] > 2*medians[2][star])
record.Value("on Rosenbrock the rates change places", medians[1][high] < medians[1][low])

speed := func(w, c2 float64) (mean float64) {
	f, rng := Flat(Ackley), Seed(7)
	swarm := NewSwarm(f, 2, 20, rng)
	for range 50 {
		Step(swarm, f, Settings{W: w, C1: 1.5, C2: c2, Wall: math.Inf(1), Guide: Star}, rng)
	}
	for _, p := range swarm {
		mean += floats.Norm(p.V, 2) / 20
	}
	return mean
}
record.Value("the swarm settles, stays restless or explodes", speed(0.7, 1.5) < 0.5 && speed(0.9, 1.5) > 1 && speed(1.1, 1.5) > 100)
record.Value("without a guide nothing moves", speed(0.7, 0) == 0)

stalled := make([]float64, 15)
for seed := range stalled {
	_, stalled[seed] = Run(DE(20, 0.1, 0.9), Flat(Rosenbrock), 2, 4000, Seed(seed))
}
record.Value("a small scale factor stalls", Median(stalled) > 0.01)

passes := 0
for _, method := range methods {
	if Median(Results(method, Rastrigin, 20000, 1)) <= 3 && Median(Results(method, Valley, 20000, 1)) <= 0.001 {
		passes++
	}
}
record.Value("no entrant meets the challenge", passes == 0)
`

func TestProseSwarms(t *testing.T) {
	t.Parallel()
	allRecordedTrue(t, observe(t, "07-swarms", "{"+swarmClaims+"}"), 11)
}
