package program

import (
	"go/ast"
	"go/types"
	"slices"
)

// varying lists, by package, the functions and methods whose results no seed settles.
var varying = map[string][]string{
	"time":                    {"Now", "Since", "Until"},
	"maps":                    {"All", "Keys", "Values"},
	gonumPath + "stat/distuv": {"Rand"},
}

// varies reports whether a node is a reason for Unit.Varies.
func varies(info *types.Info, n ast.Node) bool {
	switch n := n.(type) {
	case *ast.RangeStmt:
		return is[*types.Map](info.TypeOf(n.X).Underlying())
	case *ast.SelectorExpr:
		f, ok := info.Uses[n.Sel].(*types.Func)
		return ok && f.Pkg() != nil && slices.Contains(varying[f.Pkg().Path()], f.Name())
	}
	return false
}
