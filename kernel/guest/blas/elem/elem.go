// Package elem does the element-wise and row-wise arithmetic that BLAS lacks,
// with vector code where the processor has it and plain Go elsewhere. The two
// agree exactly, except in the last bits of Exp, Sigmoid and Tanh, and in which NaN they give.
//
// A destination may be the very same grid as an input, but must not overlap
// one in any other way. Shapes that do not fit cause a panic.
package elem

import (
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/mat"

	"github.com/labbook/labbook/kernel/guest/blas/internal/simd"
)

// Grid is a row-major matrix.
type Grid = blas64.General

// Op is an operation on each element.
type Op = simd.Op

// The operations on two numbers. Min and Max are Go's min and max: −0 is below +0, and a NaN gives NaN.
const (
	Add = simd.Add
	Sub = simd.Sub
	Mul = simd.Mul
	Div = simd.Div
	Min = simd.Min
	Max = simd.Max
)

// The functions of one number. Step is 1 above zero and 0 elsewhere.
const (
	Exp        = simd.Exp
	Sigmoid    = simd.Sigmoid
	Tanh       = simd.Tanh
	Sqrt       = simd.Sqrt
	Reciprocal = simd.Reciprocal
	Step       = simd.Step
	Log        = Step + 1 // has no vector code
)

// Combine sets dst to a op b, repeating b if it is one row or one column.
func Combine(op Op, dst, a, b *Grid) {
	require(op <= Max && valid(b))
	var s sweep
	s.set(op, dst, a)
	s.b, s.BRow = b.Data, b.Stride
	switch {
	case b.Rows == a.Rows && b.Cols == a.Cols:
	case b.Rows == 1 && b.Cols == a.Cols:
		s.BRow = 0
	default:
		require(b.Rows == a.Rows && b.Cols == 1)
		s.Spread = true
	}
	s.run()
}

// CombineConst sets dst to a op c.
func CombineConst(op Op, dst, a *Grid, c float64) {
	require(op <= Max)
	var s sweep
	s.set(op, dst, a)
	s.Spread, s.K = true, c
	s.run()
}

// AddScaled sets dst to a + k·b.
func AddScaled(dst, a *Grid, k float64, b *Grid) {
	require(valid(b) && b.Rows == a.Rows && b.Cols == a.Cols)
	var s sweep
	s.set(simd.AddScaled, dst, a)
	s.b, s.BRow, s.K = b.Data, b.Stride, k
	s.run()
}

// Apply sets dst to f of each element of a.
func Apply(f Op, dst, a *Grid) {
	require(f >= Exp)
	var s sweep
	s.set(f, dst, a)
	s.Spread = true
	s.run()
}

// Fill sets every element of dst to c.
func Fill(dst *Grid, c float64) {
	require(valid(dst))
	first, rows := Row(dst, 0), dst.Rows
	if dst.Stride == dst.Cols {
		first, rows = dst.Data[:rows*dst.Cols], 1
	}
	first[0] = c
	for done := 1; done < len(first); {
		done += copy(first[done:], first[:min(done, 1024)]) // the source stays in the nearest cache
	}
	for i := 1; i < rows; i++ {
		copy(Row(dst, i), first)
	}
}

// CombineSlices is Combine for slices of one length, at a lower cost a call.
func CombineSlices(op Op, dst, a, b []float64) {
	require(op <= Max && len(a) == len(dst) && len(b) == len(dst))
	if len(dst) > 0 {
		s := simd.Sweep{Op: op, Rows: 1, Cols: len(dst)}
		execute(&s, dst, a, b)
	}
}

// CombineSliceConst is CombineConst for slices of one length.
func CombineSliceConst(op Op, dst, a []float64, c float64) {
	require(op <= Max && len(a) == len(dst))
	if len(dst) > 0 {
		s := simd.Sweep{Op: op, Rows: 1, Cols: len(dst), Spread: true}
		execute(&s, dst, a, []float64{c})
	}
}

// HasVectorCode reports whether this processor takes several numbers at a time here.
func HasVectorCode() bool { return simd.Level != simd.None }

// Overlap reports whether two slices share memory.
func Overlap(a, b []float64) bool { return simd.Overlap(a, b) }

// SideBySide reports whether two grids that lie in one matrix take different columns of it.
func SideBySide(a, b *Grid) bool {
	if a.Stride != b.Stride || !valid(a) || !valid(b) {
		return false
	}
	column := (simd.Distance(a.Data, b.Data)%a.Stride + a.Stride) % a.Stride
	return column >= a.Cols && column+b.Cols <= a.Stride
}

// Row returns row i of g.
func Row(g *Grid, i int) []float64 { return g.Data[i*g.Stride:][:g.Cols] }

// valid must hold before a grid reaches the assembly: SetRawMatrix lets a cell
// give a matrix any shape and stride it likes.
func valid(g *Grid) bool { return simd.Fits(g.Rows, g.Cols, g.Stride, len(g.Data)) }

func require(ok bool) {
	if !ok {
		panic(mat.ErrShape)
	}
}
