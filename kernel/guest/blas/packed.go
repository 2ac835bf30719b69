package blas

import (
	"sync"

	"github.com/labbook/labbook/kernel/guest/blas/internal/simd"
)

// A block of B stays in the second-level cache while every strip of A passes
// it, and a strip of A stays in the first.
const (
	blockDepth  = 256
	blockPanels = 8 // each a tile wide
)

type buffers struct {
	b    [blockDepth * blockPanels * 32]float64
	a    [blockDepth * 8]float64
	live [singleRows * singleWords]uint64
}

var spareBuffers = sync.Pool{New: func() any { return new(buffers) }}

func (p *product) fillPacked(r region) bool {
	buf := spareBuffers.Get().(*buffers)
	defer spareBuffers.Put(buf)
	width := simd.TileCols()
	blockWidth := max(blockPanels*width, 128)
	nan := false
	for left := r.left; left < r.right; left += blockWidth {
		cols := min(blockWidth, r.right-left)
		for k := 0; k < p.k; k += blockDepth {
			depth := min(blockDepth, p.k-k)
			for j := 0; j < cols; j += width {
				p.b.pack(buf.b[j*depth:], width, k, left+j, depth, min(width, cols-j))
			}
			t := simd.Tile{Depth: depth, ARow: p.a.row, ACol: p.a.col, BRow: width, CRow: p.ldc,
				BStep: width * depth, Resume: k > 0}
			if cols <= width {
				t.Cols = cols
				nan = down(&t, r.bottom-r.top, p.a.data[r.top*p.a.row+k*p.a.col:], &buf.b[0], p.c[r.top*p.ldc+left:]) || nan
				continue
			}
			for i := r.top; i < r.bottom; i += simd.TileRows {
				t.Rows = min(simd.TileRows, r.bottom-i)
				a := p.a.at(i, k)
				if p.a.transposed && cols > 2*width {
					// Left in place, each step would be in a cache line and a page of its own.
					copyBlock(&buf.a[0], 8, a, p.a.col, depth, t.Rows)
					a, t.ACol = &buf.a[0], 8
				}
				nan = across(&t, cols, a, buf.b[:], p.c[i*p.ldc+left:], nil) || nan
			}
		}
	}
	return !nan
}

// pack copies the rows×cols block of o at (top, left) into dst, row by row.
func (o *operand) pack(dst []float64, stride, top, left, rows, cols int) {
	if !o.transposed {
		copyBlock(&dst[0], stride, o.at(top, left), o.row, rows, cols)
		return
	}
	doneRows, doneCols := rows&^3, cols&^3
	if doneRows > 0 && doneCols > 0 {
		simd.Transpose(&dst[0], o.at(top, left), stride, o.col, doneCols/4, doneRows/4)
	}
	for j := range cols {
		i := 0
		if j < doneCols {
			i = doneRows
		}
		for ; i < rows; i++ {
			dst[i*stride+j] = *o.at(top+i, left+j)
		}
	}
}

func copyBlock(dst *float64, dstRow int, src *float64, srcRow, rows, cols int) {
	s := simd.Sweep{Op: simd.Copy, Rows: rows, Cols: cols, DstRow: dstRow, ARow: srcRow}
	s.Run(dst, src, src)
}
