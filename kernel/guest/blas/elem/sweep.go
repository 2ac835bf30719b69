package elem

import "github.com/labbook/labbook/kernel/guest/blas/internal/simd"

// A sweep is one pass over a grid. If b is nil, K stands in for all of it.
type sweep struct {
	simd.Sweep
	dst, a, b []float64
}

func (s *sweep) set(op Op, dst, a *Grid) {
	require(op >= 0 && valid(dst) && valid(a) && dst.Rows == a.Rows && dst.Cols == a.Cols)
	s.Op, s.Rows, s.Cols = op, a.Rows, a.Cols
	s.dst, s.DstRow = dst.Data, dst.Stride
	s.a, s.ARow = a.Data, a.Stride
}

func (s *sweep) run() {
	if !shareable(s.Rows, s.Cols) {
		s.runOn(region{0, s.Rows, 0, s.Cols})
		return
	}
	shared := *s // a copy, so that only a large sweep is allocated
	share(s.Rows, s.Cols, shared.runOn)
}

func (s *sweep) runOn(r region) {
	part := s.Sweep
	part.Rows, part.Cols = r.bottom-r.top, r.right-r.left
	dst, a, b := s.dst[r.top*s.DstRow+r.left:], s.a[r.top*s.ARow+r.left:], []float64{s.K}
	if s.b != nil {
		b = s.b[r.top*s.BRow:]
	}
	if !s.Spread {
		b = b[r.left:]
	}
	if s.DstRow == part.Cols && s.ARow == part.Cols {
		switch {
		case s.b == nil || !s.Spread && s.BRow == s.Cols:
			part.Rows, part.Cols = 1, part.Rows*part.Cols
		case !s.Spread && s.BRow == 0 && s.Cols < narrow && s.Cols%8 != 0 && part.Rows >= 32:
			repeatNarrowRow(&part, dst, a, b)
			return
		}
	}
	execute(&part, dst, a, b)
}

const narrow = 32

// repeatNarrowRow takes eight rows as one, which fills every vector.
func repeatNarrowRow(s *simd.Sweep, dst, a, row []float64) {
	var eight [8 * narrow]float64
	width := 8 * s.Cols
	for at := 0; at < width; at += s.Cols {
		copy(eight[at:], row[:s.Cols])
	}
	wide := simd.Sweep{Op: s.Op, Rows: s.Rows / 8, Cols: width, DstRow: width, ARow: width}
	execute(&wide, dst, a, eight[:])
	if s.Rows %= 8; s.Rows > 0 {
		execute(s, dst[wide.Rows*width:], a[wide.Rows*width:], row)
	}
}

func execute(s *simd.Sweep, dst, a, b []float64) {
	if simd.Level != simd.None && s.Op < Log {
		s.Run(&dst[0], &a[0], &b[0])
		return
	}
	for i := range s.Rows {
		switch out, x := dst[i*s.DstRow:][:s.Cols], a[i*s.ARow:][:s.Cols]; {
		case s.Op >= simd.Copy:
			applyPlainly(s.Op, out, x)
		case s.Spread:
			combineConstPlainly(s.Op, out, x, b[i*s.BRow])
		default:
			combinePlainly(s.Op, out, x, b[i*s.BRow:], s.K)
		}
	}
}
