package wasmfile

import "math"

func sweep(multiplyAdd multiplyAdder) *function {
	f := &function{name: "sweep"}
	var op, dst, a, b, dstRow, aRow, bRow, rows, cols, spreads, k string
	f.takes(int32Type, &op, &dst, &a, &b, &dstRow, &aRow, &bRow, &rows, &cols, &spreads)
	f.takes(float64Type, &k)
	var i, j, same string
	f.has(int32Type, &i, &j)
	f.has(vectorType, &same)
	e := exponential{multiplyAdd: multiplyAdd}
	f.has(vectorType, &e.r, &e.n, &e.p)

	// over sets each pair of dst to an expression of the pairs of a and b, in pieces of the given width.
	over := func(widest int, eachRow string, result func(x, y string) string) string {
		return upTo(i, rows, eachRow,
			inPieces(j, cols, []int{widest, 1}, func(width int) string {
				return each(pairs(width), func(p int) string {
					return storePair(column(dst, j), p, width, result(loadPair(column(a, j), p, width), loadPair(column(b, j), p, width)))
				})
			}),
			increase(dst, dstRow), increase(a, aRow), increase(b, bRow))
	}
	binary := func(instruction string) string {
		return either(spreads,
			over(8, set(same, b+loadTwice), func(x, _ string) string { return x + same + instruction }),
			over(8, "", func(x, y string) string { return x + y + instruction }))
	}
	unary := func(widest int, result func(x string) string) string {
		return over(widest, "", func(x, _ string) string { return result(x) })
	}
	// They are in the order of simd.Op.
	operations := []string{
		binary(add), binary(subtract), binary(multiply), binary(divide), binary(smaller), binary(larger),
		over(8, set(same, k+spread), func(x, y string) string { return x + same + y + multiply + add }),
		unary(4, func(x string) string { return x }),
		unary(2, e.exp), unary(2, e.sigmoid), unary(2, e.tanh),
		unary(4, func(x string) string { return x + root }),
		unary(4, func(x string) string { return twice(1) + x + divide }),
		unary(8, func(x string) string { return x + twice(0) + greater + twice(1) + and }),
	}
	f.body = each(len(operations), func(n int) string { return when(op+number32(n)+equal32, operations[n], returns) })
	return f
}

// exponential takes the steps of kernel/guest/blas/internal/simd/gen/exp.go, which explains them, and so rounds as that does.
type exponential struct {
	multiplyAdd multiplyAdder
	r, n, p     string // variables
}

// reduce writes x as n·ln 2 + r, and sets p to (exp r − 1)/r.
func (e exponential) reduce(x string, limit float64) string {
	const ln2High, ln2Low, terms = 6.93147180369123816490e-01, 1.90821492927058770002e-10, 13
	return do(
		set(e.r, x+twice(-limit)+atLeast+twice(limit)+atMost),
		set(e.n, e.r+twice(math.Log2E)+multiply+nearest),
		set(e.r, e.multiplyAdd(e.n, twice(-ln2Low), e.multiplyAdd(e.n, twice(-ln2High), e.r))),
		series(e.multiplyAdd, e.p, e.r, terms))
}

// series sets p to so many terms of Taylor's series for (exp r − 1)/r.
func series(multiplyAdd multiplyAdder, p, r string, terms int) string {
	coefficient := func(term int) string { return twice(1 / math.Gamma(float64(term+1))) }
	return set(p, coefficient(terms)) + each(terms-1, func(i int) string { return set(p, multiplyAdd(p, r, coefficient(terms-1-i))) })
}

func powerOfTwo(n string) string { return n + twice(1<<52+1023) + add + number32(52) + shiftIntegers }

func (e exponential) exp(x string) string {
	half := e.n + twice(0.5) + multiply + nearest
	return e.reduce(x, 746) + e.multiplyAdd(e.p, e.r, twice(1)) + powerOfTwo(half) + multiply + powerOfTwo(e.n+half+subtract) + multiply
}

func (e exponential) sigmoid(x string) string {
	return twice(1) + e.exp(x+twice(-1)+multiply) + twice(1) + add + divide
}

func (e exponential) tanh(x string) string {
	return do(
		e.reduce(x+twice(2)+multiply, 40),
		set(e.p, e.multiplyAdd(powerOfTwo(e.n), e.p+e.r+multiply, powerOfTwo(e.n)+twice(1)+subtract)),
		e.p+e.p+twice(2)+add+divide)
}
