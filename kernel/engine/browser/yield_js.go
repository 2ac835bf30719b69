package browser

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/guest/asof"
)

// Go keeps its frames in its own memory, but each call also takes a place on
// the browser's stack, which has room for only some thousands. Those places are given
// back whenever the goroutine yields. So functions that may recur yield once in 256 calls.
// Nothing preempts a goroutine in WebAssembly, so loops that may be waiting for another do the same.

const (
	countCall = "countCall" + asof.Mark
	// The counter's function is small enough to be inlined.
	yielding = `
var calls%[1]s uint8
func countCall%[1]s() { if calls%[1]s++; calls%[1]s == 0 { runtime%[1]s.Gosched() } }
`
)

// withYields returns a program, as written by program.Source, in which recursion goes as deep
// and goroutines get their turns as they do natively. No line moves.
func withYields(source string) string {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", source, parser.SkipObjectResolution)
	if err != nil {
		return source // the compiler has its own words for it
	}
	offset := fset.File(file.Pos()).Offset
	var out strings.Builder
	done := offset(file.Name.End())
	fmt.Fprintf(&out, `%s; import runtime%s "runtime"`, source[:done], asof.Mark)
	bodies := slices.Concat(mayRecur(file), callingParameters(file), openLoops(file))
	slices.SortFunc(bodies, func(a, b *ast.BlockStmt) int { return int(a.Pos() - b.Pos()) })
	for _, body := range slices.Compact(bodies) {
		at := offset(body.Lbrace) + 1
		out.WriteString(source[done:at] + countCall + "();")
		done = at
	}
	out.WriteString(source[done:])
	fmt.Fprintf(&out, yielding, asof.Mark)
	return out.String()
}

// openLoops returns the bodies of the loops that do not count towards an end.
func openLoops(file *ast.File) (bodies []*ast.BlockStmt) {
	for node := range ast.Preorder(file) {
		if loop, ok := node.(*ast.ForStmt); ok && (loop.Cond == nil || loop.Post == nil) {
			bodies = append(bodies, loop.Body)
		}
	}
	return bodies
}

// mayRecur returns the bodies of the declared functions from whose names a chain of
// mentions leads back to them. A literal goes by the name of the variable or field that it is assigned to.
func mayRecur(file *ast.File) (bodies []*ast.BlockStmt) {
	named, mentions := map[*ast.BlockStmt]string{}, map[string][]string{}
	add := func(name ast.Node, body *ast.BlockStmt) {
		own := namesIn(name)
		if len(own) > 0 && body != nil {
			last := own[len(own)-1]
			named[body], mentions[last] = last, append(mentions[last], namesIn(body)...)
			bodies = append(bodies, body)
		}
	}
	addLiteral := func(name ast.Node, value ast.Expr) {
		if literal, ok := ast.Unparen(value).(*ast.FuncLit); ok {
			add(name, literal.Body)
		}
	}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			add(node.Name, node.Body)
		case *ast.AssignStmt:
			for i, value := range node.Rhs {
				addLiteral(node.Lhs[i], value)
			}
		}
	}
	return slices.DeleteFunc(bodies, func(body *ast.BlockStmt) bool { return !leadsBack(mentions, named[body]) })
}

// callingParameters returns the bodies that call a parameter of their own, or of a function around them.
// A parameter may be any function, so they may recur too.
func callingParameters(file *ast.File) (bodies []*ast.BlockStmt) {
	ast.PreorderStack(file, nil, func(node ast.Node, around []ast.Node) bool {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			return true
		}
		var innermost *ast.BlockStmt
		var parameters []*ast.Field
		for _, outer := range around {
			switch f := outer.(type) {
			case *ast.FuncDecl:
				innermost, parameters = f.Body, append(parameters, f.Type.Params.List...)
			case *ast.FuncLit:
				innermost, parameters = f.Body, append(parameters, f.Type.Params.List...)
			}
		}
		if callee, ok := ast.Unparen(call.Fun).(*ast.Ident); ok {
			for _, field := range parameters {
				if slices.ContainsFunc(field.Names, func(name *ast.Ident) bool { return name.Name == callee.Name }) {
					bodies = append(bodies, innermost)
				}
			}
		}
		return true
	})
	return bodies
}

func namesIn(root ast.Node) (names []string) {
	for node := range ast.Preorder(root) {
		if name, ok := node.(*ast.Ident); ok {
			names = append(names, name.Name)
		}
	}
	return names
}

func leadsBack(mentions map[string][]string, start string) bool {
	seen := map[string]bool{}
	for todo := []string{start}; len(todo) > 0; todo = todo[1:] {
		for _, name := range mentions[todo[0]] {
			if name == start {
				return true
			} else if mentions[name] != nil && !seen[name] {
				seen[name], todo = true, append(todo, name)
			}
		}
	}
	return false
}
