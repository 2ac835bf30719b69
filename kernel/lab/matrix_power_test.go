package lab

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"
)

func TestPowIsThatOfEachElement(t *testing.T) {
	elements := []float64{0, 0.3, -2, 7, math.Inf(1), 1e-9}
	for _, p := range []float64{2, -1, 0, 3, -10} {
		a := mat.DenseCopyOf(mat.NewDense(2, 3, elements))
		for i, got := range Pow(a, a, p).RawMatrix().Data {
			if want := math.Pow(elements[i], p); got != want {
				t.Errorf("%v to the power %v is %v, not %v", elements[i], p, got, want)
			}
		}
	}
}
