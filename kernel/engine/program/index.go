package program

import (
	"fmt"
	"go/ast"
	"go/types"
	"strings"
)

// indexers are the functions of kernel/guest/cellenv that stand in for gonum's methods, by the receiver's type and the method.
var indexers = map[string]string{
	"*mat.Dense.At":         "At",
	"*mat.Dense.Set":        "Set",
	"*mat.Dense.RawRowView": "RawRowView",
	"*mat.VecDense.AtVec":   "AtVec",
	"*mat.VecDense.SetVec":  "SetVec",
	"mat.Matrix.At":         "MatrixAt",
}

// indexerOf returns the function that stands in for a call, if there is one, and "&" if that needs the receiver's address.
func (r *rewriter) indexerOf(call *ast.CallExpr) (indexer, prefix string) {
	sel, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || r.info.Selections[sel] == nil || r.info.Selections[sel].Kind() != types.MethodVal || len(call.Args) == 0 {
		return "", ""
	}
	if _, spread := r.info.TypeOf(call.Args[0]).(*types.Tuple); spread {
		return "", ""
	}
	method := strings.Replace(r.info.TypeOf(sel.X).String(), gonumPath, "", 1) + "." + sel.Sel.Name
	if indexers[method] != "" {
		return indexers[method], ""
	}
	return indexers["*"+method], "&"
}

// noteIndex turns A.At(i, j) into cellenv.At(line, A, i, j) for the engines,
// because gonum's panic gives neither the index nor the shape.
func (r *rewriter) noteIndex(call *ast.CallExpr) {
	indexer, prefix := r.indexerOf(call)
	if indexer == "" {
		return
	}
	sel := call.Fun.(*ast.SelectorExpr)
	receiver := r.t.spanOf(sel.X)
	open := text{{pkg: cellenvPath}}
	if line, found := r.lines[call]; found {
		open = append(open.onlyIf(uncompiled), code(line).onlyIf(compiled)...)
	}
	open = append(open, piece{code: fmt.Sprintf(".%s(%d, %s", indexer, r.t.lineOf(receiver.start), prefix)})
	r.wrap(receiver, open.onlyFor(engines), nil)
	between := span{receiver.end, r.t.offset(call.Lparen) + 1}
	written := r.t.src[between.start:between.end]
	r.replace(between, append(code(written).onlyFor(readers), code(","+strings.Repeat("\n", strings.Count(written, "\n"))).onlyFor(engines)...))
}
