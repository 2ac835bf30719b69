package elem

import (
	"runtime"
	"sync/atomic"

	"github.com/labbook/labbook/kernel/guest/blas/internal/simd"
)

// FoldRows sets the column dst to the sum (Add) or the maximum (Max) of each
// row of a, taken from left to right.
func FoldRows(op Op, dst, a *Grid) {
	require((op == Add || op == Max) && dst.Rows == a.Rows && dst.Cols == 1)
	for i := range a.Rows {
		row := Row(a, i)
		total := row[0]
		if op == Add {
			for _, x := range row[1:] {
				total += x
			}
		} else {
			for _, x := range row[1:] {
				total = max(total, x)
			}
		}
		dst.Data[i*dst.Stride] = total
	}
}

// FoldCols sets the row dst to op over each column of a, from top to bottom.
func FoldCols(op Op, dst, a *Grid) {
	require(op >= Add && op <= Max && valid(dst) && valid(a) && dst.Rows == 1 && dst.Cols == a.Cols)
	if !shareable(a.Rows, a.Cols) || a.Rows < a.Cols {
		foldFirstRows(op, dst, a, a.Rows)
		return
	}
	// The cores take turns, which keeps the order. None is any sooner done, but each reads only the rows that it wrote.
	total, whole := *dst, *a
	var done atomic.Int64
	share(a.Rows, a.Cols, func(r region) {
		for done.Load() < int64(r.top) {
			runtime.Gosched()
		}
		if r.top == 0 {
			foldFirstRows(op, &total, &whole, r.bottom)
		} else {
			foldFurtherRows(op, &total, &whole, r.top, r.bottom)
		}
		done.Store(int64(r.bottom))
	})
}

func foldFurtherRows(op Op, dst, a *Grid, top, bottom int) {
	if top < bottom {
		execute(&simd.Sweep{Op: op, Rows: bottom - top, Cols: a.Cols, BRow: a.Stride}, dst.Data, dst.Data, a.Data[top*a.Stride:])
	}
}

func foldFirstRows(op Op, dst, a *Grid, rows int) {
	if simd.Level == simd.None {
		copy(Row(dst, 0), Row(a, 0))
		foldFurtherRows(op, dst, a, 1, rows)
		return
	}
	width := 4 * simd.Lanes()
	for j := 0; j < a.Cols; j += width {
		simd.FoldCols(op, &dst.Data[j], &a.Data[j], a.Stride, rows, min(width, a.Cols-j))
	}
}

// WidenRows sets row i of dst to row rows[i] of a table of bytes as wide as dst.
func WidenRows(dst *Grid, table []byte, rows []int) {
	require(valid(dst) && dst.Rows == len(rows))
	if !shareable(dst.Rows, dst.Cols) {
		widen(dst, table, rows, region{0, dst.Rows, 0, dst.Cols})
		return
	}
	shared := *dst
	share(dst.Rows, dst.Cols, func(r region) { widen(&shared, table, rows, r) })
}

func widen(dst *Grid, table []byte, rows []int, r region) {
	// Shuffled rows come from main memory, so each is asked for a few rows early.
	const lead = 6
	width, done := r.right-r.left, 0
	if simd.Level != simd.None {
		done = width &^ 15
	}
	source := func(i int) []byte { return table[rows[i]*dst.Cols+r.left:][:width] }
	// Finding a row's page takes longer than converting it. In this tight loop the searches overlap.
	var touched byte
	for i := r.top; i < r.bottom; i++ {
		src := source(i)
		touched += src[0] + src[width-1]
		for j := 64; done == 0 && j < len(src); j += 64 { // plain Go cannot ask early, so it reads each cache line now
			touched += src[j]
		}
	}
	runtime.KeepAlive(touched)
	for i := r.top; i < r.bottom; i++ {
		out, src := Row(dst, i)[r.left:r.right], source(i)
		if done > 0 {
			simd.Widen(&out[0], &src[0], &source(min(i+lead, r.bottom-1))[0], done/16)
		}
		widenPlainly(out[done:], src[done:])
	}
}
