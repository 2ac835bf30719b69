package wasmfile

// eachLive returns a way to repeat steps with k at each place below depth whose bit is set in live.
func (f *function) eachLive(k, live, depth string) func(steps ...string) string {
	first, bits := f.variable(int32Type), f.variable(int64Type)
	return func(steps ...string) string {
		return set(first, number32(0)) + while(first+depth+less32,
			set(bits, live+first+number32(3)+shiftRight32+add32+load64+"\x00"),
			while(bits+number64(0)+unequal64,
				set(k, first+bits+trailingZeros64+narrow+add32),
				set(bits, bits+bits+minusOne+add64+and64),
				do(steps...)),
			increase(first, number32(64)))
	}
}

// tile works in blocks with up to eight vectors of sums, which leaves amd64 enough registers for the rest.
func tile(multiplyAdd multiplyAdder) *function {
	f := &function{name: "tile", results: []string{int32Type}}
	var a, b, c, live, depth, aRow, aCol, bRow, cRow, rows, cols, count, aStep, bStep, cStep, resume string
	f.takes(int32Type, &a, &b, &c, &live, &depth, &aRow, &aCol, &bRow, &cRow, &rows, &cols, &count, &aStep, &bStep, &cStep, &resume)
	var product, top, left, k, aBlock, bBlock, aAt, bAt, factor, nan string
	f.has(int32Type, &product, &top, &left, &k, &aBlock, &bBlock, &aAt, &bAt)
	f.has(vectorType, &factor, &nan)
	sums, ofB, eachLive := f.vectors(8), f.vectors(4), f.eachLive(k, live, depth)

	block := func(height, width int) string {
		eachSum := func(step func(sum, row string, pair int) string) string {
			return each(height*pairs(width), func(n int) string {
				return step(sums[n], at(at(column(c, left), top, cRow), number32(n/pairs(width)), cRow), n%pairs(width))
			})
		}
		addTerms := each(pairs(width), func(p int) string { return set(ofB[p], loadPair(bAt, p, width)) }) +
			each(height, func(i int) string {
				return set(factor, at(aAt, number32(i), aRow)+loadTwice) + each(pairs(width), func(p int) string {
					sum := sums[i*pairs(width)+p]
					return set(sum, multiplyAdd(factor, ofB[p], sum))
				})
			})
		return do(
			set(aBlock, at(a, top, aRow)), set(bBlock, column(b, left)),
			either(resume,
				eachSum(func(sum, row string, p int) string { return set(sum, loadPair(row, p, width)) }),
				eachSum(func(sum, _ string, _ int) string { return set(sum, twice(0)) })),
			either(live,
				eachLive(set(aAt, at(aBlock, k, aCol)), set(bAt, at(bBlock, k, bRow)), addTerms),
				do(set(aAt, aBlock), set(bAt, bBlock), set(k, depth),
					while(k, addTerms, increase(aAt, aCol), increase(bAt, bRow), set(k, k+number32(1)+subtract32)))),
			eachSum(func(sum, row string, p int) string {
				return storePair(row, p, width, sum) + set(nan, nan+sum+sum+unequal+or)
			}))
	}
	heights := map[int][]int{8: {2, 1}, 4: {4, 2, 1}, 2: {6, 4, 1}, 1: {6, 1}}
	f.body = upTo(product, count,
		inPieces(left, cols, []int{8, 4, 2, 1}, func(width int) string {
			return inPieces(top, rows, heights[width], func(height int) string { return block(height, width) })
		}),
		increase(a, aStep), increase(b, bStep), increase(c, cStep)) + nan + anyBit
	return f
}

// sparseRow goes from right to left, so that an element which is in several rows gets its terms in the order of k.
func sparseRow(multiplyAdd multiplyAdder) *function {
	f := &function{name: "sparseRow"}
	var a, row, matrix, live, depth, aCol, matrixRow, cols, count, rowStep, matrixStep, scatter string
	f.takes(int32Type, &a, &row, &matrix, &live, &depth, &aCol, &matrixRow, &cols, &count, &rowStep, &matrixStep, &scatter)
	var product, done, left, k, other, factor string
	f.has(int32Type, &product, &done, &left, &k, &other)
	f.has(vectorType, &factor)
	held, eachLive := f.vectors(8), f.eachLive(k, live, depth)

	f.body = upTo(product, count,
		inPieces(done, cols, []int{16, 8}, func(width int) string {
			eachPair := func(step func(p int) string) string { return each(pairs(width), step) }
			find := set(factor, at(a, k, aCol)+loadTwice) + set(other, at(column(matrix, left), k, matrixRow))
			return do(
				set(left, cols+done+subtract32+number32(width)+subtract32),
				eachPair(func(p int) string { return set(held[p], loadPair(column(row, left), p, width)) }),
				either(scatter,
					eachLive(find, eachPair(func(p int) string {
						return storePair(other, p, width, multiplyAdd(factor, held[p], loadPair(other, p, width)))
					})),
					eachLive(find, eachPair(func(p int) string {
						return set(held[p], multiplyAdd(factor, loadPair(other, p, width), held[p]))
					}))+eachPair(func(p int) string { return storePair(column(row, left), p, width, held[p]) })))
		}),
		increase(row, rowStep), increase(matrix, matrixStep))
	return f
}
