package program

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/locale"
)

// maxSource is the largest cell, in bytes.
const maxSource = 256 << 10

// lexeme is a token and where it starts in the cell.
type lexeme struct {
	tok    token.Token
	lit    string
	offset int
}

// nests returns 1 for an opening bracket of any kind, -1 for a closing one, and otherwise 0.
func nests(tok token.Token) int {
	switch tok {
	case token.LPAREN, token.LBRACK, token.LBRACE:
		return 1
	case token.RPAREN, token.RBRACK, token.RBRACE:
		return -1
	}
	return 0
}

// span is a range of bytes in the cell.
type span struct{ start, end int }

// item is a stretch of the cell up to a semicolon outside all brackets. It
// includes the comments that come before it.
type item struct {
	span
	tok token.Token // PACKAGE, IMPORT, TYPE, CONST, VAR or FUNC; ILLEGAL for a statement
}

// layout is what the tokens alone tell about a cell.
type layout struct {
	lexemes  []lexeme
	items    []item
	names    map[string]bool // every identifier in it
	unclosed []lexeme        // brackets still open at its end
	// program is set for a pasted program: it has a main and no loose
	// statements, and its variables are initialised in order of dependency.
	program bool
}

func (t *translation) scan() []lexeme {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(t.src))
	s.Init(file, []byte(t.src), func(pos token.Position, msg string) {
		if !strings.HasPrefix(msg, "invalid line number") && !strings.HasPrefix(msg, "invalid column number") {
			t.syntaxError(pos.Offset, msg)
		}
	}, scanner.ScanComments)
	var lexemes []lexeme
	commentEnd := 0
	for {
		pos, tok, lit := s.Scan()
		// A comment of several lines ends a statement at its first break, but an item must not end inside it.
		offset := max(file.Offset(pos), commentEnd-1)
		if tok == token.COMMENT && strings.HasPrefix(lit, "/*") {
			commentEnd = offset + len("/*") + strings.Index(t.src[offset+len("/*"):], "*/") + len("*/")
		}
		switch {
		case tok == token.EOF:
			return lexemes
		case tok == token.COMMENT && strings.HasPrefix(lit, "//go:"):
			t.problem(offset, locale.F("//go: directives are not allowed in cells", "单元格中不允许使用 //go: 指令"))
		case tok == token.COMMENT && strings.HasPrefix(lit[2:], "line "):
			// The compiler would take this comment for a //line directive.
			t.src = t.src[:offset+2] + "L" + t.src[offset+3:]
		case tok == token.IDENT && strings.Contains(lit, mark):
			t.problem(offset, locale.F("names in cells cannot contain the letter %s", "单元格中的名称不能含有字母 %s", mark))
		}
		if tok != token.COMMENT {
			lexemes = append(lexemes, lexeme{tok, lit, offset})
		}
	}
}

// split divides the cell into declarations and statements.
func (t *translation) split() {
	t.names = map[string]bool{}
	lexemes := t.scan()
	t.lexemes = lexemes
	var hasMain, hasStatements bool
	start, first := 0, 0
	for i, l := range lexemes {
		switch l.tok {
		case token.IDENT:
			t.names[l.lit] = true
		case token.LPAREN, token.LBRACK, token.LBRACE:
			t.unclosed = append(t.unclosed, l)
		case token.RPAREN, token.RBRACK, token.RBRACE:
			if len(t.unclosed) == 0 {
				// It is not parsed, since it would close the function that holds the statements.
				t.syntaxError(l.offset, "expected statement")
				t.items = append(t.items, item{span{start, l.offset}, classify(lexemes[first : i+1])})
				return
			}
			t.unclosed = t.unclosed[:len(t.unclosed)-1]
		}
		last := i == len(lexemes)-1
		if !last && (l.tok != token.SEMICOLON || len(t.unclosed) > 0) {
			continue
		}
		it := item{span{start, l.offset + 1}, classify(lexemes[first : i+1])}
		if last {
			it.end = len(t.src)
		}
		hasMain = hasMain || it.tok == token.FUNC && lexemes[first+1].lit == "main"
		hasStatements = hasStatements || it.tok == token.ILLEGAL && i > first
		t.items = append(t.items, it)
		start, first = it.end, i+1
	}
	t.program = hasMain && !hasStatements
}

func classify(l []lexeme) token.Token {
	switch l[0].tok {
	case token.PACKAGE, token.IMPORT, token.TYPE, token.CONST, token.VAR:
		return l[0].tok
	case token.FUNC:
		if len(l) > 1 && l[1].tok == token.IDENT {
			return token.FUNC
		}
		// After its first parentheses a method has a name and more
		// parentheses; a function literal never does.
		depth := 0
		for i := 1; i+2 < len(l); i++ {
			if depth += nests(l[i].tok); depth == 0 {
				if l[i+1].tok == token.IDENT && (l[i+2].tok == token.LPAREN || l[i+2].tok == token.LBRACK) {
					return token.FUNC
				}
				break
			}
		}
	}
	return token.ILLEGAL
}

// isStatement reports whether the item runs in its turn.
func (t *translation) isStatement(it item) bool {
	return it.tok == token.ILLEGAL || it.tok == token.VAR && !t.program
}

// Both prefixes have one length, so that one subtraction maps a position in
// either file back to the cell.
const (
	declPrefix      = "package main;         "
	statementPrefix = "package main;func _(){"
)

// parse reads the cell twice, with all but its imports, its declarations or
// its statements blanked out each time.
func (t *translation) parse() {
	t.imports = t.parsePart(declPrefix, "", func(it item) bool { return it.tok == token.IMPORT })
	t.decls = t.parsePart(declPrefix, "", func(it item) bool {
		return !t.isStatement(it) && it.tok != token.IMPORT && it.tok != token.PACKAGE
	})
	t.statements = t.parsePart(statementPrefix, "}", t.isStatement)
	t.body = &ast.BlockStmt{}
	if len(t.statements.Decls) > 0 {
		if f, ok := t.statements.Decls[0].(*ast.FuncDecl); ok && f.Body != nil {
			t.wrapper, t.body = f, f.Body
		}
	}
}

func (t *translation) parsePart(prefix, suffix string, keep func(item) bool) *ast.File {
	src := []byte(prefix + strings.Repeat(" ", len(t.src)) + suffix)
	for _, it := range t.items {
		if keep(it) {
			copy(src[len(prefix)+it.start:], t.src[it.start:it.end])
		}
	}
	file, err := parser.ParseFile(t.fset, "", src, parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		// What follows the first syntax error is mostly its echo.
		first := slices.MinFunc(list, func(a, b *scanner.Error) int { return a.Pos.Offset - b.Pos.Offset })
		t.syntaxError(max(0, first.Pos.Offset-len(prefix)), first.Msg)
	}
	return file
}

// offset maps a position in the parsed cell to a byte of its source.
func (t *translation) offset(pos token.Pos) int {
	return t.fset.File(pos).Offset(pos) - len(declPrefix)
}

func (t *translation) spanOf(n ast.Node) span { return span{t.offset(n.Pos()), t.offset(n.End())} }

// itemAt returns the item in which a declaration or statement begins.
func (t *translation) itemAt(offset int) item {
	for _, it := range t.items {
		if offset < it.end {
			return it
		}
	}
	return item{}
}
