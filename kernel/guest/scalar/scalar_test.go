package scalar

import (
	"math"
	"math/rand/v2"
	"testing"
)

// numbers returns the edges of the range with both signs, and then random numbers of all sizes.
func numbers(random int) (all []float64) {
	for _, x := range []float64{
		0, 0.5, 1, 2, 3, 63, 64, 65, 0x1p-1074, 0x1p-1022, 0x1p-1000, 0x1p-500, 0x1p500, 0x1p1000, 1 << 29, 1 << 63,
		math.Pi / 4, math.Pi / 2, math.Pi, math.MaxFloat64, math.Inf(1), math.NaN(),
	} {
		for _, near := range []float64{x, math.Nextafter(x, 0), math.Nextafter(x, math.Inf(1))} {
			all = append(all, near, -near)
		}
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for range random / 3 {
		all = append(all, 10*rng.NormFloat64(), math.Ldexp(rng.NormFloat64(), rng.IntN(80)-40), math.Float64frombits(rng.Uint64()))
	}
	return all
}

// same takes all NaNs as one: which of them comes out differs between processors anyway.
func same(a, b float64) bool {
	return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
}

func TestSinAndCos(t *testing.T) {
	for _, x := range numbers(1_000_000) {
		if !same(Sin(x), math.Sin(x)) || !same(Cos(x), math.Cos(x)) {
			t.Fatalf("of %x: got %x and %x, want %x and %x", x, Sin(x), Cos(x), math.Sin(x), math.Cos(x))
		}
	}
}

func TestWholePowers(t *testing.T) {
	for _, x := range numbers(10_000) {
		for y := -66.0; y <= 66; y++ {
			if got, want := Pow(x, y), math.Pow(x, y); !same(got, want) {
				t.Fatalf("%x to the %v: got %x, want %x", x, y, got, want)
			}
		}
	}
}

func TestPairs(t *testing.T) {
	all := numbers(200)
	for _, x := range all {
		for _, y := range all {
			for i, pair := range [][2]float64{
				{Pow(x, y), math.Pow(x, y)},
				{Max(0, x, y), max(x, y)}, {Max(settled, x, y), max(x, y)}, {Min(0, x, y), min(x, y)}, {Min(settled, x, y), min(x, y)},
			} {
				if !same(pair[0], pair[1]) {
					t.Fatalf("function %d of %x and %x: got %x, want %x", i, x, y, pair[0], pair[1])
				}
			}
		}
	}
}
