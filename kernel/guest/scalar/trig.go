//go:build (amd64 && !amd64.v3) || wasm

package scalar

import "math"

// Package math chooses a series and a sign by the angle's quadrant, with branches that the processor
// cannot predict. Here the same arithmetic chooses by index. The constants and the order of
// the operations are those of package math, which has them from Stephen Moshier's Cephes library.

// maxAngle is where package math turns to a more exact way of finding the quadrant.
const maxAngle = 1 << 29

// series has the coefficients for the sine and for the cosine of an angle within π/4 of zero.
var series = [2][6]float64{
	{1.58962301576546568060e-10, -2.50507477628578072866e-8, 2.75573136213857245213e-6, -1.98412698295895385996e-4, 8.33333333332211858878e-3, -1.66666666666666307295e-1},
	{-1.13585365213876817300e-11, 2.08757008419747316778e-9, -2.75573141792967388112e-7, 2.48015872888517045348e-5, -1.38888888888730564116e-3, 4.16666666666665929218e-2},
}

var signs = [2]float64{1, -1}

// Sin is math.Sin.
func Sin(x float64) float64 { return sine(x, 0, math.Sin) }

// Cos is math.Cos.
func Cos(x float64) float64 { return sine(x, 1, math.Cos) }

// sine returns the sine of x, or if cosine is 1 its cosine, which is the sine a quarter turn on.
func sine(x float64, cosine int, original func(float64) float64) float64 {
	size := math.Abs(x)
	if !(size < maxAngle) {
		return original(x)
	}
	// π/4 is in three parts, whose multiples are nearly exact.
	const high, middle, low = 7.85398125648498535156e-1, 3.77489470793079817668e-8, 2.69515142907905952645e-15
	eighths := (int(size*(4/math.Pi)) + 1) &^ 1
	n := float64(eighths)
	z := size - n*high - n*middle - n*low
	zz := z * z

	quadrant := eighths>>1 + cosine
	odd := quadrant & 1
	c := &series[odd]
	first, factor := [2]float64{z, 1 - 0.5*zz}, [2]float64{z, zz}
	value := first[odd] + factor[odd]*zz*(((((c[0]*zz+c[1])*zz+c[2])*zz+c[3])*zz+c[4])*zz+c[5])
	negative := int(math.Float64bits(x)>>63) &^ cosine
	return value * signs[(quadrant>>1^negative)&1]
}
