package blas

import "unsafe"

// These are the innermost loops of the plain product. Each returns the total of its sums, which shows a NaN.
// On arm64 the compiler fuses each product with its sum, and so rounds as the vector code does.

// step returns the address n elements after p. Like the assembly, the plain loops rely on the
// shapes that Dgemm has checked, and do not check each index as well.
func step[T any](p *T, n int) *T {
	return (*T)(unsafe.Add(unsafe.Pointer(p), n*int(unsafe.Sizeof(*p))))
}

// view returns the numbers from p[n] on as a T.
func view[T any](p *float64, n int) *T { return (*T)(unsafe.Add(unsafe.Pointer(p), 8*n)) }

var noSums [16]float64

// addSixteens is addEights for a multiple of 16 columns. Only arm64 has the registers for it. Its processors
// can have up to sixteen multiply-adds under way, and each sum must wait for its last.
func (t *terms) addSixteens(c []float64, b *float64, width int, resume bool) (total float64) {
	steps, values := t.steps[:t.count], t.row
	for j := 0; j < len(c); j += 16 {
		sums, from, columns := view[[16]float64](&c[j], 0), &noSums, step(b, j)
		if resume {
			from = sums
		}
		s0, s1, s2, s3, s4, s5, s6, s7 := from[0], from[1], from[2], from[3], from[4], from[5], from[6], from[7]
		r0, r1, r2, r3, r4, r5, r6, r7 := from[8], from[9], from[10], from[11], from[12], from[13], from[14], from[15]
		for _, k := range steps {
			a, row := *step(values, int(k)), view[[16]float64](columns, int(k)*width)
			s0, s1, s2, s3 = s0+a*row[0], s1+a*row[1], s2+a*row[2], s3+a*row[3]
			s4, s5, s6, s7 = s4+a*row[4], s5+a*row[5], s6+a*row[6], s7+a*row[7]
			if width == 0 {
				break // never, but without a branch here the compiler loads the whole row first and is a register short
			}
			r0, r1, r2, r3 = r0+a*row[8], r1+a*row[9], r2+a*row[10], r3+a*row[11]
			r4, r5, r6, r7 = r4+a*row[12], r5+a*row[13], r6+a*row[14], r7+a*row[15]
		}
		sums[0], sums[1], sums[2], sums[3], sums[4], sums[5], sums[6], sums[7] = s0, s1, s2, s3, s4, s5, s6, s7
		sums[8], sums[9], sums[10], sums[11], sums[12], sums[13], sums[14], sums[15] = r0, r1, r2, r3, r4, r5, r6, r7
		total += (s0 + s1) + (s2 + s3) + ((s4 + s5) + (s6 + s7)) + ((r0 + r1) + (r2 + r3) + ((r4 + r5) + (r6 + r7)))
	}
	return total
}

// addEights sets c, whose length is a multiple of 8, to the sum of the terms' multiples of the rows of b.
// If resume, the sums start from c. There must be a term.
func (t *terms) addEights(c []float64, b *float64, width int, resume bool) (total float64) {
	for j := 0; j < len(c); j += 8 {
		sums, from, columns := view[[8]float64](&c[j], 0), (*[8]float64)(noSums[:]), step(b, j)
		if resume {
			from = sums
		}
		s0, s1, s2, s3, s4, s5, s6, s7 := from[0], from[1], from[2], from[3], from[4], from[5], from[6], from[7]
		for i, count, values := 0, t.count, t.row; ; {
			k := int(*step(&t.steps[0], i))
			a, row := *step(values, k), view[[8]float64](columns, k*width)
			s0, s1, s2, s3 = s0+a*row[0], s1+a*row[1], s2+a*row[2], s3+a*row[3]
			// The loop's test belongs here. With no branch between the halves the compiler does all
			// eight products before any sum, runs out of registers on amd64, and takes 70% longer.
			if i++; i == count {
				s4, s5, s6, s7 = s4+a*row[4], s5+a*row[5], s6+a*row[6], s7+a*row[7]
				break
			}
			s4, s5, s6, s7 = s4+a*row[4], s5+a*row[5], s6+a*row[6], s7+a*row[7]
		}
		sums[0], sums[1], sums[2], sums[3], sums[4], sums[5], sums[6], sums[7] = s0, s1, s2, s3, s4, s5, s6, s7
		total += (s0 + s1) + (s2 + s3) + ((s4 + s5) + (s6 + s7))
	}
	return total
}

// addFour adds the terms' multiples of four columns of b to c.
func (t *terms) addFour(c *[4]float64, b *float64, width int) float64 {
	s0, s1, s2, s3 := c[0], c[1], c[2], c[3]
	for i := range t.count {
		k, a := t.term(i)
		row := view[[4]float64](b, k*width)
		s0, s1, s2, s3 = s0+a*row[0], s1+a*row[1], s2+a*row[2], s3+a*row[3]
	}
	c[0], c[1], c[2], c[3] = s0, s1, s2, s3
	return (s0 + s1) + (s2 + s3)
}
