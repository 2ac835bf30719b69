package program

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
)

// These methods take a nest's expressions apart, and spell those that are the same in all its rounds.

// operands returns the two sides of an operator, or the two arguments of a function, and its name. For all else they are nil.
func (n *nest) operands(e ast.Expr) (name string, x, y ast.Expr) {
	switch e := e.(type) {
	case *ast.BinaryExpr:
		return e.Op.String(), e.X, e.Y
	case *ast.CallExpr:
		if name := n.libraryName(e.Fun); name != "" && len(e.Args) == 2 {
			return name, e.Args[0], e.Args[1]
		}
	}
	return "", nil, nil
}

// libraryName returns the name of something built in, or of a function of package math, or else "".
func (n *nest) libraryName(e ast.Expr) string {
	if sel, ok := e.(*ast.SelectorExpr); ok {
		if f, ok := n.info.Uses[sel.Sel].(*types.Func); ok && f.Pkg() != nil && f.Pkg().Path() == "math" {
			return f.FullName()
		}
	} else if obj := n.used(e); obj != nil && obj.Parent() == types.Universe {
		return obj.Name()
	}
	return ""
}

// isNumber reports whether a float64 needs no buffer: it is the same in all rounds, and no operation.
func (n *nest) isNumber(e ast.Expr) bool {
	e = ast.Unparen(e)
	if n.info.Types[e].Value != nil {
		return true
	}
	_, x, _ := n.operands(e)
	_, index := n.indexed(e)
	return x == nil && n.bufferOf[n.used(e)] == 0 && n.used(index) != n.counter
}

// indexed returns s and j for s[j], and A and j for A.At(i, j) or A.Set(i, j, v). For all else they are nil.
func (n *nest) indexed(e ast.Expr) (whole, index ast.Expr) {
	if e, ok := ast.Unparen(e).(*ast.IndexExpr); ok {
		return e.X, e.Index
	}
	if call := n.callOf(e, "At", "Set"); call != nil {
		return call.Fun.(*ast.SelectorExpr).X, call.Args[1]
	}
	return nil, nil
}

// element spells the row of float64s that e is an element of.
func (n *nest) element(e ast.Expr) (row text, index ast.Expr) {
	whole, index := n.indexed(e)
	if call := n.callOf(e, "At", "Set"); call != nil {
		return method("Row", n.matrix(call), n.same(call.Args[0])), index
	}
	n.require(whole != nil && n.isRow(whole))
	return n.same(whole), index
}

// readable spells a slice whose elements are about to be read.
func (n *nest) readable(slice ast.Expr) text {
	if n.isRow(slice) {
		return method("Unchanging", n.same(slice))
	}
	n.require(is[*types.Slice](n.info.TypeOf(slice)))
	return n.same(slice)
}

// same spells an expression that has no effect and one value for all rounds.
func (n *nest) same(e ast.Expr) text {
	if value := n.info.Types[e].Value; value != nil {
		return n.constant(e, value)
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return n.same(e.X)
	case *ast.Ident:
		if v, ok := n.info.Uses[e].(*types.Var); ok && v != n.counter && n.bufferOf[v] == 0 {
			return n.spellVariable(v)
		}
	case *ast.SelectorExpr:
		if n.isOwnField(e) {
			return append(n.same(e.X), piece{code: "." + e.Sel.Name})
		}
	case *ast.IndexExpr:
		return slices.Concat(n.readable(e.X), code("["), n.same(e.Index), code("]"))
	case *ast.BinaryExpr:
		if n.isInt(e) && (e.Op == token.ADD || e.Op == token.SUB || e.Op == token.MUL) {
			return slices.Concat(code("("), n.same(e.X), code(e.Op.String()), n.same(e.Y), code(")"))
		}
	case *ast.CallExpr:
		return n.sameCall(e)
	}
	return n.refuse()
}

func (n *nest) constant(e ast.Expr, value constant.Value) text {
	n.require(!n.mentionsInner(e)) // len of an array is a constant, and may be a variable's only use
	if n.isInt(e) {
		return code("(" + value.ExactString() + ")")
	}
	n.require(types.Identical(n.info.TypeOf(e), types.Typ[types.Float64]))
	if n.refused {
		return nil
	}
	x, _ := constant.Float64Val(value)
	return code(fmt.Sprintf("%x", x))
}

func (n *nest) sameCall(call *ast.CallExpr) text {
	switch name := n.libraryName(call.Fun); {
	case name == "len" || name == "float64" && n.isInt(call.Args[0]):
		return callWith(code(name), n.same(call.Args[0]))
	case n.callOf(call, "At") != nil:
		row, index := n.element(call)
		return slices.Concat(method("Unchanging", row), code("["), n.same(index), code("]"))
	case n.callOf(call, "RawRowView") != nil:
		line := number(n.t.lineOf(n.t.offset(call.Pos())))
		return callWith(text{{pkg: cellenvPath}, {code: ".RawRowView"}}, line, n.matrix(call), n.same(call.Args[0]))
	}
	return n.refuse()
}

// callOf returns e if it calls one of the given methods of a Dense.
func (n *nest) callOf(e ast.Expr, methods ...string) *ast.CallExpr {
	if call, ok := ast.Unparen(e).(*ast.CallExpr); ok {
		if indexer, _ := n.indexerOf(call); slices.Contains(methods, indexer) {
			return call
		}
	}
	return nil
}

// matrix spells the address of the Dense whose method is called.
func (n *nest) matrix(call *ast.CallExpr) text {
	_, prefix := n.indexerOf(call)
	return append(code(prefix), n.same(call.Fun.(*ast.SelectorExpr).X)...)
}

// mentionsInner reports whether e names a variable that the nest declares.
func (n *nest) mentionsInner(e ast.Expr) bool {
	for node := range ast.Preorder(e) {
		if id, ok := node.(*ast.Ident); ok && n.liesIn(n.loop, n.info.Uses[id]) {
			return true
		}
	}
	return false
}

// used returns what e names, if it is a name. The same for declared, if it is a new one.
func (n *nest) used(e ast.Expr) types.Object {
	id, _ := ast.Unparen(e).(*ast.Ident)
	return n.info.Uses[id]
}

func (n *nest) declared(e ast.Expr) types.Object {
	id, _ := e.(*ast.Ident)
	return n.info.Defs[id]
}

func (n *nest) isInt(e ast.Expr) bool { return types.Identical(n.info.TypeOf(e), types.Typ[types.Int]) }

func (n *nest) isRow(e ast.Expr) bool {
	return types.Identical(n.info.TypeOf(e).Underlying(), types.NewSlice(types.Typ[types.Float64]))
}
