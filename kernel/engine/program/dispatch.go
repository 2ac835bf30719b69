package program

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// In a compiled program, a method that is declared more than once, or that libraries
// could find before its cell has run, is a dispatcher that goes by the running cell.

// forward is what it takes to write a method that passes its call on to another.
type forward struct {
	receiver, signature text
	arguments           []string
	variadic            bool
	results             int
}

const receiver = "r" + mark

// forwardOf ignores errors of typeText: a signature holds only types that its author could name.
func (ps *pass) forwardOf(s *types.Signature) forward {
	f := forward{signature: code("("), variadic: s.Variadic(), results: s.Results().Len()}
	f.receiver, _ = ps.typeText(s.Recv().Type())
	for i := range s.Params().Len() {
		name, typ, dots := fmt.Sprint("p", mark, i), s.Params().At(i).Type(), ""
		if s.Variadic() && i == s.Params().Len()-1 {
			typ, dots = typ.(*types.Slice).Elem(), "..."
		}
		spelled, _ := ps.typeText(typ)
		f.signature = slices.Concat(f.signature, code(name+" "+dots), spelled, code(","))
		f.arguments = append(f.arguments, name)
	}
	f.signature = append(f.signature, piece{code: ") ("})
	for result := range s.Results().Variables() {
		spelled, _ := ps.typeText(result.Type())
		f.signature = slices.Concat(f.signature, code("_ "), spelled, code(","))
	}
	f.signature = append(f.signature, piece{code: ")"})
	return f
}

// recovery is set for a method that calls recover. That works only in the
// very function that was deferred, so its body must be copied into the dispatcher.
type recovery struct {
	names    []string // of its receiver and parameters
	line     int      // of its body
	copyable bool
}

func (t *translation) recoveryOf(f *ast.FuncDecl, signature *types.Signature) *recovery {
	r := &recovery{names: []string{signature.Recv().Name()}, line: t.lineOf(t.offset(f.Body.Pos()))}
	for param := range signature.Params().Variables() {
		r.names = append(r.names, param.Name())
	}
	r.copyable = signature.Results().Len() == 0 || signature.Results().At(0).Name() == ""
	recovers := false
	ast.Inspect(f.Body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			recovers = recovers || t.declPass.info.Uses[n] == types.Universe.Lookup("recover")
		case *ast.LabeledStmt:
			r.copyable = false
		case *ast.FuncLit:
			return false
		}
		return true
	})
	if !recovers {
		return nil
	}
	return r
}

// versionsIn returns every version of each method of the given cells.
func versionsIn(units []*Unit) (all [][]*symbol) {
	type method struct {
		receiver *symbol
		name     string
	}
	at := map[method]int{}
	for _, u := range units {
		for _, m := range u.symbols {
			if m.kind != methodSymbol {
				continue
			}
			key := method{m.receiver, m.name}
			if _, known := at[key]; !known {
				at[key], all = len(all), append(all, nil)
			}
			all[at[key]] = append(all[at[key]], m)
		}
	}
	return all
}

// timeline is what a program's methods need in order to be right in each cell.
type timeline struct {
	dispatched [][]*symbol
	firsts     []*symbol // the first versions of all methods whose name some type gains late
}

func (t timeline) isEmpty() bool { return len(t.dispatched)+len(t.firsts) == 0 }

// timelineOf settles whether w is dated, and makes it give each version of a dispatched method its own name.
func (w *printer) timelineOf(units []*Unit) (t timeline) {
	w.dated = isDated(units, w.audience)
	all, lateNames := versionsIn(units), map[string]bool{}
	for _, versions := range all {
		lateNames[versions[0].name] = lateNames[versions[0].name] || w.dated && versions[0].late()
		if len(versions) > 1 || w.dated && versions[0].late() && absence(versions[0]) != nil {
			t.dispatched = append(t.dispatched, versions)
		}
	}
	for _, versions := range all {
		if lateNames[versions[0].name] {
			t.firsts = append(t.firsts, versions[0])
		}
	}
	name, versioned := w.name, slices.Concat(t.dispatched...)
	w.name = func(s *symbol) string {
		if s.kind == methodSymbol && slices.Contains(versioned, s) {
			return versionName(s)
		}
		return name(s)
	}
	return t
}

func versionName(m *symbol) string { return fmt.Sprint(m.name, mark, m.unit.Index) }

// absence returns what a method that libraries seek must do to seem not to be there, or nil.
func absence(m *symbol) text {
	f := m.forward
	switch {
	case slices.Contains([]string{"String", "Error", "GoString"}, m.name) && spell(f.signature) == "() (_ string,)":
		return text{{code: "return "}, {pkg: asofPath}, {code: ".Text(" + receiver + ")"}}
	case m.name == "Format" && len(f.arguments) == 2 && f.results == 0 && strings.Contains(spell(f.signature), alias("fmt")+".State"):
		return text{{pkg: asofPath}, {code: ".Format(" + strings.Join(f.arguments, ", ") + ", " + receiver + ")"}}
	case slices.Contains([]string{"Unwrap", "Is", "As"}, m.name):
		return code("return")
	}
	return nil
}

// firstCells is the variable that t declares for begin.
const firstCells = "methods" + mark

// declare writes the dispatchers, and a function that gives the first cell of each method that may be asked for.
func (t timeline) declare(w *printer) {
	for _, versions := range t.dispatched {
		w.dispatcher(versions)
	}
	if !t.isEmpty() {
		fmt.Fprintf(w, "\nfunc %s() map[string]int {\nreturn map[string]int{\n", firstCells)
		for _, m := range t.firsts {
			first := 0 // it has been there as long as its type
			if m.late() {
				first = m.unit.Index
			}
			fmt.Fprintf(w, "%q: %d,\n", w.name(m.receiver)+"."+m.name, first)
		}
		w.WriteString("}\n}\n")
	}
}

// begin writes what must come before a cell's statements.
func (t timeline) begin(w *printer, u *Unit) {
	if !t.isEmpty() {
		w.print(nil, text{{pkg: asofPath}, {code: fmt.Sprintf(".Begin(%d, %s())\n", u.Index, firstCells)}})
	}
}

// dispatcher writes a method that calls whichever version the running cell
// would have seen, so that a replay of earlier cells computes what they did.
func (w *printer) dispatcher(versions []*symbol) {
	f, absent := versions[0].forward, absence(versions[0])
	if !w.dated || !versions[0].late() {
		absent = nil
	}
	w.print(nil, slices.Concat(code("\nfunc ("+receiver+" "), f.receiver, code(") "+versions[0].name), f.signature, code(" {\nswitch {\n")))
	for i, m := range slices.Backward(versions) {
		if i > 0 || absent != nil {
			w.print(nil, text{{code: "case "}, {pkg: asofPath}, {code: fmt.Sprintf(".Cell >= %d:\n", m.unit.Index)}})
		} else {
			w.WriteString("default:\n")
		}
		w.version(m)
	}
	if absent != nil {
		w.print(nil, slices.Concat(code("default:\n"), absent, code("\n")))
	}
	w.WriteString("}\n}\n")
}

func (w *printer) version(m *symbol) {
	f := m.forward
	if r := m.recovery; r != nil && r.copyable {
		for i, value := range append([]string{receiver}, f.arguments...) {
			if name := r.names[i]; name != "" && name != "_" {
				fmt.Fprintf(w, "%s := %s; _ = %[1]s\n", name, value)
			}
		}
		w.print(m.unit, append(text{{line: r.line}}, m.decl.body...))
		w.leaveCells()
		return
	}
	if f.results > 0 {
		w.WriteString("return ")
	}
	dots := map[bool]string{true: "..."}[f.variadic]
	fmt.Fprintf(w, "%s.%s(%s%s)\n", receiver, versionName(m), strings.Join(f.arguments, ", "), dots)
}
