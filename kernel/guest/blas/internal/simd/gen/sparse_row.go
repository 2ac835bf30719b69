package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

const sparseVectors = 10

// sparseRow keeps one row in registers, and visits the rows of a matrix whose
// bit is set in live. It adds a multiple of each to the row, or of the row to each.
func (s isa) sparseRow() {
	s.begin("sparseRow", "func(a, row, matrix *float64, live *uint64, depth, aCol, matrixRow, vectors, count, rowStep, matrixStep, scatter int)")
	choose(arg("scatter"), 0, 1, func(scatter int) {
		choose(arg("vectors"), 1, sparseVectors, func(vectors int) { s.sparseRowOf(vectors, scatter == 1) })
	})
	end()
}

func (s isa) sparseRowOf(vectors int, scatter bool) {
	a, row, matrix := in("a"), in("row"), in("matrix")
	factor, sum := s.v(sparseVectors), s.v(sparseVectors+1)
	repeat(in("count"), func() {
		for j := range vectors {
			VMOVUPD(Mem{Base: row, Disp: j * s.bytes()}, s.v(j))
		}
		eachLive(a, matrix, arg("live"), arg("matrixRow"), func(pa, pm Mem) {
			VBROADCASTSD(pa, factor)
			for j := range vectors {
				at := pm.Offset(j * s.bytes())
				if scatter {
					VMOVUPD(at, sum)
					VFMADD231PD(s.v(j), factor, sum)
					VMOVUPD(sum, at)
				} else {
					VFMADD231PD(at, factor, s.v(j))
				}
			}
		})
		for j := 0; j < vectors && !scatter; j++ {
			VMOVUPD(s.v(j), Mem{Base: row, Disp: j * s.bytes()})
		}
		ADDQ(arg("rowStep"), row)
		ADDQ(arg("matrixStep"), matrix)
	})
}
