package program

import (
	"go/ast"
	"go/scanner"
	"go/token"
	"slices"
)

// Declares returns the top-level names of a cell that parses. A method is spelled Type.Method.
func Declares(source string) []string {
	t := parsed(New(), Cell{Source: source})
	var names []string
	visit := func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			if n.Recv != nil {
				names = append(names, receiverName(n)+"."+n.Name.Name)
			} else {
				names = append(names, n.Name.Name)
			}
		case *ast.TypeSpec:
			names = append(names, n.Name.Name)
		case *ast.ValueSpec:
			for _, name := range n.Names {
				names = append(names, name.Name)
			}
		case *ast.AssignStmt:
			for _, e := range n.Lhs {
				if name, ok := e.(*ast.Ident); ok && n.Tok == token.DEFINE {
					names = append(names, name.Name)
				}
			}
		case *ast.File, *ast.GenDecl, *ast.DeclStmt:
			return true
		}
		return false
	}
	ast.Inspect(t.decls, visit)
	for _, stmt := range t.body.List {
		ast.Inspect(stmt, visit)
	}
	return names
}

// Runs cuts a cell between lines, wherever declarations give way to statements, or statements to declarations.
func Runs(source string) (runs []string) {
	items, start := parsed(New(), Cell{Source: source}).items, 0
	for i := 1; i < len(items); i++ {
		if (items[i].tok == token.ILLEGAL) != (items[i-1].tok == token.ILLEGAL) && source[items[i].start-1] != ';' {
			runs, start = append(runs, source[start:items[i].start]), items[i].start
		}
	}
	return append(runs, source[start:])
}

// Unfinished reports whether code needs another line: a bracket, raw string or
// comment is open, or it ends in an operator.
func Unfinished(code string) bool {
	var s scanner.Scanner
	open, depth, last := false, 0, token.SEMICOLON
	s.Init(token.NewFileSet().AddFile("", -1, len(code)), []byte(code), func(_ token.Position, message string) {
		open = open || message == "raw string literal not terminated" || message == "comment not terminated"
	}, 0)
	for _, tok, _ := s.Scan(); tok != token.EOF; _, tok, _ = s.Scan() {
		if last, depth = tok, depth+nests(tok); depth < 0 {
			return false
		}
	}
	return open || depth > 0 || last != token.SEMICOLON && last.IsOperator()
}

// Intricate reports whether a cell has the means to be exponentially hard to
// check: constants, types or generic functions of its own, or deep nesting.
func Intricate(source string) bool {
	lexemes, depth := lex(source), 0
	for i, l := range lexemes {
		depth += nests(l.tok)
		generic := l.tok == token.LBRACK && i >= 2 && lexemes[i-2].tok == token.FUNC
		if depth > 12 || generic || slices.Contains([]token.Token{token.CONST, token.TYPE, token.STRUCT, token.INTERFACE}, l.tok) {
			return true
		}
	}
	return false
}

// Parses reports whether a cell is free of syntax errors.
func Parses(source string) bool { return len(parsed(New(), Cell{Source: source}).problems) == 0 }

// parsed reads as much of c as it can, as the next cell of p.
func parsed(p *Program, c Cell) *translation {
	t := newTranslation(p, &Unit{Cell: c, Index: len(p.units)})
	t.lenient = true
	t.split()
	t.parse()
	return t
}
