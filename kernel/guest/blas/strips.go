package blas

import "github.com/labbook/labbook/kernel/guest/blas/internal/simd"

// Skipping works on strips of a few rows of A, and leaves out each k at which
// the whole strip is zero. Images are blank in the same places, so a strip of
// four still skips most of the work, and keeps the dense loop's reuse of B.
const (
	stripRows   = 4
	sparseWords = 16 // of 64 bits, one for each k
	sparseDepth = 64 * sparseWords
)

func (p *product) fillStrips(r region) bool {
	var live [sparseWords]uint64
	var columns [sparseWords][32]uint64
	group := 4 * simd.Lanes()
	nan := false
	for k := 0; k < p.k; k += sparseDepth {
		depth := min(sparseDepth, p.k-k)
		words := live[:parts(depth, 64)]
		t := simd.Tile{Depth: depth, ARow: p.a.row, ACol: p.a.col, BRow: p.b.row, CRow: p.ldc,
			BStep: simd.TileCols(), Resume: k > 0}
		for top := r.top; top < r.bottom; top += group {
			rows := min(group, r.bottom-top)
			if p.a.transposed {
				for w := range words {
					simd.ScanCols(&columns[w], p.a.at(top, k+64*w), p.a.col, min(64, depth-64*w), rows)
				}
			}
			for i := 0; i < rows; i += stripRows {
				t.Rows = min(stripRows, rows-i)
				if p.a.transposed {
					mergeColumns(words, &columns, i, t.Rows)
				} else {
					p.scanStrip(words, top+i, k, t.Rows, depth)
				}
				nan = across(&t, r.right-r.left, p.a.at(top+i, k),
					p.b.data[k*p.b.row+r.left:], p.c[(top+i)*p.ldc+r.left:], &words[0]) || nan
			}
		}
	}
	return !nan
}

// scanStrip marks the steps at which a strip of A is not all zero.
func (p *product) scanStrip(live []uint64, top, k, rows, depth int) {
	last := &live[len(live)-1]
	*last = 0
	if depth >= 8 {
		simd.ScanRows(&live[0], p.a.at(top, k), p.a.row, rows, depth/8)
	}
	// The steps after the last whole group of eight are taken as they come.
	// Reading the word straight after its bytes were written stalls the processor, so that is done only if there are any.
	if depth%8 != 0 {
		*last |= (1<<(depth%8) - 1) << (depth &^ 7 % 64)
	}
}

func mergeColumns(live []uint64, columns *[sparseWords][32]uint64, first, count int) {
	for w := range live {
		var word uint64
		for _, column := range columns[w][first:][:count] {
			word |= column
		}
		live[w] = word
	}
}
