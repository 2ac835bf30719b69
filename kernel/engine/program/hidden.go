package program

import (
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/locale"
)

// translated translates c as the next cell of p.
//
// An earlier cell's max := 0.0 hides the built-in max from every cell below.
// A cell that does not compile for that reason alone gets the built-in back,
// and likewise a package. No cell that compiles as it is changes its meaning.
// A function or type of that name is not passed over, since a wrong call of it
// would silently become a call of the built-in; the error names its cell.
func (p *Program) translated(c Cell) *translation {
	attempt := func(restored []string) *translation {
		c.restored = restored
		t := newTranslation(p, &Unit{Cell: c, Index: len(p.units)})
		t.translate()
		return t
	}
	t := attempt(nil)
	// One name's errors can keep the checker from getting to another's.
	hiding, without, passable := map[string]*symbol{}, t, true
	var names []string
	for more := t.hiding(); len(more) > 0; more = without.hiding() {
		maps.Copy(hiding, more)
		names = slices.Sorted(maps.Keys(hiding))
		passable = passable && !slices.ContainsFunc(names, without.callable)
		without = attempt(names)
	}
	onlyBetter := len(without.problems) < len(t.problems) && !slices.ContainsFunc(without.firstProblems(), func(q problem) bool { return !t.hasProblemAt(q.offset) })
	if onlyBetter && passable {
		return without
	}
	for i, q := range t.firstProblems() {
		for _, name := range names {
			if !without.hasProblemAt(q.offset) && t.usesAsHidden(name, q.offset) {
				note := locale.F("cell %[1]s declares its own %[2]s, which hides Go's: give it another name there",
					"单元格 %[1]s 声明了自己的 %[2]s，遮蔽了 Go 原有的 %[2]s，请在那里给它换个名字", hiding[name].unit.mention(), name)
				words, _, _ := strings.Cut(q.message.EN, "; ") // any advice took the name at face value
				t.problems[i].message = locale.Gloss(words, note)
			}
		}
	}
	return t
}

// callable reports whether an earlier cell declares name as a function or a type, or as a variable that holds a function.
func (t *translation) callable(name string) bool {
	obj := t.statementPass.pkg.Scope().Lookup(name)
	if obj == nil {
		return false
	}
	_, isFunction := obj.Type().Underlying().(*types.Signature)
	_, isType := obj.(*types.TypeName)
	return isFunction || isType
}

func (t *translation) firstProblems() []problem {
	return t.problems[:min(len(t.problems), maxProblems)]
}

func (t *translation) hasProblemAt(offset int) bool {
	return slices.ContainsFunc(t.problems, func(p problem) bool { return p.offset == offset })
}

// hiding returns the earlier declarations that have the name of a built-in or
// a package, where a type error may come from using the name as if it were that.
func (t *translation) hiding() map[string]*symbol {
	if len(t.problems) == 0 || t.statementPass == nil {
		return nil
	}
	hiding := map[string]*symbol{}
	for name := range t.names {
		s := t.p.lookup(t.u.Cell, name)
		if s == nil || s.kind == importSymbol || types.Universe.Lookup(name) == nil && implicit(t.u.Cell, name) == nil {
			continue
		}
		if slices.ContainsFunc(t.firstProblems(), func(p problem) bool { return t.usesAsHidden(name, p.offset) }) {
			hiding[name] = s
		}
	}
	return hiding
}

// usesAsHidden reports whether the error at offset may come from using name as Go's own. For a function it
// may be anywhere on the line of the call. For a package it must be at the selector, since a
// variable such as rand := rand.New(source) has methods with the names of the package's functions.
func (t *translation) usesAsHidden(name string, offset int) bool {
	offset = max(0, min(offset, len(t.src)-1))
	start, end := strings.LastIndexByte(t.src[:offset], '\n'), offset+strings.IndexByte(t.src[offset:], '\n')
	for i, l := range t.lexemes[:len(t.lexemes)-1] {
		if l.tok != token.IDENT || l.lit != name || l.offset < start || l.offset > end {
			continue
		}
		next, used := t.lexemes[i+1], l.offset == offset
		switch types.Universe.Lookup(name).(type) {
		case nil:
			used = next.tok == token.PERIOD && (used || offset == next.offset+1)
		case *types.Builtin:
			used = next.tok == token.LPAREN
		}
		if used {
			return true
		}
	}
	return false
}
