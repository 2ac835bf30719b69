package scalar

import (
	"math"
	"testing"
)

func convertsAsGoDoes[T number](t *testing.T) {
	xs := []float64{0, 0.5, math.NaN(), math.Inf(1), math.MaxFloat64}
	for power := range 70 {
		x := math.Ldexp(1, power)
		xs = append(xs, x, x-1, x-0.5, x+0.5, x+1, 1.5*x+3, math.Nextafter(x, 0), math.Nextafter(x, 2*x))
	}
	for _, size := range xs {
		for _, x := range []float64{size, -size} {
			if got, want := Convert[T](x), T(x); got != want {
				t.Errorf("%T(%v): got %v, want %v", got, x, got, want)
			}
			if got, want := Convert[T](float32(x)), T(float32(x)); got != want {
				t.Errorf("%T(float32(%v)): got %v, want %v", got, x, got, want)
			}
		}
	}
}

// This fails too if a new Go changes its conversions on amd64. PlainConversions must then be false there.
func TestConversionsAreThoseOfAMD64(t *testing.T) {
	for _, test := range []func(*testing.T){
		convertsAsGoDoes[int], convertsAsGoDoes[int8], convertsAsGoDoes[int16], convertsAsGoDoes[int32], convertsAsGoDoes[int64],
		convertsAsGoDoes[uint], convertsAsGoDoes[uint8], convertsAsGoDoes[uint16], convertsAsGoDoes[uint32], convertsAsGoDoes[uint64],
		convertsAsGoDoes[uintptr],
	} {
		test(t)
	}
}
