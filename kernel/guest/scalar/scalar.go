// Package scalar stands in for some of package math, and for some uses of min, max, a matrix's At and Set and nested loops, in compiled cells.
//
// Each function gives the same bits as the one that it replaces, and gets there
// sooner on the arguments that plain loops mostly have. The interpreter calls the originals. Cells cannot import it.
//
// It also has the conversions of floats to integers that both engines use, which are the same on every processor.
package scalar

import "math"

// For a whole exponent math.Pow multiplies squares of x, after taking out powers of two.
// Those change no rounding while all stays far from the ends of the range.
const tiny, huge = 0x1p-1000, 0x1p1000

// Pow is math.Pow. It is inlined, with squares and reciprocals worked out in place.
func Pow(x, y float64) float64 { return commonPower(wholePower, x, y) }

// commonPower is given the function for other powers, since a call of a parameter does not prevent inlining.
func commonPower(other func(x, y float64) float64, x, y float64) float64 {
	// The conversion keeps arm64 from fusing the product with the caller's sum.
	if square := float64(x * x); y == 2 && square > tiny {
		return square
	} else if y == -1 && square < huge {
		return 1 / x
	}
	return other(x, y)
}

func wholePower(x, y float64) float64 {
	const maxExponent = 64
	size := math.Abs(y)
	if !(size <= maxExponent) || float64(int(size)) != size {
		return math.Pow(x, y)
	}
	power := 1.0
	for n, square := int(size), x; n != 0; n, square = n>>1, square*square {
		if n&1 == 1 {
			power *= square
		}
	}
	switch size := math.Abs(power); {
	case !(tiny < size && size < huge):
		return math.Pow(x, y)
	case y < 0:
		return 1 / power
	}
	return power
}

// settled is the round of a loop from which a new largest or smallest value is rare. A branch
// that skips the usual case is then well predicted, and no round need wait for the one before.
const settled = 32

// minusZero is the bits of the one number that equals another and yet counts as smaller.
const minusZero = 1 << 63

// Max is max(best, x), where best is the largest so far and this is the given round of the loop.
func Max(round int, best, x float64) float64 {
	if round >= settled && x <= best && math.Float64bits(best) != minusZero {
		return best
	}
	return max(best, x)
}

// Min is the same for min.
func Min(round int, best, x float64) float64 {
	if round >= settled && x >= best && math.Float64bits(x) != minusZero {
		return best
	}
	return min(best, x)
}
