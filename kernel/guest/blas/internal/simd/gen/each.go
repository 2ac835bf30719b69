package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The operations, numbered as simd.Op numbers them.
const (
	opAdd = iota
	opSub
	opMul
	opDiv
	opMin
	opMax
	opAddScaled
	opCopy // the first with one operand
	opExp
	opSigmoid
	opTanh
	opSqrt
	opReciprocal
	opStep
)

// Registers 0-3 hold a and then the result, 4-7 hold b, and 8-12 are scratch.
const (
	unroll  = 4
	scratch = 12
	factor  = 13
	spread  = 14
)

// each applies one operation to every element of a grid.
func (s isa) each() {
	s.begin("each", "func(op int, dst, a, b *float64, dstRow, aRow, bRow, rows, cols, spread int, k float64)")
	tail := in("cols")
	ANDQ(U8(s.lanes-1), tail)
	mask := s.masks(1, tail)[0]
	VBROADCASTSD(arg("k"), s.v(factor))
	choose(arg("op"), opAdd, opStep, func(op int) {
		if op >= opAddScaled {
			s.overRows(op, false, mask)
			return
		}
		choose(arg("spread"), 0, 1, func(spread int) { s.overRows(op, spread == 1, mask) })
	})
	end()
}

// overRows is the loop of each. If spreadB, b has one number for a whole row.
func (s isa) overRows(op int, spreadB bool, mask Op) {
	dst, a, b, at, left := in("dst"), in("a"), in("b"), GP64(), GP64()
	vectors := func(n int, mask Op) {
		y := make([]Op, n)
		for j := range n {
			s.load(Mem{Base: a, Index: at, Scale: 1, Disp: j * s.bytes()}, mask, s.v(j))
			if spreadB {
				y[j] = s.v(spread)
			} else if op < opCopy {
				y[j] = s.v(unroll + j)
				s.load(Mem{Base: b, Index: at, Scale: 1, Disp: j * s.bytes()}, mask, y[j])
			}
		}
		switch op {
		case opExp:
			s.exp(n)
		case opSigmoid:
			s.sigmoid(n)
		case opTanh:
			s.tanh(n)
		}
		for j := range n {
			s.operate(op, s.v(j), y[j])
			s.store(s.v(j), mask, Mem{Base: dst, Index: at, Scale: 1, Disp: j * s.bytes()})
		}
	}
	repeat(in("rows"), func() {
		if spreadB {
			VBROADCASTSD(Mem{Base: b}, s.v(spread))
		}
		XORQ(at, at)
		MOVQ(arg("cols"), left)
		for _, n := range []int{unroll, 1} {
			top, done := newLabel("vectors"), newLabel("rest")
			CMPQ(left, U8(n*s.lanes))
			JL(done)
			here(top)
			vectors(n, nil)
			ADDQ(U32(n*s.bytes()), at)
			SUBQ(U8(n*s.lanes), left)
			CMPQ(left, U8(n*s.lanes))
			JGE(top)
			here(done)
		}
		done := newLabel("row")
		TESTQ(left, left)
		JZ(done)
		vectors(1, mask)
		here(done)
		ADDQ(arg("dstRow"), dst)
		ADDQ(arg("aRow"), a)
		ADDQ(arg("bRow"), b)
	})
}

// operate sets x to x op y.
func (s isa) operate(op int, x, y Op) {
	t := s.v(8)
	switch op {
	case opAdd:
		VADDPD(y, x, x)
	case opSub:
		VSUBPD(y, x, x)
	case opMul:
		VMULPD(y, x, x)
	case opDiv:
		VDIVPD(y, x, x)
	// VMINPD and VMAXPD give their second number if both are zeros or either is NaN. So they are
	// asked both ways round, and the answers are joined to give what Go's min and max do.
	case opMin:
		VMINPD(x, y, t)
		VMINPD(y, x, x)
		VORPD(t, x, x)
	case opMax:
		VMAXPD(x, y, t)
		VMAXPD(y, x, x)
		VXORPD(t, x, x) // +0 if they agree, and −0 for two zeros of opposite signs
		VORPD(x, t, t)
		VSUBPD(x, t, x)
	case opAddScaled: // not fused, so that it equals the plain Go
		VMULPD(s.v(factor), y, y)
		VADDPD(y, x, x)
	case opSqrt:
		VSQRTPD(x, x)
	case opReciprocal:
		VDIVPD(x, s.constant(1), x)
	case opStep:
		zero(t)
		if s.wide() {
			VCMPPD(greater, t, x, reg.K5)
			VMOVAPD_Z(s.constant(1), reg.K5, x)
		} else {
			VCMPPD(greater, t, x, x)
			VANDPD(s.constant(1), x, x)
		}
	}
}

var constants = map[float64]Mem{}

// constant loads c into every lane of the scratch register.
func (s isa) constant(c float64) Op {
	if _, ok := constants[c]; !ok {
		constants[c] = ConstData(fmt.Sprint("constant", len(constants)), U64(math.Float64bits(c)))
	}
	VBROADCASTSD(constants[c], s.v(scratch))
	return s.v(scratch)
}

// foldCols combines the rows of up to four vectors of columns, from the top down.
func (s isa) foldCols() {
	s.begin("foldCols", "func(op int, dst, a *float64, stride, rows, cols int)")
	dst, a, stride, rows := in("dst"), in("a"), in("stride"), in("rows")
	masks := s.masks(4, in("cols"))
	for j, mask := range masks {
		s.load(Mem{Base: a, Disp: j * s.bytes()}, mask, s.v(j))
	}
	done := newLabel("folded")
	DECQ(rows)
	JZ(done)
	choose(arg("op"), opAdd, opMax, func(op int) {
		repeat(rows, func() {
			ADDQ(stride, a)
			for j, mask := range masks {
				s.load(Mem{Base: a, Disp: j * s.bytes()}, mask, s.v(unroll))
				s.operate(op, s.v(j), s.v(unroll))
			}
		})
	})
	here(done)
	for j, mask := range masks {
		s.store(s.v(j), mask, Mem{Base: dst, Disp: j * s.bytes()})
	}
	end()
}
