package notebook

import (
	"go/format"
	"go/parser"
	"go/scanner"
	"go/token"
	"strings"

	"github.com/labbook/labbook/kernel/locale"
)

// gofmt formats a cell. go/format takes declarations or statements but not a
// mixture, so each run of either is formatted apart.
func gofmt(source string) (string, error) {
	var tidy strings.Builder
	for _, run := range runs(source) {
		code := strings.TrimSpace(run)
		formatted, err := format.Source([]byte(code))
		if err != nil {
			return "", locale.F("The code has a syntax error, so it cannot be formatted yet.", "代码有语法错误，暂时无法格式化。")
		}
		if lead, _, _ := strings.Cut(run, code); strings.Contains(lead, "\n") {
			tidy.WriteByte('\n')
		}
		tidy.WriteString(strings.TrimSpace(string(formatted)) + "\n")
	}
	return strings.TrimSpace(tidy.String()), nil
}

// runs cuts source between lines, wherever declarations give way to statements
// or statements to declarations.
func runs(source string) []string {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(source))
	s.Init(file, []byte(source), nil, scanner.ScanComments)
	var pieces []string
	var declaring bool
	for start, from, depth := 0, 0, 0; ; {
		pos, tok, lit := s.Scan()
		switch tok {
		case token.LPAREN, token.LBRACK, token.LBRACE:
			depth++
		case token.RPAREN, token.RBRACK, token.RBRACE:
			depth--
		case token.EOF:
			return append(pieces, source[start:])
		case token.SEMICOLON:
			if depth > 0 || lit != "\n" {
				continue
			}
			end := min(file.Offset(pos)+1, len(source))
			if declares := isDeclaration(source[from:end]); declares != declaring {
				if from > 0 {
					pieces = append(pieces, source[start:from])
				}
				start, declaring = from, declares
			}
			from = end
		}
	}
}

func isDeclaration(code string) bool {
	parses := func(file string) bool {
		_, err := parser.ParseFile(token.NewFileSet(), "", file, parser.SkipObjectResolution)
		return err == nil
	}
	return parses("package p\n"+code) || parses(code)
}
