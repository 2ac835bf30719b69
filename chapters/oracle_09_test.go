package chapters_test

import (
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"github.com/labbook/labbook/tools/testing/must"
)

// peerValues returns what testdata/oracle_09_10.py wrote, by experiment and name.
func peerValues(t *testing.T) (values map[string]map[string]any) {
	t.Helper()
	if err := json.Unmarshal(must.Get(os.ReadFile("testdata/oracle_09_10.json")), &values); err != nil {
		t.Fatal(err)
	}
	return values
}

const controlProbe = `
outputs := func(name string, control func(a, b float64) float64, inputs [][]float64) {
	var ys []float64
	for _, x := range inputs {
		ys = append(ys, control(x[0], x[1]))
	}
	record.Value(name, ys)
}
outputs("washing", Washer(WashRules()), %s)
outputs("forces", Rules, %s)

for _, m := range []float64{2, 3} {
	X := Flowers()
	centres := slices.Clone(X[:3])
	U := CMeans(X, centres, m, 200)
	record.Value(fmt.Sprint("c_means_", m, ".objective"), Objective(X, centres, U, m))
	sort.Slice(centres, func(i, j int) bool { return centres[i][0] < centres[j][0] })
	record.Value(fmt.Sprint("c_means_", m, ".centres"), centres)
}

// With no force, a small lean grows as cosh(rate t), by the linearised equations of motion.
s := State{Angle: 1e-6}
for range 50 {
	s = Move(s, 0)
}
record.Value("growth", s.Spin/s.Angle/math.Sqrt(9.8/(0.5*(4.0/3-0.1/1.1))))

Forces[0][0], Forces[2][2] = -20, 20
gap := 0.0
for range 100 {
	s := State{Angle: 0.5*rand.Float64() - 0.25, Spin: 4*rand.Float64() - 2}
	gap = max(gap, math.Abs(Fuzzy(s)-PD(s)))
}
record.Value("gap", gap)
`

func TestOracleControl(t *testing.T) {
	t.Parallel()
	want := peerValues(t)
	got := observe(t, "09-control", fmt.Sprintf(controlProbe, literal(want["washing"]["inputs"]), literal(want["forces"]["inputs"])))

	// Strips of half a minute move the centroid of half a triangle by 1/360, which is 5.6e-4 of 5 minutes.
	agree(t, "the washing times", got["washing"], want["washing"]["outputs"], 6e-4)
	agree(t, "the forces", got["forces"], want["forces"]["outputs"], 1e-9)
	for _, run := range []string{"c_means_2", "c_means_3"} {
		for name, value := range want[run] {
			agree(t, run+"."+name, got[run+"."+name], value, 1e-8)
		}
	}
	// Steps of 0.02 s leave the rate 4% short.
	agree(t, "the rate of a free fall, over the exact one", got["growth"], 1, 0.05)
	agree(t, "the gap between a linear table and PD", got["gap"], 0, 1e-9)
}
