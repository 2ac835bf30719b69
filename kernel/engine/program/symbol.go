package program

import (
	"cmp"
	"go/types"
	"slices"
	"strconv"

	"github.com/labbook/labbook/kernel/guest/asof"
	"github.com/labbook/labbook/kernel/lazy"
)

// mark is a letter that cells may not use in names, so that ours never clash.
const mark = asof.Mark

var generationSuffix = lazy.Regexp(mark + `\d+`)

type symbolKind int

const (
	varSymbol symbolKind = iota
	constSymbol
	typeSymbol
	funcSymbol
	methodSymbol
	importSymbol
	brokenSymbol // would have been declared by a cell that does not compile
)

// symbol is one top-level declaration of a name.
type symbol struct {
	name       string
	generation int // how many times the name was declared before
	kind       symbolKind
	unit       *Unit
	decl       *decl

	path     string    // of an import
	receiver *symbol   // of a method
	forward  forward   // of a method
	recovery *recovery // of a method
	replaces *symbol   // of a method: its last version
	revises  bool      // of a method: it changes the meaning of a selector that had one
	typ      text      // of a variable
	// A flat variable holds no pointers, so reading it changes nothing.
	flat bool
	// An opaque variable may hold functions or interfaces, and so lead to code that its type does not tell of.
	opaque bool
	// A small variable is cheap to copy into a local and back.
	small bool
	// An abstract type or function is generic or an interface: no value has just that type.
	abstract bool
	// Of a function, looks tells for each parameter whether it only looks at what it is given.
	looks []bool
}

// stable is the symbol's name in the translated program. Later cells never change it.
func (s *symbol) stable() string {
	if s.kind == methodSymbol || s.generation == 0 && !reserved(s.name) {
		return s.name
	}
	return s.numbered()
}

func (s *symbol) numbered() string { return s.name + mark + strconv.Itoa(s.generation) }

// reserved reports whether a package-level declaration of name would change
// the meaning of other cells.
func reserved(name string) bool {
	return name == "main" || name == "init" || types.Universe.Lookup(name) != nil
}

// decl is the translated code of one declaration, or of a cell's statements.
type decl struct {
	unit       *Unit
	order      int  // within the unit
	head, body text // only functions have a body
	symbols    []*symbol
	writes     map[*symbol]bool // the variables that it assigns or may assign
	selects    map[string]bool  // the method names that it mentions
	promotes   map[string]bool  // the fields and methods that it reaches through an embedded field
	lab        labUse
	files      fileUse
}

// methodsAt returns the methods of type t as they stand at the cell with the given index.
func (p *Program) methodsAt(t *symbol, index int) []*symbol {
	var current []*symbol
	for _, m := range p.methods[t] {
		if m.unit.Index <= index {
			current = slices.DeleteFunc(current, func(old *symbol) bool { return old.name == m.name })
			current = append(current, m)
		}
	}
	return current
}

// signatures returns the declarations of earlier cells that the compiler must
// see to make sense of roots: those of roots, of what their signatures
// mention, and of the methods of every type among them.
func (p *Program) signatures(u *Unit, roots []*symbol, skip func(method *symbol) bool) []*decl {
	var decls []*decl
	seen := map[*decl]bool{}
	var visit func(*symbol)
	visit = func(s *symbol) {
		d := s.decl
		if d == nil || d.unit == u || seen[d] {
			return
		}
		seen[d] = true
		decls = append(decls, d)
		for used := range d.head.symbols() {
			visit(used)
		}
		for _, declared := range d.symbols {
			for _, m := range p.methodsAt(declared, u.Index) {
				if skip == nil || !skip(m) {
					visit(m)
				}
			}
		}
	}
	for _, s := range roots {
		visit(s)
	}
	slices.SortFunc(decls, func(a, b *decl) int { return cmp.Or(a.unit.Index-b.unit.Index, a.order-b.order) })
	return decls
}

func (p *Program) contextOf(u *Unit) []*decl {
	var roots []*symbol
	for _, d := range append(slices.Clip(u.decls), &u.entry) {
		roots = slices.AppendSeq(roots, d.head.symbols())
		roots = slices.AppendSeq(roots, d.body.symbols())
	}
	return p.signatures(u, roots, nil)
}
