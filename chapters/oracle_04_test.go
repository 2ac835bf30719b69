package chapters_test

import (
	"fmt"
	"strings"
	"testing"
)

const fuzzyProbe = `
matrix := func(rows [][]float64) *mat.Dense {
	return mat.NewDense(len(rows), len(rows[0]), slices.Concat(rows...))
}
cuts := func(name string, T *mat.Dense) {
	record.Value(name, len(Levels(T)))
	for i, level := range Levels(T) {
		record.Value(fmt.Sprintf("%s.%d.lambda", name, i), level)
		record.Value(fmt.Sprintf("%s.%d.cut", name, i), Cut(T, level))
		record.Value(fmt.Sprintf("%s.%d.classes", name, i), Classes(T, level))
	}
}
probe := func(name string, R *mat.Dense) {
	record.Value(name+".similarity", R)
	record.Value(name+".squares", Squares(R)[1:])
	record.Value(name+".closure", Closure(R))
	record.Value(name+".closure_2dp", Rounded(Closure(R)))
	record.Value(name+".merges", Merges(R))
	cuts(name+".levels", Closure(R))
	cuts(name+".levels_2dp", Rounded(Closure(R)))
}
table := func(name string, marks *mat.Dense) {
	record.Value(name+".normalised", Normalise(marks))
	probe(name+".max_min", Similarity(Normalise(marks), MaxMin))
	probe(name+".mean_min", Similarity(Normalise(marks), MeanMin))
	n, _ := marks.Dims()
	for i := range n {
		record.Value(fmt.Sprintf("%s.cluster.%d", name, i), Cluster(marks, n-i))
	}
}
`

func TestOracleFuzzy(t *testing.T) {
	t.Parallel()
	const teachers, classic, published = "lab4.teachers", "lab4.classic_5x4_no_published_answer", "lab4.published_example"
	got := observe(t, "04-fuzzy", fuzzyProbe+strings.Join([]string{
		fmt.Sprintf("table(%q, Teachers())", teachers),
		fmt.Sprintf("table(%q, matrix(%s))", classic, literal(oracle(t, classic+".scores"))),
		fmt.Sprintf("probe(%q, matrix(%s))", published, literal(oracle(t, published+".similarity"))),
	}, "\n"))
	same := func(path string) {
		t.Helper()
		agree(t, path, got[path], oracle(t, path), 1e-9)
	}

	relations := []string{published}
	for _, table := range []string{teachers, classic} {
		relations = append(relations, table+".max_min", table+".mean_min")
		same(table + ".normalised")
		// In these tables one merge happens at each level, so level i has n-i classes.
		for i, level := range oracle(t, table+".max_min.levels").([]any) {
			name := fmt.Sprintf("%s.cluster.%d", table, i)
			agree(t, name, got[name], level.(map[string]any)["classes"], 0)
		}
	}
	for _, relation := range relations {
		for _, field := range []string{"similarity", "squares", "closure", "closure_2dp"} {
			same(relation + "." + field)
		}
		for _, list := range []string{relation + ".levels", relation + ".levels_2dp"} {
			n := len(oracle(t, list).([]any))
			agree(t, "the length of "+list, got[list], n, 0)
			for i := range n {
				for _, field := range []string{"lambda", "cut", "classes"} {
					same(fmt.Sprintf("%s.%d.%s", list, i, field))
				}
			}
		}
		// Single linkage merges at the closure's levels below 1.
		var levels []any
		for _, level := range oracle(t, relation+".levels").([]any)[1:] {
			levels = append(levels, level.(map[string]any)["lambda"])
		}
		agree(t, relation+".merges", got[relation+".merges"], levels, 1e-9)
	}
}
