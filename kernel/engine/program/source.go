package program

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

func (w *printer) declarations(u *Unit) {
	for _, d := range u.decls {
		if w.unused[d] {
			continue
		}
		w.print(u, d.head)
		w.print(u, d.body)
		w.WriteString("\n")
	}
}

// unit writes a cell's declarations and then its statements as a function with the given name.
func (w *printer) unit(u *Unit, entry string) {
	w.declarations(u)
	w.print(u, text{{line: 1}})
	fmt.Fprintf(w, "func %s() {", entry)
	name := w.name
	defer func() { w.name = name }()
	if w.audience == engines {
		for _, s := range u.register {
			fmt.Fprintf(w, "%s%s := %s;", name(s), mark, name(s))
		}
		w.name = func(s *symbol) string {
			if slices.Contains(u.register, s) {
				return name(s) + mark
			}
			return name(s)
		}
	}
	w.print(u, u.entry.body)
	for _, s := range u.register {
		if w.audience == engines && u.entry.writes[s] {
			fmt.Fprintf(w, "\n%s = %s", name(s), w.name(s))
		}
	}
	w.WriteString("\n}\n")
}

// GoFile is a program for the compiler. It has no package initialiser. Its function Table
// returns each unit's Entry and, as snapshot.Names, the program's variables, types and functions.
type GoFile struct {
	Text       string
	Sequential bool // it can start no goroutine
}

// Source returns units, which must include all the code that they use, as one file.
func Source(units []*Unit) GoFile { return source(units, units) }

// Source is the same for the given cells and all the code that they use. It
// leaves out the other cells' statements and unused functions, which would take time to build.
func (p *Program) Source(run []*Unit) GoFile { return source(p.Code(run, nil), run) }

func source(units, run []*Unit) GoFile {
	w := newCompilerPrinter(units, run)
	w.entries(units, run, w.timelineOf(units), isStateful(units), entryList)
	concurrent := w.mayBeConcurrent(units)
	w.table(concurrent, entryList)
	return GoFile{Text: w.file(), Sequential: !concurrent}
}

func newCompilerPrinter(units, run []*Unit) *printer {
	w := newPrinter()
	w.lines, w.compiled, w.unused = true, true, unusedFunctions(units, run)
	return w
}

func isStateful(units []*Unit) bool {
	return slices.ContainsFunc(units, func(u *Unit) bool { return len(u.Effects()) > 0 })
}

const entryList = "entries" + mark

// entries writes cells, and a variable that lists their entries. That has their other names too if the program has variables to save.
func (w *printer) entries(units, run []*Unit, timeline timeline, stateful bool, list string) {
	runs := map[*Unit]bool{}
	for _, u := range run {
		runs[u] = true
	}
	for _, u := range units {
		if runs[u] && u.HasStatements() {
			w.unit(u, u.Entry())
		} else {
			w.declarations(u)
		}
	}
	w.leaveCells()
	timeline.declare(w)

	// The list is static data, which costs the compiler far less than code that fills a map.
	fmt.Fprintf(w, "func nothing%s() {}\nvar %s = [...]struct{ Name string; Value any }{\n", mark, list)
	for _, u := range units {
		switch {
		case !u.HasStatements():
			fmt.Fprintf(w, "{%q, nothing%s},\n", u.Entry(), mark)
		case runs[u] && timeline.isEmpty():
			fmt.Fprintf(w, "{%q, %[1]s},\n", u.Entry())
		case runs[u]:
			fmt.Fprintf(w, "{%q, func() {\n", u.Entry())
			timeline.begin(w, u)
			fmt.Fprintf(w, "%s() }},\n", u.Entry())
		}
		for _, s := range u.symbols {
			if layout := listings[s.kind]; stateful && layout != "" && !s.abstract && !w.unused[s.decl] {
				fmt.Fprintf(w, layout, s.stable(), w.name(s))
			}
		}
	}
	w.WriteString("}\n")
}

// table writes the function Table, which gathers some lists of entries.
func (w *printer) table(concurrent bool, lists ...string) {
	fmt.Fprintf(w, "func %s() map[string]any {\n", Table)
	if !concurrent {
		w.print(nil, text{{pkg: cellenvPath}, {code: ".Unshare()\n"}})
	}
	w.WriteString("names := map[string]any{}\n")
	for _, list := range lists {
		fmt.Fprintf(w, "for _, entry := range &%s { names[entry.Name] = entry.Value }\n", list)
	}
	w.WriteString("return names\n}\n")
}

// mayBeConcurrent reports whether the units that w has printed could run on two goroutines at once.
func (w *printer) mayBeConcurrent(units []*Unit) bool {
	return w.packages["sync"] || w.packages[gonumPath+"diff/fd"] || slices.ContainsFunc(units, func(u *Unit) bool { return u.startsGoroutines })
}

// Table is the name of the function that lists a compiled program's names.
const Table = "Names" + mark

var listings = map[symbolKind]string{varSymbol: "{%q, &%s},\n", typeSymbol: "{%q, (*%s)(nil)},\n", funcSymbol: "{%q, %s},\n"}

// Typed is one translated cell with its types, for the interpreter to lower.
type Typed struct {
	Fset *token.FileSet // PlaceOf maps its positions to cells
	File *ast.File      // imports, the signatures of what it uses from earlier cells, then Own
	Pkg  *types.Package
	Info *types.Info
	// Own is the cell's declarations. Variables have no initialisers, and
	// the last is the function named Entry.
	Own   []ast.Decl
	Entry string
	// Replaces lists, as "Type.Method", its methods that an earlier cell declares too.
	Replaces []string
}

// Typed parses and checks the translation of a cell that compiles.
func (u *Unit) Typed() (*Typed, error) {
	w := newPrinter()
	w.lines = true
	for _, d := range u.context {
		w.print(d.unit, d.head)
		w.WriteString("\n")
	}
	w.unit(u, u.Entry())
	t := &Typed{Fset: token.NewFileSet(), Info: newInfo(), Entry: u.Entry()}
	for _, m := range u.symbols {
		if m.replaces != nil {
			t.Replaces = append(t.Replaces, m.receiver.stable()+"."+m.name)
		}
	}
	var err error
	if t.File, err = parser.ParseFile(t.Fset, "", w.file(), parser.SkipObjectResolution); err != nil {
		return nil, err
	}
	t.Own = t.File.Decls[len(t.File.Decls)-len(u.decls)-1:]
	config := types.Config{Importer: library(), Error: func(e error) {
		if err == nil && !strings.Contains(e.Error(), "missing function body") {
			err = e
		}
	}}
	t.Pkg, _ = config.Check("main", t.Fset, []*ast.File{t.File}, t.Info)
	return t, err
}
