package lab

import (
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"
)

func TestConvolutionByPatches(t *testing.T) {
	picture := mat.NewDense(1, 9, []float64{1, 2, 3, 4, 5, 6, 7, 8, 9})
	w := Window{Height: 3, Width: 3, Channels: 1, Size: 2}
	patches := Patches(nil, picture, w)
	filters := mat.NewDense(4, 2, []float64{1, 0, 1, 0, 1, 0, 1, 1}) // a sum, and the bottom right pixel
	wantSame(t, Reshape(Mul(nil, patches, filters), 1, -1).RawRowView(0), []float64{12, 5, 16, 6, 24, 8, 28, 9})
	wantSame(t, SumPatches(patches, patches, w).RawRowView(0), []float64{1, 4, 3, 8, 20, 12, 7, 16, 9})
	wantRefusal(t, "a row of 9 numbers, but the matrix is 4×2", func() { Patches(nil, filters, w) })
	wantRefusal(t, "4 rows of 4 numbers", func() { SumPatches(nil, filters, w) })
	wantRefusal(t, "does not fit", func() { Patches(nil, picture, Window{Height: 3, Width: 3, Channels: 1, Size: 4}) })
}

func TestReshape(t *testing.T) {
	a := twoByThree()
	Reshape(a, -1, 2).Set(2, 1, 7)
	wantSame(t, Reshape(a.Slice(0, 2, 1, 3), 1, 4).RawRowView(0), []float64{-2, 4, 8, 7})
	wantSame(t, Reshape(a.T(), 1, -1).RawRowView(0), []float64{1, 0, -2, 8, 4, 7})
	wantRefusal(t, "do not make one of -1×4", func() { Reshape(a, -1, 4) })
}

// The windows are those of a network with two layers of 5×5 filters, on a batch of 100 digits.
func BenchmarkPatches(b *testing.B) {
	for name, w := range map[string]Window{"28x28x1": {28, 28, 1, 5, 1, 0}, "12x12x16": {12, 12, 16, 5, 1, 0}} {
		pictures := Normal(rand.New(rand.NewPCG(1, 2)), 100, w.Height*w.Width*w.Channels, 1)
		patches := Patches(nil, pictures, w)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Patches(patches, pictures, w)
			}
		})
		b.Run(name+"/sum", func(b *testing.B) {
			for b.Loop() {
				SumPatches(pictures, patches, w)
			}
		})
	}
}

func TestProductsWithPatches(t *testing.T) {
	picture := func() *mat.Dense { return mat.NewDense(1, 9, []float64{1, 2, 3, 4, 5, 6, 7, 8, 9}) }
	w := Window{Height: 3, Width: 3, Channels: 1, Size: 2}
	patches := Patches(nil, picture(), w)
	a := func() *mat.Dense { return mat.NewDense(4, 2, []float64{1, 0, -1, 2, 0, 3, 1, 1}) }
	// Each result goes over one of its own inputs.
	b, d, x := a(), a(), picture()
	wantSame(t, MulPatches(b, picture(), b, w), Mul(nil, patches, a()))
	wantSame(t, MulPatchesT(d, picture(), d, w), Mul(nil, patches.T(), a()))
	wantSame(t, SumPatchesMul(x, Reshape(x.Slice(0, 1, 0, 8), 4, 2), a().T(), w),
		SumPatches(nil, Mul(nil, Reshape(picture().Slice(0, 1, 0, 8), 4, 2), a().T()), w))
	wantRefusal(t, "a patch has 4 numbers", func() { MulPatches(nil, picture(), a().T(), w) })
	wantRefusal(t, "the pictures have 4 patches", func() { MulPatchesT(nil, picture(), a().T(), w) })
	wantRefusal(t, "the matrices are 4×2 and 4×2", func() { SumPatchesMul(nil, a(), a(), w) })
}

func TestColumnsOfOneMatrixAreCopiedOnlyIfTheyOverlap(t *testing.T) {
	a := mat.NewDense(2, 4, []float64{1, 2, 3, 4, 5, 6, 7, 8})
	columns := func(first int) *mat.Dense { return a.Slice(0, 2, first, first+2).(*mat.Dense) }
	left, right := columns(0), columns(2)
	Scale(columns(1), 10, left)
	wantSame(t, a.RawMatrix().Data, []float64{1, 10, 20, 4, 5, 50, 60, 8})
	if n := testing.AllocsPerRun(1, func() { Scale(left, 2, right); Scale(right, 1, left) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
	wantSame(t, a.RawMatrix().Data, []float64{80, 16, 80, 16, 240, 32, 240, 32})
}
