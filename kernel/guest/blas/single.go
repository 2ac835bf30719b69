package blas

import "github.com/labbook/labbook/kernel/guest/blas/internal/simd"

// Where rows of A have their zeros in different places, as after a ReLU, no strip is blank. Each row
// then goes by itself and skips every zero. It loads a vector of B for each multiply-add, so a block
// of B must stay in or near the first-level cache, and be wide enough to keep many sums going at once.
const (
	singleWords = 2 // of 64 bits, one for each k
	singleRows  = 512
	// A block that is narrower than B is copied if this many rows use it, since it would fill few of the cache's sets.
	worthNarrowing = 64
)

func (p *product) fillSingle(r region) bool {
	buf := spareBuffers.Get().(*buffers)
	defer spareBuffers.Put(buf)
	width := evenWidth(r.right-r.left, simd.RowCols())
	nan := false
	for k := 0; k < p.k; k += 64 * singleWords {
		depth := min(64*singleWords, p.k-k)
		words := parts(depth, 64)
		for top := r.top; top < r.bottom; top += singleRows {
			s := simd.Rows{Depth: depth, ACol: p.a.col, Count: min(singleRows, r.bottom-top), AStep: p.a.row, CStep: p.ldc, Resume: k > 0}
			p.scanEach(buf.live[:s.Count*words], top, k, s.Count, depth)
			for left := r.left; left < r.right; left += width {
				b, live := p.b.at(k, left), &buf.live[0]
				s.Cols, s.BRow, s.LiveStep = min(width, r.right-left), p.b.row, words
				if p.b.transposed || p.b.row > width && s.Count >= worthNarrowing {
					p.b.pack(buf.b[:], width, k, left, depth, s.Cols)
					b, s.BRow = &buf.b[0], width
				}
				// In A·Bᵀ gonum lets a zero of A meet an infinity of B, so then none is skipped.
				if p.b.transposed {
					if all := everyStep(depth); !finiteBlock(s, b, &all[0], &buf.a[0]) {
						live, s.LiveStep = &all[0], 0
					}
				}
				nan = s.Multiply(p.a.at(top, k), b, &p.c[top*p.ldc+left], live) || nan
			}
		}
	}
	return !nan
}

func everyStep(depth int) (live [singleWords]uint64) {
	for w := range live {
		live[w] = 1<<min(64, max(0, depth-64*w)) - 1
	}
	return live
}

// finiteBlock multiplies the block of s by a row of zeros, which gives NaN unless all of it is finite. It writes over a row of c.
func finiteBlock(s simd.Rows, b *float64, all *uint64, c *float64) bool {
	var zero float64
	s.ACol, s.Count, s.Resume = 0, 1, false
	return !s.Multiply(&zero, b, c, all)
}

// scanEach marks the elements of a block of A that are not zero, in whole words for each row.
func (p *product) scanEach(live []uint64, top, k, rows, depth int) {
	words := len(live) / rows
	if !p.a.transposed {
		for i := range rows {
			p.scanStrip(live[i*words:][:words], top+i, k, 1, depth)
		}
		return
	}
	var columns [32]uint64
	for i := 0; i < rows; i += 4 * simd.Lanes() {
		count := min(4*simd.Lanes(), rows-i)
		for w := range words {
			simd.ScanCols(&columns, p.a.at(top+i, k+64*w), p.a.col, min(64, depth-64*w), count)
			for j, word := range columns[:count] {
				live[(i+j)*words+w] = word
			}
		}
	}
}
