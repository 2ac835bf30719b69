package program

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/labbook/labbook/kernel/event"
)

// A resource is something outside an answer that it may get to, by the name
// that a reader knows it by: a data set such as "lab.MNIST", a variable of the
// lesson, a function that takes nothing with noArguments after it, a file's name in quotes, or WorkspaceFiles for a name that is worked out.
// With Assigned after it, it is the right to change one.
const (
	WorkspaceFiles = "workspace files"
	Assigned       = " ="
	noArguments    = "()"
	// savedFiles is reading the workspace after the lesson has written to it.
	savedFiles = "saved files"
)

// dataSets names the data set behind each function of kernel/lab that loads one.
var dataSets = map[string]string{"MNIST": "lab.MNIST", "MNISTFile": "lab.MNIST", "Iris": "lab.Iris"}

// statement is a part of a cell's statements that can be skipped: in a sealed
// cell, one top-level statement.
type statement struct {
	body     text
	declares []*symbol
}

func (u *Unit) addStatement(body text, declares []*symbol) {
	if !slices.Contains(u.Skip, len(u.parts)) {
		u.entry.body = append(u.entry.body, body...)
	}
	u.parts = append(u.parts, statement{body, declares})
}

// fileOf returns as a resource the one file that a function of lab reads or writes, if parent calls it with a constant name.
func (r *rewriter) fileOf(sel *ast.SelectorExpr, parent ast.Node) string {
	call, _ := parent.(*ast.CallExpr)
	if labUses[sel.Sel.Name]&(readsFiles|writesFiles) == 0 || sel.Sel.Name == "ReadDigits" || // which reads two
		call == nil || call.Fun != sel || len(call.Args) == 0 {
		return ""
	}
	name := r.info.Types[call.Args[0]].Value
	if name == nil || name.Kind() != constant.String {
		return ""
	}
	// Some file systems ignore case.
	return strconv.Quote(strings.ToLower(path.Clean(constant.StringVal(name))))
}

// reached is what some code may get to. Each place is the last line of sealed code on the way.
type reached struct {
	resources map[string]event.Place
	variables map[*symbol]event.Place
	units     map[*Unit]bool
	methods   []*symbol // of its types, named or not
	sources   []*symbol // the lesson's functions that take nothing
	draws     bool      // from the generator that the cells share
}

// A walk follows code through the functions and methods that it names.
type walk struct {
	program *Program
	check   *Unit
	answer  *Unit // its own variables are no resources
	// outside keeps out of the answer, and goes on through the lesson's cells that change a variable.
	outside bool
}

func (w walk) from(roots ...*decl) reached {
	a := reached{resources: map[string]event.Place{}, variables: map[*symbol]event.Place{}, units: map[*Unit]bool{}}
	if w.outside {
		// The answer may hand over a value of any type that it gets to.
		a.methods = walk{w.program, w.check, w.answer, false}.from(append(w.answer.exported(), &w.answer.entry)...).methods
	}
	var queue []*decl
	places, selected := map[*decl]event.Place{}, map[string]event.Place{}
	visit := func(d *decl, place event.Place) {
		if _, seen := places[d]; !seen && (!w.outside || d.unit != w.answer) {
			places[d], queue = place, append(queue, d)
		}
	}
	for _, d := range roots {
		visit(d, event.Place{})
	}
	for len(queue) > 0 {
		d := queue[0]
		queue, a.units[d.unit] = queue[1:], true
		var before piece
		eachPiece(d, places[d], func(p piece, place event.Place) {
			a.draws, before = a.draws || drawsShared(before, p), p
			if s := p.symbol; s != nil && s.decl != d && s.kind == funcSymbol && len(s.looks) == 0 && !s.unit.Sealed && w.isLessons(s) {
				keepFirst(a.resources, s.name+noArguments, place)
				a.sources = append(a.sources, s)
			}
			for _, name := range w.resources(d, p) {
				keepFirst(a.resources, name, place)
			}
			for name := range d.selects {
				if strings.Contains(p.code, name) {
					keepFirst(selected, name, place)
				}
			}
			variable := ""
			if s := p.symbol; s != nil {
				if visit(s.decl, place); s.kind == varSymbol {
					keepFirst(a.variables, s, place)
					variable = s.stable()
				}
			} else if p.pkg == labPath && labUses[p.member]&readsFiles != 0 {
				variable = Files
			}
			for _, writer := range w.program.writers[variable] {
				if w.outside && !writer.Sealed && writer.Index < w.check.Index {
					visit(&writer.entry, place)
				}
			}
		})
		for _, s := range d.symbols {
			a.methods = append(a.methods, w.program.methodsAt(s, w.check.Index)...)
		}
		for _, m := range a.methods {
			if place, named := selected[m.name]; named || slices.Contains(sought, m.name) {
				visit(m.decl, place)
			}
		}
	}
	return a
}

// eachPiece gives each piece of d with its place if d is sealed, and otherwise with the given one.
func eachPiece(d *decl, place event.Place, f func(piece, event.Place)) {
	line := 0
	for _, p := range slices.Concat(d.head, d.body) {
		if p.line > 0 {
			line = p.line
		}
		for part := range strings.SplitAfterSeq(p.code, "\n") {
			if p.code = part; d.unit.Sealed {
				place = event.Place{Cell: d.unit.ID, Line: line}
			}
			f(p, place)
			line += strings.Count(part, "\n")
		}
	}
}

// drawsShared reports whether two pieces in a row draw from the generator that the cells share.
func drawsShared(first, second piece) bool {
	starts := func(prefix string) bool { return strings.HasPrefix(second.code, prefix) }
	return first.pkg == cellenvPath && (starts(".Rand.") || starts(".OldRand.") || second.code == ".N") ||
		first.pkg == labPath && starts(".Normal(nil")
}

func keepFirst[K comparable](places map[K]event.Place, key K, place event.Place) {
	if _, known := places[key]; !known {
		places[key] = place
	}
}

// resources returns those that one piece of d names.
func (w walk) resources(d *decl, p piece) (names []string) {
	if s := p.symbol; s != nil && s.kind == varSymbol && s.decl != d && w.isLessons(s) {
		if !s.holdsNoData() {
			names = append(names, s.name)
		} else if d.unit.Sealed && d.writes[s] {
			names = append(names, s.name+Assigned)
		}
	}
	if p.pkg != labPath {
		return names
	}
	if set := dataSets[p.member]; set != "" {
		names = append(names, set)
	}
	if labUses[p.member]&readsFiles != 0 {
		names = append(names, cmp.Or(p.file, WorkspaceFiles), savedFiles)
	}
	if labUses[p.member]&writesFiles != 0 {
		names = append(names, cmp.Or(p.file, WorkspaceFiles)+Assigned)
	}
	return names
}

// isLessons reports whether a variable is the lesson's, or one that an earlier exercise asked for.
func (w walk) isLessons(s *symbol) bool {
	return s.unit != w.answer && !s.unit.Check && !s.unit.hides(s.name)
}

// holdsNoData reports whether a variable is a single value or a function, which only an assignment changes.
func (s *symbol) holdsNoData() bool {
	return s.flat || strings.HasPrefix(spell(s.typ), token.FUNC.String()+"(")
}
