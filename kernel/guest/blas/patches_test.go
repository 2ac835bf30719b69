package blas

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"

	"github.com/labbook/labbook/kernel/guest/blas/elem"
	"github.com/labbook/labbook/kernel/guest/blas/internal/simd"
	"github.com/labbook/labbook/kernel/guest/blas/internal/simdtest"
)

// A layer is the arguments of the three products with patches.
type layer struct {
	w                   elem.Window
	pictures, b, d      elem.Grid
	rowsOut, bOut, xOut elem.Grid // what the results' memory holds beforehand
}

func randomLayer(seed uint64) layer {
	rng := rand.New(rand.NewPCG(seed, 0))
	pick := func(options ...int) int { return options[rng.IntN(len(options))] }
	size := 1 + rng.IntN(5)
	w := elem.Window{Height: size + rng.IntN(11), Width: size + rng.IntN(11), Channels: pick(1, 3, 4, 8, 16, 24),
		Size: size, Stride: pick(1, 1, 2, 3), Pad: pick(0, 0, 0, 2)}
	grid := func(rows, cols int, zeros float64) elem.Grid {
		g := elem.Grid{Rows: rows, Cols: cols, Stride: cols + pick(0, 3)}
		g.Data = make([]float64, (rows-1)*g.Stride+cols)
		for i := range g.Data {
			if g.Data[i] = rng.NormFloat64(); rng.Float64() < zeros {
				g.Data[i] *= 0
			}
		}
		return g
	}
	down, across := w.Places()
	n, filters, patch, picture := 1+rng.IntN(11), 1+rng.IntN(40), size*size*w.Channels, w.Height*w.Width*w.Channels
	return layer{w, grid(n, picture, 0), grid(patch, filters, 0), grid(n*down*across, filters, float64(pick(0, 9, 9, 10))/10),
		grid(n*down*across, filters, 0), grid(patch, filters, 0), grid(n, picture, 0)}
}

// results returns all the memory of the three results, gaps between rows included.
func (l layer) results(compute func(rows, b, x *elem.Grid)) []float64 {
	rows, b, x := l.rowsOut, l.bOut, l.xOut
	rows.Data, b.Data, x.Data = slices.Clone(rows.Data), slices.Clone(b.Data), slices.Clone(x.Data)
	compute(&rows, &b, &x)
	return slices.Concat(rows.Data, b.Data, x.Data)
}

func (l layer) inOneCall(rows, b, x *elem.Grid) {
	MulPatches(rows, &l.pictures, &l.b, l.w)
	MulPatchesT(b, &l.pictures, &l.d, l.w)
	SumPatchesMul(x, &l.d, &l.b, l.w)
}

func (l layer) inTwoCalls(rows, b, x *elem.Grid) {
	mul := func(c *elem.Grid, tA blas.Transpose, a *elem.Grid, tB blas.Transpose, b *elem.Grid, depth int) {
		gonum.Implementation{}.Dgemm(tA, tB, c.Rows, c.Cols, depth, 1, a.Data, a.Stride, b.Data, b.Stride, 0, c.Data, c.Stride)
	}
	p := new(buffer).grid(l.d.Rows, l.b.Rows)
	elem.Patches(&p, &l.pictures, l.w)
	mul(rows, blas.NoTrans, &p, blas.NoTrans, &l.b, p.Cols)
	mul(b, blas.Trans, &p, blas.NoTrans, &l.d, p.Rows)
	mul(&p, blas.NoTrans, &l.d, blas.Trans, &l.b, l.d.Cols)
	elem.SumPatches(x, &p, l.w)
}

func TestPatchProductsAreTheirDefinitions(t *testing.T) {
	simdtest.EachLevel(t, func(t *testing.T) {
		for seed := range uint64(150) {
			l := randomLayer(seed)
			got, want := l.results(l.inOneCall), l.results(l.inTwoCalls)
			if i := simdtest.Differ(got, want, func(float64) float64 { return 1e-10 }); i >= 0 {
				t.Fatalf("seed %d, window %+v: element %d is %v, not %v", seed, l.w, i, got[i], want[i])
			}
		}
	})
}

func TestPatchProductsDoNotDependOnCoresOrVectors(t *testing.T) {
	best := simd.Level
	for seed := range uint64(60) {
		l := randomLayer(seed)
		var one, many []float64
		simdtest.With(min(best, simd.AVX2), 1, func() { one = l.results(l.inOneCall) })
		simdtest.With(best, 5, func() { many = l.results(l.inOneCall) })
		if i := simdtest.Differ(many, one, simdtest.Exactly); i >= 0 {
			t.Fatalf("seed %d, window %+v: element %d is %v or %v", seed, l.w, i, many[i], one[i])
		}
	}
}

// Gonum does not do these products again, so one that meets a NaN must still be finished.
func TestPictureProductGoesOnAfterNaN(t *testing.T) {
	const cols = 2*plainWidth + 1
	simdtest.EachLevel(t, func(t *testing.T) {
		a, b := gridOn([]float64{math.NaN(), 2}, 2, 1), gridOn(slices.Repeat([]float64{3}, cols), 1, cols)
		c := gridOn(make([]float64, 2*cols), 2, cols)
		multiply(&c, asOperand(&a), asOperand(&b), 1)
		want := slices.Concat(slices.Repeat([]float64{math.NaN()}, cols), slices.Repeat([]float64{6}, cols))
		if i := simdtest.Differ(c.Data, want, simdtest.Exactly); i >= 0 {
			t.Errorf("element %d is %v, want %v", i, c.Data[i], want[i])
		}
	})
}
