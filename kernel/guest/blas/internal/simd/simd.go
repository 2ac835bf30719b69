// Package simd holds the vector loops, in AVX2 and in AVX-512, with the same
// results from both.
//
// Nothing here checks bounds. A caller must see that Level is not None, that
// every count is at least 1, and that Fits holds for every matrix. Strides
// are counted in elements.
package simd

import (
	"math/bits"
	"unsafe"
)

//go:generate go run -C gen . -out ../loops_amd64.s -stubs ../loops_amd64.go -pkg simd

// Set is an instruction set.
type Set int

// The instruction sets, from the plainest up.
const (
	None Set = iota
	AVX2
	AVX512
)

// Level is the set in use. Tests lower it.
var Level = detect()

// Lanes is how many numbers a vector holds.
func Lanes() int { return 2 << Level }

// TileRows is the most rows that a Tile may have.
const TileRows = 6

// TileCols is the most columns that a Tile may have.
func TileCols() int { return 2 << (2 * Level) }

// Fits reports whether a matrix that is not empty lies within length elements.
func Fits(rows, cols, stride, length int) bool {
	over, start := bits.Mul(uint(rows-1), uint(stride))
	return rows > 0 && cols > 0 && stride >= cols && cols <= length && over == 0 && start <= uint(length-cols)
}

// Overlap reports whether two slices share memory.
func Overlap(a, b []float64) bool {
	if len(a) == 0 || len(b) == 0 {
		return false
	}
	at := func(p *float64) uintptr { return uintptr(unsafe.Pointer(p)) }
	return at(&a[0]) <= at(&b[len(b)-1]) && at(&b[0]) <= at(&a[len(a)-1])
}

// Distance is how many elements b starts after a.
func Distance(a, b []float64) int {
	return int(uintptr(unsafe.Pointer(&b[0]))-uintptr(unsafe.Pointer(&a[0]))) / 8
}

// A Tile is a run of Count small products C = A·B, each Rows×Depth by Depth×Cols.
type Tile struct {
	Rows, Cols, Depth   int
	ARow, ACol          int // from an element of A to the one below, and the one beside
	BRow, CRow          int
	Count               int
	AStep, BStep, CStep int  // from one product to the next
	Resume              bool // add to C
}

// RowCols is the most columns that Rows may have.
func RowCols() int { return 10 * Lanes() }

// Rows is a run of Count products c = a·B of a sparse row a with one matrix B, Depth×Cols.
type Rows struct {
	Cols, Depth            int
	ACol, BRow             int // from one of Depth to the next
	Count                  int
	AStep, CStep, LiveStep int  // from one product to the next
	Resume                 bool // add to c
}

// SparseCols is the most columns that a SparseRow may have.
func SparseCols() int { return 10 * Lanes() }

// A SparseRow is Count products of a sparse vector a with a matrix, Depth×Cols, and a row.
// It adds aᵀ·matrix to the row, or if Scatter, a·row to the matrix, whose rows may overlap.
type SparseRow struct {
	Cols, Depth         int // Cols is a multiple of 8
	ACol, MatrixRow     int // from one of Depth to the next
	Count               int
	RowStep, MatrixStep int // from one product to the next
	Scatter             bool
}

// Op is an operation on each element.
type Op int

// The operations. Those from Copy on ignore b. Min and Max are Go's min and max.
const (
	Add Op = iota
	Sub
	Mul
	Div
	Min
	Max
	AddScaled // a + k·b
	Copy
	Exp
	Sigmoid
	Tanh
	Sqrt
	Reciprocal
	Step // 1 above zero, else 0
)

// A Sweep is one operation over Rows×Cols elements.
type Sweep struct {
	Op                 Op
	Rows, Cols         int
	DstRow, ARow, BRow int
	Spread             bool // b has one number for each row; for Add to Max only
	K                  float64
}
