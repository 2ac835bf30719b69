//go:build !noasm

package simd

import "golang.org/x/sys/cpu"

func detect() Set {
	x := &cpu.X86
	switch {
	case !x.HasAVX2 || !x.HasFMA || !x.HasBMI1 || !x.HasBMI2:
		return None
	case x.HasAVX512F && x.HasAVX512DQ:
		return AVX512
	}
	return AVX2
}

func flag(b bool) int {
	if b {
		return 1
	}
	return 0
}

// Multiply does the products, and reports whether a result may be NaN. If
// live is not nil it has a bit for each step of Depth, and clear ones are skipped.
func (t *Tile) Multiply(a, b, c *float64, live *uint64) (nan bool) {
	if Level == AVX512 {
		return tileAVX512(a, b, c, live, t.Depth, 8*t.ARow, 8*t.ACol, 8*t.BRow, 8*t.CRow,
			t.Rows, t.Cols, t.Count, 8*t.AStep, 8*t.BStep, 8*t.CStep, flag(t.Resume)) != 0
	}
	return tileAVX2(a, b, c, live, t.Depth, 8*t.ARow, 8*t.ACol, 8*t.BRow, 8*t.CRow,
		t.Rows, t.Cols, t.Count, 8*t.AStep, 8*t.BStep, 8*t.CStep, flag(t.Resume)) != 0
}

// HasRows reports whether Rows has code at this Level.
func HasRows() bool { return Level == AVX2 }

// Multiply does the products for the steps of Depth whose bits are set in live, and reports whether a result may be NaN.
func (r *Rows) Multiply(a, b, c *float64, live *uint64) (nan bool) {
	return rowsAVX2(a, b, c, live, r.Depth, 8*r.ACol, 8*r.BRow, r.Cols, r.Count, 8*r.AStep, 8*r.CStep, 8*r.LiveStep, flag(r.Resume)) != 0
}

// Add does the products, for each step of Depth whose bit is set in live.
func (s *SparseRow) Add(a, row, matrix *float64, live *uint64) {
	if Level == AVX512 {
		sparseRowAVX512(a, row, matrix, live, s.Depth, 8*s.ACol, 8*s.MatrixRow, s.Cols/8, s.Count, 8*s.RowStep, 8*s.MatrixStep, flag(s.Scatter))
		return
	}
	sparseRowAVX2(a, row, matrix, live, s.Depth, 8*s.ACol, 8*s.MatrixRow, s.Cols/4, s.Count, 8*s.RowStep, 8*s.MatrixStep, flag(s.Scatter))
}

// Run sets dst to a Op b.
func (s *Sweep) Run(dst, a, b *float64) {
	if Level == AVX512 {
		eachAVX512(int(s.Op), dst, a, b, 8*s.DstRow, 8*s.ARow, 8*s.BRow, s.Rows, s.Cols, flag(s.Spread), s.K)
		return
	}
	eachAVX2(int(s.Op), dst, a, b, 8*s.DstRow, 8*s.ARow, 8*s.BRow, s.Rows, s.Cols, flag(s.Spread), s.K)
}

// FoldCols combines the rows of a, of at most 4·Lanes columns, by one of Add to Max.
func FoldCols(op Op, dst, a *float64, stride, rows, cols int) {
	if Level == AVX512 {
		foldColsAVX512(int(op), dst, a, 8*stride, rows, cols)
		return
	}
	foldColsAVX2(int(op), dst, a, 8*stride, rows, cols)
}

// ScanRows writes a bit for each of 8·groups columns of at most TileRows rows,
// clear if the column is all zero.
func ScanRows(live *uint64, a *float64, stride, rows, groups int) {
	if Level == AVX512 {
		scanRowsAVX512(live, a, 8*stride, rows, groups)
		return
	}
	scanRowsAVX2(live, a, 8*stride, rows, groups)
}

// ScanCols writes a word for each of at most 4·Lanes columns, with a bit for
// each of at most 64 rows, clear if that element is zero.
func ScanCols(live *[32]uint64, a *float64, stride, rows, cols int) {
	if Level == AVX512 {
		scanColsAVX512(&live[0], a, 8*stride, rows, cols)
		return
	}
	scanColsAVX2(&live[0], a, 8*stride, rows, cols)
}

// Transpose writes the transpose of src, which is 4·down × 4·across, to dst.
func Transpose(dst, src *float64, dstRow, srcRow, down, across int) {
	transposeAVX2(dst, src, 8*dstRow, 8*srcRow, down, across)
}

// Widen converts 16·groups bytes to floats, and asks the cache for as many at ahead.
func Widen(dst *float64, src, ahead *byte, groups int) {
	if Level == AVX512 {
		widenAVX512(dst, src, ahead, groups)
		return
	}
	widenAVX2(dst, src, ahead, groups)
}
