package program

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/guest/blas/elem"
)

// A nest is a loop over j, with loops inside it, whose round j does nothing but work out element j of one row.
// The middle loop of a matrix product or a max-min composition is one. Go's compiler writes no vector code, so
// a compiled nest first tries to run all its rounds together, through scalar.Rounds. Each round still does the same
// operations in the same order, and so gets the same bits.
//
// The methods write that second version of the loop, and set refused at anything that it cannot do.
type nest struct {
	*rewriter
	loop     ast.Stmt
	counter  types.Object
	target   text                 // the row that it sets
	bufferOf map[types.Object]int // for each float64 that its body declares
	buffers  int                  // the highest number in use
	deep     bool                 // it has a loop inside
	refused  bool
}

// longestNest is in bytes of source. It bounds the time that is spent on a second version.
const longestNest = 4096

// rounds is the name of the second version's *scalar.Rounds.
const rounds = "rounds" + mark

// joinRounds gives a loop its second version if it is a nest.
func (r *rewriter) joinRounds(loop ast.Stmt, body *ast.BlockStmt, stack []ast.Node) {
	// The rounds are counted on the loop's first line, which would be the wrong one for a panic further down the header.
	header := r.t.src[r.t.offset(loop.Pos()):r.t.offset(body.Pos())]
	if isLabelled(stack) || loop.End()-loop.Pos() > longestNest || strings.Contains(header, "\n") {
		return
	}
	n := nest{rewriter: r, loop: loop, bufferOf: map[types.Object]int{}}
	count := n.header()
	if n.refused {
		return
	}
	together := n.block(body)
	if n.refused || !n.deep || n.target == nil {
		return
	}
	buffers := number(n.buffers + 1)
	attempt := slices.Concat(code("func("+rounds+" *"), inScalar("Rounds"), code(") { "),
		method("Start", count, buffers, n.target), code("; "), together, code("}"))
	open := slices.Concat(code("if !"), callWith(inScalar("RoundsPay"), count, buffers),
		code(" || !"), callWith(inScalar("AllRounds"), attempt), code(" { "))
	r.wrap(r.t.spanOf(loop), open.onlyIf(compiled), code(" }").onlyIf(compiled))
}

// header notes the counter of a loop that goes up from 0, and returns the number of its rounds.
func (n *nest) header() (count text) {
	switch loop := n.loop.(type) {
	case *ast.RangeStmt:
		n.counter = n.declared(loop.Key)
		n.require(n.counter != nil && loop.Value == nil)
		if count = n.same(loop.X); !n.isInt(loop.X) {
			n.require(is[*types.Slice](n.info.TypeOf(loop.X)))
			count = callWith(inScalar("Len"), count)
		}
		return count
	case *ast.ForStmt:
		counter, from, to := n.counting(loop)
		n.counter = counter
		n.require(counter != nil && spell(n.same(from)) == "(0)")
		return n.same(to)
	}
	return n.refuse()
}

// counting takes apart the header k := from; k < to; k++. For any other it returns nils.
func (n *nest) counting(loop *ast.ForStmt) (counter types.Object, from, to ast.Expr) {
	start, _ := loop.Init.(*ast.AssignStmt)
	test, _ := loop.Cond.(*ast.BinaryExpr)
	step, _ := loop.Post.(*ast.IncDecStmt)
	if start == nil || test == nil || step == nil || len(start.Lhs) > 1 || test.Op != token.LSS || step.Tok != token.INC {
		return nil, nil, nil
	}
	counter = n.declared(start.Lhs[0])
	if counter == nil || n.used(test.X) != counter || n.used(step.X) != counter || !n.isInt(test.X) {
		return nil, nil, nil
	}
	return counter, start.Rhs[0], test.Y
}

func (n *nest) block(body *ast.BlockStmt) (all text) {
	for _, s := range body.List {
		all = slices.Concat(all, n.statement(s), code("; "))
	}
	return all
}

func (n *nest) statement(s ast.Stmt) text {
	switch s := s.(type) {
	case *ast.RangeStmt:
		return n.inner(n.rangeClause(s), s.Body)
	case *ast.ForStmt:
		if counter, from, to := n.counting(s); counter != nil {
			k := counter.Name()
			return n.inner(slices.Concat(code(k+" := "), n.same(from), code("; "+k+" < "), n.same(to), code("; "+k+"++")), s.Body)
		}
	case *ast.AssignStmt:
		if len(s.Lhs) == 1 {
			return n.assign(s.Lhs[0], s.Tok, s.Rhs[0])
		}
	case *ast.DeclStmt:
		if specs := s.Decl.(*ast.GenDecl).Specs; len(specs) == 1 {
			if v, ok := specs[0].(*ast.ValueSpec); ok && len(v.Names) == 1 && v.Values == nil {
				return method("Fill", number(n.destination(v.Names[0])), code("0"))
			}
		}
	case *ast.ExprStmt:
		if call := n.callOf(s.X, "Set"); call != nil {
			return n.assign(call, token.ASSIGN, call.Args[2])
		}
	}
	return n.refuse()
}

func (n *nest) inner(header text, body *ast.BlockStmt) text {
	n.deep = true
	return slices.Concat(code("for "), header, code(" { "), n.block(body), code("}"))
}

func (n *nest) rangeClause(s *ast.RangeStmt) text {
	n.require(s.Tok == token.DEFINE && (n.isInt(s.X) || is[*types.Slice](n.info.TypeOf(s.X))))
	if s.Value == nil {
		return append(code(types.ExprString(s.Key)+" := range "), n.same(s.X)...)
	}
	return append(code(types.ExprString(s.Key)+", "+types.ExprString(s.Value)+" := range "), n.readable(s.X)...)
}

// operations has what vector code can do, by operator or function.
var operations = map[string]elem.Op{
	"+": elem.Add, "-": elem.Sub, "*": elem.Mul, "/": elem.Div,
	"+=": elem.Add, "-=": elem.Sub, "*=": elem.Mul, "/=": elem.Div,
	"min": elem.Min, "max": elem.Max, "math.Min": elem.Min, "math.Max": elem.Max,
}

func (n *nest) assign(to ast.Expr, how token.Token, value ast.Expr) text {
	b := n.destination(to)
	if how == token.ASSIGN || how == token.DEFINE {
		return method("Set", number(b), n.values(value, b))
	}
	return n.combine(how.String(), b, to, value)
}

// destination returns the buffer of a variable that the body declares, or 0 for the round's element of the target.
func (n *nest) destination(e ast.Expr) int {
	if v := n.declared(e); v != nil {
		n.require(types.Identical(v.Type(), types.Typ[types.Float64]))
		n.bufferOf[v] = n.newBuffer()
		return n.bufferOf[v]
	}
	if b, ok := n.bufferOf[n.used(e)]; ok {
		return b
	}
	row, index := n.element(e)
	whole, _ := n.indexed(e)
	n.require(n.used(index) == n.counter && !n.mentionsInner(whole) && (n.target == nil || spell(n.target) == spell(row)))
	if call := n.callOf(e, "Set"); call != nil {
		n.require(!n.mentionsInner(call.Args[0]))
	}
	n.target = row
	return 0
}

// values spells a slice that has a float64's value in each round. If that must be worked out, buffer b takes it.
func (n *nest) values(e ast.Expr, b int) text {
	e = ast.Unparen(e)
	if variable, ok := n.bufferOf[n.used(e)]; ok {
		return method("Buffer", number(variable))
	}
	if n.isNumber(e) {
		return method("Fill", number(b), n.same(e))
	}
	if op, x, y := n.operands(e); x != nil {
		return n.combine(op, b, x, y)
	}
	row, _ := n.element(e)
	return method("Elements", row)
}

func (n *nest) combine(name string, b int, x, y ast.Expr) text {
	op, known := operations[name]
	n.require(known)
	if n.isNumber(x) && op != elem.Sub && op != elem.Div {
		x, y = y, x
	}
	if n.isNumber(y) {
		return method("CombineNumber", number(int(op)), number(b), n.values(x, n.newBuffer()), n.same(y))
	}
	return method("Combine", number(int(op)), number(b), n.values(x, n.newBuffer()), n.values(y, n.newBuffer()))
}

func (n *nest) newBuffer() int {
	n.buffers++
	return n.buffers
}

// method spells a call of a method of scalar.Rounds.
func method(name string, args ...text) text { return callWith(code(rounds+"."+name), args...) }

func callWith(function text, args ...text) text {
	call := slices.Concat(function, code("("))
	for i, arg := range args {
		if i > 0 {
			call = append(call, piece{code: ", "})
		}
		call = append(call, arg...)
	}
	return append(call, piece{code: ")"})
}

func inScalar(name string) text { return text{{pkg: scalarPath}, {code: "." + name}} }

func number(i int) text { return code(fmt.Sprint(i)) }

func (n *nest) require(ok bool) { n.refused = n.refused || !ok }

func (n *nest) refuse() text {
	n.refused = true
	return nil
}
