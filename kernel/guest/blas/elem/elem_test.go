package elem

import (
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/labbook/labbook/kernel/guest/blas/internal/simd"
	"github.com/labbook/labbook/kernel/guest/blas/internal/simdtest"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line, parsed later, may give another
	beyondCache = worthSharing      // so that grids of a testable size are shared
	os.Exit(m.Run())
}

// A trial makes random grids that end at the edge of readable memory.
type trial struct {
	*rapid.T
	rng        *rand.Rand
	rows, cols int
	padded     bool
}

func check(t *testing.T, property func(trial)) {
	simdtest.EachLevel(t, func(t *testing.T) {
		rapid.Check(t, func(t *rapid.T) {
			rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
			limit := [][2]int{{5, 80}, {90, 12}, {900, 90}, {90, 900}, {3, 3}}[rng.IntN(5)]
			property(trial{t, rng, 1 + rng.IntN(limit[0]), 1 + rng.IntN(limit[1]), rng.IntN(2) == 0})
		})
	})
}

func (t trial) grid(rows, cols int) *Grid {
	stride := cols
	if t.padded {
		stride += t.rng.IntN(4)
	}
	data, free := simdtest.Fenced((rows-1)*stride + cols)
	t.Cleanup(free)
	for i := range data {
		data[i] = 20*t.rng.Float64() - 10
	}
	for _, x := range []float64{0, math.NaN(), math.Inf(1), math.Inf(-1)} {
		if t.rng.IntN(2) == 0 {
			data[t.rng.IntN(len(data))] = x
		}
	}
	return &Grid{Rows: rows, Cols: cols, Stride: stride, Data: data}
}

func at(g *Grid, i, j int) float64 { return g.Data[min(i, g.Rows-1)*g.Stride+min(j, g.Cols-1)] }

// expect checks that do sets each element of dst to want, and touches nothing between the rows.
func (t trial) expect(dst *Grid, tolerance func(float64) float64, want func(i, j int) float64, do func()) {
	all := slices.Clone(dst.Data)
	for i := range dst.Rows {
		for j := range dst.Cols {
			all[i*dst.Stride+j] = want(i, j)
		}
	}
	do()
	if i := simdtest.Differ(dst.Data, all, tolerance); i >= 0 {
		t.Fatalf("%d×%d, stride %d: element %d is %v, want %v", dst.Rows, dst.Cols, dst.Stride, i, dst.Data[i], all[i])
	}
}

func (t trial) operands() (dst, a *Grid) {
	if a = t.grid(t.rows, t.cols); t.rng.IntN(2) == 0 {
		return a, a
	}
	return t.grid(t.rows, t.cols), a
}

var operations = map[Op]func(a, b float64) float64{
	Add: func(a, b float64) float64 { return a + b },
	Sub: func(a, b float64) float64 { return a - b },
	Mul: func(a, b float64) float64 { return a * b },
	Div: func(a, b float64) float64 { return a / b },
	Min: func(a, b float64) float64 { return min(a, b) },
	Max: func(a, b float64) float64 { return max(a, b) },
}

func TestCombine(t *testing.T) {
	check(t, func(t trial) {
		op := Op(t.rng.IntN(len(operations)))
		f := operations[op]
		for _, b := range []*Grid{t.grid(t.rows, t.cols), t.grid(1, t.cols), t.grid(t.rows, 1)} {
			dst, a := t.operands()
			t.expect(dst, simdtest.Exactly, func(i, j int) float64 { return f(at(a, i, j), at(b, i, j)) },
				func() { Combine(op, dst, a, b) })
		}
		dst, a := t.operands()
		c := t.grid(1, 9).Data[0]
		t.expect(dst, simdtest.Exactly, func(i, j int) float64 { return f(at(a, i, j), c) },
			func() { CombineConst(op, dst, a, c) })

		dst, a, b := t.grid(1, t.cols), t.grid(1, t.cols), t.grid(1, t.cols)
		t.expect(dst, simdtest.Exactly, func(_, j int) float64 { return f(a.Data[j], b.Data[j]) },
			func() { CombineSlices(op, dst.Data, a.Data, b.Data) })
		t.expect(dst, simdtest.Exactly, func(_, j int) float64 { return f(a.Data[j], c) },
			func() { CombineSliceConst(op, dst.Data, a.Data, c) })
	})
}

// The length takes in the unrolled loop, single vectors and a partial one.
func TestSpecialNumbersKeepTheirBits(t *testing.T) {
	specials := []float64{0, 1, math.SmallestNonzeroFloat64, math.MaxFloat64, math.Inf(1), math.NaN(), math.Float64frombits(0x7FF0000000000001)}
	for _, x := range specials {
		specials = append(specials, math.Copysign(x, -1))
	}
	simdtest.EachLevel(t, func(t *testing.T) {
		a := slices.Repeat(specials, 3)
		for op, f := range operations {
			for _, y := range specials {
				ofSlices, ofConst := make([]float64, len(a)), make([]float64, len(a))
				CombineSlices(op, ofSlices, a, slices.Repeat([]float64{y}, len(a)))
				CombineSliceConst(op, ofConst, a, y)
				for i, got := range slices.Concat(ofSlices, ofConst) {
					x := a[i%len(a)]
					if want := f(x, y); math.Float64bits(got) != math.Float64bits(want) && !(math.IsNaN(got) && math.IsNaN(want)) {
						t.Fatalf("operation %d of %v and %v is %v, want %v", op, x, y, got, want)
					}
				}
			}
		}
	})
}

func TestAddScaled(t *testing.T) {
	check(t, func(t trial) {
		dst, a := t.operands()
		b, k := t.grid(t.rows, t.cols), t.rng.NormFloat64()
		t.expect(dst, simdtest.Exactly, func(i, j int) float64 { return at(a, i, j) + float64(k*at(b, i, j)) },
			func() { AddScaled(dst, a, k, b) })
	})
}

func lastBits(want float64) float64 { return max(0x1p-51*math.Abs(want), math.SmallestNonzeroFloat64) }

func TestApply(t *testing.T) {
	functions := map[Op]func(float64) float64{
		Exp: math.Exp, Log: math.Log, Sqrt: math.Sqrt, Tanh: math.Tanh,
		Sigmoid:    sigmoid,
		Reciprocal: func(x float64) float64 { return 1 / x },
		Step:       func(x float64) float64 { return map[bool]float64{true: 1}[x > 0] },
	}
	check(t, func(t trial) {
		op := Exp + Op(t.rng.IntN(len(functions)))
		dst, a := t.operands()
		tolerance := lastBits
		if op == Sigmoid || op == Tanh {
			tolerance = lastThreeBits
		}
		t.expect(dst, tolerance, func(i, j int) float64 { return functions[op](at(a, i, j)) }, func() { Apply(op, dst, a) })
	})
}

// The range takes in underflow, the subnormal results and overflow.
func TestExpOverItsRange(t *testing.T) {
	in := []float64{0, 1e-300, -1e300, 1e300, 709.79, 720}
	for x := -760.0; x < 709; x += 0.0137 {
		in = append(in, x)
	}
	want := make([]float64, len(in))
	for i, x := range in {
		want[i] = math.Exp(x)
	}
	var earlier []float64
	simdtest.EachLevel(t, func(t *testing.T) {
		g := &Grid{Rows: 1, Cols: len(in), Stride: len(in), Data: slices.Clone(in)}
		Apply(Exp, g, g)
		if i := simdtest.Differ(g.Data, want, lastBits); i >= 0 {
			t.Errorf("exp(%v) = %v, want %v", in[i], g.Data[i], want[i])
		}
		if simd.Level == simd.AVX512 && !slices.Equal(g.Data, earlier) {
			t.Error("AVX-512 and AVX2 differ")
		}
		earlier = g.Data
	})
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

func lastThreeBits(want float64) float64 { return 2 * lastBits(want) }

// The error is relative, so that it shows digits lost near zero and in the sigmoid's lower tail.
func TestSigmoidAndTanhOverTheirRange(t *testing.T) {
	in := []float64{0, math.NaN(), math.Inf(1), math.Inf(-1), math.MaxFloat64, -math.MaxFloat64, 800, -800}
	for x := 1e-300; x < 700; x *= 1.01 {
		in = append(in, x, -x)
	}
	for op, f := range map[Op]func(float64) float64{Sigmoid: sigmoid, Tanh: math.Tanh} {
		want := make([]float64, len(in))
		for i, x := range in {
			want[i] = f(x)
		}
		simdtest.EachLevel(t, func(t *testing.T) {
			g := &Grid{Rows: 1, Cols: len(in), Stride: len(in), Data: slices.Clone(in)}
			Apply(op, g, g)
			if i := simdtest.Differ(g.Data, want, lastThreeBits); i >= 0 {
				t.Errorf("operation %d of %v is %v, want %v", op, in[i], g.Data[i], want[i])
			}
			if !slices.Equal(g.Data[2:8], want[2:8]) || slices.ContainsFunc(g.Data, func(y float64) bool { return math.Abs(y) > 1 }) {
				t.Errorf("operation %d passes or misses its limits: %v", op, g.Data[2:8])
			}
		})
	}
}

func TestFill(t *testing.T) {
	check(t, func(t trial) {
		dst, c := t.grid(t.rows, t.cols), t.grid(1, 9).Data[0]
		t.expect(dst, simdtest.Exactly, func(_, _ int) float64 { return c }, func() { Fill(dst, c) })
	})
}

func TestFolds(t *testing.T) {
	check(t, func(t trial) {
		op := []Op{Add, Max}[t.rng.IntN(2)]
		a, row, column := t.grid(t.rows, t.cols), t.grid(1, t.cols), t.grid(t.rows, 1)
		fold := func(n int, term func(int) float64) float64 {
			total := term(0)
			for k := 1; k < n; k++ {
				total = operations[op](total, term(k))
			}
			return total
		}
		t.expect(row, simdtest.Exactly, func(_, j int) float64 { return fold(t.rows, func(i int) float64 { return at(a, i, j) }) },
			func() { FoldCols(op, row, a) })
		t.expect(column, simdtest.Exactly, func(i, _ int) float64 { return fold(t.cols, func(j int) float64 { return at(a, i, j) }) },
			func() { FoldRows(op, column, a) })
	})
}

func TestWidenRows(t *testing.T) {
	check(t, func(t trial) {
		table, rows := make([]byte, 9*t.cols), make([]int, t.rows)
		for i := range table {
			table[i] = byte(t.rng.Uint32())
		}
		for i := range rows {
			rows[i] = t.rng.IntN(9)
		}
		dst := t.grid(t.rows, t.cols)
		t.expect(dst, simdtest.Exactly, func(i, j int) float64 { return float64(table[rows[i]*t.cols+j]) },
			func() { WidenRows(dst, table, rows) })
	})
}

func TestGridsThatLieAreRefused(t *testing.T) {
	good := func() *Grid { return &Grid{Rows: 5, Cols: 4, Stride: 4, Data: make([]float64, 20)} }
	for name, spoil := range map[string]func(*Grid){
		"short data":      func(g *Grid) { g.Data = g.Data[:19] },
		"negative stride": func(g *Grid) { g.Stride = -4 },
		"stride wraps":    func(g *Grid) { g.Stride = 1 << 62 },
	} {
		bad := good()
		spoil(bad)
		for i, call := range []func(){
			func() { Combine(Add, bad, good(), good()) },
			func() { Combine(Add, good(), bad, good()) },
			func() { Combine(Add, good(), good(), bad) },
			func() { AddScaled(good(), good(), 2, bad) },
			func() { Apply(Exp, good(), bad) },
			func() { FoldCols(Add, &Grid{Rows: 1, Cols: 4, Stride: 4, Data: make([]float64, 4)}, bad) },
			func() { WidenRows(bad, make([]byte, 4), make([]int, 5)) },
		} {
			func() {
				defer func() {
					if recover() == nil {
						t.Errorf("%s: call %d did not panic", name, i)
					}
				}()
				call()
			}()
		}
	}
}
