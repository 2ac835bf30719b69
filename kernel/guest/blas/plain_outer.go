package blas

// A layer's gradient is Aᵀ·B, where after a ReLU most of B is zero as well. Each step of the sum then adds
// the product of two lists, a row of A as it is stored and a row of B, to C. That loads and stores C for
// each multiplication and so takes nearly twice as long over one, but there are fewer. The order of each sum is the same.

// A smaller C leaves the lists too short to repay making them.
const outerRows, outerCols = 64, 24

func (p *product) fillOuter(r region) bool {
	s := sparePlainPasses.Get().(*plainPass)
	defer s.release()
	a, b, squares := &s.terms[0], &s.terms[1], 0.0
	for left := r.left; left < r.right; left += plainWidth {
		cols := min(plainWidth, r.right-left)
		height := min(maxTerms, plainArea/cols&^15)
		for top := r.top; top < r.bottom; top += height {
			rows, c := min(height, r.bottom-top), p.c[top*p.ldc+left:]
			for i := range rows {
				clear(c[i*p.ldc:][:cols])
			}
			for k := range p.k {
				a.listRow(p.a.data[k*p.a.col+top:][:rows], &s.groups[0])
				b.listRow(p.b.data[k*p.b.row+left:][:cols], &s.groups[0])
				squares += addOuter(&c[0], p.ldc, a, b)
			}
		}
	}
	// A zero of B may be skipped only where A is finite, and a NaN in C must be reported. Neither is in doubt if no product is huge.
	return squares-squares == 0 || p.fillPlain(r)
}

// addOuter adds each term of a times each term of b to its place in c, and returns the sum of the squares of
// those products. That is NaN if a number that is not finite is in one list, and the other is empty.
func addOuter(c *float64, ldc int, a, b *terms) float64 {
	term := func(i int) (*float64, float64) {
		k, x := a.term(i)
		return step(c, k*ldc), x
	}
	values := b.room[:b.count]
	i, aSquares, bSquares := 0, 0.0, 0.0
	for n := range values {
		_, y := b.term(n)
		values[n], bSquares = y, bSquares+y*y
	}
	for ; i+6 <= a.count; i += 6 {
		c0, x0 := term(i)
		c1, x1 := term(i + 1)
		c2, x2 := term(i + 2)
		c3, x3 := term(i + 3)
		c4, x4 := term(i + 4)
		c5, x5 := term(i + 5)
		aSquares += (x0*x0 + x1*x1) + (x2*x2 + x3*x3) + (x4*x4 + x5*x5)
		// If y were loaded in the body, the compiler would spend an instruction more on each sum on amd64.
		for n, y := 0, b.room[0]; n < len(values); n, y = n+1, *step(&b.room[0], n+1) {
			j := int(*step(&b.steps[0], n))
			*step(c0, j) += x0 * y
			*step(c1, j) += x1 * y
			*step(c2, j) += x2 * y
			*step(c3, j) += x3 * y
			*step(c4, j) += x4 * y
			*step(c5, j) += x5 * y
		}
	}
	for ; i < a.count; i++ {
		c0, x := term(i)
		aSquares += x * x
		for n, y := range values {
			*step(c0, int(b.steps[n])) += x * y
		}
	}
	return aSquares * bSquares
}
