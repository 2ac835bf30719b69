package lower

import (
	"fmt"
	"go/ast"
	"go/types"
	"strings"

	"github.com/labbook/labbook/kernel/interpreter/internal/support"
)

// What the step counter charges.
const (
	stepsPerStatement = 2
	stepsPerCall      = 20
	stepsPerVariable  = 3 // yaegi allocates each one afresh on every call
)

// function is a function literal of the core while it is being written. One
// of the cell's functions may become several: see activation.
type function struct {
	*activation
	locals []string
	code   []string
	cost   int // of the code so far, outside its loops
	free   map[string][]string
	live   []temporary
	body   *loopBody // if it is the body of a range over a function
}

type temporary struct{ name, spelled string }

// activation is what belongs to one of the cell's functions, and is shared by
// the literals made for its deferring body and its ranges over functions.
type activation struct {
	results  []operand
	exit     label
	frame    operand  // its deferred calls, if it has any
	recovers *operand // the frame that defers it, if it is a deferred literal
	loops    []*jumps // the statements around that break may leave, innermost last
}

func (fn *function) declare(name, spelled string) {
	fn.locals = append(fn.locals, "var "+name+" "+spelled)
	fn.cost += stepsPerVariable
}

// literal returns the source of a function literal whose code lower emits.
func (l *lowerer) literal(header string, a *activation, lower func()) string {
	outer := l.fn
	fn := &function{activation: a, free: map[string][]string{}}
	l.fn = fn
	lower()
	l.fn = outer
	var locals string
	if fn.locals != nil {
		// yaegi makes every variable on entry, and again if it runs the declaration.
		start := l.fresh("start")
		locals = fmt.Sprintf("goto %s\n%s\n%s: ;\n", start, strings.Join(fn.locals, "\n"), start)
	}
	return "func" + header + " {\n" + locals + strings.Join(fn.code, "\n") + "\n}"
}

// metered charges the code that lower emits each time control reaches its start.
func (l *lowerer) metered(lower func()) {
	fn, slot, before := l.fn, len(l.fn.code), l.fn.cost
	fn.code = append(fn.code, "")
	lower()
	fn.code[slot] = fmt.Sprintf("fuel -= %d\nif fuel < 0 { %s }", fn.cost-before+stepsPerStatement, l.helper("tick"))
	fn.cost = before
}

// function lowers one of the cell's functions. A method's receiver becomes its
// first parameter, and results become plain variables.
func (l *lowerer) function(sig *types.Signature, body *ast.BlockStmt, recovers *operand) string {
	names, header := []string{}, sig
	if recv := sig.Recv(); recv != nil {
		names, header = append(names, l.name(recv)), withReceiver(recv.Type(), sig)
	}
	for param := range sig.Params().Variables() {
		names = append(names, l.name(param))
	}
	a := &activation{recovers: recovers}
	return l.literal(l.spellSignature(header, names), a, func() {
		l.metered(func() {
			for result := range sig.Results().Variables() {
				l.fn.declare(l.name(result), l.spell(result.Type()))
				a.results = append(a.results, l.variable(result))
			}
			l.emit("depth++")
			l.emit("if depth > %d { %s }", support.MaxDepth, l.helper("overflow"))
			if defers(body) {
				l.protected(body)
			} else {
				l.run(body)
			}
			l.emit("depth--")
		})
		l.emit("return %s", list(a.results))
	})
}

func (l *lowerer) run(body *ast.BlockStmt) {
	l.fn.exit = l.label()
	l.stmts(body.List)
	l.place(l.fn.exit)
}

// protected runs a body that defers calls, which support then makes.
func (l *lowerer) protected(body *ast.BlockStmt) {
	l.fn.frame = l.copied(formulaf(anyType, "%s", l.helper("frame")))
	inner := l.literal("()", l.fn.activation, func() { l.metered(func() { l.run(body) }) })
	l.emit("%s", l.helper("protect", l.fn.frame, l.copied(formulaf(signature(nil, nil), "%s", inner))))
}

func defers(body *ast.BlockStmt) (found bool) {
	ast.Inspect(body, func(n ast.Node) bool {
		_, deferred := n.(*ast.DeferStmt)
		_, nested := n.(*ast.FuncLit)
		found = found || deferred
		return !found && !nested
	})
	return found
}

func (l *lowerer) funcLit(lit *ast.FuncLit, recovers *operand) operand {
	sig := l.info.TypeOf(lit).(*types.Signature)
	l.fn.cost += stepsPerCall
	return l.copied(formulaf(sig, "%s", l.function(sig, lit.Body, recovers)))
}

// name gives a local variable its unique name.
func (l *lowerer) name(v *types.Var) string {
	name := l.fresh("v")
	l.names[v] = name
	return name
}

func (l *lowerer) variable(v *types.Var) operand {
	if name, ok := l.names[v]; ok {
		return operand{text: name, typ: v.Type(), natural: l.uses.natural[v]}
	}
	l.spell(v.Type())
	return operand{text: "g_" + v.Name(), typ: v.Type()}
}

// define declares a local variable, which the caller must set. One that
// escapes is made anew each time control passes here.
func (l *lowerer) define(v *types.Var) operand {
	name, spelled := l.name(v), l.spell(v.Type())
	if l.uses.escapes[v] {
		l.emit("var %s %s", name, spelled)
	} else {
		l.fn.declare(name, spelled)
	}
	return l.variable(v)
}

func (l *lowerer) returnStmt(s *ast.ReturnStmt) {
	if len(s.Results) > 0 {
		targets := make([]target, len(l.fn.results))
		for i, result := range l.fn.results {
			targets[i] = l.targetAt(result)
		}
		l.assign(targets, s.Results)
	}
	l.jump(l.fn.exit)
}

func (l *lowerer) deferStmt(s *ast.DeferStmt) {
	if tv := l.info.Types[s.Call.Fun]; tv.IsBuiltin() {
		l.refuse("deferring a built-in function", "对内置函数使用 defer")
	}
	frame := l.fn.frame
	var callee callee
	if lit, ok := ast.Unparen(s.Call.Fun).(*ast.FuncLit); ok {
		fn := l.funcLit(lit, &frame)
		callee = func() (operand, []operand) { return fn, nil }
	} else {
		callee = l.callee(s.Call.Fun)
	}
	fn, args := l.arguments(s.Call, callee)
	args = append([]operand{frame, fn}, args...)
	params := make([]types.Type, len(args))
	for i, arg := range args {
		params[i] = arg.typ
	}
	l.call(s.Pos(), l.link(signature(tuple(params...), nil), support.Defer, ""), args...)
}
