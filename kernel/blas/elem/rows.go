package elem

import "github.com/labbook/labbook/kernel/blas/internal/simd"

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
	if simd.Level == simd.None {
		total := Row(dst, 0)
		copy(total, Row(a, 0))
		for i := 1; i < a.Rows; i++ {
			CombineSlices(op, total, total, Row(a, i))
		}
		return
	}
	width := 4 * simd.Lanes()
	for j := 0; j < a.Cols; j += width {
		simd.FoldCols(op, &dst.Data[j], &a.Data[j], a.Stride, a.Rows, min(width, a.Cols-j))
	}
}

// WidenRows sets row i of dst to row rows[i] of a table of bytes as wide as dst.
func WidenRows(dst *Grid, table []byte, rows []int) {
	require(valid(dst) && dst.Rows == len(rows))
	if dst.Rows*dst.Cols < worthSharing {
		widenRows(dst, table, rows, 0, len(rows))
		return
	}
	shared := *dst
	shareRows(len(rows), func(top, bottom int) { widenRows(&shared, table, rows, top, bottom) })
}

func widenRows(dst *Grid, table []byte, rows []int, top, bottom int) {
	// Shuffled rows come from main memory, so each is asked for a few rows early.
	const lead = 4
	width, done := dst.Cols, 0
	if simd.Level != simd.None {
		done = width &^ 15
	}
	for i := top; i < bottom; i++ {
		out, src := Row(dst, i), table[rows[i]*width:][:width]
		if done > 0 {
			simd.Widen(&out[0], &src[0], &table[rows[min(i+lead, bottom-1)]*width], done/16)
		}
		for j := done; j < width; j++ {
			out[j] = float64(src[j])
		}
	}
}
