// Package elem does the element-wise and row-wise arithmetic that BLAS lacks.
package elem

import (
	"math"
	"unsafe"

	"gonum.org/v1/gonum/blas/blas64"
)

// Grid is a row-major matrix.
type Grid = blas64.General

// Op is an operation on two numbers.
type Op int

// The operations on two numbers. Min and Max give NaN if either number is NaN.
const (
	Add Op = iota
	Sub
	Mul
	Div
	Min
	Max
)

// Func is a function of one number.
type Func int

// The functions of one number. Step is 1 above zero and 0 elsewhere.
const (
	Exp Func = iota
	Log
	Sqrt
	Reciprocal
	Step
)

func (op Op) of(a, b float64) float64 {
	switch op {
	case Add:
		return a + b
	case Sub:
		return a - b
	case Mul:
		return a * b
	case Div:
		return a / b
	case Min:
		return min(a, b)
	}
	return max(a, b)
}

func (f Func) of(x float64) float64 {
	switch f {
	case Exp:
		return math.Exp(x)
	case Log:
		return math.Log(x)
	case Sqrt:
		return math.Sqrt(x)
	case Reciprocal:
		return 1 / x
	}
	if x > 0 {
		return 1
	}
	return 0
}

func row(g *Grid, i int) []float64 { return g.Data[i*g.Stride:][:g.Cols] }

// Combine sets dst to a op b, repeating b if it is one row or one column.
func Combine(op Op, dst, a, b *Grid) {
	for i := range a.Rows {
		d, y := row(dst, i), row(b, min(i, b.Rows-1))
		for j, x := range row(a, i) {
			d[j] = op.of(x, y[min(j, b.Cols-1)])
		}
	}
}

// CombineConst sets dst to a op c.
func CombineConst(op Op, dst, a *Grid, c float64) {
	Combine(op, dst, a, &Grid{Rows: 1, Cols: 1, Stride: 1, Data: []float64{c}})
}

// AddScaled sets dst to a + k·b.
func AddScaled(dst, a *Grid, k float64, b *Grid) {
	for i := range a.Rows {
		d, y := row(dst, i), row(b, i)
		for j, x := range row(a, i) {
			d[j] = x + float64(k*y[j])
		}
	}
}

// Apply sets dst to f of each element of a.
func Apply(f Func, dst, a *Grid) {
	for i := range a.Rows {
		d := row(dst, i)
		for j, x := range row(a, i) {
			d[j] = f.of(x)
		}
	}
}

// FoldRows sets the column dst to op over each row of a, from left to right.
func FoldRows(op Op, dst, a *Grid) {
	for i := range a.Rows {
		r := row(a, i)
		total := r[0]
		for _, x := range r[1:] {
			total = op.of(total, x)
		}
		dst.Data[i*dst.Stride] = total
	}
}

// FoldCols sets the row dst to op over each column of a, from top to bottom.
func FoldCols(op Op, dst, a *Grid) {
	copy(row(dst, 0), row(a, 0))
	for i := 1; i < a.Rows; i++ {
		for j, x := range row(a, i) {
			dst.Data[j] = op.of(dst.Data[j], x)
		}
	}
}

// Widen converts bytes to floats.
func Widen(dst []float64, src []byte) {
	for i, b := range src {
		dst[i] = float64(b)
	}
}

// Overlap reports whether two slices share memory.
func Overlap(a, b []float64) bool {
	if len(a) == 0 || len(b) == 0 {
		return false
	}
	at := func(p *float64) uintptr { return uintptr(unsafe.Pointer(p)) }
	return at(&a[0]) <= at(&b[len(b)-1]) && at(&b[0]) <= at(&a[len(a)-1])
}
