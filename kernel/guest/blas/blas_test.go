package blas

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"sync"
	"testing"
	"weak"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
	"gonum.org/v1/gonum/blas/testblas"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/labbook/labbook/kernel/guest/blas/internal/simd"
	"github.com/labbook/labbook/kernel/guest/blas/internal/simdtest"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line, parsed later, may give another
	os.Exit(m.Run())
}

func TestGonumSuite(t *testing.T) {
	simdtest.EachLevel(t, func(t *testing.T) { testblas.TestDgemm(t, Implementation{}) })
}

// A call describes the arguments of one Dgemm.
type call struct {
	TA, TB      blas.Transpose
	M, N, K     int
	Alpha, Beta float64
	Pad         [3]int  // stride minus width, of A, B and C
	Zeros       float64 // share of A
	ZerosB      float64 // and of B
	Specials    int     // NaNs and infinities in each matrix
	FiniteA     bool    // but none in A
	FiniteB     bool    // or none in B
	Seed        uint64
}

var calls = rapid.Custom(func(t *rapid.T) call {
	trans := rapid.SampledFrom([]blas.Transpose{blas.NoTrans, blas.Trans, blas.NoTrans, blas.ConjTrans})
	c := call{
		TA: trans.Draw(t, "tA"), TB: trans.Draw(t, "tB"), Alpha: 1,
		Zeros:  rapid.SampledFrom([]float64{0, 0.9, 0.7, 0.5, 1}).Draw(t, "zeros"),
		ZerosB: rapid.SampledFrom([]float64{0.05, 0.7, 0.97}).Draw(t, "zerosB"),
		Seed:   rapid.Uint64().Draw(t, "seed"),
	}
	// rapid prefers small numbers, and every remainder by a tile's size matters.
	rng := rand.New(rand.NewPCG(c.Seed, 0))
	limit := rapid.SampledFrom([][3]int{
		{90, 90, 150}, {8, 8, 8}, {14, 70, 40}, {90, 300, 300}, {70, 50, 2400}, {500, 40, 300}, {700, 90, 40}}).Draw(t, "limits")
	c.M, c.N, c.K = rng.IntN(limit[0]), rng.IntN(limit[1]), rng.IntN(limit[2])
	for i := range c.Pad {
		c.Pad[i] = rapid.IntRange(0, 9).Draw(t, "pad")
	}
	if rapid.Bool().Draw(t, "scaled") {
		scalar := rapid.SampledFrom([]float64{1, 0, -0.5, 3})
		c.Alpha, c.Beta = scalar.Draw(t, "alpha"), scalar.Draw(t, "beta")
	}
	return c
})

// run returns all of C's storage, so that a write between its rows shows.
func (c call) run(impl blas.Float64) []float64 {
	rng := rand.New(rand.NewPCG(c.Seed, 1))
	var frees []func()
	matrix := func(t blas.Transpose, rows, cols, pad int, zeros float64, specials int) ([]float64, int) {
		if t != blas.NoTrans {
			rows, cols = cols, rows
		}
		stride := max(1, cols+pad)
		data, free := simdtest.Fenced(max(0, (rows-1)*stride+cols))
		frees = append(frees, free)
		signed := rng.IntN(2) == 0
		for i := range data {
			if data[i] = 2*rng.Float64() - 1; rng.Float64() < zeros {
				if data[i] *= 0; !signed { // a ReLU's gradient has −0 in it
					data[i] = 0
				}
			}
		}
		for range min(specials, len(data)) {
			data[rng.IntN(len(data))] = []float64{math.Inf(1), math.Inf(-1), math.NaN()}[rng.IntN(3)]
		}
		return data, stride
	}
	inA, inB := c.Specials, c.Specials
	if c.FiniteA {
		inA = 0
	}
	if c.FiniteB {
		inB = 0
	}
	a, lda := matrix(c.TA, c.M, c.K, c.Pad[0], c.Zeros, inA)
	b, ldb := matrix(c.TB, c.K, c.N, c.Pad[1], c.ZerosB, inB)
	out, ldc := matrix(blas.NoTrans, c.M, c.N, c.Pad[2], 0, c.Specials)
	impl.Dgemm(c.TA, c.TB, c.M, c.N, c.K, c.Alpha, a, lda, b, ldb, c.Beta, out, ldc)
	out = slices.Clone(out)
	for _, free := range frees {
		free()
	}
	return out
}

func (c call) againstGonum() error {
	got, want := c.run(Implementation{}), c.run(gonum.Implementation{})
	if i := simdtest.Differ(got, want, func(float64) float64 { return 1e-14 * float64(c.K+1) }); i >= 0 {
		return fmt.Errorf("%+v: element %d is %v, and gonum's is %v", c, i, got[i], want[i])
	}
	return nil
}

func TestAgreesWithGonum(t *testing.T) {
	simdtest.EachLevel(t, func(t *testing.T) {
		for _, specials := range []int{0, 0, 1, 3} {
			rapid.Check(t, func(t *rapid.T) {
				c := calls.Draw(t, "call")
				c.Specials = specials
				if err := c.againstGonum(); err != nil {
					t.Fatal(err)
				}
			})
		}
	})
}

func TestEveryTileShape(t *testing.T) {
	simdtest.EachLevel(t, func(t *testing.T) {
		for m := 1; m <= 2*simd.TileRows+1; m++ {
			for n := 1; n <= 41; n++ {
				c := call{TA: blas.NoTrans, TB: blas.NoTrans, M: m, N: n, K: 5, Alpha: 1, Pad: [3]int{1, 0, 2}}
				if err := c.againstGonum(); err != nil {
					t.Fatal(err)
				}
			}
		}
	})
}

// Gonum takes 0·Inf for NaN in A·Bᵀ alone, so there a zero may be skipped only if B is finite.
func TestZerosMeetInfinities(t *testing.T) {
	simdtest.EachLevel(t, func(t *testing.T) {
		for seed := range uint64(20) {
			c := call{TA: blas.NoTrans, TB: blas.Trans, M: 30, N: 90, K: 150, Alpha: 1, Zeros: 1, Specials: 1, FiniteA: true, Seed: seed}
			if err := c.againstGonum(); err != nil {
				t.Fatal(err)
			}
		}
	})
}

// In Aᵀ·B gonum skips the zeros of A alone, so an infinity of A makes NaN of a zero of B.
func TestInfinitiesMeetZeros(t *testing.T) {
	simdtest.EachLevel(t, func(t *testing.T) {
		for seed := range uint64(40) {
			c := call{TA: blas.Trans, TB: blas.NoTrans, M: 70, N: 30, K: 9, Alpha: 1, Zeros: 0.5, ZerosB: []float64{0.7, 1}[seed%2], Specials: 1, FiniteB: true, Seed: seed}
			if err := c.againstGonum(); err != nil {
				t.Fatal(err)
			}
		}
	})
}

// Which way is taken depends on a sample of the numbers, so it must not show in the result.
func TestSkippingZerosOfBKeepsTheBits(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	rectified := func(n int) []float64 {
		xs := make([]float64, n)
		for i := range xs {
			xs[i] = max(rng.NormFloat64()-0.3, 0)
		}
		return xs
	}
	for _, shape := range [][3]int{{67, 30, 50}, {1100, 25, 20}, {300, 150, 20}} {
		p := product{m: shape[0], n: shape[1], k: shape[2], ldc: shape[1]}
		p.a.set(blas.Trans, p.m, p.k, rectified(p.m*p.k), p.m)
		p.b.set(blas.NoTrans, p.k, p.n, rectified(p.k*p.n), p.n)
		want, got := rectified(p.m*p.n), rectified(p.m*p.n)
		p.c = want
		p.fillPlain(region{0, p.m, 0, p.n})
		p.c = got
		p.fillOuter(region{0, p.m, 0, p.n})
		if i := simdtest.Differ(got, want, simdtest.Exactly); i >= 0 {
			t.Errorf("%v: element %d is %v, want %v", shape, i, got[i], want[i])
		}
	}
}

// A pool holds what it is given until the second collection.
func TestNoMatrixIsKeptAlive(t *testing.T) {
	const n = 80
	simdtest.EachLevel(t, func(t *testing.T) {
		for _, tA := range []blas.Transpose{blas.NoTrans, blas.Trans} {
			a, b, c := make([]float64, n*n), make([]float64, n*n), make([]float64, n*n)
			matrices := map[string]weak.Pointer[float64]{"A": weak.Make(&a[0]), "B": weak.Make(&b[0]), "C": weak.Make(&c[0])}
			Implementation{}.Dgemm(tA, blas.NoTrans, n, n, n, 1, a, n, b, n, 0, c, n)
			runtime.GC()
			for name, matrix := range matrices {
				if matrix.Value() != nil {
					t.Errorf("%c: %s is still alive", tA, name)
				}
			}
		}
	})
}

func TestEveryRowWidth(t *testing.T) {
	simdtest.EachLevel(t, func(t *testing.T) {
		for n := 25; n <= 85; n++ {
			c := call{TA: blas.NoTrans, TB: blas.NoTrans, M: 33, N: n, K: 135, Alpha: 1, Pad: [3]int{1, 0, 2}, Zeros: 0.6}
			if err := c.againstGonum(); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestSameBitsEverywhere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := calls.Draw(t, "call")
		var want []float64
		for level := simd.None; level <= simd.Level; level++ {
			if level == simd.AVX2 { // on amd64, plain Go does not fuse
				want = nil
			}
			for _, threads := range []int{1, 3, 8} {
				simdtest.With(level, threads, func() {
					if got := c.run(Implementation{}); want == nil {
						want = got
					} else if i := simdtest.Differ(got, want, simdtest.Exactly); i >= 0 {
						t.Fatalf("element %d differs at level %d on %d threads", i, level, threads)
					}
				})
			}
		}
	})
}

// Matching one definition makes arm64 and the vector code agree with each other.
func TestSumsAreFusedInOrder(t *testing.T) {
	if simd.Level == simd.None && runtime.GOARCH != "arm64" {
		t.Skip("this processor does not fuse")
	}
	const m, n, k = 30, 75, 300
	rng := rand.New(rand.NewPCG(1, 2))
	a, b, c := make([]float64, m*k), make([]float64, k*n), make([]float64, m*n)
	for i := range b {
		a[i%len(a)], b[i] = max(rng.NormFloat64(), 0), rng.NormFloat64()
	}
	Implementation{}.Dgemm(blas.NoTrans, blas.NoTrans, m, n, k, 1, a, k, b, n, 0, c, n)
	for at, got := range c {
		want := 0.0
		for l := range k {
			want = math.FMA(a[at/n*k+l], b[l*n+at%n], want)
		}
		if got != want {
			t.Fatalf("element %d is %v, want %v", at, got, want)
		}
	}
}

func TestConcurrentCallers(t *testing.T) {
	var callers sync.WaitGroup
	for caller := range 6 {
		callers.Go(func() {
			for i := range 15 {
				if err := calls.Example(100*caller + i).againstGonum(); err != nil {
					t.Error(err)
				}
			}
		})
	}
	callers.Wait()
}

// A cell can give a matrix any shape and stride with SetRawMatrix.
func TestBadArgumentsPanic(t *testing.T) {
	tests := map[string]struct{ m, lda, ldb, ldc, length int }{
		"short data":      {4, 4, 4, 4, 15},
		"narrow stride":   {4, 3, 4, 4, 16},
		"negative stride": {4, 4, -4, 4, 16},
		"negative size":   {-1, 4, 4, 4, 16},
		"A wraps around":  {5, 1 << 62, 4, 4, 20},
		"C wraps around":  {5, 4, 4, 1 << 62, 20},
	}
	for name, c := range tests {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
			}()
			data := make([]float64, c.length)
			Implementation{}.Dgemm(blas.NoTrans, blas.NoTrans, c.m, 4, 4, 1, data, c.lda, data, c.ldb, 0, data, c.ldc)
		})
	}
}

// LAPACK's blocked routines call Dgemm on parts of one matrix, with alpha and beta.
func TestBehindMat(t *testing.T) {
	Use()
	const n = 150
	rng := rand.New(rand.NewPCG(1, 2))
	a, identity := mat.NewDense(n, n, nil), mat.NewDense(n, n, nil)
	a.Apply(func(_, _ int, _ float64) float64 { return rng.NormFloat64() }, a)
	for i := range n {
		identity.Set(i, i, 1)
	}
	var inverse, got mat.Dense
	if err := inverse.Inverse(a); err != nil {
		t.Fatal(err)
	}
	if got.Mul(a, &inverse); !mat.EqualApprox(&got, identity, 1e-9) {
		t.Error("a matrix times its inverse is not the identity")
	}
}

func BenchmarkDgemm(b *testing.B) {
	no, tr := blas.NoTrans, blas.Trans
	shapes := []call{
		{TA: no, TB: no, M: 4, N: 2, K: 2}, {TA: no, TB: tr, M: 4, N: 2, K: 2},
		{TA: no, TB: no, M: 800, N: 20, K: 4}, {TA: no, TB: no, M: 800, N: 3, K: 20},
		{TA: tr, TB: no, M: 20, N: 3, K: 800}, {TA: tr, TB: no, M: 4, N: 20, K: 800}, {TA: no, TB: tr, M: 800, N: 20, K: 3},
		{TA: no, TB: no, M: 100, N: 32, K: 784}, {TA: tr, TB: no, M: 784, N: 32, K: 100},
		{TA: no, TB: no, M: 100, N: 128, K: 784}, {TA: tr, TB: no, M: 784, N: 128, K: 100}, {TA: no, TB: tr, M: 100, N: 128, K: 64},
		{TA: tr, TB: no, M: 1024, N: 1024, K: 1024}, {TA: no, TB: tr, M: 1024, N: 1024, K: 1024},
	}
	for n := 64; n <= 1024; n *= 2 {
		shapes = append(shapes, call{TA: no, TB: no, M: n, N: n, K: n})
	}
	for _, c := range shapes {
		b.Run(fmt.Sprintf("%c%c_%dx%dx%d", c.TA, c.TB, c.M, c.K, c.N), func(b *testing.B) {
			x, y, z := slices.Repeat([]float64{0.3}, c.M*c.K), slices.Repeat([]float64{0.7}, c.K*c.N), make([]float64, c.M*c.N)
			lda, ldb := c.K, c.N
			if c.TA == tr {
				lda = c.M
			}
			if c.TB == tr {
				ldb = c.K
			}
			for b.Loop() {
				Implementation{}.Dgemm(c.TA, c.TB, c.M, c.N, c.K, 1, x, lda, y, ldb, 0, z, c.N)
			}
			b.ReportMetric(2*float64(c.M*c.N*c.K*b.N)/float64(b.Elapsed()), "GFLOPS")
		})
	}
}
