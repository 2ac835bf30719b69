package program

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// Completions is what could be typed at a place in a cell.
type Completions struct {
	Start     int // the offset of the word being typed, which an item replaces
	Items     []Completion
	Signature string // of the innermost call around the place, if any
}

// Completion is a name that is in scope.
type Completion struct {
	Name   string
	Kind   string // package, func, method, field, var, const or type
	Detail string // its type or signature
}

// Complete returns the names that fit at a byte offset of c, were c the next cell.
func (p *Program) Complete(c Cell, offset int) Completions {
	offset = max(0, min(offset, len(c.Source)))
	before := c.Source[:offset]
	start := len(strings.TrimRightFunc(before, func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }))
	result := Completions{Start: start}
	if len(c.Source) > maxSource {
		return result
	}
	prefix := strings.ToLower(before[start:])
	t := p.halfTyped(c, offset, prefix)
	ps, path := t.statementPass, t.pathTo(t.statements, start)
	if !t.isStatement(t.itemAt(start)) {
		ps, path = t.declPass, t.pathTo(t.decls, start)
	}
	result.Signature = ps.signatureAround(path)
	if len(path) < 2 {
		return result
	}
	if _, ok := path[len(path)-1].(*ast.Ident); !ok {
		return result // in a string or a comment
	}
	candidates := map[string]types.Object{}
	if sel, ok := path[len(path)-2].(*ast.SelectorExpr); ok && sel.Sel == path[len(path)-1] {
		ps.members(sel.X, candidates)
	} else {
		t.inScope(ps, path[len(path)-1].Pos(), candidates)
	}
	for _, name := range slices.Sorted(maps.Keys(candidates)) {
		obj := candidates[name]
		hidden := strings.Contains(name, mark) || name == "_" || obj.Pkg() != nil && obj.Pkg() != ps.pkg && !obj.Exported()
		if !hidden && strings.HasPrefix(strings.ToLower(name), prefix) {
			result.Items = append(result.Items, Completion{name, kindOf(obj), ps.detail(obj)})
		}
	}
	return result
}

// halfTyped checks c with a placeholder at offset. If it does not parse, what
// follows is dropped and the open brackets are closed.
func (p *Program) halfTyped(c Cell, offset int, prefix string) *translation {
	with := func(source string) *translation {
		c.Source = source
		return parsed(p, c)
	}
	head, tail := c.Source[:offset]+"_", c.Source[offset:]
	t := with(head + tail)
	if len(t.problems) > 0 {
		var closers strings.Builder
		for _, open := range slices.Backward(with(head).unclosed) {
			closers.WriteString(map[token.Token]string{token.LPAREN: ")", token.LBRACK: "]", token.LBRACE: "\n}"}[open.tok])
		}
		t = with(head + closers.String())
	}
	for _, name := range append(slices.Collect(maps.Keys(p.visible)), implicitNames(c)...) {
		if strings.HasPrefix(strings.ToLower(name), prefix) {
			t.names[name] = true
		}
	}
	t.declare()
	t.check()
	return t
}

// pathTo returns the nodes around a byte of the cell, outermost first.
func (t *translation) pathTo(file *ast.File, offset int) []ast.Node {
	pos := file.FileStart + token.Pos(len(declPrefix)+offset)
	var path []ast.Node
	ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
		if n.Pos() <= pos && pos < n.End() {
			path = append(slices.Clone(stack), n)
		}
		return true
	})
	return path
}

func (ps *pass) signatureAround(path []ast.Node) string {
	for i, n := range slices.Backward(path) {
		call, ok := n.(*ast.CallExpr)
		if !ok || i+1 < len(path) && path[i+1] == call.Fun {
			continue
		}
		if signature, ok := ps.info.TypeOf(call.Fun).(*types.Signature); ok {
			return types.ExprString(call.Fun) + strings.TrimPrefix(ps.describe(signature), "func")
		}
	}
	return ""
}

func (t *translation) inScope(ps *pass, pos token.Pos, found map[string]types.Object) {
	scope := ps.pkg.Scope().Innermost(pos)
	if scope == nil {
		scope = ps.pkg.Scope()
	}
	for s := scope; s != nil; s = s.Parent() {
		for _, name := range s.Names() {
			if _, obj := scope.LookupParent(name, pos); obj != nil {
				found[name] = obj
			}
		}
	}
}

func (ps *pass) members(x ast.Expr, found map[string]types.Object) {
	id, _ := x.(*ast.Ident)
	if name, ok := ps.info.Uses[id].(*types.PkgName); ok {
		for _, member := range name.Imported().Scope().Names() {
			found[member] = name.Imported().Scope().Lookup(member)
		}
		return
	}
	typ := ps.info.TypeOf(x)
	if typ == nil {
		return
	}
	if pointer, ok := typ.Underlying().(*types.Pointer); ok {
		typ = pointer.Elem()
	}
	for _, receiver := range []types.Type{typ, types.NewPointer(typ)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			found[method.Obj().Name()] = method.Obj()
		}
	}
	addFields(typ, found)
}

func addFields(typ types.Type, found map[string]types.Object) {
	if pointer, ok := typ.Underlying().(*types.Pointer); ok {
		typ = pointer.Elem()
	}
	if s, ok := typ.Underlying().(*types.Struct); ok {
		for field := range s.Fields() {
			if found[field.Name()] != nil {
				continue
			}
			found[field.Name()] = field
			if field.Embedded() {
				addFields(field.Type(), found)
			}
		}
	}
}

func kindOf(obj types.Object) string {
	switch obj := obj.(type) {
	case *types.PkgName:
		return "package"
	case *types.Const, *types.Nil:
		return "const"
	case *types.TypeName:
		return "type"
	case *types.Var:
		if obj.IsField() {
			return "field"
		}
		return "var"
	case *types.Func:
		if obj.Signature().Recv() != nil {
			return "method"
		}
	}
	return "func"
}

func (ps *pass) detail(obj types.Object) string {
	switch obj := obj.(type) {
	case *types.PkgName:
		return obj.Imported().Path()
	case *types.Builtin, *types.Nil, *types.TypeName:
		return ""
	}
	return ps.describe(obj.Type())
}

func (ps *pass) describe(typ types.Type) string {
	return generationSuffix().ReplaceAllString(types.TypeString(typ, func(pkg *types.Package) string {
		if pkg == ps.pkg {
			return ""
		}
		return pkg.Name()
	}), "")
}
