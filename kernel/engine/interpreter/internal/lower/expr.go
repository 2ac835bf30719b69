package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/labbook/labbook/kernel/engine/interpreter/internal/support"
	"github.com/labbook/labbook/kernel/engine/interpreter/internal/symbols"
	"github.com/labbook/labbook/kernel/locale"
)

// expr is the allowlist of expressions. It emits the calls in e, and whatever
// else the compiler evaluates in order with them.
func (l *lowerer) expr(e ast.Expr) lazy {
	if e.Pos().IsValid() {
		l.pos = e.Pos()
	}
	tv := l.info.Types[e]
	switch {
	case tv.Value != nil:
		return ready(l.constant(tv.Value, tv.Type))
	case tv.IsNil():
		return ready(operand{typ: types.Typ[types.UntypedNil], fixed: true})
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return l.expr(e.X)
	case *ast.Ident, *ast.SelectorExpr, *ast.IndexExpr, *ast.IndexListExpr, *ast.StarExpr:
		return l.placed(e, nil)
	case *ast.FuncLit:
		return ready(l.funcLit(e, nil))
	case *ast.CompositeLit:
		return l.composite(e)
	case *ast.SliceExpr:
		return ready(l.slice(e))
	case *ast.UnaryExpr:
		return l.unary(e)
	case *ast.BinaryExpr:
		return l.binary(e)
	case *ast.TypeAssertExpr:
		return l.must(e)
	case *ast.CallExpr:
		if l.info.Types[e.Fun].IsType() {
			return l.conversion(e)
		}
		return ready(l.values(e)[0])
	}
	l.refuseNode(e)
	return nil
}

// values evaluates an expression that may have any number of values.
func (l *lowerer) values(e ast.Expr) []operand {
	switch e := ast.Unparen(e).(type) {
	case *ast.CallExpr:
		if l.info.Types[e.Fun].IsBuiltin() {
			return l.builtin(e)
		}
		fn, args := l.arguments(e, l.callee(e.Fun))
		if !fn.fixed {
			l.checkNil(e.Lparen, fn)
		}
		return l.call(e.Lparen, fn, args...)
	case *ast.TypeAssertExpr:
		return l.assert(e.Lparen, l.atom(l.expr(e.X)()), l.info.TypeOf(e.Type))
	case *ast.IndexExpr:
		t := l.info.TypeOf(e.X).Underlying().(*types.Map)
		mapRest, keyRest := l.expr(e.X), l.key(e.Index, t)
		m, key := l.atom(l.plain(mapRest())), l.atom(keyRest())
		// yaegi leaves the value alone if the key is missing.
		results := []operand{l.copied(l.zero(t.Elem())), l.temp(boolType)}
		l.markKey(e.Lbrack, key)
		l.emit("%s = %s[%s]", list(results), m.text, key.text)
		return results
	}
	l.refuseChannels()
	return nil
}

// named returns the identifier by which e names a package's member or a
// variable, through any explicit type arguments.
func (l *lowerer) named(e ast.Expr) *ast.Ident {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		if l.info.Selections[e] == nil {
			return e.Sel
		}
	case *ast.IndexExpr:
		if is[*types.Signature](l.info.TypeOf(e.X)) {
			return l.named(e.X)
		}
	case *ast.IndexListExpr:
		return l.named(e.X)
	}
	return nil
}

func (l *lowerer) object(name *ast.Ident) operand {
	object := l.info.Uses[name]
	own := object.Pkg() == l.cell.Pkg
	switch object := object.(type) {
	case *types.Var:
		if own {
			return l.variable(object)
		}
		if symbols.Has(qualified(object)) {
			l.checkNative(object, object.Type())
			return pointee(l.link(types.NewPointer(object.Type()), support.Var, qualified(object)))
		}
	case *types.Func:
		if own {
			return l.declared(object)
		}
		if support.HasGeneric(qualified(object)) {
			return l.link(l.info.Instances[name].Type, support.Func, qualified(object))
		}
		if symbols.Has(qualified(object)) {
			l.checkNative(object, object.Type())
			return l.link(object.Type(), support.Func, qualified(object))
		}
	}
	l.refuseName(object)
	return operand{}
}

// checkNative refuses a member of the library whose type lowered code cannot spell as it is.
func (l *lowerer) checkNative(object types.Object, t types.Type) {
	if !l.native(t) {
		l.refuseName(object)
	}
}

// checkField refuses the fields of library structs through which a boxed value
// would reach the library unseen, or a callback run on several goroutines.
func (l *lowerer) checkField(f *types.Var) {
	holdsAny := strings.Contains(l.typeName(f.Type()), "interface {}") && support.UseOf(qualified(f)) != support.Keeps
	if holdsAny || f.Name() == "Concurrent" || !l.native(f.Type()) {
		l.refuse(locale.F("the field %s of package %s", "字段 %s（%s 包）", f.Name(), f.Pkg().Name()))
	}
}

func (l *lowerer) assert(pos token.Pos, x operand, t types.Type) []operand {
	return l.call(pos, l.link(signature(tuple(x.typ), tuple(t, boolType)), support.Assert, l.describe(t)), x)
}

func (l *lowerer) must(e *ast.TypeAssertExpr) lazy {
	rest, t := l.expr(e.X), l.info.TypeOf(e.Type)
	assert := func() operand {
		x := l.atom(rest())
		fn := l.link(signature(tuple(x.typ, stringType), tuple(t)), support.Must, l.describe(t))
		return l.call(e.Lparen, fn, x, l.text(l.typeName(x.typ)))[0]
	}
	if assertedLate(t) {
		return assert
	}
	return ready(assert())
}

// assertedLate reports whether the compiler asserts a t only after the calls in its statement.
func assertedLate(t types.Type) bool {
	return is[*types.Pointer](t) || is[*types.Map](t) || is[*types.Signature](t)
}
