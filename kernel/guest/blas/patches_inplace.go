package blas

import (
	"slices"

	"github.com/labbook/labbook/kernel/guest/blas/elem"
	"github.com/labbook/labbook/kernel/guest/blas/internal/simd"
)

// One line of a window is a run of neighbouring numbers in the picture, and the
// same line at the next place starts a fixed step further on. So the picture is
// already a slice of its matrix of patches, with rows that overlap.

func (j *patchJob) run() int  { return j.Size * j.Channels }
func (j *patchJob) step() int { return j.Stride * j.Channels }
func (j *patchJob) line() int { return j.Width * j.Channels }

func (j *patchJob) inPlace() bool { return simd.Level != simd.None && j.Pad == 0 }

// mulInPlace sets the rows to the patches times b.
func (j *patchJob) mulInPlace(b *elem.Grid, own *scratch) {
	// Long runs are taken one line at a time, for which the part of b stays in the nearest cache.
	lines, depth, filters := j.Size, j.run(), *b
	var live *uint64
	if j.run() < 16 {
		// Short ones are taken together, with b laid out like the picture and the gaps between them skipped.
		lines, depth = 1, (j.Size-1)*j.line()+j.run()
		filters = own.rows.grid(depth, b.Cols)
		bits := own.words(parts(depth, 64))
		clear(bits)
		for i := range b.Rows {
			k := i/j.run()*j.line() + i%j.run()
			copy(elem.Row(&filters, k), elem.Row(b, i))
			bits[k/64] |= 1 << (k % 64)
		}
		live = &bits[0]
	}
	j.share(func(_ int, _ *scratch, picture, c elem.Grid) {
		t := simd.Tile{Depth: depth, ARow: j.step(), ACol: 1, BRow: filters.Stride, CRow: c.Stride}
		for left := 0; left < c.Cols; left += simd.TileCols() {
			t.Cols = min(simd.TileCols(), c.Cols-left)
			for line := range lines {
				t.Resume = line > 0
				for y := range j.down {
					downLive(&t, j.across, picture.Data[(y*j.Stride+line)*j.line():],
						&filters.Data[line*depth*filters.Stride+left], c.Data[y*j.across*c.Stride+left:], live)
				}
			}
		}
	})
}

// addInPlace adds to c the transpose of the picture's patches times d.
func (j *patchJob) addInPlace(c *elem.Grid, picture []float64, d *elem.Grid) {
	t := simd.Tile{Depth: j.across, ARow: 1, ACol: j.step(), BRow: d.Stride, CRow: c.Stride,
		Count: j.Size, AStep: j.line(), CStep: j.run() * c.Stride, Resume: true}
	for left := 0; left < c.Cols; left += simd.TileCols() {
		t.Cols = min(simd.TileCols(), c.Cols-left)
		for top := 0; top < j.run(); top += simd.TileRows {
			t.Rows = min(simd.TileRows, j.run()-top)
			for y := range j.down {
				t.Multiply(&picture[y*j.Stride*j.line()+top], &d.Data[y*j.across*d.Stride+left], &c.Data[top*c.Stride+left], nil)
			}
		}
	}
}

// worthSkipping reports whether the rows are mostly zero, as a gradient is that has come back through max pooling.
func (j *patchJob) worthSkipping() bool {
	rows := asOperand(j.rows)
	return j.inPlace() && j.run()%8 == 0 && rows.mostlyZero(j.rows.Rows, j.rows.Cols)
}

// skipZeros visits each element of d that is not zero. Its row is a patch of the picture, and its column a
// row of filters. It adds that multiple of the patch to the filter, or if scatter, of the filter to the patch.
func (j *patchJob) skipZeros(filters *elem.Grid, picture []float64, d *elem.Grid, room *scratch, scatter bool) {
	spaced := j.spaced(d, room)
	words, group := parts(spaced.Rows, 64), 4*simd.Lanes()
	live := room.words(words * group)
	s := simd.SparseRow{Depth: spaced.Rows, ACol: spaced.Stride, MatrixRow: j.step(),
		RowStep: j.run(), MatrixStep: j.line(), Scatter: scatter}
	for first := 0; first < d.Cols; first += group {
		cols := min(group, d.Cols-first)
		for word := range words {
			var columns [32]uint64
			simd.ScanCols(&columns, &spaced.Data[64*word*spaced.Stride+first], spaced.Stride, min(64, spaced.Rows-64*word), cols)
			for k, bits := range columns[:cols] {
				live[k*words+word] = bits
			}
		}
		for k := range cols {
			if bits := live[k*words:][:words]; slices.Max(bits) != 0 {
				j.overWindow(&s, &spaced.Data[first+k], elem.Row(filters, first+k), picture, &bits[0])
			}
		}
	}
}

// overWindow runs s over every line of the window. A line too long for the registers goes in
// parts from right to left, so that a pixel gets its terms in the same order whatever their length.
func (j *patchJob) overWindow(s *simd.SparseRow, a *float64, filter, picture []float64, live *uint64) {
	s.Count = j.Size
	if j.run() > simd.SparseCols() {
		s.Count = 1
	}
	for line := 0; line < j.Size; line += s.Count {
		for right := j.run(); right > 0; right -= s.Cols {
			s.Cols = min(simd.SparseCols(), right)
			s.Add(a, &filter[line*j.run()+right-s.Cols], &picture[line*j.line()+right-s.Cols], live)
		}
	}
}

// spaced copies d with rows of zeros after each line of places, so that row k belongs to the window k steps into the picture.
func (j *patchJob) spaced(d *elem.Grid, room *scratch) elem.Grid {
	out := room.rows.grid((j.down-1)*j.Width+j.across, d.Cols)
	// Masking a negative number leaves −0, which a scan would not skip. Adding 0 takes the sign off.
	var zero float64
	s := simd.Sweep{Op: simd.Add, Rows: j.across, Cols: d.Cols, DstRow: out.Stride, ARow: d.Stride, Spread: true}
	for y := range j.down {
		line := out.Data[y*j.Width*out.Stride:]
		s.Run(&line[0], &d.Data[y*j.across*d.Stride], &zero)
		clear(line[j.across*out.Stride : min(j.Width*out.Stride, len(line))])
	}
	return out
}
