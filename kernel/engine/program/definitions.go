package program

import (
	"go/token"
	"maps"
	"slices"
	"strings"
)

// Definitions returns the code that declares each top-level name of a cell, spelled as by Declares.
func Definitions(source string) map[string]string {
	t, code := parsed(New(), Cell{Source: source}), map[string]string{}
	for _, it := range t.items {
		for _, name := range Declares(t.src[it.start:it.end]) {
			code[name] += t.src[it.start:it.end]
		}
	}
	return code
}

// Mentions returns the top-level names that running u may get to, spelled as by Declares.
func (p *Program) Mentions(u *Unit) []string {
	names := map[string]bool{}
	for _, d := range p.follow(u, true) {
		for _, s := range d.symbols {
			names[s.declaredAs()] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}

func (s *symbol) declaredAs() string {
	if s.kind == methodSymbol {
		return s.receiver.name + "." + s.name
	}
	return s.name
}

// CutAfterFunctions cuts a cell after its last function or method, where the
// code that tries them begins. With no function, all of it is the rest.
func CutAfterFunctions(source string) (functions, rest string) {
	end := 0
	for _, it := range parsed(New(), Cell{Source: source}).items {
		if it.tok == token.FUNC {
			end = min(it.end, len(source))
		}
	}
	return strings.TrimRight(source[:end], "\n"), strings.Trim(source[end:], "\n")
}
