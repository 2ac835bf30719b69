// Command gen writes the assembly of package simd, once for AVX2 and once for
// AVX-512. It is a module of its own so that labbook does not depend on avo.
package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	ConstraintExpr("!noasm")
	laneMasks = GLOBL("laneMasks", RODATA|NOPTR)
	for i := range 32 {
		bits := uint64(0)
		if i < 16 {
			bits--
		}
		DATA(8*i, U64(bits))
	}
	for _, s := range []isa{{"AVX2", 4, 2}, {"AVX512", 8, 4}} {
		s.tile()
		if !s.wide() {
			s.rows()
		}
		s.sparseRow()
		s.scanRows()
		s.scanCols()
		s.each()
		s.foldCols()
		s.widen()
	}
	transpose()
	Generate()
}

// laneMasks is 16 words of ones and then 16 of zeros. AVX2 has no mask
// registers, so it reads a mask from the right place in here.
var laneMasks Mem

// An isa is an instruction set. Its methods hide how the two differ.
type isa struct {
	name    string
	lanes   int // numbers in a vector
	vectors int // vectors across a tile of the product
}

func (s isa) wide() bool { return s.lanes == 8 }
func (s isa) bytes() int { return 8 * s.lanes }

// v is vector register i. They are assigned by hand because a tile uses all.
func (s isa) v(i int) reg.VecPhysical {
	spec := reg.S256
	if s.wide() {
		spec = reg.S512
	}
	return reg.Vector.Lookup(reg.Index(i), spec).(reg.VecPhysical)
}

func (s isa) begin(name, signature string) {
	TEXT(name+s.name, NOSPLIT, signature)
	Pragma("noescape")
}

func end() {
	VZEROUPPER()
	RET()
}

// masks returns n masks that together select the first count lanes of n
// vectors. With AVX2 they take the highest vector registers.
func (s isa) masks(n int, count reg.Register) []Op {
	masks := make([]Op, n)
	t := GP64()
	if s.wide() {
		MOVQ(I32(-1), t)
		BZHIQ(count, t, t)
		for i := range masks {
			masks[i] = []Op{reg.K1, reg.K2, reg.K3, reg.K4}[i]
			KMOVB(t.As32(), masks[i])
			SHRQ(U8(8), t)
		}
		return masks
	}
	back := GP64()
	LEAQ(laneMasks.Offset(16*8), t)
	MOVQ(count, back)
	NEGQ(back)
	for i := range masks {
		masks[i] = s.v(15 - i)
		VMOVUPD(Mem{Base: t, Index: back, Scale: 8, Disp: i * s.bytes()}, masks[i])
	}
	return masks
}

// load reads a vector. With a mask, other lanes are zero and are not touched in memory.
func (s isa) load(from Mem, mask, to Op) {
	switch {
	case mask == nil:
		VMOVUPD(from, to)
	case s.wide():
		VMOVUPD_Z(from, mask, to)
	default:
		VMASKMOVPD(from, mask, to)
	}
}

func (s isa) store(from, mask Op, to Mem) {
	switch {
	case mask == nil:
		VMOVUPD(from, to)
	case s.wide():
		VMOVUPD(from, mask, to)
	default:
		VMASKMOVPD(from, mask, to)
	}
}

func zero(v Op) { VXORPD(v, v, v) }

// Predicates of VCMPPD.
const (
	equal     = U8(0)
	unordered = U8(3)
	unequal   = U8(4)
	greater   = U8(14)
)

// arg is an argument where it lies on the stack.
func arg(name string) Mem {
	b, err := Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return b.Addr
}

// in is an argument, loaded into a new register.
func in(name string) reg.GPVirtual { return copyOf(arg(name)) }

func copyOf(from Op) reg.GPVirtual {
	r := GP64()
	MOVQ(from, r)
	return r
}

var labelCount int

func newLabel(name string) LabelRef {
	labelCount++
	return LabelRef(fmt.Sprintf("%s%d", name, labelCount))
}

func here(l LabelRef) { Label(string(l)) }

// repeat runs body count times, which must be at least once.
func repeat(count Op, body func()) {
	top := newLabel("loop")
	here(top)
	body()
	DECQ(count)
	JNZ(top)
}

// choose runs body(i) for the i in [lo, hi] that equals x.
func choose(x Op, lo, hi int, body func(i int)) {
	if lo == hi {
		body(lo)
		return
	}
	mid := (lo + hi) / 2
	upper, done := newLabel("above"), newLabel("chosen")
	CMPQ(x, U8(mid))
	JG(upper)
	choose(x, lo, mid, body)
	JMP(done)
	here(upper)
	choose(x, mid+1, hi, body)
	here(done)
}
