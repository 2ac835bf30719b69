package main

import (
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const tileRows = 6

// tile is the product's inner loop, in one version for each shape of tile.
// Every element is one chain of fused multiply-adds in order of k, which is
// why neither the instruction set nor the blocking can change a result.
func (s isa) tile() {
	s.begin("tile", "func(a, b, c *float64, live *uint64, depth, aRow, aCol, bRow, cRow, rows, cols, count, aStep, bStep, cStep, resume int) (nan int)")
	nan := noNaN()
	last, mask := s.lastVector()
	choose(last, 0, s.vectors-1, func(last int) {
		choose(arg("rows"), 1, tileRows, func(rows int) {
			tiler{s, rows, last + 1, mask, nan}.run()
		})
	})
	end()
}

// noNaN clears the function's result, and returns where that lies.
func noNaN() Mem {
	nan, err := Return("nan").Resolve()
	if err != nil {
		panic(err)
	}
	MOVQ(U32(0), nan.Addr)
	return nan.Addr
}

// lastVector returns the index of the vector that holds the last column, and the mask of its columns.
func (s isa) lastVector() (index, mask Op) {
	last, inLast := in("cols"), GP64()
	DECQ(last)
	MOVQ(last, inLast)
	SHRQ(U8(bits.TrailingZeros(uint(s.lanes))), last)
	ANDQ(U8(s.lanes-1), inLast)
	INCQ(inLast)
	return last, s.masks(1, inLast)[0]
}

type tiler struct {
	isa
	rows, across int
	mask         Op
	nan          Mem
}

func (t tiler) sum(i, j int) Op { return t.v(i*t.across + j) }
func (t tiler) spare(i int) Op  { return t.v(tileRows*t.vectors + i) }

func (t tiler) maskOf(j int) Op {
	if j == t.across-1 {
		return t.mask
	}
	return nil
}

func (t tiler) run() {
	a, b, c, count := in("a"), in("b"), in("c"), in("count")
	rowOf := rowAddresses(in("aRow"), t.rows)
	repeat(count, func() {
		t.start(c)
		sparse, done := newLabel("sparse"), newLabel("summed")
		CMPQ(arg("live"), U8(0))
		JNE(sparse)
		t.everyK(a, b, rowOf)
		JMP(done)
		here(sparse)
		t.liveK(a, b, rowOf)
		here(done)
		t.finish(c)
		ADDQ(arg("aStep"), a)
		ADDQ(arg("bStep"), b)
		ADDQ(arg("cStep"), c)
	})
}

// rowAddresses reaches up to six rows from one base, by the scaled index.
func rowAddresses(stride reg.Register, rows int) func(base reg.Register, i int) Mem {
	odd := map[int]reg.Register{1: stride}
	for i := 3; i < rows; i += 2 {
		odd[i] = GP64()
		LEAQ(Mem{Base: stride, Index: stride, Scale: uint8(i - 1)}, odd[i])
	}
	return func(base reg.Register, i int) Mem {
		switch i {
		case 0:
			return Mem{Base: base}
		case 2, 4:
			return Mem{Base: base, Index: stride, Scale: uint8(i)}
		}
		return Mem{Base: base, Index: odd[i], Scale: 1}
	}
}

func (t tiler) overC(c reg.Register, visit func(i, j int, at Mem)) {
	p := copyOf(c)
	for i := range t.rows {
		for j := range t.across {
			visit(i, j, Mem{Base: p, Disp: j * t.bytes()})
		}
		if i < t.rows-1 {
			ADDQ(arg("cRow"), p)
		}
	}
}

func (t tiler) start(c reg.Register) {
	fresh, started := newLabel("fresh"), newLabel("started")
	CMPQ(arg("resume"), U8(0))
	JE(fresh)
	t.overC(c, func(i, j int, at Mem) { t.load(at, t.maskOf(j), t.sum(i, j)) })
	JMP(started)
	here(fresh)
	for i := range t.rows * t.across {
		zero(t.v(i))
	}
	here(started)
}

func (t tiler) step(a, b reg.Register, rowOf func(reg.Register, int) Mem) {
	for j := range t.across {
		t.load(Mem{Base: b, Disp: j * t.bytes()}, t.maskOf(j), t.spare(j))
	}
	x := t.spare(t.vectors)
	for i := range t.rows {
		VBROADCASTSD(rowOf(a, i), x)
		for j := range t.across {
			VFMADD231PD(t.spare(j), x, t.sum(i, j))
		}
	}
}

func (t tiler) everyK(a, b reg.Register, rowOf func(reg.Register, int) Mem) {
	pa, pb, aCol, bRow := copyOf(a), copyOf(b), in("aCol"), in("bRow")
	repeat(in("depth"), func() {
		t.step(pa, pb, rowOf)
		ADDQ(aCol, pa)
		ADDQ(bRow, pb)
	})
}

// liveK visits only the k whose bit is set in live.
func (t tiler) liveK(a, b reg.Register, rowOf func(reg.Register, int) Mem) {
	eachLive(a, b, arg("live"), arg("bRow"), func(pa, pb Mem) { t.step(pa.Base, pb.Base, rowOf) })
}

// eachLive gives visit column k of a and row k of b, for each k whose bit is set in live.
func eachLive(a, b reg.Register, words Op, bRow Mem, visit func(pa, pb Mem)) {
	word, bit, next := newLabel("word"), newLabel("bit"), newLabel("next")
	live, first, set, pa, pb := copyOf(words), GP64(), GP64(), GP64(), GP64()
	// Reading the strides from the stack would take the turns of two vector loads at each step.
	aStride, bStride := in("aCol"), copyOf(bRow)
	XORQ(first, first)
	here(word)
	MOVQ(Mem{Base: live}, set)
	TESTQ(set, set)
	JZ(next)
	here(bit)
	TZCNTQ(set, pa)
	ADDQ(first, pa)
	MOVQ(pa, pb)
	IMULQ(aStride, pa)
	IMULQ(bStride, pb)
	ADDQ(a, pa)
	ADDQ(b, pb)
	visit(Mem{Base: pa}, Mem{Base: pb})
	BLSRQ(set, set)
	JNZ(bit)
	here(next)
	ADDQ(U8(8), live)
	ADDQ(U8(64), first)
	CMPQ(first, arg("depth"))
	JL(word)
}

func (t tiler) finish(c reg.Register) {
	masked := func(i, j int, at Mem) { t.store(t.sum(i, j), t.maskOf(j), at) }
	if t.wide() {
		t.overC(c, masked)
	} else {
		// AVX2's masked store is slow on AMD processors.
		partial, stored := newLabel("partial"), newLabel("stored")
		TESTQ(U32(t.lanes-1), arg("cols"))
		JNZ(partial)
		t.overC(c, func(i, j int, at Mem) { t.store(t.sum(i, j), nil, at) })
		JMP(stored)
		here(partial)
		t.overC(c, masked)
		here(stored)
	}

	// A NaN anywhere survives being added up.
	for n := t.rows * t.across; n > 1; n = (n + 1) / 2 {
		for i := range n / 2 {
			VADDPD(t.v(n-1-i), t.v(i), t.v(i))
		}
	}
	found := GP64()
	if t.wide() {
		VCMPPD(unordered, t.v(0), t.v(0), reg.K2)
		KMOVB(reg.K2, found.As32())
	} else {
		VCMPPD(unordered, t.v(0), t.v(0), t.v(0))
		VMOVMSKPD(t.v(0), found.As32())
	}
	ORQ(found, t.nan)
}
