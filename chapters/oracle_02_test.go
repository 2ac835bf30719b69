package chapters_test

import (
	"strings"
	"testing"
)

// backpropReplay trains as the oracle did, with batches in order, and records
// the values that it lists, under the same paths.
const backpropReplay = `
layers := func(path string, net []Layer) {
	for l, layer := range net {
		record.Value(fmt.Sprint(path, ".", l, ".W"), layer.W)
		record.Value(fmt.Sprint(path, ".", l, ".b"), layer.B.RawRowView(0))
	}
}
replay := func(run string, net []Layer, X, T *mat.Dense, order []int, size int) {
	record.Value(run+".input.X", X)
	record.Value(run+".input.T", T)
	layers(run+".input.layers", net)
	for l, A := range Forward(net, X)[1:] {
		record.Value(fmt.Sprint(run, ".initial_activations.", l), A)
	}
	checkpoint, first := 0, -1
	for epoch := 0; epoch <= 10000; epoch++ {
		if epoch > 0 {
			Epoch(net, X, T, order, size, 0.1)
		}
		if epoch == 1 {
			layers(run+".layers_after_1", net)
		}
		if first < 0 && AllRight(net, X, T) {
			first = epoch
		}
		if epoch == []int{0, 1, 10, 100, 1000, 10000}[checkpoint] {
			record.Value(fmt.Sprint(run, ".checkpoints.", checkpoint, ".loss"), Loss(net, X, T))
			record.Value(fmt.Sprint(run, ".checkpoints.", checkpoint, ".output"), Output(net, X))
			checkpoint++
		}
	}
	layers(run+".final_layers", net)
	record.Value(run+".first_epoch_all_correct", first)
}
committee := func(run string, applicants int, order []int, size int) {
	X, T := Applicants(applicants)
	replay(run, Committee(), X, T, order, size)
}
committee("base", 1, []int{0}, 1)
committee("q2_two_samples_batch_1", 2, []int{0, 1}, 1)
committee("q2_two_samples_batch_2", 2, []int{0, 1}, 2)
committee("q3_unshuffled_batch_1", 4, []int{0, 1, 2, 3}, 1)
committee("q3_unshuffled_batch_2", 4, []int{0, 1, 2, 3}, 2)
committee("q3_full_batch", 4, []int{0, 1, 2, 3}, 4)
committee("q3_mistake_unshuffled_batch_3", 4, []int{0, 1, 2}, 3) // the short batch is dropped
{
	X, _ := Applicants(1)
	net, T := WithoutPresident(1, 1)
	replay("q1_no_top_layer", net, X, T, []int{0}, 1)
}
{
	X, T := Applicants(4)
	record.Value("q3_full_batch.final_loss", Train(Committee(), X, T, 4, 10000, 0.1, rand.New(rand.NewPCG(1, 2)))[9999])
	net := Committee()
	for l, layer := range net {
		record.Value(fmt.Sprint("q3_full_batch.first_batch_mean_gradient.", l, ".W"), Measure(layer.W, net, X, T))
	}

	net, X, T = InColumns(net), Transposed(X), Transposed(T)
	for range 10000 {
		StepColumns(net, X, T, 0.1)
	}
	for l, layer := range net {
		record.Value(fmt.Sprint("q4_columns.final_layers.", l, ".W"), layer.W)
		record.Value(fmt.Sprint("q4_columns.final_layers.", l, ".b"), layer.B)
	}
	record.Value("q4_columns.final_output", ForwardColumns(net, X)[3])
}
`

func TestOracleBackprop(t *testing.T) {
	t.Parallel()
	got := observe(t, "02-backprop", backpropReplay)
	runs := map[string]bool{}
	for path, value := range got {
		agree(t, path, value, oracle(t, "lab2."+path), 1e-9)
		run, _, _ := strings.Cut(path, ".")
		runs[run] = true
	}
	for run := range oracle(t, "lab2").(map[string]any) {
		if run != "rule" && !runs[run] {
			t.Errorf("the oracle's run %s was not replayed", run)
		}
	}
}
