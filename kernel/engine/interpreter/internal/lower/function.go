package lower

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"
	"unicode"

	"github.com/labbook/labbook/kernel/engine/interpreter/internal/support"
	"github.com/labbook/labbook/kernel/locale"
)

// What the step counter charges.
const (
	stepsPerStatement = 2
	stepsPerCall      = 60 // yaegi makes each through package reflect
	stepsPerVariable  = 3  // yaegi allocates each one afresh on every call
)

// function is a function literal of the core while it is being written. One
// of the cell's functions may become several: see activation.
type function struct {
	*activation
	locals []local
	code   []string
	cost   int // of the code so far, outside its loops
	free   map[string][]string
	live   []local
	notNil []string  // the stable variables that have been checked on every way here
	body   *loopBody // if it is the body of a range over a function
}

type local struct{ name, spelled string }

// activation is what belongs to one of the cell's functions, and is shared by
// the literals made for its deferring body and its ranges over functions.
type activation struct {
	results     []operand
	resultsSeen bool // something may read the result variables after a return statement
	exit        label
	reenters    bool     // it may call interpreted code, and so recurse
	frame       operand  // its deferred calls, if it has any
	recovers    *operand // the frame that defers it, if it is a deferred literal
	loops       []*jumps // the statements around that break may leave, innermost last
}

func (fn *function) declare(name, spelled string) {
	fn.locals = append(fn.locals, local{name, spelled})
	fn.cost += stepsPerVariable
}

// literal returns the source of a function literal whose code lower emits.
func (l *lowerer) literal(header string, a *activation, lower func()) string {
	outer := l.fn
	fn := &function{activation: a, free: map[string][]string{}}
	l.fn = fn
	lower()
	l.fn = outer
	code := strings.Join(fn.code, "\n")
	used := map[string]bool{}
	for word := range strings.FieldsFuncSeq(code, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		used[word] = true
	}
	var locals string
	for _, v := range fn.locals {
		if used[v.name] {
			locals += "var " + v.name + " " + v.spelled + "\n"
		}
	}
	if locals != "" {
		// yaegi makes every variable on entry, and again if it runs the declaration.
		start := l.fresh("start")
		locals = fmt.Sprintf("goto %s\n%s%s: ;\n", start, locals, start)
	}
	return "func" + header + " {\n" + locals + code + "\n}"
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
// first parameter, and results become plain variables. If it may be replaced, it first sees whether it has been.
func (l *lowerer) function(sig *types.Signature, body *ast.BlockStmt, recovers, replacement *operand) string {
	names, header := []string{}, sig
	if recv := sig.Recv(); recv != nil {
		names, header = append(names, l.name(recv)), withReceiver(recv.Type(), sig)
	}
	for param := range sig.Params().Variables() {
		names = append(names, l.name(param))
	}
	a := &activation{recovers: recovers}
	return l.literal(l.spellSignature(header, names), a, func() {
		if replacement != nil {
			l.passOn(*replacement, names)
		}
		l.metered(func() {
			for result := range sig.Results().Variables() {
				l.fn.declare(l.name(result), l.spell(result.Type()))
				a.results = append(a.results, l.variable(result))
				a.resultsSeen = a.resultsSeen || l.uses.escapes[result]
			}
			l.emit("%s\nif depth > %d { %s }", enter, support.MaxDepth, l.helper("overflow"))
			if defers(body) {
				l.protected(body)
			} else {
				l.run(body)
			}
		})
		if len(l.fn.exit.ways) > 0 || a.frame.typ != nil || sig.Results().Len() == 0 {
			l.leave(a.results)
		}
		if !a.reenters {
			l.fn.code = slices.DeleteFunc(l.fn.code, func(s string) bool { return strings.HasPrefix(s, enter) || s == leave })
		}
	})
}

func (l *lowerer) passOn(replacement operand, names []string) {
	var args []operand
	for _, name := range names {
		args = append(args, operand{text: name})
	}
	l.emit("if %s {", isSet(replacement))
	l.emit("return %s\n}", list(l.apply(replacement, args...)))
	l.fn.cost -= stepsPerCall // it is seldom made
}

// The statements that count nested calls.
const (
	enter = "depth++"
	leave = "depth--"
)

func (l *lowerer) leave(results []operand) {
	l.emit(leave)
	l.emit("return %s", list(results))
}

func (l *lowerer) run(body *ast.BlockStmt) {
	l.fn.exit = l.label()
	l.stmts(body.List)
	l.place(l.fn.exit)
}

// protected runs a body that defers calls, which support then makes.
func (l *lowerer) protected(body *ast.BlockStmt) {
	l.fn.reenters, l.fn.resultsSeen = true, true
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
	return l.copied(formulaf(sig, "%s", l.function(sig, lit.Body, recovers, nil)))
}

// name gives a local variable its unique name.
func (l *lowerer) name(v *types.Var) string {
	name := l.fresh("v")
	l.names[v] = name
	return name
}

func (l *lowerer) variable(v *types.Var) operand {
	if name, ok := l.names[v]; ok {
		return operand{text: name, typ: v.Type(), natural: l.uses.natural[v], stable: !l.uses.assigned[v] && v.Kind() != types.ResultVar}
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
	if len(s.Results) > 0 && !l.fn.resultsSeen && l.fn.body == nil {
		var results []operand
		for _, rest := range l.operands(s.Results, func(i int) types.Type { return l.fn.results[i].typ }) {
			results = append(results, l.atom(rest()))
		}
		l.leave(results)
		return
	}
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
		l.refuse(locale.F("deferring a built-in function", "对内置函数使用 defer"))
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
