//go:build !noasm

package simd

import "unsafe"

// In a browser the loops are imported from a second module, which kernel/engine/browser/wasmfile assembles.
// They take the shapes of AVX2, and have its bits wherever the browser fuses a product with its sum.

func detect() Set { return AVX2 }

//go:wasmimport vector tile
//go:noescape
func tile(a, b, c *float64, live *uint64, depth, aRow, aCol, bRow, cRow, rows, cols, count, aStep, bStep, cStep int32, resume bool) bool

//go:wasmimport vector sparseRow
//go:noescape
func sparseRow(a, row, matrix *float64, live *uint64, depth, aCol, matrixRow, cols, count, rowStep, matrixStep int32, scatter bool)

//go:wasmimport vector sweep
//go:noescape
func sweep(op int32, dst, a, b *float64, dstRow, aRow, bRow, rows, cols int32, spread bool, k float64)

//go:wasmimport vector scanRows
//go:noescape
func scanRows(live *uint64, a *float64, stride, rows, groups int32)

//go:wasmimport vector scanCols
//go:noescape
func scanCols(live *uint64, a *float64, stride, rows, cols int32)

//go:wasmimport vector transpose
//go:noescape
func transpose(dst, src *float64, dstRow, srcRow, down, across int32)

//go:wasmimport vector widen
//go:noescape
func widen(dst *float64, src *byte, groups int32)

// multiplied tells the browser that the cell is busy with large products, for which it allows more time.
//
//go:wasmimport host multiplied
func multiplied()

// reportEvery is in multiplications, and takes a browser less than a tenth of a second.
const reportEvery = 1 << 26

// unreported needs no lock, since there is one thread and no preemption.
var unreported int

func inBytes(stride int) int32 { return int32(8 * stride) }

// Multiply does the products, and reports whether a result may be NaN. If
// live is not nil it has a bit for each step of Depth, and clear ones are skipped.
func (t *Tile) Multiply(a, b, c *float64, live *uint64) (nan bool) {
	if unreported += t.Count * t.Rows * t.Cols * t.Depth; unreported >= reportEvery {
		unreported = 0
		multiplied()
	}
	return tile(a, b, c, live, int32(t.Depth), inBytes(t.ARow), inBytes(t.ACol), inBytes(t.BRow), inBytes(t.CRow),
		int32(t.Rows), int32(t.Cols), int32(t.Count), inBytes(t.AStep), inBytes(t.BStep), inBytes(t.CStep), t.Resume)
}

// Add does the products, for each step of Depth whose bit is set in live.
func (s *SparseRow) Add(a, row, matrix *float64, live *uint64) {
	sparseRow(a, row, matrix, live, int32(s.Depth), inBytes(s.ACol), inBytes(s.MatrixRow),
		int32(s.Cols), int32(s.Count), inBytes(s.RowStep), inBytes(s.MatrixStep), s.Scatter)
}

// Run sets dst to a Op b.
func (s *Sweep) Run(dst, a, b *float64) {
	sweep(int32(s.Op), dst, a, b, inBytes(s.DstRow), inBytes(s.ARow), inBytes(s.BRow), int32(s.Rows), int32(s.Cols), s.Spread, s.K)
}

// FoldCols combines the rows of a by one of Add to Max.
func FoldCols(op Op, dst, a *float64, stride, rows, cols int) {
	(&Sweep{Op: Copy, Rows: 1, Cols: cols}).Run(dst, a, a)
	if rows > 1 {
		second := (*float64)(unsafe.Add(unsafe.Pointer(a), 8*stride))
		(&Sweep{Op: op, Rows: rows - 1, Cols: cols, BRow: stride}).Run(dst, dst, second)
	}
}

// ScanRows writes a bit for each of 8·groups columns, clear if the column is all zero.
func ScanRows(live *uint64, a *float64, stride, rows, groups int) {
	scanRows(live, a, inBytes(stride), int32(rows), int32(groups))
}

// ScanCols writes a word for each column, with a bit for each of at most 64 rows, clear if that element is zero.
func ScanCols(live *[32]uint64, a *float64, stride, rows, cols int) {
	scanCols(&live[0], a, inBytes(stride), int32(rows), int32(cols))
}

// Transpose writes the transpose of src, which is 4·down × 4·across, to dst.
func Transpose(dst, src *float64, dstRow, srcRow, down, across int) {
	transpose(dst, src, inBytes(dstRow), inBytes(srcRow), int32(down), int32(across))
}

// Widen converts 16·groups bytes to floats. WebAssembly cannot ask the cache for any ahead.
func Widen(dst *float64, src, _ *byte, groups int) { widen(dst, src, int32(groups)) }
