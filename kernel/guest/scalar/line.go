package scalar

import (
	"unsafe"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/mat"

	"github.com/labbook/labbook/kernel/guest/cellenv"
)

// Go's compiler moves nothing out of a loop, so each A.At(i, k) would read and check A's shape
// again. A loop that keeps to one row or column of A therefore finds it once, before it starts.
//
// The methods here take the arguments of cellenv's At and Set, and panic when those would, and alike:
// a row or column that does not exist is empty. All must be inlined, which a test holds them to. The
// compiler counts a call of a parameter as cheaper than other calls, and so miss is passed in.

type missing = func(line int, m *mat.Dense, i, j int) error

// miss panics as At does outside a matrix. It returns only if SetRawMatrix has given m a negative stride.
func miss(line int, m *mat.Dense, i, j int) error {
	cellenv.At(line, m, i, j)
	return mat.ErrIllegalStride
}

// Exists reports whether p is not nil. A cell may have given that name another meaning.
func Exists[T any](p *T) bool { return p != nil }

// A Row is one row of a matrix.
type Row struct {
	first *float64
	cols  uint
}

// RowOf returns row i of m, as far as m's data goes.
func RowOf(m *mat.Dense, i int) Row {
	if g := (*blas64.General)(unsafe.Pointer(m)); g != nil && uint(i) < uint(g.Rows) {
		if start := i * g.Stride; uint(start) < uint(len(g.Data)) {
			return Row{&g.Data[start], min(uint(g.Cols), uint(len(g.Data)-start))}
		}
	}
	return Row{}
}

// At is m.At(i, j), where r is row i of m.
func (r Row) At(line int, m *mat.Dense, i, j int) float64 { return *r.element(miss, line, m, i, j) }

// Set is m.Set(i, j, v), where r is row i of m.
func (r Row) Set(line int, m *mat.Dense, i, j int, v float64) { *r.element(miss, line, m, i, j) = v }

func (r Row) element(miss missing, line int, m *mat.Dense, i, j int) *float64 {
	if uint(j) >= r.cols {
		panic(miss(line, m, i, j))
	}
	return (*float64)(unsafe.Add(unsafe.Pointer(r.first), 8*j))
}

// A Column is one column of a matrix.
type Column struct {
	first       *float64
	end, stride uint // the end is how much of the matrix's data lies from first on
	rows        uint
}

// ColumnOf returns column j of m.
func ColumnOf(m *mat.Dense, j int) Column {
	if g := (*blas64.General)(unsafe.Pointer(m)); g != nil && uint(j) < uint(g.Cols) && uint(j) < uint(len(g.Data)) {
		return Column{&g.Data[j], uint(len(g.Data) - j), uint(g.Stride), uint(g.Rows)}
	}
	return Column{}
}

// At is m.At(i, j), where c is column j of m.
func (c Column) At(line int, m *mat.Dense, i, j int) float64 { return *c.element(miss, line, m, i, j) }

// Set is m.Set(i, j, v), where c is column j of m.
func (c Column) Set(line int, m *mat.Dense, i, j int, v float64) { *c.element(miss, line, m, i, j) = v }

func (c Column) element(miss missing, line int, m *mat.Dense, i, j int) *float64 {
	at := uint(i) * c.stride
	if uint(i) >= c.rows || at >= c.end {
		panic(miss(line, m, i, j))
	}
	return (*float64)(unsafe.Add(unsafe.Pointer(c.first), 8*at))
}
