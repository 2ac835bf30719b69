package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// scanRows writes one bit for each of 8·groups columns: whether any of the
// rows is non-zero there.
func (s isa) scanRows() {
	s.begin("scanRows", "func(live *uint64, a *float64, stride, rows, groups int)")
	live, a, groups := in("live"), in("a"), in("groups")
	rowOf := rowAddresses(in("stride"), tileRows)
	zero(s.v(2))
	choose(arg("rows"), 1, tileRows, func(rows int) {
		repeat(groups, func() {
			for j := range 8 / s.lanes {
				VMOVUPD(rowOf(a, 0).Offset(j*s.bytes()), s.v(j))
				for i := 1; i < rows; i++ {
					VORPD(rowOf(a, i).Offset(j*s.bytes()), s.v(j), s.v(j))
				}
			}
			if s.wide() {
				VPTESTMQ(s.v(0), s.v(0), reg.K1)
				KMOVB(reg.K1, Mem{Base: live})
			} else {
				for j := range 2 {
					VCMPPD(unequal, s.v(2), s.v(j), s.v(j)) // −0 is zero too, and is what masking a negative number leaves
				}
				// Half of each answer is enough, so the eight fit in one vector.
				bits := GP32()
				VSHUFPS(U8(0b10_00_10_00), s.v(1), s.v(0), s.v(0))
				VPERMPD(U8(0b11_01_10_00), s.v(0), s.v(0))
				VMOVMSKPS(s.v(0), bits)
				MOVB(bits.As8(), Mem{Base: live})
			}
			ADDQ(U8(64), a)
			INCQ(live)
		})
	})
	end()
}

// scanCols writes a word for each of up to four vectors of columns, with one
// bit for each of up to 64 rows: whether that element is non-zero.
func (s isa) scanCols() {
	s.begin("scanCols", "func(live *uint64, a *float64, stride, rows, cols int)")
	live, a, stride := in("live"), in("a"), in("stride")
	masks := s.masks(4, in("cols"))
	x, bit, none := s.v(4), s.v(5), s.v(6)
	VPBROADCASTQ(ConstData("lowBit"+s.name, U64(1)), bit)
	zero(none)
	for j := range masks {
		zero(s.v(j))
	}
	repeat(in("rows"), func() {
		for j, mask := range masks {
			s.load(Mem{Base: a, Disp: j * s.bytes()}, mask, x)
			if s.wide() {
				VPTESTMQ(x, x, reg.K5)
				VPORQ(bit, s.v(j), reg.K5, s.v(j))
			} else {
				VCMPPD(equal, none, x, x)
				VPANDN(bit, x, x)
				VPOR(x, s.v(j), s.v(j))
			}
		}
		VPADDQ(bit, bit, bit)
		ADDQ(stride, a)
	})
	for j := range masks {
		VMOVUPD(s.v(j), Mem{Base: live, Disp: j * s.bytes()})
	}
	end()
}

// transpose turns a grid of 4×4 blocks over. It is bound by memory, so AVX2 serves both.
func transpose() {
	s := isa{name: "AVX2", lanes: 4}
	s.begin("transpose", "func(dst, src *float64, dstRow, srcRow, down, across int)")
	dst, src, dstRow, srcRow := in("dst"), in("src"), in("dstRow"), in("srcRow")
	from, to := rowAddresses(srcRow, 4), rowAddresses(dstRow, 4)
	repeat(in("down"), func() {
		d, p := copyOf(dst), copyOf(src)
		repeat(in("across"), func() {
			for half := range 2 {
				for i := range 2 {
					VMOVUPD(from(p, i).Offset(16*half), s.v(i).AsX())
					VINSERTF128(U8(1), from(p, i+2).Offset(16*half), s.v(i), s.v(i))
				}
				VUNPCKLPD(s.v(1), s.v(0), s.v(2))
				VUNPCKHPD(s.v(1), s.v(0), s.v(3))
				VMOVUPD(s.v(2), to(d, 2*half))
				VMOVUPD(s.v(3), to(d, 2*half+1))
			}
			ADDQ(U8(32), p)
			LEAQ(Mem{Base: d, Index: dstRow, Scale: 4}, d)
		})
		ADDQ(U8(32), dst)
		LEAQ(Mem{Base: src, Index: srcRow, Scale: 4}, src)
	})
	end()
}

// widen converts 16·groups bytes to floats, and fetches as many from ahead into the cache.
func (s isa) widen() {
	s.begin("widen", "func(dst *float64, src, ahead *byte, groups int)")
	dst, src, ahead := in("dst"), in("src"), in("ahead")
	repeat(in("groups"), func() {
		PREFETCHT0(Mem{Base: ahead})
		for j := 0; j < 16; j += s.lanes {
			ints := s.v(0).AsX()
			if s.wide() {
				ints = s.v(0).AsY()
			}
			VPMOVZXBD(Mem{Base: src, Disp: j}, ints)
			VCVTDQ2PD(ints, s.v(0))
			VMOVUPD(s.v(0), Mem{Base: dst, Disp: 8 * j})
		}
		ADDQ(U8(16), src)
		ADDQ(U8(16), ahead)
		ADDQ(U32(128), dst)
	})
	end()
}
