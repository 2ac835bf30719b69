package program

import (
	"go/ast"
	"go/types"

	"github.com/labbook/labbook/kernel/guest/scalar"
)

// conversionsThrough names the function of kernel/guest/scalar by which a float reaches each kind of integer.
var conversionsThrough = [...]string{
	types.Int8: "Int32", types.Int16: "Int32", types.Int32: "Int32", types.Uint8: "Int32", types.Uint16: "Int32",
	types.Int: "Int64", types.Int64: "Int64", types.Uint32: "Int64",
	types.Uint: "Uint64", types.Uint64: "Uint64", types.Uintptr: "Uint64",
}

// settleConversion makes a compiled conversion of a float to an integer give the same on every processor, for NaN too.
func (r *rewriter) settleConversion(call *ast.CallExpr) {
	if scalar.PlainConversions || !r.info.Types[call.Fun].IsType() || r.info.Types[call.Args[0]].Value != nil {
		return
	}
	to, from := r.info.TypeOf(call.Fun), r.info.TypeOf(call.Args[0])
	const numbers = types.IsInteger | types.IsFloat
	if !allAre(to, numbers) || !allAre(from, numbers) || allAre(to, types.IsFloat) || allAre(from, types.IsInteger) {
		return
	}
	around := func(e ast.Expr, open, closing string) {
		r.wrap(r.t.spanOf(e), text{{pkg: scalarPath}, {code: "." + open}}.onlyIf(compiled), code(closing).onlyIf(compiled))
	}
	if integer, known := to.Underlying().(*types.Basic); known && allAre(from, types.IsFloat) {
		around(call.Args[0], conversionsThrough[integer.Kind()]+"(", ")")
	} else {
		around(call.Fun, "Convert[", "]")
	}
}

// allAre reports whether t, or each type that it may stand for, is a basic type of one of the given kinds.
func allAre(t types.Type, kinds types.BasicInfo) bool {
	if _, isParameter := types.Unalias(t).(*types.TypeParam); !isParameter {
		basic, ok := t.Underlying().(*types.Basic)
		return ok && basic.Info()&kinds != 0
	}
	var terms []*types.Term
	for _, basic := range types.Typ {
		if basic.Info()&kinds != 0 && basic.Info()&types.IsUntyped == 0 {
			terms = append(terms, types.NewTerm(true, basic))
		}
	}
	return types.Satisfies(t, types.NewInterfaceType(nil, []types.Type{types.NewUnion(terms)}).Complete())
}
