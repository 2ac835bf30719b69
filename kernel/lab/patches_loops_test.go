package lab

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"
)

// byLoops returns the three products with patches, a term at a time.
func byLoops(x, filters, d mat.Matrix, w Window) (z, dFilters, dx *mat.Dense) {
	z, dFilters, dx = mat.DenseCopyOf(d), mat.DenseCopyOf(filters), mat.DenseCopyOf(x)
	z.Zero()
	dFilters.Zero()
	dx.Zero()
	add := func(a *mat.Dense, i, j int, term float64) { a.Set(i, j, a.At(i, j)+term) }
	down, across := w.Places()
	places, count := d.Dims()
	for place := range places {
		picture, top, left := place/(down*across), place/across%down*w.Stride-w.Pad, place%across*w.Stride-w.Pad
		for k := range w.Size * w.Size * w.Channels {
			row, col := top+k/w.Channels/w.Size, left+k/w.Channels%w.Size
			if row < 0 || row >= w.Height || col < 0 || col >= w.Width {
				continue
			}
			pixel := (row*w.Width+col)*w.Channels + k%w.Channels
			for f := range count {
				add(z, place, f, x.At(picture, pixel)*filters.At(k, f))
				add(dFilters, k, f, x.At(picture, pixel)*d.At(place, f))
				add(dx, picture, pixel, d.At(place, f)*filters.At(k, f))
			}
		}
	}
	return z, dFilters, dx
}

// amongNaNs returns a random matrix that is a view of a larger one, or its transpose. Reading outside it gives NaN.
func amongNaNs(rng *rand.Rand, rows, cols int, zeros float64) mat.Matrix {
	if rng.IntN(4) == 0 {
		return amongNaNs(rng, cols, rows, zeros).T()
	}
	margin := rng.IntN(2)
	view := Fill(mat.NewDense(rows+2, cols+2*margin, nil), math.NaN()).Slice(1, rows+1, margin, cols+margin).(*mat.Dense)
	view.Apply(func(int, int, float64) float64 {
		if rng.Float64() < zeros {
			return 0
		}
		return rng.NormFloat64()
	}, view)
	return view
}

func TestProductsWithPatchesAgreeWithLoops(t *testing.T) {
	for seed := range uint64(60) {
		rng := rand.New(rand.NewPCG(seed, 0))
		pick := func(options ...int) int { return options[rng.IntN(len(options))] }
		w := Window{Size: pick(1, 2, 3, 4, 5, 8), Channels: pick(1, 1, 2, 3, 7, 8, 17), Stride: pick(1, 1, 2, 3, 9), Pad: pick(0, 0, 0, 1, 4)}
		least := max(1, w.Size-2*w.Pad)
		w.Height, w.Width = least+pick(0, 1, 4), least+pick(0, 1, 6, 67)
		down, across := w.Places()
		n, count := pick(1, 2, 9), pick(1, 2, 7, 9, 33)
		x := amongNaNs(rng, n, w.Height*w.Width*w.Channels, 0)
		filters := amongNaNs(rng, w.Size*w.Size*w.Channels, count, 0)
		d := amongNaNs(rng, n*down*across, count, float64(pick(0, 9))/10)
		// A NaN must spoil just the results that it is a term of.
		spoil := func(a mat.Matrix) mat.Matrix {
			rows, cols := a.Dims()
			spoilt := mat.DenseCopyOf(a)
			spoilt.Set(rng.IntN(rows), rng.IntN(cols), math.NaN())
			return spoilt
		}
		z, dFilters, dx := byLoops(x, filters, d, w)
		same := func(name string, got, want *mat.Dense) {
			for i, y := range want.RawMatrix().Data {
				cols := want.RawMatrix().Cols
				if g := got.At(i/cols, i%cols); math.IsNaN(g) != math.IsNaN(y) || math.Abs(g-y) > 1e-9 {
					t.Fatalf("seed %d, window %+v: element %d of %s is %v, not %v", seed, w, i, name, g, y)
				}
			}
		}
		// Each result has the shape of one argument, whose memory it takes if it can.
		over := func(a mat.Matrix) *mat.Dense {
			dense, _ := a.(*mat.Dense)
			return dense
		}
		badX, badD := spoil(x), spoil(d)
		badZ, _, badDX := byLoops(badX, filters, badD, w)
		same("Z with a NaN", MulPatches(nil, badX, filters, w), badZ)
		same("dX with a NaN", SumPatchesMul(nil, badD, filters.T(), w), badDX)
		same("Z", MulPatches(nil, x, filters, w), z)
		same("dW", MulPatchesT(nil, x, d, w), dFilters)
		same("dX", SumPatchesMul(over(x), d, filters.T(), w), dx)
	}
}
