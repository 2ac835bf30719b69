package chapters_test

import (
	"fmt"
	"math"
	"testing"
)

// geneticSteps takes the oracle's inputs, and records each result under the
// oracle's path for it.
const geneticSteps = `
points, starts, draws, pairs := %s, %s, %s, %s
binaries := func(pop []int) (all []string) {
	for _, c := range pop {
		all = append(all, Binary(c))
	}
	return all
}
var codes, pop, picked, children []int
var decoded []float64
for _, x := range points {
	codes, decoded = append(codes, Encode(x)), append(decoded, Decode(Encode(x)))
}
record.Value("coding.code", codes)
record.Value("coding.decoded", decoded)

const demo = "q1_to_q3_demo_generation."
for _, x := range starts {
	pop = append(pop, Encode(x))
}
record.Value(demo+"chromosomes", binaries(pop))
record.Value(demo+"f", Scores(Wave(), Ten()))
wheel := Wheel(Scores(Wave(), pop))
record.Value(demo+"cumulative", wheel)
for _, u := range draws {
	picked, children = append(picked, Spin(wheel, u)), append(children, pop[Spin(wheel, u)])
}
record.Value(demo+"picked", picked)
for _, pair := range pairs {
	i, j := int(pair[0]), int(pair[1])
	children[i], children[j] = Cross(children[i], children[j], Bits/2)
}
record.Value(demo+"after_crossover", binaries(children))
record.Value(demo+"f_after", Scores(Wave(), children))

for _, n := range []int{9, 10, 99, 100, 101} {
	record.Value(fmt.Sprint("q2_number_crossed.", n), Crossed(n, 0.6))
}

record.Value("maximum.x.0", BestX)
record.Value("maximum.f", BestF)
record.Value("maximum.best_encodable.f", Wave().Fitness(249085))
record.Value("q6_maximum.f", BestG)
record.Value("q6_maximum.best_encodable.x", DecodeGenes(2044448<<18|249045, TwoGenes()))
record.Value("q6_maximum.best_encodable.f", Ridges().Fitness(2044448<<18|249045))
peaks := func(f func(float64) float64, lo, hi float64) (n int) {
	const h = 1e-4
	for x := lo + h; x < hi-h; x += h {
		if f(x) > f(x-h) && f(x) > f(x+h) {
			n++
		}
	}
	return n
}
record.Value("maximum.interior_peaks_per_axis.0", peaks(F, Low, High))
record.Value("q6_maximum.interior_peaks_per_axis", []int{
	peaks(func(x float64) float64 { return G(x, BestX2) }, -2.9, 12),
	peaks(func(x float64) float64 { return G(BestX1, x) }, 4.2, 5.7),
})
`

func TestOracleGenetic(t *testing.T) {
	t.Parallel()
	const input = "lab5.q1_to_q3_demo_generation.input."
	got := observe(t, "05-genetic", fmt.Sprintf(geneticSteps,
		literal(oracle(t, "lab5.coding.x")), literal(oracle(t, input+"x.0")),
		literal(oracle(t, input+"draws")), literal(oracle(t, input+"pairs"))))
	if len(got) == 0 {
		t.Fatal("nothing was recorded")
	}
	for path, value := range got {
		agree(t, path, value, oracle(t, "lab5."+path), 1e-9)
	}
}

// geneticCounts counts the runs that end well, under the oracle's path for each count.
const geneticCounts = `
const runs = %d
offWheel := func(ga GA, pop []int, fit []float64, rng *rand.Rand) []int {
	i := floats.MaxIdx(fit)
	return append(Plain(ga, slices.Concat(pop[:i], pop[i+1:]), slices.Concat(fit[:i], fit[i+1:]), rng), pop[i])
}
one := func(name string, ga GA, next Rule) {
	onPeak, exact := Tally(Winners(ga, next, runs))
	record.Value("one_variable."+name+".on_global_peak", onPeak)
	record.Value("one_variable."+name+".final_within.1e-06", exact)
}
frozen := Wave()
frozen.Mutation = 0
one("handout", Wave(), Plain)
one("no_mutation", frozen, Plain)
one("elite_on_wheel", Wave(), Elitist)
one("elite_off_wheel", Wave(), offWheel)

two := func(name string, next Rule) {
	onPeak := 0
	for _, c := range Winners(Ridges(), next, runs) {
		if x := DecodeGenes(c, TwoGenes()); math.Abs(x[0]-BestX1) < 0.125 && math.Abs(x[1]-BestX2) < 0.025 {
			onPeak++
		}
	}
	record.Value("two_variable."+name+".on_global_peak", onPeak)
}
two("handout", Plain)
two("elite_off_wheel", offWheel)
`

// The oracle used another random source, so each pair of counts is held to
// what two samples of one process would give: three standard errors.
func TestOracleGeneticStatistics(t *testing.T) {
	t.Parallel()
	const theirRuns = 200
	runs := 60
	if *long {
		runs = 1000
	}
	got := observe(t, "05-genetic", fmt.Sprintf(geneticCounts, runs))
	if len(got) != 10 {
		t.Fatalf("%d counts were recorded, not 10", len(got))
	}
	for path, value := range got {
		n, ours, theirs := float64(runs), value.(float64), oracle(t, "lab5.statistics_200_seeds."+path).(float64)
		pooled := (ours + theirs) / (n + theirRuns)
		if math.Abs(ours/n-theirs/theirRuns) > 3*math.Sqrt(pooled*(1-pooled)*(1/n+1.0/theirRuns)) {
			t.Errorf("%s is %v of %d, and the oracle has %v of %d", path, ours, runs, theirs, theirRuns)
		}
	}
}
