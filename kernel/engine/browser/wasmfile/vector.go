package wasmfile

// Go writes no vector instructions for WebAssembly. So the loops behind kernel/guest/blas/internal/simd, which
// says what each does, are a second module that works on a program's memory. Their strides are in bytes.

// VectorLoops returns that module. If relaxed, it fuses each product with its sum wherever the processor can, and
// then has the same bits as the native loops. Not every browser knows that instruction.
func VectorLoops(relaxed bool) []byte {
	multiplyAdd := func(a, b, c string) string { return c + a + b + multiply + add }
	if relaxed {
		multiplyAdd = func(a, b, c string) string { return a + b + c + relaxedMultiplyAdd }
	}
	return assemble(tile(multiplyAdd), sparseRow(multiplyAdd), sweep(multiplyAdd), exp(multiplyAdd), scanRows(), scanCols(), transpose(), widenBytes())
}

// A multiplyAdder returns a·b + c.
type multiplyAdder func(a, b, c string) string

// column is the address of an element of a row.
func column(row, j string) string { return at(row, j, number32(8)) }

func scanRows() *function {
	f := &function{name: "scanRows"}
	var live, a, stride, rows, groups, group, i, row string
	f.takes(int32Type, &live, &a, &stride, &rows, &groups)
	f.has(int32Type, &group, &i, &row)
	bits := f.vectors(4)
	f.body = upTo(group, groups,
		each(4, func(p int) string { return set(bits[p], twice(0)) }),
		upTo(i, rows,
			set(row, at(at(a, group, number32(64)), i, stride)),
			each(4, func(p int) string { return set(bits[p], bits[p]+loadPair(row, p, 8)+or) })),
		live+group+add32, number32(0),
		each(4, func(p int) string {
			return bits[p] + twice(0) + unequalIntegers + integerSigns + number32(2*p) + shiftLeft32 + or32
		}),
		store8+"\x00")
	return f
}

func scanCols() *function {
	f := &function{name: "scanCols"}
	var live, a, stride, rows, cols, i, j, row, bit string
	f.takes(int32Type, &live, &a, &stride, &rows, &cols)
	f.has(int32Type, &i, &j, &row)
	f.has(vectorType, &bit)
	words := f.vectors(4)
	const lowestBit = 0x1p-1074
	f.body = inPieces(j, cols, []int{8, 1}, func(width int) string {
		return do(
			each(pairs(width), func(p int) string { return set(words[p], twice(0)) }),
			set(bit, twice(lowestBit)),
			upTo(i, rows,
				set(row, at(column(a, j), i, stride)),
				each(pairs(width), func(p int) string {
					return set(words[p], words[p]+loadPair(row, p, width)+twice(0)+unequalIntegers+bit+and+or)
				}),
				set(bit, bit+number32(1)+shiftIntegers)),
			each(pairs(width), func(p int) string { return storePair(column(live, j), p, width, words[p]) }))
	})
	return f
}

func transpose() *function {
	f := &function{name: "transpose"}
	var dst, src, dstRow, srcRow, down, across, i, j string
	f.takes(int32Type, &dst, &src, &dstRow, &srcRow, &down, &across)
	f.has(int32Type, &i, &j)
	f.body = upTo(i, down, upTo(j, across+number32(4)+multiply32, each(4, func(k int) string {
		from := at(at(column(src, j), i, srcRow+number32(4)+multiply32), number32(k), srcRow)
		return at(at(dst, i, number32(32)), j, dstRow) + from + load64 + "\x00" + store64 + unsigned(8*k)
	})))
	return f
}

func widenBytes() *function {
	f := &function{name: "widen"}
	var dst, src, groups, group string
	f.takes(int32Type, &dst, &src, &groups)
	f.has(int32Type, &group)
	f.body = upTo(group, groups,
		each(16, func(j int) string { return dst + src + load8 + unsigned(j) + toFloat + storeFloat + unsigned(8*j) }),
		increase(dst, number32(8*16)), increase(src, number32(16)))
	return f
}
