package program

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// Whatever a cell does with a variable that holds pointers may change it, or
// leave an alias through which another cell can. These are the exceptions: the uses that plainly only look.

// onlyLooks reports whether the use of a variable, e, neither changes it nor keeps a way to. Assignments are found elsewhere.
func (r *rewriter) onlyLooks(e ast.Expr, stack []ast.Node) bool {
	e, parent, above := r.outermostPart(e, stack)
	typ := r.info.TypeOf(e)
	switch parent := parent.(type) {
	case nil:
		if e == r.t.shown {
			return printsPlainly(typ)
		}
	case *ast.SelectorExpr: // a method
		call, called := above.(*ast.CallExpr)
		if typ != nil && pointsToDigits(typ) {
			return true
		}
		return called && call.Fun == parent && isGonum(r.info.Uses[parent.Sel]) && printsPlainly(typ) &&
			slices.Contains([]string{"At", "AtVec", "Dims", "Len"}, parent.Sel.Name)
	case *ast.RangeStmt:
		if parent.X == e && is[*types.Slice](typ) || parent.X == e && is[*types.Map](typ) {
			return !slices.ContainsFunc([]ast.Expr{parent.Key, parent.Value}, func(v ast.Expr) bool {
				return v != nil && r.info.TypeOf(v) != nil && holdsPointers(r.info.TypeOf(v))
			})
		}
	case *ast.CallExpr:
		if at := slices.Index(parent.Args, e); at >= 0 && r.looksAtArgument(parent, at) {
			return true
		}
	}
	return typ != nil && !holdsPointers(typ)
}

// outermostPart climbs from a variable to the element, field or slice of it that is used, and returns the two nodes around that.
func (r *rewriter) outermostPart(e ast.Expr, stack []ast.Node) (part ast.Expr, parent, above ast.Node) {
	for ; len(stack) > 0; stack = stack[:len(stack)-1] {
		outer, ok := stack[len(stack)-1].(ast.Expr)
		if !ok || r.wholeOf(outer) != e {
			break
		}
		e = outer
	}
	stack = append([]ast.Node{nil, nil}, stack[max(0, len(stack)-2):]...)
	return e, stack[len(stack)-1], stack[len(stack)-2]
}

// wholeOf returns what e is a part of, or nil.
func (r *rewriter) wholeOf(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.ParenExpr:
		return e.X
	case *ast.IndexExpr:
		return e.X
	case *ast.SliceExpr:
		return e.X
	case *ast.StarExpr:
		return e.X
	case *ast.SelectorExpr:
		if sel := r.info.Selections[e]; sel != nil && sel.Kind() == types.FieldVal {
			return e.X
		}
	}
	return nil
}

// rootOf returns what e is ultimately a part of, which may be e.
func (r *rewriter) rootOf(e ast.Expr) ast.Expr {
	for r.wholeOf(e) != nil {
		e = r.wholeOf(e)
	}
	return e
}

func isGonum(obj types.Object) bool {
	return obj != nil && obj.Pkg() != nil && strings.HasPrefix(obj.Pkg().Path(), gonumPath)
}

func is[T types.Type](typ types.Type) bool {
	_, ok := typ.Underlying().(T)
	return ok
}

// printsPlainly reports whether a library can look at a value without running any code of a cell.
func printsPlainly(typ types.Type) bool {
	return !holdsCode(typ) && !contains(typ, func(part types.Type) bool {
		if isOwn(part) {
			for m := range part.(*types.Named).Methods() {
				if slices.Contains(sought, m.Name()) || m.Name() == "At" {
					return true
				}
			}
		}
		return false
	})
}

// holdsCode reports whether a value may lead to code that its type does not tell of.
func holdsCode(typ types.Type) bool {
	return contains(typ, func(part types.Type) bool { return is[*types.Interface](part) || is[*types.Signature](part) })
}

func holdsPointers(typ types.Type) bool {
	return !pointsToDigits(typ) && contains(typ, func(part types.Type) bool {
		switch part := part.Underlying().(type) {
		case *types.Basic:
			return part.Kind() == types.UnsafePointer
		case *types.Struct, *types.Array, *types.Tuple:
			return false
		}
		return true
	})
}

// contains reports whether a type, or the type of anything that its values hold or point to, matches.
func contains(typ types.Type, match func(types.Type) bool) bool {
	seen := map[types.Type]bool{}
	for queue := []types.Type{typ}; len(queue) > 0; queue = queue[1:] {
		part := types.Unalias(queue[0])
		if seen[part] {
			continue
		}
		if seen[part] = true; match(part) {
			return true
		}
		switch part := part.Underlying().(type) {
		case *types.Struct:
			for field := range part.Fields() {
				queue = append(queue, field.Type())
			}
		case *types.Tuple:
			for v := range part.Variables() {
				queue = append(queue, v.Type())
			}
		case *types.Map:
			queue = append(queue, part.Key(), part.Elem())
		case interface{ Elem() types.Type }:
			queue = append(queue, part.Elem())
		}
	}
	return false
}

// assigns notes the targets of an assignment.
func (r *rewriter) assigns(targets ...ast.Expr) {
	for _, e := range targets {
		r.mayChange(e)
	}
}

// mayChange notes that e, and so the variable that it is part of, may be changed.
func (r *rewriter) mayChange(e ast.Expr) {
	if s := r.variable(r.rootOf(e)); s != nil {
		r.decl.writes[s] = true
	} else if id, ok := r.rootOf(e).(*ast.Ident); ok {
		delete(r.onlyLooked, r.objectOf(id))
	}
	r.guardLibraryVariable(e)
	r.guardDigits(e, r.info.TypeOf(e))
}

// escape notes that the address of e may be taken.
func (r *rewriter) escape(e ast.Expr) {
	r.mayChange(e)
	if s := r.variable(e); s != nil {
		r.t.u.escapes = append(r.t.u.escapes, s)
	}
}

// takesAddress reports whether selecting a method takes the address of its operand.
func (r *rewriter) takesAddress(sel *ast.SelectorExpr) bool {
	method, selection := r.info.Uses[sel.Sel].(*types.Func), r.info.Selections[sel]
	return selection != nil && selection.Kind() == types.MethodVal && !is[*types.Pointer](selection.Recv()) &&
		is[*types.Pointer](method.Signature().Recv().Type())
}

// noteBuiltin notes the built-in functions that change their first argument.
func (r *rewriter) noteBuiltin(call *ast.CallExpr) {
	name, _ := ast.Unparen(call.Fun).(*ast.Ident)
	if f, ok := r.info.Uses[name].(*types.Builtin); ok && slices.Contains([]string{"clear", "copy", "delete"}, f.Name()) {
		r.assigns(call.Args[0])
	}
}
