package blas

import "github.com/labbook/labbook/kernel/guest/blas/internal/simd"

// A product is C = A·B, m×k by k×n, with its arguments checked.
type product struct {
	m, n, k int
	a, b    operand
	c       []float64
	ldc     int
	method  method
}

type method int

const (
	direct method = iota // B is read where it lies
	packed               // B is first copied, a block at a time, in the order of reading
	sparse               // runs of zeros in A are skipped
)

// A region is the part of C in rows [top, bottom) and columns [left, right).
type region struct{ top, bottom, left, right int }

const (
	// Work is counted in vector operations, of which a core does about 5,000 in a microsecond.
	worthSampling = 16_000
	worthSharing  = 150_000
	// B is read in place if it has at most this many elements, or few rows of A use it.
	worthPacking = 128 * 128
)

// compute fills C and reports whether it is free of NaN.
func (p *product) compute() bool {
	work := p.m * p.k * parts(p.n, 8)
	switch {
	case work >= worthSampling && p.mostlyZero():
		p.method = sparse
	case p.b.transposed || p.k*p.n > worthPacking && p.n > simd.TileCols() && p.m > 4*simd.TileRows:
		p.method = packed
	}
	if work < worthSharing {
		return p.fill(region{0, p.m, 0, p.n})
	}
	return p.share()
}

func (p *product) fill(r region) bool {
	if simd.Level == simd.None {
		return p.fillPlain(r)
	}
	switch p.method {
	case sparse:
		return p.fillSparse(r)
	case packed:
		return p.fillPacked(r)
	}
	return p.fillDirect(r)
}

func (p *product) fillDirect(r region) bool {
	t := simd.Tile{Depth: p.k, ARow: p.a.row, ACol: p.a.col, BRow: p.b.row, CRow: p.ldc}
	nan := false
	for j := r.left; j < r.right; j += simd.TileCols() {
		t.Cols = min(simd.TileCols(), r.right-j)
		nan = down(&t, r.bottom-r.top, p.a.data[r.top*p.a.row:], p.b.at(0, j), p.c[r.top*p.ldc+j:]) || nan
	}
	return !nan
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
