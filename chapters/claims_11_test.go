package chapters_test

import (
	"testing"

	"github.com/labbook/labbook/tools/testing/must"
)

// convolutionClaims records what the prose says of runs that depend on chance, with other draws than the book's.
const convolutionClaims = `
var loss, accuracy [4]float64
for range 3 {
	for k, plan := range []Plan{{}, {Decay: 3}, {Disturb: Dropout(0.5)}, {Jitter: 2}} {
		a, l := Study(lab.Plot(""), "", plan)
		accuracy[k], loss[k] = accuracy[k]+a/3, loss[k]+l/3
	}
}
record.Value("every cure lowers the validation loss", max(loss[1], loss[2], loss[3]) < loss[0])
record.Value("weight decay hardly changes the accuracy", math.Abs(accuracy[1]-accuracy[0]) < 0.02)
record.Value("jitter ends best", loss[3] < min(loss[1], loss[2]))

read := func(filters, hidden []int, jitter int) (mean float64) {
	for seed := range uint64(3) {
		rng := rand.New(rand.NewPCG(seed, 2))
		signs, net := Alphabet(rng), NewNet(filters, hidden)
		Train(net, Write(signs, 50, rng), Plan{Epochs: 100, Batch: 25, Rate: 0.01, Jitter: jitter})
		a, _ := Judge(net, Write(signs, 200, rng), 0)
		mean += a / 3
	}
	return mean
}
record.Value("with no jitter, about three new signs in four are read", math.Abs(read([]int{8, 8}, nil, 0)-0.75) < 0.1)
record.Value("jitter does not rescue a fully connected network", read(nil, []int{6}, 3) < 0.85)
`

func TestClaimsConvolution(t *testing.T) {
	t.Parallel()
	claims := observe(t, "11-convolution", convolutionClaims)
	if len(claims) != 5 {
		t.Errorf("%d claims were recorded", len(claims))
	}
	for claim, holds := range claims {
		if holds != true {
			t.Errorf("it is not so that %s", claim)
		}
	}
}

// TestNinetyNine runs the lesson's own last training from five other seeds, which a cell takes from its id.
func TestNinetyNine(t *testing.T) {
	if !*long {
		t.Skip("trains for 20 epochs; try -long")
	}
	cell := solve(must.Get(onDisk().Find("11-convolution")), true).Cell("ninety-nine")
	for _, seed := range []string{"one", "two", "three", "four", "five"} {
		got := observe(t, "11-convolution", "//labbook:seed "+seed+"\nstart := time.Now()\n"+cell.Source+`
record.Value("seconds", time.Since(start).Seconds())
_, test := lab.MNIST()
accuracy, _ := Judge(best, test, 0)
record.Value("accuracy", accuracy)`)
		t.Logf("seed %s: %.4f in %.1f s", seed, got["accuracy"], got["seconds"])
		if got["accuracy"].(float64) < 0.99 {
			t.Errorf("seed %s falls short of 99%%", seed)
		}
	}
}
