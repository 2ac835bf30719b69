package lower

import (
	"go/ast"
	"go/constant"
	"go/types"

	"github.com/labbook/labbook/kernel/engine/interpreter/internal/support"
	"github.com/labbook/labbook/kernel/guest/scalar"
	"github.com/labbook/labbook/kernel/locale"
)

// exprAs lowers e for assignment to a variable of type t, or to _ if t is nil.
func (l *lowerer) exprAs(e ast.Expr, t types.Type) lazy {
	rest := l.expr(e)
	if t != nil && types.IsInterface(t) && boxedByAddress(l.info.TypeOf(e)) {
		rest = l.byAddress(e, rest)
	}
	pos := l.pos
	if e.Pos().IsValid() {
		pos = e.Pos()
	}
	return func() operand {
		x := rest()
		l.pos = pos
		return l.convert(x, t)
	}
}

// boxedByAddress reports whether the compiler puts a value of type t into an
// interface by way of its address, as it does all but numbers, strings and slices.
func boxedByAddress(t types.Type) bool {
	switch u := types.Default(t).Underlying().(type) {
	case *types.Basic:
		return u.Kind() == types.Bool || u.Kind() == types.Int8 || u.Kind() == types.Uint8
	case *types.Slice, *types.Interface:
		return false
	case *types.Struct:
		return u.NumFields() != 1 || boxedByAddress(u.Field(0).Type())
	case *types.Array:
		return u.Len() != 1 || boxedByAddress(u.Elem())
	}
	return true
}

// byAddress finishes an operand whose address the compiler needs: one that has
// none is copied at once, and so before the calls that follow it.
func (l *lowerer) byAddress(e ast.Expr, rest lazy) lazy {
	if !l.info.Types[e].Addressable() {
		return ready(l.pinned(rest()))
	}
	return l.unambiguous(e, rest)
}

// unambiguous refuses an operand in a local variable that a closure assigns, if
// a call follows it: when the compiler reads it depends on what it inlines.
func (l *lowerer) unambiguous(e ast.Expr, rest lazy) lazy {
	v := rootOf(l.info, e)
	if v == nil || !l.uses.assignedInside[v] || v.Parent() == l.cell.Pkg.Scope() {
		return rest
	}
	calls := l.calls
	return func() operand {
		if l.calls > calls {
			l.pos = e.Pos()
			l.refuse(locale.F("reading %s in the same statement as a later call that may change it", "在同一语句中读取 %s 并随后调用可能改变它的函数", v.Name()))
		}
		return rest()
	}
}

// convert converts x as an assignment does.
func (l *lowerer) convert(x operand, to types.Type) operand {
	switch {
	case to == nil:
		return x
	case isNil(x):
		return l.zero(to)
	case types.IsInterface(to):
		return l.toInterface(x, to)
	case l.spell(x.typ) == l.spell(to):
		return x.as(to)
	}
	if x = l.plain(x); l.spell(x.typ) != l.spell(l.bare(to)) {
		l.refuseConversion(x.typ, to)
	}
	return l.dressed(x, to)
}

func (l *lowerer) refuseConversion(from, to types.Type) {
	name := func(t types.Type) string { return types.TypeString(t, (*types.Package).Name) }
	l.refuse(locale.F("a value of type %s used as %s", "把 %s 类型的值用作 %s", name(from), name(to)))
}

func (l *lowerer) toInterface(x operand, to types.Type) operand {
	from := types.Default(x.typ)
	switch {
	case types.IsInterface(from) && l.spell(from) == l.spell(to):
		return x.as(to)
	case l.isLibrary(to) && (!l.native(from) || types.IsInterface(from) && !l.isLibrary(from)):
		l.refuseConversion(from, to) // compiled code could not call its methods
	case l.isDenseAsMatrix(from, to):
		return operand{text: l.within(path, x).text, typ: to, form: foreign, dense: true}
	case !l.native(from):
		box := l.link(signature(tuple(from), tuple(anyType)), support.Box, l.describe(from))
		return l.apply(box, l.atom(x))[0].as(to)
	}
	return l.copied(l.atom(x).as(to))
}

func (l *lowerer) isDenseAsMatrix(from, to types.Type) bool {
	const mat = "gonum.org/v1/gonum/mat."
	dense, isLibrary := l.library(pointed(from))
	matrix, ok := l.library(to)
	return isLibrary && ok && qualified(dense.Obj()) == mat+"Dense" && qualified(matrix.Obj()) == mat+"Matrix"
}

// bare is the type on which lowered code operates in place of t: for a
// library's named number, slice, map or function, its underlying type.
func (l *lowerer) bare(t types.Type) types.Type {
	if l.isLibrary(t) && !is[*types.Struct](t) && !types.IsInterface(t) {
		return t.Underlying()
	}
	return types.Default(t)
}

// plain converts x to its bare type.
func (l *lowerer) plain(x operand) operand {
	if isNil(x) {
		return x
	}
	return l.recast(x, l.bare(x.typ))
}

// dressed converts x from the bare type of t to t.
func (l *lowerer) dressed(x operand, t types.Type) operand { return l.recast(x, types.Default(t)) }

func (l *lowerer) recast(x operand, to types.Type) operand {
	if l.spell(x.typ) == l.spell(to) {
		return x.as(to)
	}
	value := x.value
	x = l.atom(x)
	if is[*types.Basic](to) {
		x = formulaf(to, "%s(%s)", l.spell(to), x.text)
	}
	x = l.copied(x.as(to))
	x.value = value
	return x
}

// conversion lowers T(x).
func (l *lowerer) conversion(e *ast.CallExpr) lazy {
	to, from := l.info.TypeOf(e.Fun), types.Default(l.info.TypeOf(e.Args[0]))
	cast := func(x operand) operand {
		bare := l.bare(to)
		return l.dressed(l.copied(formulaf(bare, "%s(%s)", l.spell(bare), l.atom(l.plain(x)).text)), to)
	}
	switch {
	case has(to, types.IsNumeric) && has(from, types.IsNumeric):
		rest := l.expr(e.Args[0])
		return func() operand { return l.dressed(l.number(l.plain(rest()), l.bare(to)), to) }
	case has(to, types.IsString) && (has(from, types.IsInteger) || is[*types.Slice](from)):
		rest := l.expr(e.Args[0])
		return func() operand { return cast(rest()) }
	case has(from, types.IsString) && is[*types.Slice](to):
		return ready(cast(l.expr(e.Args[0])()))
	}
	return l.exprAs(e.Args[0], to)
}

// number converts between bare numeric types.
func (l *lowerer) number(x operand, to types.Type) operand {
	from, spelled := l.spell(x.typ), l.spell(to)
	if from == spelled {
		return x.as(to)
	}
	if x.value != nil && spelled == "int" {
		if _, exact := constant.Int64Val(constant.ToInt(x.value)); exact {
			return l.constant(x.value, to)
		}
	}
	var wide types.Type
	switch {
	case has(x.typ, types.IsFloat) && has(to, types.IsInteger) && (sizeOf(to) < 8 || !scalar.PlainConversions):
		wide = float64Type
	case has(x.typ, types.IsUnsigned) && spelled == "float32":
		wide = types.Typ[types.Uint64]
	case has(x.typ, types.IsInteger) && spelled == "float32":
		wide = types.Typ[types.Int64]
	default:
		return formulaf(to, "%s(%s)", spelled, l.atom(x).text)
	}
	x = l.atom(l.number(x, wide))
	return l.copied(formulaf(to, "%s", l.helper(l.spell(wide)+" to "+spelled, x)))
}
