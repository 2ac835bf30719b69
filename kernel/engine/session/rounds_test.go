package session

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// nestWriter makes up loops whose rounds a compiled program runs together.
type nestWriter struct{ *rand.Rand }

func (w nestWriter) one(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w nestWriter) value(depth int, leaves []string) string {
	if depth == 0 || w.IntN(5) == 0 {
		return w.one(leaves...)
	}
	layout := w.one("(%s + %s)", "(%s - %s)", "%s * %s", "%s / %s", "min(%s, %s)", "max(%s, %s)", "math.Min(%s, %s)", "math.Max(%s, %s)")
	return fmt.Sprintf(layout, w.value(depth-1, leaves), w.value(depth-1, leaves))
}

func (w nestWriter) nest() string {
	outside := []string{"x", "0.1", "float64(n)", "s[1]", "s[j]", "B.At(1, j)", "C.At(0, j)"}
	inside := append([]string{"t", "u", "s[k]", "A.At(0, k)", "A.At(k, 1)", "B.At(k, j)", "B.At(k, j)", "B.RawRowView(k)[j]"}, outside...)
	update := func() string {
		return fmt.Sprintf("%s %s %s", w.one("t", "u"), w.one("=", "+=", "-=", "*=", "/="), w.value(2, inside))
	}
	last := w.one(update(), "C.Set(0, j, "+w.value(2, inside)+")")
	return fmt.Sprintf("for %s {\nt := %s\nvar u float64\nfor %s {\nu += s[k]\n%s\n%s\n}\nC.Set(0, j, %s(t, u))\n}",
		w.one("j := range n", "j := 0; j < n; j++", "j := range s"), w.value(1, outside),
		w.one("k := range 3", "k := 1; k < len(s)-wide+4; k++", "k := range n - wide + 5"), update(), last, w.one("min", "max"))
}

// trials calls two functions on the same odd numbers, on rows that overlap, and on rows that are too short.
const trials = `const wide = 501 // enough rounds for the longest nest
type Nest = func(A, B, C *mat.Dense, s []float64, x float64, n int)
func try(f Nest, seed uint64) ([]float64, string) {
	rng, all := rand.New(rand.NewPCG(seed, 0)), make([]float64, 20*wide)
	odd := []float64{0, math.Copysign(0, -1), 1, -1, math.Inf(1), math.NaN()}[:rng.IntN(7)]
	for i := range all {
		if all[i] = rng.NormFloat64(); len(odd) > 0 && seed%3 > 0 && (seed%3 == 1 || rng.IntN(5*wide) == 0) {
			all[i] = odd[rng.IntN(len(odd))]
		}
	}
	somewhere := func(usual int) []float64 { return all[[]int{usual, usual, usual, usual, 0, 1, wide}[rng.IntN(7)]:] }
	matrix := func(usual int) *mat.Dense { return mat.NewDense(4, wide, somewhere(usual)[:4*wide]) }
	var failure any
	func() {
		defer func() { failure = recover() }()
		f(matrix(5*wide), matrix(10*wide), matrix(0), somewhere(15*wide)[:wide-1+rng.IntN(9)/8*2], all[19*wide], wide-2+rng.IntN(9)/4+rng.IntN(9)/8)
	}()
	return all[:2*wide], fmt.Sprint(failure)
}
func alike(x, y float64) bool { return math.Float64bits(x) == math.Float64bits(y) || x != x && y != y }
func agree(name int, together, plain Nest) {
	for seed := range uint64(60) {
		got, gotFailure := try(together, seed)
		want, wantFailure := try(plain, seed)
		if gotFailure != wantFailure || !slices.EqualFunc(got, want, alike) {
			fmt.Println("nest", name, "trial", seed, "gave", gotFailure, got, "and not", wantFailure, want)
			return
		}
	}
}
`

// A label keeps the second copy of each nest as it was written.
func TestRoundsRunTogetherAsTheyDoInTurn(t *testing.T) {
	const head = "func(A, B, C *mat.Dense, s []float64, x float64, n int) {\n"
	w, nests := nestWriter{rand.New(rand.NewPCG(*firstSeed, 0))}, 2**notebooks
	var cell strings.Builder
	for i := range nests {
		fmt.Fprintf(&cell, "agree(%d, %s%s\n}, %[2]sgoto plain\nplain:\n%[3]s\n})\n", i, head, w.nest())
	}
	s := open(t, Options{Engine: Go, Workspace: t.TempDir()}, cells(trials, cell.String()))
	if got := outcome(t.Context(), s, "b"); got != "" {
		t.Errorf("%s\n%s", got, &cell)
	}
	if _, source := s.binaryOf(s.notebook.Units()); strings.Count(source.Text, ".AllRounds(") != nests {
		t.Errorf("only %d of %d nests run their rounds together", strings.Count(source.Text, ".AllRounds("), nests)
	}
}
