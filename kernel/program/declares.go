package program

import (
	"go/ast"
	"go/token"
)

// Declares returns the top-level names of a cell that parses. A method is spelled Type.Method.
func Declares(source string) []string {
	t := newTranslation(New(), &Unit{Cell: Cell{Source: source}})
	t.split()
	t.parse()
	var names []string
	visit := func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			if n.Recv != nil {
				names = append(names, receiverName(n)+"."+n.Name.Name)
			} else {
				names = append(names, n.Name.Name)
			}
		case *ast.TypeSpec:
			names = append(names, n.Name.Name)
		case *ast.ValueSpec:
			for _, name := range n.Names {
				names = append(names, name.Name)
			}
		case *ast.AssignStmt:
			for _, e := range n.Lhs {
				if name, ok := e.(*ast.Ident); ok && n.Tok == token.DEFINE {
					names = append(names, name.Name)
				}
			}
		case *ast.File, *ast.GenDecl, *ast.DeclStmt:
			return true
		}
		return false
	}
	ast.Inspect(t.decls, visit)
	for _, stmt := range t.body.List {
		ast.Inspect(stmt, visit)
	}
	return names
}
