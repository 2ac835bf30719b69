package program

import (
	"regexp"
	"strings"
	"testing"
)

// The session's notebooks show that these loops keep their meaning.
func TestLoopsFindTheirLines(t *testing.T) {
	found := regexp.MustCompile(`(Row|Column)Of\(.*?\) }`)
	for loop, want := range map[string]string{
		"for k := range n { x = max(x, min(A.At(i, k), A.At(k, n-1))) }":   "RowOf(A, i) }ColumnOf(A, (n-(1))) }",
		"for k := 0; k < n; k++ { A.Set(i, k, math.Abs(A.At(i, k))) }":     "RowOf(A, i) }",
		"for k := range s { s[k] = l.W.At(k, 0) + l.V.At(i, int(s[k])) }":  "ColumnOf(l.W, (0)) }RowOf(&l.V, i) }",
		"for j := range n { for k := range n { x += A.At(j, k) } }":        "RowOf(A, j) }",
		"for k := range n { x += A.At(k, k) + A.At(i/n, k) }":              "",
		"for k := range n { i := k; x += A.At(i, k) }":                     "",
		"for i = range n { x += A.At(i, i) }":                              "",
		"for k := range n { x += l.W.At(i, k); l.W = A }":                  "",
		"for k := range n { x += A.At(i, k); A.Reset() }":                  "",
		"for k := range n { x += A.At(i, k) + mat.Matrix(A).At(i, k) }":    "",
		"for k := range n { x += A.At(i, k) + <-make(chan float64) }":      "",
		"for k := range slices.Values([]int{0}) { x += A.At(i, k) }":       "",
		"rows: for k := range n { if A.At(i, k) > x { continue rows } }":   "",
		"for k := range n { x += []*mat.Dense{A}[0].At(i, k) }":            "",
		"for k := range n { B := A; x += B.At(i, k) }":                     "",
		"for k := range n { x += func() float64 { return A.At(i, k) }() }": "",
	} {
		units := notebook("type L struct{ W *mat.Dense; V mat.Dense }\nfunc F(A *mat.Dense, l *L, s []float64, x float64, i, n int) {\n" + loop + "\n}\nF(nil, nil, nil, 0, 0, 0)").Units()
		if !units[0].OK() {
			t.Fatalf("%s: %v", loop, units[0].Failure)
		}
		if got := strings.Join(found.FindAllString(Source(units).Text, -1), ""); got != want {
			t.Errorf("%s: found %q, want %q", loop, got, want)
		}
	}
}
