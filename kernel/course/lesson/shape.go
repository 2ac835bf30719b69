package lesson

import (
	"errors"
	goparser "go/parser"
	goscanner "go/scanner"
	gotoken "go/token"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/lazy"
)

// shape is what can be told of code without parsing it, since it may not parse.
type shape struct {
	declared, used map[string]bool // a method counts as a declaration of its name
	functions      bool            // it declares a function or a type
	open           int             // brackets that are not closed
}

func shapeOf(source string) shape {
	o := shape{declared: map[string]bool{}, used: map[string]bool{}}
	var statement []goWord // the words of the current one that are outside all brackets
	for w := range goWords(source) {
		switch w.kind {
		case gotoken.LPAREN, gotoken.LBRACE, gotoken.LBRACK:
			o.open++
		case gotoken.RPAREN, gotoken.RBRACE, gotoken.RBRACK:
			o.open--
		case gotoken.IDENT:
			o.used[w.text] = true
		}
		switch {
		case o.open != 0 || w.kind == gotoken.COMMENT:
		case w.kind == gotoken.SEMICOLON:
			statement = nil
		case w.kind == gotoken.DEFINE && len(statement) > 0 && statement[0].kind == gotoken.IDENT:
			for _, name := range statement {
				if name.kind == gotoken.IDENT {
					o.declared[name.text] = true
				}
			}
			statement = []goWord{w}
		case w.kind == gotoken.IDENT && len(statement) == 1 && slices.Contains([]string{"func", "type", "var", "const"}, statement[0].text):
			o.declared[w.text] = true
			o.functions = o.functions || statement[0].kind == gotoken.FUNC || statement[0].kind == gotoken.TYPE
			statement = append(statement, w)
		case w.kind != gotoken.RPAREN: // so that a method's name follows func
			statement = append(statement, w)
		}
	}
	return o
}

func declaresFunction(source string) bool { return shapeOf(source).functions }

// shares reports whether two sets of names have one in common.
func shares(a, b map[string]bool) bool {
	for name := range a {
		if b[name] {
			return true
		}
	}
	return false
}

// codeLength returns how much of text is Go, before the prose that follows it.
// The code may have errors of its own. Blank lines at its end are left out.
func codeLength(text string) int {
	end := len(text)
	for w := range goWords(text) {
		if w.at > 0 && text[w.at-1] != '\n' || w.kind == gotoken.SEMICOLON {
			continue
		}
		if line, _, _ := strings.Cut(text[w.at:], "\n"); isProse(line) {
			end = w.at
			break
		}
	}
	end = len(strings.TrimRight(text[:end], " \t\n"))
	if rest := strings.IndexByte(text[end:], '\n'); end > 0 && rest >= 0 {
		return end + rest + 1
	}
	return end
}

var (
	markdownStart = lazy.Regexp(`^(?:[<>#|$]|[-*+] |\*\*|!?\[.*\]\(|\d+\. |---)`)
	codeStart     = lazy.Regexp(`^(?:[})\]\pZ]|//|/\*|(?:func|type|var|const|import|package|for|if|else|switch|case|default|return)\b|[\w., ]+:=|[\w.\[\]]+ ?[-+*/]?=|\w+\.\w+\()`)
)

// isProse reports whether a line that is not indented cannot be the start of any Go.
func isProse(line string) bool {
	if spoiltFence().MatchString(line) || markdownStart().MatchString(line) {
		return true
	}
	if codeStart().MatchString(line) {
		return false
	}
	// An error after the line only means that the statement goes on.
	_, err := goparser.ParseFile(gotoken.NewFileSet(), "", "package p; func _() { "+line+"\n}", goparser.SkipObjectResolution)
	list, _ := errors.AsType[goscanner.ErrorList](err)
	return len(list) > 0 && list[0].Pos.Line == 1 && !strings.Contains(list[0].Msg, "raw string") || strings.HasSuffix(line, ".") && !strings.Contains(line, "(")
}
