package blas

import (
	"math"
	"runtime"
	"sync"
)

// This is the product for processors with no vector code here, such as arm64.
//
// Scalar code loses nothing by skipping single zeros. So each row of A is first
// listed as its terms, and then eight sums at a time stay in registers while the list runs.

// A block of B stays in the second-level cache while every row of A passes it.
const plainWidth, plainArea = 128, 32 * 1024

// A plainPass is the work on one block of B.
type plainPass struct {
	block        []float64 // in B itself, or in room
	depth, width int       // of the block; the width is a multiple of 8
	cols         int       // how many of its columns are B's
	resume       bool      // C holds the sums of the blocks above
	nan          bool

	room   [plainArea]float64
	terms  [4]terms
	groups [4]list
}

var sparePlainPasses = sync.Pool{New: func() any { return new(plainPass) }}

// release returns s to the pool, where it must not keep the caller's matrices alive.
func (s *plainPass) release() {
	s.block = nil
	for i := range s.terms {
		s.terms[i].row = nil
	}
	sparePlainPasses.Put(s)
}

func (p *product) fillPlain(r region) bool {
	s := sparePlainPasses.Get().(*plainPass)
	defer s.release()
	s.nan = false
	for left := r.left; left < r.right; left += plainWidth {
		s.cols = min(plainWidth, r.right-left)
		s.width = 8 * parts(s.cols, 8)
		maxDepth := min(maxTerms, plainArea/s.width&^15)
		for k := 0; k < p.k; k += maxDepth {
			s.depth, s.resume = min(maxDepth, p.k-k), k > 0
			s.takeBlock(&p.b, k, left)
			a, c, rows := p.a.data[r.top*p.a.row+k*p.a.col:], p.c[r.top*p.ldc+left:], r.bottom-r.top
			switch {
			case p.b.transposed && !finite(s.block): // where gonum lets a zero of A meet an infinity of B
				for i := range rows {
					s.terms[0].listAll(a[i*p.a.row:], p.a.col, s.depth)
					s.multiply(c[i*p.ldc:], &s.terms[0])
				}
			case p.a.transposed:
				s.overColumns(c, p.ldc, a, p.a.col, rows)
			default:
				for i := range rows {
					s.terms[0].listRow(a[i*p.a.row:][:s.depth], &s.groups[0])
					s.multiply(c[i*p.ldc:], &s.terms[0])
				}
			}
		}
	}
	return !s.nan
}

// takeBlock takes the block of o at (top, left), with zeros to the right of it.
func (s *plainPass) takeBlock(o *operand, top, left int) {
	from := o.data[top*o.row+left*o.col:]
	if !o.transposed && o.row == s.width && s.cols == s.width {
		s.block = from[:s.depth*s.width]
		return
	}
	s.block = s.room[:s.depth*s.width]
	for i := range s.depth {
		row := s.block[i*s.width:][:s.width]
		clear(row[s.cols:])
		if !o.transposed {
			copy(row[:s.cols], from[i*o.row:])
			continue
		}
		for j := range row[:s.cols] {
			row[j] = from[i+j*o.col]
		}
	}
}

func finite(xs []float64) bool {
	for _, x := range xs {
		if x-x != 0 {
			return false
		}
	}
	return true
}

// overColumns fills a row of c for each of count columns of a.
func (s *plainPass) overColumns(c []float64, ldc int, a []float64, stride, count int) {
	i := 0
	for ; i+16 <= count; i += 16 {
		scanColumns(&s.groups, &a[i], stride, s.depth)
		for g := range s.groups {
			listColumns(&s.terms, &a[i+4*g], stride, &s.groups[g])
			for n := range s.terms {
				s.multiply(c[(i+4*g+n)*ldc:], &s.terms[n])
			}
		}
	}
	for ; i < count; i++ {
		s.terms[0].listColumn(a[i:], stride, s.depth)
		s.multiply(c[i*ldc:], &s.terms[0])
	}
}

// multiply adds up the terms' multiples of the block's rows, for the row of C that starts at c.
func (s *plainPass) multiply(c []float64, t *terms) {
	if c = c[:s.cols]; t.count == 0 {
		if !s.resume {
			clear(c)
		}
		return
	}
	done, whole, total := 0, len(c)&^7, 0.0
	if runtime.GOARCH == "arm64" {
		done = len(c) &^ 15
		total = t.addSixteens(c[:done], &s.block[0], s.width, s.resume)
	}
	if done < whole {
		total += t.addEights(c[done:whole], &s.block[done], s.width, s.resume)
	}
	if c = c[whole:]; len(c) > 0 {
		var last [8]float64
		if s.resume {
			copy(last[:], c)
		}
		if len(c) > 4 {
			total += t.addEights(last[:], &s.block[whole], s.width, s.resume)
		} else {
			total += t.addFour((*[4]float64)(last[:]), &s.block[whole], s.width)
		}
		copy(c, last[:])
	}
	s.nan = s.nan || math.IsNaN(total)
}
