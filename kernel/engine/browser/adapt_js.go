package browser

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/guest/asof"
)

const (
	cellenvPath = "github.com/labbook/labbook/kernel/guest/cellenv"
	// cellenvAlias is not the one under which the program may import the package already.
	cellenvAlias = "browser" + asof.Mark
)

// adapt returns the text of a program, with what Go lacks in WebAssembly made up for. No line moves.
//
// Nothing preempts a goroutine there. So if there may be several, they take turns wherever one could go on for long: in each
// loop, at each goto and in each function that calls another. And a function with no frame does not check its stack, and
// by recursion would write past the end of it.
func adapt(p program.GoFile) string {
	source, fset := p.Text, token.NewFileSet()
	file, err := parser.ParseFile(fset, "", source, parser.SkipObjectResolution)
	if err != nil {
		return source // the compiler has its own words for it
	}
	inserted := map[token.Pos]string{}
	step := func(at token.Pos) {
		if !p.Sequential {
			inserted[at] += cellenvAlias + ".Step();"
		}
	}
	function := func(t *ast.FuncType, body *ast.BlockStmt) {
		if body == nil || !makesCall(body) {
			return
		}
		step(body.Lbrace + 1)
		// Only such functions can make up a cycle in which none has a frame.
		if t.Params.NumFields()+t.Results.NumFields() == 0 {
			inserted[body.Lbrace+1] += cellenvAlias + ".KeepFrame(0);"
		}
	}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			function(node.Type, node.Body)
		case *ast.FuncLit:
			function(node.Type, node.Body)
		case *ast.ForStmt:
			step(node.Body.Lbrace + 1)
		case *ast.RangeStmt:
			step(node.Body.Lbrace + 1)
		case *ast.BranchStmt:
			if node.Tok == token.GOTO {
				step(node.Pos())
			}
		}
	}
	if len(inserted) > 0 {
		inserted[file.Name.End()] = fmt.Sprintf("; import %s %q", cellenvAlias, cellenvPath)
	}
	var out strings.Builder
	done, offset := 0, fset.File(file.Pos()).Offset
	for _, at := range slices.Sorted(maps.Keys(inserted)) {
		out.WriteString(source[done:offset(at)] + inserted[at])
		done = offset(at)
	}
	return out.String() + source[done:]
}

func makesCall(body *ast.BlockStmt) bool {
	for node := range ast.Preorder(body) {
		if _, ok := node.(*ast.CallExpr); ok {
			return true
		}
	}
	return false
}
