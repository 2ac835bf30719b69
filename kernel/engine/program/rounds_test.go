package program

import (
	"strings"
	"testing"
)

// The session's generated nests show that these loops keep their meaning.
func TestWhichLoopsRunTheirRoundsTogether(t *testing.T) {
	const head = "type L struct{ W *mat.Dense; V mat.Dense; row [9]float64 }\n" +
		"func F(A, B *mat.Dense, l []L, a, b [][]float64, s []float64, f func(float64) float64, x float64, i, n int) {\n"
	for loop, want := range map[string]bool{
		"for j := range n { m := 0.0; for k := range n { m = max(m, min(A.At(i, k), B.At(k, j))) }; A.Set(i, j, m) }": true,
		"for j := 0; j < n; j++ { for k := 1; k < n-1; k++ { a[i][j] += s[k] * b[k][j] } }":                           true,
		"for j := range s { var t float64; for _, row := range b { t += row[j] }; s[j] = t / float64(len(b)) }":       true,
		"for j := range n { for k, y := range A.RawRowView(i) { s[j] = math.Min(s[j], y+l[0].V.At(k, j)) } }":         true,
		"for j := range n { for k := range n { A.RawRowView(i)[j] += a[k][j] } }":                                     true,

		"for j := range n { for _, y := range l { s[j] += float64(len(y.row)) } }":        false, // y would be left unused
		"for j := 0; j <\nlen(a[i]); j++ { for k := range n { s[j] += a[k][j] } }":        false, // a[i] would panic on the wrong line
		"for j := range n { for k := range n { s[j] += a[k][j]; _ = k } }":                false,
		"for j := range n { s[j] += x }":                                                  false, // one pass gains too little
		"for j := range n { for k := range n { s[j] += A.At(j, k) } }":                    false,
		"for j := range n { for k := range j { s[j] += A.At(k, j) } }":                    false,
		"for j := range n { for k := range n { s[j] += A.At(k, j+1) } }":                  false,
		"for j := range n { for k := range n { s[k] += A.At(k, j) } }":                    false,
		"for j := range n { for k := range n { a[k][j] += x } }":                          false,
		"for j := range n { for k := range n { A.Set(k, j, x) } }":                        false,
		"for j := range n { for k := range n { s[j] += a[k][j]; b[0][j] = x } }":          false,
		"for j := range n { for k := range n { x += A.At(k, j) }; s[j] = x }":             false,
		"for j := range n { for k := range n { s[j] += f(A.At(k, j)) } }":                 false,
		"for j := range n { for k := range n { s[j] += math.Pow(A.At(k, j), x) } }":       false,
		"for j := range n { for k := range n { s[j] += l[0].row[k] } }":                   false,
		"for j := range n { for k := range n { s[j] += float64(j * k) } }":                false,
		"for j := range n { for k := range n { s[j] += a[k][j]; k++ } }":                  false,
		"for j := range n { for k := range n { if k != i { s[j] += a[k][j] } } }":         false,
		"for j := 1; j < n; j++ { for k := range n { s[j] += a[k][j] } }":                 false,
		"for i = range n { for k := range n { s[i] += a[k][i] } }":                        false,
		"for j, y := range s { for k := range n { s[j] += y * s[k] } }":                   false,
		"max := math.Mod; for j := range n { for k := range n { s[j] = max(x, s[k]) } }":  false,
		"goto rows; rows: for j := range n { for k := range n { s[j] += A.At(k, j) } }":   false,
		"for j := range n { for k := range map[int]bool{0: true} { s[j] += A.At(k, j) }}": false,
	} {
		units := notebook(head + loop + "\n}\n_ = F").Units()
		if !units[0].OK() {
			t.Fatalf("%s: %v", loop, units[0].Failure)
		}
		if got := strings.Contains(Source(units).Text, ".AllRounds("); got != want {
			t.Errorf("%s: got %v", loop, got)
		}
	}
}
