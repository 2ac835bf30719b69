package chapters_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/testing/must"
)

// holdsForEveryRightAnswer runs code that states a chapter's prose with
// record.Between: on the solutions, and then on each alternative of the free
// exercises. Those are the ones whose right answers give different results.
func holdsForEveryRightAnswer(t *testing.T, chapter, code string, free ...string) {
	ch := must.Get(onDisk().Find(chapter))
	key := must.Get(ch.Key(locale.English))
	most := 0
	for _, id := range free {
		most = max(most, len(key.Entry(id).Alternatives))
	}
	for n := range 1 + most {
		t.Run(fmt.Sprint("alternative ", n), func(t *testing.T) {
			cells := solve(ch, true).Cells
			for i, c := range cells {
				if e := key.Entry(c.ID); slices.Contains(free, c.ID) && n > 0 && n <= len(e.Alternatives) {
					cells[i].Source = e.Alternatives[n-1].Source
				}
			}
			// With a seed it runs as a check does, and what an alternative prints is dropped.
			seed := map[string]float64{event.SeedInput: 1}
			cells = append(cells, session.Cell{Cell: program.Cell{ID: "claims#", Source: code, Check: true}, Inputs: seed})
			events, _ := run(t, open(t, session.Options{Engine: session.Go, Limits: worker.Limits{Time: time.Hour}}, cells), "claims#")
			claims := 0
			for _, e := range events {
				if o := e.Observation; o != nil && o.Kind == event.Bounded {
					claims++
					t.Logf("%s: %.4g", o.Name, o.Value.Number)
					if x := o.Value.Number; !(o.Low <= x && x <= o.High) {
						t.Errorf("%s is %v, and the text needs %v to %v", o.Name, x, o.Low, o.High)
					}
				}
			}
			if claims == 0 {
				t.Fatal("nothing was recorded")
			}
		})
	}
}

const geneticClaims = `
ones := func(pc float64) (mean float64) {
	ga := Ones()
	ga.Crossing = pc
	for _, c := range Winners(ga, Textbook, 20) {
		mean += ga.Fitness(c) / 20
	}
	return mean
}
record.Between("the 1s that crossover gains", ones(0.8)-ones(0), 3, 10)

a, b := Cross(Ten()[8], Ten()[6], Bits/2)
record.Between("the fitness of the child with the head of 8", F(Decode(max(a, b))), 2.635, 2.645)

// The schema theorem's table, from one generation of a large random population.
ga := Ones()
ga.Length, ga.Size, ga.Generations, ga.Mutation = 10, 4000, 1, 0.01
history := Evolve(ga, Textbook, 1)
growth := func(fixed int) float64 {
	var matches [2]float64
	for t, pop := range history {
		for _, c := range pop {
			if c&fixed == fixed {
				matches[t]++
			}
		}
	}
	return matches[1] / matches[0]
}
record.Between("the growth of 111*******", growth(0b1110000000), 1.04, 1.5)
record.Between("the growth of 1***1****1", growth(0b1000100001), 0.25, 1.5)
`

const geneticLongClaims = `
frozen, uncrossed := Wave(), Wave()
frozen.Mutation, uncrossed.Crossing = 0, 0
onPeak, exact := Tally(Winners(Wave(), Plain, 200))
record.Between("plain runs on the highest peak", onPeak, 190, 200)
record.Between("plain runs at its top", exact, 12, 40)
onPeak, _ = Tally(Winners(frozen, Plain, 200))
record.Between("runs on the highest peak without mutation", onPeak, 115, 155)
onPeak, _ = Tally(Winners(uncrossed, Plain, 200))
record.Between("runs on the highest peak without crossover", onPeak, 190, 200)
_, exact = Tally(Winners(Wave(), Elitist, 200))
record.Between("elitist runs at the top", exact, 165, 200)
ridges := func(next Rule) (onPeak int) {
	for _, c := range Winners(Ridges(), next, 200) {
		if x := DecodeGenes(c, TwoGenes()); math.Abs(x[0]-BestX1) < 0.125 && math.Abs(x[1]-BestX2) < 0.025 {
			onPeak++
		}
	}
	return onPeak
}
record.Between("plain runs on the highest peak of g", ridges(Plain), 45, 85)
record.Between("elitist runs on the highest peak of g", ridges(Elitist), 85, 170)
`

func TestGeneticProse(t *testing.T) {
	t.Parallel()
	code := geneticClaims
	if *long {
		code += geneticLongClaims
	}
	holdsForEveryRightAnswer(t, "05-genetic", code, "cross", "mutate", "elite")
}

const experimentsClaims = `
rng := NewRand(1, 0)
train, test := Split(Generate(1000, 4, Corners(3, 2), rng), rng)
net := NewNet(Baseline(), train, NewRand(1, 1))
net.Output.B.Set(0, 2, -30)
Train(net, train, 1000, 0.001)
record.Between("the accuracy with a saturated output", Accuracy(Predict(net, test.X), test), 0.55, 0.75)
record.Between("the largest saturated output", floats.Max(mat.Col(nil, 2, Outputs(net, test.X))), 0, 0.001)

s := Baseline()
s.Inner, s.Outer = Rectifier(0), Rectifier(0)
d := Generate(800, 4, Corners(3, 2), NewRand(1, 0))
net = NewNet(s, d, NewRand(1, 1))
Train(net, d, 10, s.Rate)
record.Between("the share of ReLU outputs still alive", mat.Sum(lab.Positive(nil, Outputs(net, d.X)))/(800*3), 0, 0.05)

s = Baseline()
s.Steps, s.Rate, s.Features = 30, 0.1, 8
Map("eight features", Run(s, 1))
s.Features = 4
rise := 0.0
for seed := 1; seed <= 3; seed++ {
	costs := Run(s, seed).Costs
	for i := 1; i < len(costs); i++ {
		rise = max(rise, costs[i]-costs[i-1])
	}
}
record.Between("the largest rise of the cost at rate 0.1", rise, 50, 1200)
`

const experimentsLongClaims = `
type row struct{ train, test, best, ceiling float64 }
trial := func(set func(s *Settings)) row {
	s, table := Baseline(), Report("")
	set(&s)
	Trials(table, "", s)
	r := row{table.Column("training")[0], table.Column("test")[0], table.Column("best test")[0], table.Column("ceiling")[0]}
	record.Between("a median less its ceiling", r.test-r.ceiling, -1, 0)
	return r
}
base, wide := trial(func(s *Settings) {}), trial(func(s *Settings) { s.Features = 64 })
record.Between("the baseline's gap to the ceiling", base.ceiling-base.test, 0, 0.015)
record.Between("the training accuracy that 64 features gain", wide.train-base.train, 0.02, 1)
record.Between("the test accuracy that they lose", base.test-wide.test, 0.02, 1)
r := trial(func(s *Settings) { s.Informative, s.Classes = 4, 16 })
record.Between("the ceiling less the training accuracy, with 16 classes", r.ceiling-r.train, 0.02, 1)
record.Between("the accuracy of 1 unit", trial(func(s *Settings) { s.Hidden = 1 }).test, 0, 0.8)
record.Between("50 units less 5", trial(func(s *Settings) { s.Hidden = 50 }).test-trial(func(s *Settings) { s.Hidden = 5 }).test, -0.01, 0.01)
names, acts := Activations()
for i, act := range acts {
	r = trial(func(s *Settings) { s.Inner = act })
	record.Between("the gap of the best run with "+names[i], r.ceiling-r.best, -0.005, 0.015)
}
record.Between("ReLU on both layers", trial(func(s *Settings) { s.Inner, s.Outer = acts[2], acts[2] }).test, 0.3, 0.4)
record.Between("the gap at rate 0.0001", base.ceiling-trial(func(s *Settings) { s.Rate = 0.0001 }).test, 0.015, 1)
record.Between("the gap at rate 0.01", base.ceiling-trial(func(s *Settings) { s.Rate = 0.01 }).test, 0, 0.02)
few := trial(func(s *Settings) { s.Features, s.Samples, s.Rate = 64, 250, 1.0/250 })
many := trial(func(s *Settings) { s.Features, s.Samples, s.Rate = 64, 4000, 1.0/4000 })
record.Between("the median of 4,000 samples less the best of 250", many.test-few.best, 0.02, 1)
`

func TestExperimentsProse(t *testing.T) {
	t.Parallel()
	code := experimentsClaims
	if *long {
		code += experimentsLongClaims
	}
	holdsForEveryRightAnswer(t, "06-experiments", code, "generate", "split", "init")
}
