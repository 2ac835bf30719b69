package program

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// scalarFunctions are those of package math for which compiled programs call kernel/guest/scalar.
var scalarFunctions = []string{"Pow", "Sin", "Cos"}

// speedExtreme turns best = max(best, x) in a loop over k into scalar.Max(k, best, x) for compiled
// programs, and the same for min. Whatever k holds, the result is the same.
func (r *rewriter) speedExtreme(s *ast.AssignStmt, stack []ast.Node) {
	best, _ := s.Lhs[0].(*ast.Ident)
	call, _ := s.Rhs[0].(*ast.CallExpr)
	if s.Tok != token.ASSIGN || len(s.Lhs) > 1 || best == nil || call == nil || len(call.Args) != 2 {
		return
	}
	name, _ := call.Fun.(*ast.Ident)
	first, _ := call.Args[0].(*ast.Ident)
	builtin, _ := r.info.Uses[name].(*types.Builtin)
	variable := r.info.Uses[best]
	if builtin == nil || variable == nil || r.info.Uses[first] != variable || variable.Type() != types.Typ[types.Float64] {
		return
	}
	standIn := map[string]string{"max": ".Max", "min": ".Min"}[builtin.Name()]
	counter := r.counterOf(stack)
	// A variable that the loop declares starts afresh in each round, and a constant is a limit, not a candidate.
	if standIn == "" || counter == nil || variable.Pos() > counter.Pos() || r.info.Types[call.Args[1]].Value != nil {
		return
	}
	if _, visible := counter.Parent().Innermost(call.Pos()).LookupParent(counter.Name(), call.Pos()); visible != counter {
		return
	}
	r.replace(r.t.spanOf(name), append(code(name.Name).onlyIf(uncompiled), text{{pkg: scalarPath}, {code: standIn}}.onlyIf(compiled)...))
	r.wrap(r.t.spanOf(first), code(counter.Name()+", ").onlyIf(compiled), nil)
}

// counterOf returns the int that the innermost loop declares as its index, if the node in hand is in its body.
func (r *rewriter) counterOf(stack []ast.Node) types.Object {
	for i, node := range slices.Backward(stack) {
		var index ast.Expr
		var body ast.Node
		switch loop := node.(type) {
		case *ast.RangeStmt:
			index, body = loop.Key, loop.Body
		case *ast.ForStmt:
			if start, ok := loop.Init.(*ast.AssignStmt); ok {
				index, body = start.Lhs[0], loop.Body
			}
		default:
			continue
		}
		id, _ := index.(*ast.Ident)
		if counter := r.info.Defs[id]; counter != nil && counter.Parent() != nil && counter.Type() == types.Typ[types.Int] && slices.Contains(stack[i:], body) {
			return counter
		}
		return nil
	}
	return nil
}
