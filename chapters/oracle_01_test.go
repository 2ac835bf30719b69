package chapters_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// perceptronRuns names each run in the oracle, with the Go expression for its samples.
func perceptronRuns() map[string]string {
	runs := map[string]string{
		"lab1.q6_virginica":           `Pair(lab.Iris(), "setosa", "virginica")`,
		"lab1.q7_with_sepal_length":   `ThreeFeatures(lab.Iris().Slice(0, 100)), targets`,
		"lab1.q7_mistake_sepal_width": `withSepalWidth, targets`,
	}
	for list, n := range map[string]int{"q1_learning_rate": 3, "q2_as_asked_lr_0_1": 4, "q2_as_reported_lr_1": 4} {
		for i := range n {
			runs[fmt.Sprintf("lab1.%s.%d", list, i)] = "Samples()"
		}
	}
	return runs
}

const perceptronProbe = `
_, targets := Samples()
withSepalWidth := ThreeFeatures(lab.Iris().Slice(0, 100))
for i, x := range withSepalWidth {
	x[1] = lab.Iris().Column("sepal_width")[i]
}
probe := func(run string, start []float64, rate float64, X [][]float64, t []float64) {
	path := Train(start, X, t, rate, 1000)
	var wrong []int
	for _, w := range path {
		wrong = append(wrong, Errors(w, X, t))
	}
	record.Value(run+".epoch", Epochs(path))
	record.Value(run+".weights", Last(path))
	record.Value(run+".weights_after_1", path[1])
	record.Value(run+".errors_by_epoch", wrong)

	// The feedback quotes the epochs that these two mistakes lead to.
	record.Value(run+".mistakes.no_division_epoch", Epochs(Train(start, X, t, rate*100, 1000)))
	swapped := floats.ScaleTo(make([]float64, len(t)), -1, t)
	record.Value(run+".mistakes.swapped_labels_epoch", Epochs(Train(start, X, swapped, rate, 1000)))
	if strings.Contains(run, "q1") || strings.Contains(run, "q2") {
		record.Value(run+".probe.species", Species(Last(path), 2.5, 1))
	}
}
record.Value("lab1.iris_sklearn", lab.Iris().Matrix("sepal_length", "sepal_width", "petal_length", "petal_width"))
for i, epochs := range EpochsFrom(FourStarts(), 0.1) {
	record.Value(fmt.Sprintf("starts.%d", i), epochs)
}
{
	X, t := Pair(lab.Iris(), "versicolor", "virginica")
	path := Train([]float64{1, 1, 1}, X, t, 1, 1000)
	record.Value("overlap", []int{Epochs(path), Errors(Pocket(path, X, t), X, t)})
}
`

func TestOraclePerceptron(t *testing.T) {
	t.Parallel()
	runs := perceptronRuns()
	var code strings.Builder
	code.WriteString(perceptronProbe)
	for _, run := range slices.Sorted(maps.Keys(runs)) {
		fmt.Fprintf(&code, "{ X, t := %s; probe(%q, %s, %v, X, t) }\n",
			runs[run], run, literal(oracle(t, run+".input.w0")), oracle(t, run+".input.lr"))
	}
	got := observe(t, "01-perceptron", code.String())

	paths := []string{"lab1.iris_sklearn"}
	for run, samples := range runs {
		for _, field := range []string{"epoch", "weights", "weights_after_1", "errors_by_epoch",
			"mistakes.no_division_epoch", "mistakes.swapped_labels_epoch"} {
			paths = append(paths, run+"."+field)
		}
		if samples == "Samples()" {
			paths = append(paths, run+".probe.species")
		}
	}
	for _, path := range paths {
		agree(t, path, got[path], oracle(t, path), 1e-9)
	}
	for i := range 4 {
		name := fmt.Sprintf("starts.%d", i)
		agree(t, name, got[name], oracle(t, fmt.Sprintf("lab1.q2_as_asked_lr_0_1.%d.epoch", i)), 0)
	}
	// The oracle has no inseparable run; these are the figures that the answer key quotes.
	agree(t, "epochs and the pocket's errors on versicolor against virginica", got["overlap"], []any{1000, 4}, 0)
}
