package blas

import (
	"math"
	"sync"
)

// This is the product for processors with no vector code here, such as arm64 and WebAssembly.
//
// Scalar code loses nothing by skipping single zeros. So each row of A is first
// listed as its terms, and then eight sums at a time stay in registers while the list runs.

// A panel is eight columns of a block of B. Its rows are counted by a byte, which needs no bounds check.
type panel [256][8]float64

type plainBuffers struct {
	panels [16]panel
	terms  terms
}

var sparePlainBuffers = sync.Pool{New: func() any { return new(plainBuffers) }}

func (p *product) fillPlain(r region) bool {
	buf := sparePlainBuffers.Get().(*plainBuffers)
	defer sparePlainBuffers.Put(buf)
	for left := r.left; left < r.right; left += 8 * len(buf.panels) {
		cols := min(8*len(buf.panels), r.right-left)
		for k := 0; k < p.k; k += len(panel{}) {
			depth := min(len(panel{}), p.k-k)
			for j := 0; j < cols; j += 8 {
				buf.panels[j/8].fill(&p.b, k, left+j, depth, min(8, cols-j))
			}
			for i := r.top; i < r.bottom; i++ {
				c := p.c[i*p.ldc+left:][:cols]
				if k == 0 {
					clear(c)
				}
				switch a := p.a.data[i*p.a.row+k*p.a.col:]; {
				case p.b.transposed: // where gonum lets a zero of A meet an infinity of B
					buf.terms.listAll(a, p.a.col, depth)
				case p.a.transposed:
					if (i-r.top)%8 == 0 {
						buf.terms.scanStrip(a, p.a.col, depth, min(8, r.bottom-i))
					}
					buf.terms.listColumn(a, p.a.col)
				default:
					buf.terms.listRow(a[:depth])
				}
				if buf.terms.count > 0 && math.IsNaN(buf.addRow(c)) {
					return false
				}
			}
		}
	}
	return true
}

// fill copies the rows×cols block of o at (top, left), with zeros to the right of it.
func (b *panel) fill(o *operand, top, left, rows, cols int) {
	for i := range b[:rows] {
		from := o.data[(top+i)*o.row+left*o.col:]
		if cols == 8 && !o.transposed {
			row := [8]float64(from)
			b[i] = row
			continue
		}
		b[i] = [8]float64{}
		for j := range b[i][:cols] {
			b[i][j] = from[j*o.col]
		}
	}
}

// addRow adds the terms' multiples of the panels' rows to c. It returns NaN if a sum is NaN.
func (buf *plainBuffers) addRow(c []float64) (total float64) {
	total = buf.addWhole(c)
	j, rows, values := len(c)/8, buf.terms.rows[:buf.terms.count], buf.terms.values[:]
	if c = c[8*j:]; len(c) > 0 {
		var last [8]float64
		if copy(last[:], c); len(c) > 4 {
			total += buf.panels[j].addEight(&last, rows, values)
		} else {
			total += buf.panels[j].addFour((*[4]float64)(last[:]), rows, values)
		}
		copy(c, last[:])
	}
	return total
}

// addEight returns the total of its sums. On arm64 the compiler fuses each
// product with its sum, and so rounds as the vector code does.
func (b *panel) addEight(c *[8]float64, rows []uint8, values []float64) float64 {
	_ = b[0]
	s0, s1, s2, s3, s4, s5, s6, s7 := c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7]
	a := values[0]
	for i, k := range rows {
		row := &b[k]
		s0 += a * row[0]
		s1 += a * row[1]
		s2 += a * row[2]
		s3 += a * row[3]
		// The bounds check belongs here. With no branch between the halves the compiler does
		// all eight products before any sum, runs out of registers on amd64, and takes 70% longer.
		next := values[i+1]
		s4 += a * row[4]
		s5 += a * row[5]
		s6 += a * row[6]
		s7 += a * row[7]
		a = next
	}
	c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7] = s0, s1, s2, s3, s4, s5, s6, s7
	return (s0 + s1) + (s2 + s3) + ((s4 + s5) + (s6 + s7))
}

func (b *panel) addFour(c *[4]float64, rows []uint8, values []float64) float64 {
	s0, s1, s2, s3 := c[0], c[1], c[2], c[3]
	for i, k := range rows {
		a, row := values[i], &b[k]
		s0 += a * row[0]
		s1 += a * row[1]
		s2 += a * row[2]
		s3 += a * row[3]
	}
	c[0], c[1], c[2], c[3] = s0, s1, s2, s3
	return (s0 + s1) + (s2 + s3)
}
