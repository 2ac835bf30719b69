package blas

import "github.com/labbook/labbook/kernel/guest/blas/internal/simd"

// A product is C = A·B, m×k by k×n, with its arguments checked.
type product struct {
	m, n, k int
	a, b    operand
	c       []float64
	ldc     int
}

// A region is the part of C in rows [top, bottom) and columns [left, right).
type region struct{ top, bottom, left, right int }

// work is counted in operations on eight numbers, of which a core with AVX-512 does about 5,000 in a microsecond.
func (p *product) work() int { return p.m * p.k * parts(p.n, 8) }

// compute fills C and reports whether it is free of NaN.
func (p *product) compute() bool {
	if p.worthSharing() {
		return p.share()
	}
	return p.fill(region{0, p.m, 0, p.n})
}

func (p *product) fill(r region) bool {
	switch p.choose(r) {
	case plain:
		return p.fillPlain(r)
	case outer:
		return p.fillOuter(r)
	case strips:
		return p.fillStrips(r)
	case single:
		return p.fillSingle(r)
	case packed:
		return p.fillPacked(r)
	}
	return p.fillDirect(r)
}

// directArea is how many numbers of B stay in the first-level cache while the strips of A pass.
const directArea = 4096

func (p *product) fillDirect(r region) bool {
	width, maxDepth := evenWidth(r.right-r.left, simd.TileCols()), p.k
	if r.bottom-r.top > simd.TileRows {
		maxDepth = parts(p.k, parts(p.k, directArea/max(width, 16)))
	}
	nan := false
	for k := 0; k < p.k; k += maxDepth {
		t := simd.Tile{Depth: min(maxDepth, p.k-k), ARow: p.a.row, ACol: p.a.col, BRow: p.b.row, CRow: p.ldc, Resume: k > 0}
		for j := r.left; j < r.right; j += width {
			t.Cols = min(width, r.right-j)
			nan = down(&t, r.bottom-r.top, p.a.data[r.top*p.a.row+k*p.a.col:], p.b.at(k, j), p.c[r.top*p.ldc+j:]) || nan
		}
	}
	return !nan
}

// evenWidth is the width, in whole vectors, that cuts cols into the fewest panels of at most limit, and
// the most alike. A narrow last panel would have too few sums to keep the processor busy.
func evenWidth(cols, limit int) int {
	if cols <= limit {
		return (cols + simd.Lanes() - 1) &^ (simd.Lanes() - 1)
	}
	return simd.Lanes() * parts(parts(cols, simd.Lanes()), parts(cols, limit))
}

// down runs t along a panel of C that is rows high, and reports whether it met a NaN.
func down(t *simd.Tile, rows int, a []float64, b *float64, c []float64) (nan bool) {
	return downLive(t, rows, a, b, c, nil)
}

// downLive is down for the steps that are marked in live.
func downLive(t *simd.Tile, rows int, a []float64, b *float64, c []float64, live *uint64) (nan bool) {
	whole := rows / simd.TileRows
	t.AStep, t.BStep, t.CStep = simd.TileRows*t.ARow, 0, simd.TileRows*t.CRow
	if whole > 0 {
		t.Rows, t.Count = simd.TileRows, whole
		nan = t.Multiply(&a[0], b, &c[0], live)
	}
	if rest := rows % simd.TileRows; rest > 0 {
		t.Rows, t.Count = rest, 1
		nan = t.Multiply(&a[whole*t.AStep], b, &c[whole*t.CStep], live) || nan
	}
	return nan
}

// across runs t along a strip of C that is cols wide, and reports whether it met a NaN.
func across(t *simd.Tile, cols int, a *float64, b, c []float64, live *uint64) (nan bool) {
	width := simd.TileCols()
	whole := cols / width
	t.CStep = width
	if whole > 0 {
		t.Cols, t.Count = width, whole
		nan = t.Multiply(a, &b[0], &c[0], live)
	}
	if rest := cols - whole*width; rest > 0 {
		t.Cols, t.Count = rest, 1
		nan = t.Multiply(a, &b[whole*t.BStep], &c[whole*width], live) || nan
	}
	return nan
}

// parts is how many pieces of the given size cover n.
func parts(n, size int) int { return (n + size - 1) / size }
