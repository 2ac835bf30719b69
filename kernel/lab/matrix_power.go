package lab

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/labbook/labbook/kernel/guest/blas/elem"
)

// Pow is each element to the power p. The powers 2 and -1 are as quick as Square and Reciprocal.
func Pow(dst *mat.Dense, a mat.Matrix, p float64) *mat.Dense {
	switch p {
	case 2:
		return combine("Pow", elem.Mul, dst, a, a)
	case -1:
		return applyFunc("Pow", elem.Reciprocal, dst, a)
	}
	return applyEach("Pow", dst, func(x float64) float64 { return math.Pow(x, p) }, a)
}
