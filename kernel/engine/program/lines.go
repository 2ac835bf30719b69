package program

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A simpleLoop holds no other loop, calls nothing that could change a variable, and assigns only
// numbers, strings and booleans. So every matrix keeps its shape and its storage while it runs.
type simpleLoop struct {
	*rewriter
	node     ast.Stmt
	assigned map[types.Object]bool
	indexing []*ast.CallExpr // its calls of a Dense's At and Set
}

// findLines has a compiled loop find, before it starts, each row or column of a matrix that it keeps to.
// Then A.At(i, k) in a loop over k is one comparison and one load; kernel/guest/scalar has the rest.
func (r *rewriter) findLines(loop ast.Stmt, body *ast.BlockStmt, stack []ast.Node) {
	r.lines = nil
	l := simpleLoop{rewriter: r, node: loop, assigned: map[types.Object]bool{}}
	if isLabelled(stack) || !l.examine() {
		return
	}
	r.lines = map[*ast.CallExpr]string{}
	var before text
	names := map[string]string{}
	for _, call := range l.indexing {
		kind, finding, guard := l.lineOf(call)
		if finding == nil || call.Pos() < body.Pos() {
			continue
		}
		key := spell(finding)
		if names[key] == "" {
			names[key] = fmt.Sprint("line", mark, len(names))
			before = slices.Concat(before, code("var "+names[key]+" "), inScalar(kind), code("; "),
				guard, code("{ "+names[key]+" = "), finding, code(" }; "))
		}
		r.lines[call] = names[key]
	}
	if before != nil {
		r.wrap(r.t.spanOf(loop), append(code("{ "), before...).onlyIf(compiled), code(" }").onlyIf(compiled))
	}
}

// isLabelled reports whether the loop in hand has a label. That must stay on its loop, and a goto cannot reach it inside a block.
func isLabelled(stack []ast.Node) (labelled bool) {
	if len(stack) > 0 {
		_, labelled = stack[len(stack)-1].(*ast.LabeledStmt)
	}
	return labelled
}

// examine reports whether the loop is simple.
func (l *simpleLoop) examine() bool {
	for n := range ast.Preorder(l.node) {
		simple := true
		switch n := n.(type) {
		case *ast.RangeStmt:
			switch l.info.TypeOf(n.X).Underlying().(type) {
			case *types.Basic, *types.Slice, *types.Array:
				simple = n == l.node && l.assignsSimply(n.Key, n.Value)
			default:
				simple = false
			}
		case *ast.ForStmt:
			simple = n == l.node
		case *ast.AssignStmt:
			simple = l.assignsSimply(n.Lhs...)
		case *ast.IncDecStmt:
			simple = l.assignsSimply(n.X)
		case *ast.CallExpr:
			simple = l.callsSimply(n)
		case *ast.UnaryExpr:
			simple = n.Op != token.ARROW
		case *ast.FuncLit, *ast.GoStmt, *ast.DeferStmt, *ast.SendStmt, *ast.SelectStmt, *ast.TypeSwitchStmt:
			simple = false
		}
		if !simple {
			return false
		}
	}
	return true
}

func (l *simpleLoop) assignsSimply(targets ...ast.Expr) bool {
	for _, target := range targets {
		switch target := ast.Unparen(target).(type) {
		case nil:
			continue
		case *ast.Ident:
			if l.info.Uses[target] == nil {
				continue // it is declared here, or is blank
			}
			l.assigned[l.info.Uses[target]] = true
		case *ast.StarExpr:
			return false // it may be an index by another name
		}
		if !is[*types.Basic](l.info.TypeOf(target).Underlying()) {
			return false
		}
	}
	return true
}

func (l *simpleLoop) callsSimply(call *ast.CallExpr) bool {
	if indexer, _ := l.indexerOf(call); indexer == "At" || indexer == "Set" {
		l.indexing = append(l.indexing, call)
		return true
	} else if indexer != "" {
		return indexer != "MatrixAt" // which may be a cell's method
	}
	switch f := call.Fun.(type) {
	case *ast.Ident:
		if builtin, ok := l.info.Uses[f].(*types.Builtin); ok {
			return slices.Contains([]string{"len", "cap", "min", "max"}, builtin.Name())
		}
	case *ast.SelectorExpr:
		if function, ok := l.info.Uses[f.Sel].(*types.Func); ok {
			return function.Pkg() != nil && function.Pkg().Path() == "math"
		}
	}
	return l.info.Types[call.Fun].IsType()
}

// lineOf returns whether a call keeps to a "Row" or a "Column", the call that finds it, and
// the head of an if statement without which that could panic. The call is nil if it keeps to neither.
func (l *simpleLoop) lineOf(call *ast.CallExpr) (kind string, finding, guard text) {
	matrix, pointers := l.fixedPath(call.Fun.(*ast.SelectorExpr).X)
	if matrix == nil {
		return "", nil, nil
	}
	for i, p := range pointers {
		guard = slices.Concat(guard, code([]string{"if ", " && "}[min(i, 1)]), callWith(inScalar("Exists"), p))
	}
	_, prefix := l.indexerOf(call)
	for axis, kind := range []string{"Row", "Column"} {
		if index := l.fixedIndex(call.Args[axis]); index != nil {
			return kind, callWith(inScalar(kind+"Of"), append(code(prefix), matrix...), index), guard
		}
	}
	return "", nil, nil
}

// fixedPath spells a variable, or a field of one, that the loop does not change. It also returns the pointers on the way.
func (l *simpleLoop) fixedPath(e ast.Expr) (path text, pointers []text) {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return l.fixedVariable(e), nil
	case *ast.SelectorExpr:
		if !l.isOwnField(e) {
			return nil, nil
		}
		if path, pointers = l.fixedPath(e.X); path == nil {
			return nil, nil
		}
		if is[*types.Pointer](l.info.TypeOf(e.X).Underlying()) {
			pointers = append(pointers, path)
		}
		return slices.Concat(path, code("."+e.Sel.Name)), pointers
	}
	return nil, nil
}

// fixedIndex spells an index that is the same in every round and cannot panic, or returns nil.
func (l *simpleLoop) fixedIndex(e ast.Expr) text {
	if value := l.info.Types[e].Value; value != nil {
		return code("(" + value.ExactString() + ")")
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return l.fixedVariable(e)
	case *ast.BinaryExpr:
		if e.Op == token.ADD || e.Op == token.SUB || e.Op == token.MUL {
			if x, y := l.fixedIndex(e.X), l.fixedIndex(e.Y); x != nil && y != nil {
				return slices.Concat(code("("), x, code(e.Op.String()), y, code(")"))
			}
		}
	}
	return nil
}

func (l *simpleLoop) fixedVariable(id *ast.Ident) text {
	v, ok := l.info.Uses[id].(*types.Var)
	if !ok || l.assigned[v] || l.liesIn(l.node, v) {
		return nil
	}
	return l.spellVariable(v)
}

// liesIn reports whether obj is declared in node. A library's positions are counted apart from a cell's, and may equal them.
func (r *rewriter) liesIn(node ast.Node, obj types.Object) bool {
	return obj != nil && obj.Pkg() == r.pkg && node.Pos() <= obj.Pos() && obj.Pos() < node.End()
}

func (r *rewriter) spellVariable(v *types.Var) text {
	if s := r.symbolOf(v); s != nil {
		return text{{symbol: s}}
	}
	return code(v.Name())
}

// isOwnField reports whether e selects a field that is neither embedded nor promoted, and so is never renamed.
func (r *rewriter) isOwnField(e *ast.SelectorExpr) bool {
	field := r.info.Selections[e]
	return field != nil && field.Kind() == types.FieldVal && len(field.Index()) == 1 && !field.Obj().(*types.Var).Embedded()
}
