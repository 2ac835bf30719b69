package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

const rowVectors = 10

// rows is tile for products of one row each, with their own bits in live. A single row has no use
// for B's numbers twice, so they go from memory into the multiply-adds and leave the registers to more sums.
// With AVX-512 the loads cost more than the zeros save, so this is written for AVX2 only.
func (s isa) rows() {
	s.begin("rows", "func(a, b, c *float64, live *uint64, depth, aCol, bRow, cols, count, aStep, cStep, liveStep, resume int) (nan int)")
	nan := noNaN()
	last, mask := s.lastVector()
	choose(last, 0, rowVectors-1, func(last int) {
		t := tiler{s, 1, last + 1, mask, nan}
		a, b, c, live := in("a"), in("b"), in("c"), in("live")
		factor, partial := s.v(rowVectors), s.v(rowVectors+1)
		repeat(in("count"), func() {
			t.start(c)
			eachLive(a, b, live, arg("bRow"), func(pa, pb Mem) {
				VBROADCASTSD(pa, factor)
				for j := range last {
					VFMADD231PD(pb.Offset(j*s.bytes()), factor, t.sum(0, j))
				}
				s.load(pb.Offset(last*s.bytes()), mask, partial)
				VFMADD231PD(partial, factor, t.sum(0, last))
			})
			t.finish(c)
			ADDQ(arg("aStep"), a)
			ADDQ(arg("cStep"), c)
			ADDQ(arg("liveStep"), live)
		})
	})
	end()
}
