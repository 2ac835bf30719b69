package advice

import (
	"go/token"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/lazy"
	"github.com/labbook/labbook/kernel/locale"
)

// A Parser returns the first syntax error in a cell, in go/parser's words, or nil.
type Parser func(src string) *Problem

// Syntax explains why src does not parse. A parser notices a mistake only where
// the code stops making sense, which may be many lines on, so the brackets and
// the indentation are searched for a cause before that place.
func Syntax(src string, parse Parser) []Problem {
	c := read(src)
	if len(c.lexical) > 0 {
		return c.wrongCharacters()
	}
	first := parse(src)
	if first == nil || len(c.lines) == 0 {
		return nil
	}
	d := diagnosis{c, parse, *first, c.lineAt(first.Offset)}
	for _, cause := range []func() []Problem{d.openHeader, d.danglingOperator, d.unclosedBlock, d.foreignLine, d.unnamedFunction, d.wrongBracket} {
		if problems := cause(); problems != nil {
			return problems
		}
	}
	return d.unexpected()
}

// diagnosis is the search for the cause of a parser's first error.
type diagnosis struct {
	*cell
	parse   Parser
	first   Problem
	noticed *line // where the parser noticed it
}

func syntaxError(offset int, what locale.Text) []Problem {
	return []Problem{{offset, locale.F("syntax error: %v", "语法错误：%v", what)}}
}

// curedBy reports whether putting text at offset takes the parser past the line on which it stopped.
func (d diagnosis) curedBy(offset int, text string) bool {
	next := d.parse(d.src[:offset] + text + d.src[offset:])
	return next == nil || next.Offset > max(d.noticed.last().end(), d.first.Offset)+len(text)+1
}

// danglingOperator finds a line that ends in an operator, which made the parser read on into the next.
func (d diagnosis) danglingOperator() []Problem {
	for _, l := range d.lines[max(0, d.noticed.index-1) : d.noticed.index+1] {
		last := l.last()
		if !l.continues() || d.first.Offset < last.end() || l != d.noticed && d.noticed.indent > d.statementOf(l).indent {
			continue
		}
		if found := habitIn(l); found != nil {
			return found
		}
		if d.curedBy(last.end(), " x") {
			return syntaxError(last.offset, locale.F("something is missing after this %s", "这个 %s 后面缺少内容", last.text))
		}
	}
	return nil
}

// foreignLine finds a habit in the line where the parser stopped, or in the one that opens its block:
// the parser takes do { or try { for the start of a literal, and reads on.
func (d diagnosis) foreignLine() []Problem {
	for _, l := range slices.Backward(d.lines[:d.noticed.index]) {
		if len(l.lexemes) == 2 && l.first().tok == token.IDENT && l.last().tok == token.LBRACE && habitIn(l) != nil {
			return habitIn(l)
		}
	}
	return habitIn(d.noticed)
}

var expectation = lazy.Regexp(`^expected (.*?)(, found .*)?$`)

// unexpected puts the parser's own complaint in terms of what is in the cell.
// The parser also sees semicolons and a closing brace that nobody typed.
func (d diagnosis) unexpected() []Problem {
	words, at := d.first.Message.EN, d.noticed.last().end()
	found := locale.F("end of line", "行尾")
	if d.noticed.index == len(d.lines)-1 {
		found = locale.F("end of the cell", "单元格末尾")
	}
	atEnd := true
	for _, x := range d.noticed.lexemes {
		if x.end() > d.first.Offset {
			at, found, atEnd = x.offset, locale.Same(shortened(x.text)), false
			break
		}
	}
	var expected locale.Text
	switch m := expectation().FindStringSubmatch(words); {
	case strings.HasPrefix(words, "missing ',' before newline"):
		return syntaxError(at, locale.F("a list that goes on to the next line needs a comma at the end of this one, even after its last item",
			"列表换行时，行尾必须有逗号，最后一项之后也不例外"))
	case strings.HasPrefix(words, "missing ','"):
		expected = locale.F("a comma, an operator or a closing bracket", "逗号、运算符或右括号")
	case strings.Contains(words, "found assignment") && strings.Contains(words, "boolean"):
		return syntaxError(at, locale.F("a condition cannot be an assignment; to compare, write ==", "条件不能是赋值语句；比较是否相等请用 =="))
	case m == nil:
		return syntaxError(at, Gloss(words))
	case strings.HasSuffix(words, "found simple statement (missing parentheses around composite literal?)"), strings.Contains(words, "found assignment"):
		return syntaxError(at, locale.F("an expression is needed here, and this is a statement", "这里需要表达式，而不是语句"))
	default:
		expected = expectedThing(m[1])
	}
	if atEnd {
		return syntaxError(at, locale.F("unexpected %v, expected %v", "已到%v，但还缺少内容（应为：%v）", found, expected))
	}
	return syntaxError(at, locale.F("unexpected %v, expected %v", "这里不应出现 %v（应为：%v）", found, expected))
}

func shortened(text string) string {
	const most = 30
	text, _, cut := strings.Cut(text, "\n")
	if runes := []rune(text); cut || len(runes) > most {
		return string(runes[:min(len(runes), most)]) + "…"
	}
	return text
}

func expectedThing(words string) locale.Text {
	switch words {
	case "operand", "expression":
		return locale.F("a value", "一个值")
	case "';'":
		return locale.F("an operator or the end of the statement", "运算符，或结束这条语句")
	case "'IDENT'", "identifier":
		return locale.F("a name", "一个名称")
	case "type":
		return locale.F("a type", "一个类型")
	case "statement", "declaration", "'EOF'":
		return locale.F("the start of a statement", "一条语句的开头")
	case "selector or type assertion":
		return locale.F("a name after the dot", "点号后的名称")
	case "1 expression":
		return locale.F("one value, or := or = after the list", "单个值，或在列表之后写 := 或 =")
	}
	return locale.Same(strings.ReplaceAll(strings.ReplaceAll(words, "'", ""), "IDENT", "name"))
}
