package program

import (
	"cmp"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strconv"
)

// intention guesses, from the tokens alone, what the statements of a cell that does not
// compile were to change. The cells that use those variables wait for it, and do not go on without it.
func (t *translation) intention() decl {
	d := decl{unit: t.u, writes: map[*symbol]bool{}, selects: map[string]bool{}}
	lexemes := lex(t.src[:min(len(t.src), maxSource)])
	if !runsAnything(lexemes) {
		return d
	}
	var looking []bool // for each open parenthesis, whether it is that of a call which only looks at its arguments
	for i := 1; i < len(lexemes)-1; i++ {
		before, l, after := lexemes[i-1], lexemes[i], lexemes[i+1:]
		switch {
		case l.tok == token.LPAREN:
			looking = append(looking, t.endsInLooker(lexemes[:i]))
		case l.tok == token.RPAREN && len(looking) > 0:
			looking = looking[:len(looking)-1]
		case l.tok != token.IDENT:
		case before.tok == token.PERIOD:
			d.selects[l.lit] = true
			d.lab |= labUses[l.lit]
			d.files.add(labUses[l.lit]&readsFiles, anyFile)
			d.files.add(labUses[l.lit]&writesFiles, firstFile(after))
		default:
			s := t.p.lookup(t.u.Cell, l.lit)
			if s == nil || s.decl == nil {
				continue
			}
			d.body = append(d.body, piece{symbol: s})
			looks := s.flat || len(looking) > 0 && looking[len(looking)-1] && !s.opaque && after[0].tok != token.PERIOD
			d.writes[s] = d.writes[s] || !looks || before.tok == token.AND || isAssigned(after)
		}
	}
	return d
}

// endsInLooker reports whether the last tokens name a function that only looks at its arguments.
func (t *translation) endsInLooker(lexemes []lexeme) bool {
	last := len(lexemes) - 1
	name := lexemes[last].lit
	if last < 2 || lexemes[last-1].tok != token.PERIOD {
		s := t.p.lookup(t.u.Cell, name)
		return name == "len" || s != nil && s.looks != nil && !slices.Contains(s.looks, false)
	}
	if pkg := implicit(t.u.Cell, lexemes[last-2].lit); pkg != nil {
		f, ok := pkg.Scope().Lookup(name).(*types.Func)
		return ok && looksAtAll(f)
	}
	return false
}

// firstFile returns the file that the arguments after a function's name start with.
func firstFile(after []lexeme) string {
	if len(after) > 2 && after[1].tok == token.STRING && after[2].tok == token.COMMA {
		if name, err := strconv.Unquote(after[1].lit); err == nil {
			return fileKey(name)
		}
	}
	return anyFile
}

// lex returns the tokens of a cell between two semicolons, whatever is wrong with them.
func lex(src string) []lexeme {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(src))
	s.Init(file, []byte(src), nil, 0)
	lexemes := []lexeme{{tok: token.SEMICOLON}}
	for {
		pos, tok, lit := s.Scan()
		if tok == token.EOF {
			return append(lexemes, lexeme{tok: token.SEMICOLON})
		}
		lexemes = append(lexemes, lexeme{tok, lit, file.Offset(pos)})
	}
}

// runsAnything reports whether a cell has more than declarations.
func runsAnything(lexemes []lexeme) bool {
	depth := 0
	for i, l := range lexemes[1:] {
		if depth <= 0 && lexemes[i].tok == token.SEMICOLON {
			switch kind := classify(lexemes[i+1:]); {
			case l.tok == token.SEMICOLON:
			case kind == token.ILLEGAL, kind == token.VAR, kind == token.FUNC && (lexemes[i+2].lit == "main" || lexemes[i+2].lit == "init"):
				return true
			}
		}
		depth += nests(l.tok)
	}
	return false
}

// isAssigned reports whether what follows a name makes it the target of an assignment.
func isAssigned(after []lexeme) bool {
	for len(after) > 2 && after[0].tok == token.COMMA && after[1].tok == token.IDENT {
		after = after[2:]
	}
	tok := after[0].tok
	return tok >= token.ADD_ASSIGN && tok <= token.AND_NOT_ASSIGN || slices.Contains([]token.Token{token.ASSIGN, token.INC, token.DEC}, tok)
}

// brokenVersion returns the cell that would have declared a method again for one of some types, had it compiled.
func (p *Program) brokenVersion(m *symbol, types []*symbol) *Unit {
	s := p.visible["."+m.name]
	if s == nil || s.unit.Index < m.unit.Index {
		return nil
	}
	// A receiver stands in the parentheses before the method's name.
	lexemes := lex(s.unit.Source)
	for i, l := range lexemes {
		if l.lit != m.name || lexemes[i-1].tok != token.RPAREN {
			continue
		}
		for j := i - 2; j > 0 && lexemes[j].tok != token.LPAREN; j-- {
			if slices.ContainsFunc(types, func(typ *symbol) bool { return typ.name == lexemes[j].lit }) {
				return cmp.Or(s.unit.Blocked, s.unit)
			}
		}
	}
	return nil
}
