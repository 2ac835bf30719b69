// Package scalar stands in for some of package math, and for some uses of min and max, in compiled cells.
//
// Each function gives the same bits as the one that it replaces, and gets there
// sooner on the arguments that plain loops mostly have. The interpreter calls the originals. Cells cannot import it.
package scalar

import "math"

// Pow is math.Pow. For a whole exponent that multiplies squares of x, after taking
// out powers of two. Those change no rounding while all stays far from the ends of the range.
func Pow(x, y float64) float64 {
	const maxExponent, tiny, huge = 64, 0x1p-1000, 0x1p1000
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

// Max is max(best, x), where best is the largest so far and this is the given round of the loop.
func Max(round int, best, x float64) float64 {
	if round >= settled && x <= best && (best != 0 || !math.Signbit(best)) {
		return best
	}
	return max(best, x)
}

// Min is the same for min.
func Min(round int, best, x float64) float64 {
	if round >= settled && x >= best && (best != 0 || math.Signbit(best) || !math.Signbit(x)) {
		return best
	}
	return min(best, x)
}
