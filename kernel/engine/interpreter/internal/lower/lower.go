// Package lower rewrites a type-checked cell into the small core of Go that
// yaegi runs faithfully, or refuses it.
//
// The core has unnamed types, variables of unique names, one operation a
// statement, jumps, and calls of plain functions. The lowering is the
// allowlist: each of its switches lists what it knows how to rewrite, and
// refuses the rest.
package lower

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/engine/interpreter/internal/support"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

type lowerer struct {
	cell *program.Typed
	info *types.Info
	pos  token.Pos // of what is being lowered, for refusals
	uses usage

	globals strings.Builder
	setup   strings.Builder   // constants and links, made once as the cell loads
	shared  map[string]string // their names
	names   map[types.Object]string
	serial  int
	calls   int // how many calls that may run the cell's code it has emitted

	spelled   map[types.Type]string
	spelling  map[*types.Named]bool
	described map[string]bool
	types     []support.Type

	fn      *function
	targets map[types.Object]*jumps
}

// refusal unwinds the lowering.
type refusal struct{ event.Problem }

// Cell returns the source that loads a cell, or the reason why there is none.
func Cell(cell *program.Typed) (source string, problem *event.Problem) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case refusal:
			problem = &r.Problem
		default:
			panic(r)
		}
	}()
	l := &lowerer{
		cell: cell, info: cell.Info, uses: survey(cell),
		shared: map[string]string{}, names: map[types.Object]string{},
		spelled: map[types.Type]string{}, spelling: map[*types.Named]bool{}, described: map[string]bool{},
		targets: map[types.Object]*jumps{},
	}
	for _, decl := range cell.Own {
		l.pos = decl.Pos()
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			l.funcDecl(decl)
		case *ast.GenDecl:
			l.globalDecl(decl)
		}
	}
	l.checkGrowth()
	return fmt.Sprintf("package main\n%sfunc init() {\n%s%sEnter(%q, g_%s)\n}\n",
		&l.globals, l.descriptions(), &l.setup, cell.Entry, cell.Entry), nil
}

func (l *lowerer) refuse(what locale.Text) {
	panic(refusal{event.Problem{
		Place:   program.PlaceOf(l.cell.Fset.Position(l.pos)),
		Message: support.Unsupported(what),
	}})
}

func (l *lowerer) descriptions() string {
	if len(l.types) == 0 {
		return ""
	}
	list, _ := json.Marshal(l.types) // plain data
	return fmt.Sprintf("Describe(%q)\n", list)
}

// globalDecl declares variables. Constants are folded and types spelled out
// wherever they are used, so their declarations leave nothing behind.
func (l *lowerer) globalDecl(decl *ast.GenDecl) {
	for _, spec := range decl.Specs {
		spec, ok := spec.(*ast.ValueSpec)
		if !ok || decl.Tok != token.VAR {
			continue
		}
		l.pos = spec.Pos()
		if len(spec.Values) > 0 {
			l.refuse(locale.F("a package initialiser", "包级初始化表达式"))
		}
		for _, name := range spec.Names {
			if name.Name != "_" {
				l.pos = name.Pos()
				fmt.Fprintf(&l.globals, "var g_%s %s\n", name.Name, l.spell(l.info.Defs[name].Type()))
			}
		}
	}
}

// funcDecl turns a function or a method into a plain function, and a variable that holds it.
func (l *lowerer) funcDecl(decl *ast.FuncDecl) {
	if decl.Name.Name == "_" {
		return
	}
	l.pos = decl.Name.Pos()
	object := l.info.Defs[decl.Name].(*types.Func)
	sig := object.Signature()
	if sig.TypeParams() != nil || sig.RecvTypeParams() != nil {
		l.refuseGenerics()
	}
	if decl.Body == nil {
		l.refuse(locale.F("a function without a body", "没有函数体的函数"))
	}
	fn := l.declared(object)
	var replacement *operand
	if sig.Recv() != nil {
		// Code that is loaded keeps calling a method's first version, so that one passes the call on once it is replaced.
		owner, _ := receiverOf(object)
		next := operand{text: "n" + fn.text, typ: fn.typ, fixed: true}
		if slices.Contains(l.cell.Replaces, owner.Obj().Name()+"."+object.Name()) {
			name := fn.direct + l.cell.Entry
			fmt.Fprintf(&l.globals, "func %s%s\n", name, strings.TrimPrefix(l.function(sig, decl.Body, nil, nil), "func"))
			fmt.Fprintf(&l.setup, "%s = %s\n%s = true\n", next.text, name, isSet(next))
			return
		}
		fmt.Fprintf(&l.globals, "var %s %s\nvar %s bool\n", next.text, l.spell(next.typ), isSet(next))
		replacement = &next
	}
	definition := strings.TrimPrefix(l.function(sig, decl.Body, nil, replacement), "func")
	fmt.Fprintf(&l.globals, "var %s %s\nfunc %s%s\n", fn.text, l.spell(fn.typ), fn.direct, definition)
	fmt.Fprintf(&l.setup, "%s = %s\n", fn.text, fn.direct)
	if sig.Recv() != nil {
		owner, byPointer := receiverOf(object)
		fmt.Fprintf(&l.setup, "Declare(%q, %q, %q, %t, %s)\n", l.typeName(owner), object.Name(), l.typeName(sig), byPointer, fn.text)
	}
}

// isSet names the flag that says whether a method has been replaced.
func isSet(replacement operand) string { return "set" + replacement.text }

func (l *lowerer) refuseGenerics() {
	l.refuse(locale.F("generic functions and types of your own", "自定义的泛型函数和泛型类型"))
}

// declared is the variable of a function or method that some cell declares.
func (l *lowerer) declared(fn *types.Func) operand {
	sig := fn.Signature()
	if sig.TypeParams() != nil || sig.RecvTypeParams() != nil {
		l.refuseGenerics()
	}
	name := fn.Name()
	if sig.Recv() != nil {
		owner, _ := receiverOf(fn)
		name, sig = owner.Obj().Name()+"ǁǁ"+name, withReceiver(sig.Recv().Type(), sig)
	}
	return operand{text: "g_" + name, direct: "f_" + name, typ: sig, fixed: true}
}

func receiverOf(method *types.Func) (owner *types.Named, byPointer bool) {
	t := types.Unalias(method.Signature().Recv().Type())
	if p, ok := t.(*types.Pointer); ok {
		t, byPointer = types.Unalias(p.Elem()), true
	}
	owner, _ = t.(*types.Named)
	return owner, byPointer
}

// fresh returns a name that nothing else in the cell has.
func (l *lowerer) fresh(prefix string) string {
	l.serial++
	return fmt.Sprint(prefix, l.serial)
}

// once returns the variable that the cell sets up, as it loads, with the
// statement that initialise makes for a name.
func (l *lowerer) once(spelled, key string, initialise func(name string) string) string {
	key = spelled + " " + key
	name, ok := l.shared[key]
	if !ok {
		name = l.fresh("k") + l.cell.Entry
		l.shared[key] = name
		fmt.Fprintf(&l.globals, "var %s %s\n", name, spelled)
		l.setup.WriteString(initialise(name))
	}
	return name
}

func (l *lowerer) linkSpelled(spelled string, op support.Op, arg string) string {
	return l.once(spelled, string(op)+" "+arg, func(name string) string {
		return fmt.Sprintf("Link(&%s, %q, %q)\n", name, op, arg)
	})
}

// link returns a variable of type t that holds something compiled.
func (l *lowerer) link(t types.Type, op support.Op, arg string) operand {
	return operand{text: l.linkSpelled(l.spell(t), op, arg), typ: t, fixed: true, linked: true}
}

// helper returns the source of a call of one of support's helpers.
func (l *lowerer) helper(name string, args ...operand) string {
	return l.linkSpelled(support.HelperType(name), support.Helper, name) + "(" + list(args) + ")"
}
