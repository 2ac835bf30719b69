package blas

import (
	"sync"

	"gonum.org/v1/gonum/mat"

	"github.com/labbook/labbook/kernel/guest/blas/elem"
	"github.com/labbook/labbook/kernel/guest/blas/internal/simd"
	"github.com/labbook/labbook/kernel/guest/blas/internal/team"
)

// The products here have a matrix of patches on one side. That of a whole batch
// is many times the size of its pictures and fits in no cache, so it is never
// made. They go a picture at a time, and where they can they read or write the
// picture in place (patches_inplace.go). No result may overlap an input.
// AVX2 and AVX-512 give the same bits on any number of threads; plain Go sums in another order.

// MulPatches sets c to P·b, where P is the patches of the pictures.
func MulPatches(c, pictures, b *elem.Grid, w elem.Window) {
	j := newPatchJob(pictures, c, b, w)
	if j.inPlace() {
		own := spareScratch.Get().(*scratch)
		defer spareScratch.Put(own)
		j.mulInPlace(b, own)
		return
	}
	j.share(func(_ int, room *scratch, picture, rows elem.Grid) {
		patches := room.patches.grid(rows.Rows, b.Rows)
		elem.Patches(&patches, &picture, w)
		multiply(&rows, asOperand(&patches), asOperand(b), b.Rows)
	})
}

// MulPatchesT sets c to Pᵀ·d, where P is the patches of the pictures.
func MulPatchesT(c, pictures, d *elem.Grid, w elem.Window) {
	j := newPatchJob(pictures, d, c, w)
	skipping := j.worthSkipping()
	height, width := c.Rows, c.Cols
	if skipping {
		height, width = width, height
	}
	own := spareScratch.Get().(*scratch)
	defer spareScratch.Put(own)
	sums := own.patches.grid(j.pieces, height*width)
	sumOf := func(piece int) elem.Grid { return gridOn(elem.Row(&sums, piece), height, width) }
	var begun [maxPieces]bool
	j.share(func(piece int, room *scratch, picture, rows elem.Grid) {
		sum := sumOf(piece)
		if !begun[piece] {
			clear(sum.Data)
			begun[piece] = true
		}
		if skipping {
			j.skipZeros(&sum, picture.Data, &rows, room, false)
			return
		}
		if j.inPlace() {
			j.addInPlace(&sum, picture.Data, &rows)
			return
		}
		patches, term := room.patches.grid(rows.Rows, c.Rows), room.rows.grid(c.Rows, c.Cols)
		elem.Patches(&patches, &picture, w)
		multiply(&term, asOperand(&patches).transpose(), asOperand(&rows), rows.Rows)
		elem.Combine(elem.Add, &sum, &sum, &term)
	})
	total := own.rows.grid(1, height*width)
	elem.FoldCols(elem.Add, &total, &sums)
	result := operand{data: total.Data, row: width, col: 1}
	if skipping {
		result = result.transpose()
	}
	result.copyTo(c)
}

// SumPatchesMul sets pictures to SumPatches of d·bᵀ.
func SumPatchesMul(pictures, d, b *elem.Grid, w elem.Window) {
	j := newPatchJob(pictures, d, b, w)
	skipping := j.worthSkipping()
	own := spareScratch.Get().(*scratch)
	defer spareScratch.Put(own)
	turned := own.rows.grid(b.Cols, b.Rows)
	asOperand(b).transpose().copyTo(&turned)
	j.share(func(_ int, room *scratch, picture, rows elem.Grid) {
		if skipping {
			clear(picture.Data)
			j.skipZeros(&turned, picture.Data, &rows, room, true)
			return
		}
		patches := room.patches.grid(rows.Rows, b.Rows)
		multiply(&patches, asOperand(&rows), asOperand(&turned), b.Cols)
		elem.SumPatches(&picture, &patches, w)
	})
}

// A batch is cut into this many pieces whatever the number of cores, which therefore cannot change a sum.
const maxPieces = 8

// A patchJob is pictures, and a matrix with a row for each place of the window on each of them.
type patchJob struct {
	elem.Window
	pictures, rows       *elem.Grid
	down, across, pieces int
}

// newPatchJob panics unless the shapes fit each other and filters, which has a row for each element of a patch.
func newPatchJob(pictures, rows, filters *elem.Grid, w elem.Window) *patchJob {
	fits := func(g *elem.Grid) bool { return simd.Fits(g.Rows, g.Cols, g.Stride, len(g.Data)) }
	if !w.Valid() || !fits(pictures) || !fits(rows) || !fits(filters) {
		panic(mat.ErrShape)
	}
	down, across := w.Places()
	if pictures.Cols != w.Height*w.Width*w.Channels || rows.Rows%pictures.Rows != 0 || rows.Rows/pictures.Rows != down*across ||
		filters.Rows != w.Size*w.Size*w.Channels || filters.Cols != rows.Cols {
		panic(mat.ErrShape)
	}
	pieces := min(maxPieces, pictures.Rows)
	if rows.Rows*filters.Rows*parts(filters.Cols, 8) < longWork {
		pieces = 1
	}
	return &patchJob{w, pictures, rows, down, across, pieces}
}

// share calls work for each picture and its rows, in order within each piece.
func (j *patchJob) share(work func(piece int, room *scratch, picture, rows elem.Grid)) {
	n, places := j.pictures.Rows, j.down*j.across
	team.Run(j.pieces, func(piece int) {
		room := spareScratch.Get().(*scratch)
		defer spareScratch.Put(room)
		rows := elem.Grid{Rows: places, Cols: j.rows.Cols, Stride: j.rows.Stride}
		for i := piece * n / j.pieces; i < (piece+1)*n/j.pieces; i++ {
			rows.Data = j.rows.Data[i*places*rows.Stride:]
			work(piece, room, gridOn(elem.Row(j.pictures, i), 1, j.pictures.Cols), rows)
		}
	})
}

// scratch is the memory that one core works in.
type scratch struct {
	patches, rows buffer
	live          []uint64
}

var spareScratch = sync.Pool{New: func() any { return new(scratch) }}

func (s *scratch) words(n int) []uint64 {
	if len(s.live) < n {
		s.live = make([]uint64, n)
	}
	return s.live[:n]
}

type buffer []float64

// grid returns a matrix in b, which holds whatever was left there.
func (b *buffer) grid(rows, cols int) elem.Grid {
	if len(*b) < rows*cols {
		*b = make(buffer, rows*cols)
	}
	return gridOn(*b, rows, cols)
}

func gridOn(data []float64, rows, cols int) elem.Grid {
	return elem.Grid{Rows: rows, Cols: cols, Stride: cols, Data: data[:rows*cols]}
}

func asOperand(g *elem.Grid) operand { return operand{data: g.Data, row: g.Stride, col: 1} }

func (o operand) transpose() operand { return operand{o.data, o.col, o.row, !o.transposed} }

func (o operand) copyTo(dst *elem.Grid) {
	if simd.Level != simd.None {
		o.pack(dst.Data, dst.Stride, 0, 0, dst.Rows, dst.Cols)
		return
	}
	for i := range dst.Rows {
		for j := range dst.Cols {
			dst.Data[i*dst.Stride+j] = *o.at(i, j)
		}
	}
}

// multiply sets c to a·b on this core alone. One picture's product is too small to repay choosing a method.
func multiply(c *elem.Grid, a, b operand, depth int) {
	p := product{m: c.Rows, n: c.Cols, k: depth, a: a, b: b, c: c.Data, ldc: c.Stride}
	if all := (region{0, p.m, 0, p.n}); simd.Level == simd.None {
		p.fillPlain(all)
	} else {
		p.fillDirect(all)
	}
}
