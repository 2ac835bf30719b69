package program

import (
	"fmt"
	"go/token"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/event"
)

// text is Go code in which top-level names and packages are still open,
// because they are spelled one way for checking, another for running and a
// third for reading.
type text []piece

// piece is literal code, a symbol, a package or a change of line.
type piece struct {
	code   string
	symbol *symbol
	pkg    string
	member string // what is selected from pkg by the code that follows
	file   string // the file that this member reads or writes, if its call spells the name out
	line   int
	// only limits the piece to the programs that engines run or that people read.
	only audience
	when condition
}

// condition limits a piece to the programs that are dated, or are not; or to those that go to the compiler, or do not.
type condition int

const (
	always condition = iota
	dated
	undated
	compiled
	uncompiled
)

type audience int

const (
	everyone audience = iota
	engines
	readers
)

func code(s string) text { return text{{code: s}} }

func (t text) symbols() iter.Seq[*symbol] {
	return func(yield func(*symbol) bool) {
		for _, p := range t {
			if p.symbol != nil && !yield(p.symbol) {
				return
			}
		}
	}
}

func (t text) onlyFor(a audience) text {
	t = slices.Clone(t)
	for i := range t {
		t[i].only = a
	}
	return t
}

func (t text) onlyIf(when condition) text {
	t = slices.Clone(t)
	for i := range t {
		t[i].when = when
	}
	return t
}

// printer spells out texts, and notes the packages that they use.
type printer struct {
	strings.Builder
	audience audience
	name     func(*symbol) string
	alias    func(path string) string
	lines    bool // write //line directives
	dated    bool
	compiled bool
	packages map[string]bool
	unused   map[*decl]bool // declarations to leave out
}

func newPrinter() *printer {
	return &printer{audience: engines, name: (*symbol).stable, alias: alias, packages: map[string]bool{}}
}

// alias is the name under which the translated program imports a package.
func alias(importPath string) string {
	if importPath == "math/rand/v2" {
		return "rand2" + mark
	}
	return path.Base(importPath) + mark
}

func (w *printer) meets(c condition) bool {
	return [...]bool{always: true, dated: w.dated, undated: !w.dated, compiled: w.compiled, uncompiled: !w.compiled}[c]
}

func (w *printer) print(u *Unit, t text) {
	for _, p := range t {
		switch {
		case p.only != everyone && p.only != w.audience, !w.meets(p.when):
		case p.symbol != nil:
			w.WriteString(w.name(p.symbol))
		case p.pkg != "":
			w.packages[p.pkg] = true
			w.WriteString(w.alias(p.pkg))
		case p.line == 0:
			w.WriteString(p.code)
		case w.lines:
			fmt.Fprintf(w, "\n//line %s:%d\n", event.FileOf(u.ID), p.line)
		default:
			w.WriteString("\n")
		}
	}
}

// leaveCells says that the code which follows is in no cell.
func (w *printer) leaveCells() {
	if w.WriteString("\n"); w.lines {
		w.WriteString("//line cells.go:1\n")
	}
}

func packageName(importPath string) string {
	if importPath == asofPath || importPath == scalarPath {
		return path.Base(importPath) // no cell is checked against it
	}
	return library().packages[importPath].Name()
}

// file returns what was printed as a Go file, with its imports.
func (w *printer) file() string {
	var head strings.Builder
	head.WriteString("package main\n\nimport (\n")
	for _, p := range slices.Sorted(maps.Keys(w.packages)) {
		name := w.alias(p)
		if name == packageName(p) {
			name = ""
		}
		fmt.Fprintf(&head, "%s %q\n", name, p)
	}
	return head.String() + ")\n" + w.String()
}

func spell(t text) string {
	w := newPrinter()
	w.print(nil, t)
	return w.String()
}

// PlaceOf maps a position in translated code back to the cell as written.
// The result is zero if the position is in no cell.
func PlaceOf(pos token.Position) event.Place {
	place, _ := event.PlaceIn(pos.Filename, pos.Line)
	return place
}
