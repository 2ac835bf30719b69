package chapters_test

import (
	"testing"

	"github.com/labbook/labbook/kernel/course/grade"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/tools/testing/must"
)

// lazyAnswers keep to their budgets, but design nothing. They are not among the keys'
// mistakes, since any answer that falls short of a goal would be taken for one of them.
var lazyAnswers = []struct{ chapter, question, code string }{
	{"07-swarms", "design", `func Search(f Objective, dims, budget int, rng *rand.Rand) { PSO(Usual())(f, dims, budget, rng) }`},
	{"08-tours", "plan", `func Plan(straight [][]float64, drive func(a, b int) float64, budget int, rng *rand.Rand) []int {
		d := Square(50, func(a, b int) float64 { return 3.4 * straight[a][b] })
		for k := range budget {
			a, b := k/50, k%50
			d[a][b] = drive(a, b)
			d[b][a] = d[a][b]
		}
		return Anneal(rng.Perm(50), Cooling(2, 0.1, 100000), Reversals(d, rng))
	}`},
	{"09-control", "tune", `func Tune(cost func([]float64) float64, budget int, rng *rand.Rand) (best []float64) {
		lowest := math.Inf(1)
		for range budget {
			x := []float64{rng.Float64(), rng.Float64(), rng.Float64(), rng.Float64()}
			if c := cost(x); c < lowest {
				best, lowest = x, c
			}
		}
		return best
	}`},
	{"10-maps", "ring", `func Ring(city func() []float64, budget int) (seen [][]float64) {
		for range budget {
			if x := city(); len(seen) == 0 || Dist2(seen[Winner(seen, x)], x) > 0 {
				seen = append(seen, x)
			}
		}
		best := seen
		for start := range seen {
			if tour := Greedy(slices.Concat(seen[start:], seen[:start])); Length(tour) < Length(best) {
				best = tour
			}
		}
		return best
	}`},
}

// TestExercises shows the other side: that sound methods pass on many seeds.
func TestLazyAnswersMissTheGoals(t *testing.T) {
	if !*long {
		t.Skip("try -long")
	}
	for _, lazy := range lazyAnswers {
		t.Run(lazy.chapter, func(t *testing.T) {
			t.Parallel()
			var copies []grade.Submission
			for seed := range uint32(5) {
				copies = append(copies, grade.Submission{Answers: lesson.Answers{lazy.question: {Code: lazy.code}}, Only: []string{lazy.question}, Seed: seed})
			}
			g := grader(t, must.Get(onDisk().Find(lazy.chapter)), grade.Options{Engine: session.Go})
			for seed, report := range must.Get(g.CheckAll(t.Context(), copies)) {
				if m := report.Marks[0]; m.Status != grade.Failed || m.Failure != nil {
					t.Errorf("with seed %d it is %s", seed, feedback(m))
				}
			}
		})
	}
}
