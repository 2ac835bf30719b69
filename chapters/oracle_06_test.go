package chapters_test

import (
	"fmt"
	"strings"
	"testing"
)

// experimentsFixture builds the oracle's data and starting network.
const experimentsFixture = `
rows, labels, w1, b1, w2, b2 := %s, %s, %s, %s, %s, %s
dense := func(rows ...[]float64) *mat.Dense { return mat.NewDense(len(rows), len(rows[0]), slices.Concat(rows...)) }
part := func(lo, hi int) Data {
	d := Data{X: dense(rows[lo:hi]...), Classes: 3}
	for _, k := range labels[lo:hi] {
		d.Class = append(d.Class, int(k))
	}
	return d
}
train, test := part(0, 80), part(80, 100)
T := OneHot(train)
start := func(inner, outer Activation) Net {
	return Net{NewLayer(dense(w1...), dense(b1), inner), NewLayer(dense(w2...), dense(b2), outer)}
}
_, acts := Activations()
names := []string{"sigmoid", "tanh", "relu", "leaky_relu"}
`

// experimentsReplay records values under the oracle's paths for them. Most of
// its runs average the biases' gradient, which the chapter does not teach; for
// those, all but one eightieth of each bias's move is taken back.
const experimentsReplay = `
replay := func(run string, net Net, rate float64, meanBias bool) {
	for step := 0; step <= 1000; step++ {
		if step > 0 {
			Step(net, train.X, T, rate)
		}
		if step > 0 && meanBias {
			for _, l := range []*Layer{net.Hidden, net.Output} {
				lab.AddScaled(l.B, l.B, rate*79/80, lab.ColSums(nil, l.D))
			}
		}
		if slices.Contains([]int{0, 1, 10, 100, 1000}, step) {
			record.Value(fmt.Sprint(run, ".summed_cost_after_steps.", step), Cost(Outputs(net, train.X), T))
		}
	}
	for i, l := range []*Layer{net.Hidden, net.Output} {
		record.Value(fmt.Sprint(run, ".final_layers.", i, ".W"), l.W)
		record.Value(fmt.Sprint(run, ".final_layers.", i, ".b"), l.B.RawRowView(0))
	}
	record.Value(run+".train_correct", 80*Accuracy(Predict(net, train.X), train))
	record.Value(run+".test_correct", 20*Accuracy(Predict(net, test.X), test))
}
replay("sigmoid_true_gradient", start(acts[0], acts[0]), 0.01, false)
replay("same_activation_both_layers.tanh", start(acts[1], acts[1]), 0.002, true)
for i, act := range acts {
	replay("sigmoid_output."+names[i], start(act, acts[0]), 0.01, true)

	Z, A, S := dense([]float64{-2, -0.5, 0.5, 2}), new(mat.Dense), new(mat.Dense)
	act.F(A, Z)
	act.Slope(S, Z, A)
	record.Value("activations."+names[i]+".value", A.RawRowView(0))
	record.Value("activations."+names[i]+".slope", S.RawRowView(0))
}

for _, size := range [][2]int{{2, 20}, {20, 2}, {4, 8}, {8, 3}} {
	largest, rng := 0.0, NewRand(1, 2)
	for range 1000 {
		W, B := Init(size[0], size[1], rng)
		largest = max(largest, mat.Max(W), -mat.Min(W), mat.Max(B), -mat.Min(B))
	}
	record.Value(fmt.Sprintf("init_bounds.%dx%d", size[0], size[1]), largest)
}
`

// experimentsGradients records, for every pair of activations, the largest gap
// between a back-propagated slope and a finite difference.
const experimentsGradients = `
for i, inner := range acts {
	for o, outer := range acts {
		net, moved := start(inner, outer), start(inner, outer)
		Step(moved, train.X, T, 1)
		parameters := func(n Net) []*mat.Dense { return []*mat.Dense{n.Hidden.W, n.Hidden.B, n.Output.W, n.Output.B} }
		gap := 0.0
		for m, M := range parameters(net) {
			values, after := M.RawMatrix().Data, parameters(moved)[m].RawMatrix().Data
			for k, w := range values {
				cost := func(x float64) float64 {
					values[k] = x
					return Cost(Outputs(net, train.X), T)
				}
				measured := (cost(w+1e-6) - cost(w-1e-6)) / 2e-6
				values[k] = w
				gap = max(gap, math.Abs(w-after[k]-measured))
			}
		}
		record.Value("gradient of "+names[i]+" into "+names[o], gap)
	}
}
`

func TestOracleExperiments(t *testing.T) {
	t.Parallel()
	var fixture []any
	for _, path := range []string{"X", "labels", "layers.0.W", "layers.0.b", "layers.1.W", "layers.1.b"} {
		fixture = append(fixture, literal(oracle(t, "lab6.fixture."+path)))
	}
	got := observe(t, "06-experiments", fmt.Sprintf(experimentsFixture, fixture...)+experimentsReplay+experimentsGradients)
	if len(got) == 0 {
		t.Fatal("nothing was recorded")
	}
	for path, value := range got {
		switch {
		case strings.HasPrefix(path, "gradient"):
			agree(t, "the error in the "+path, value, 0, 1e-6)
		case strings.HasPrefix(path, "init_bounds"): // the largest of some 30,000 draws
			agree(t, path, value, oracle(t, "lab6."+path), 1e-3)
		default:
			agree(t, path, value, oracle(t, "lab6."+path), 1e-9)
		}
	}
}
