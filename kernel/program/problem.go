package program

import (
	"go/token"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// maxProblems is how many errors of one cell are reported, as by the compiler.
const maxProblems = 10

const internalError = "internal error: "

type problem struct {
	offset  int
	message locale.Text
}

func (t *translation) problem(offset int, message locale.Text) {
	t.problems = append(t.problems, problem{offset, message})
}

func (t *translation) problemAt(pos token.Pos, message locale.Text) {
	t.problem(t.offset(pos), message)
}

func (t *translation) lineOf(offset int) int { return 1 + strings.Count(t.src[:offset], "\n") }

func (t *translation) placeOf(offset int) event.Place {
	offset = max(0, min(offset, len(strings.TrimRight(t.src, " \t\r\n"))))
	return event.Place{Cell: t.u.ID, Line: t.lineOf(offset), Column: offset - strings.LastIndexByte(t.src[:offset], '\n')}
}

// reject leaves in the unit only why it does not compile, and the names that it would have declared.
func (t *translation) reject() {
	u := t.u
	*u = Unit{Cell: u.Cell, Index: u.Index}
	slices.SortStableFunc(t.problems, func(a, b problem) int { return a.offset - b.offset })
	t.problems = slices.Compact(t.problems)
	u.Blocked = t.blocker()
	if u.Blocked == nil {
		var problems []event.Problem
		for _, p := range t.problems[:min(len(t.problems), maxProblems)] {
			problems = append(problems, event.Problem{Place: t.placeOf(p.offset), Message: p.message})
		}
		u.Failure = &event.Failure{Cause: event.Compile, Problem: problems[0], More: problems[1:]}
	}
	for _, m := range declaration().FindAllStringSubmatch(t.src[:min(len(t.src), maxSource)], -1) {
		for name := range strings.SplitSeq(m[1]+m[2]+m[3]+m[4], ",") {
			name = strings.TrimSpace(name)
			if m[1] != "" {
				name = "." + name
			}
			u.symbols = append(u.symbols, &symbol{name: name, kind: brokenSymbol, unit: u})
		}
	}
}

// declaration finds top-level names in code that may not parse: a method, a
// function or type, and the variables of a var or of a short declaration.
var declaration = sync.OnceValue(func() *regexp.Regexp {
	const name = `[\pL_][\pL\pN_]*`
	const names = name + `(?:, *` + name + `)*`
	return regexp.MustCompile(`(?m)^(?:func *\([^)]*\) *(` + name + `)\(|(?:func|type) +(` + name + `)|(?:var|const) +(` + names + `)|(` + names + `) *:=)`)
})

var missing = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^undefined: ([^\s.]+)$|(?:no field or method|missing method) ([^\s),]+)`)
})

// blocker returns the earlier cell whose failure to compile explains this one's.
func (t *translation) blocker() *Unit {
	for _, p := range t.problems {
		m := missing().FindStringSubmatch(p.message.EN)
		if m == nil {
			continue
		}
		name := m[1]
		if name == "" {
			name = "." + m[2]
		}
		if s := t.p.lookup(t.u.Cell, name); s != nil && s.kind == brokenSymbol {
			if s.unit.Blocked != nil {
				return s.unit.Blocked
			}
			return s.unit
		}
	}
	return nil
}

// glosses put the compiler's commonest messages into Chinese, and add advice
// where its words alone would puzzle a newcomer. The first match counts.
var glosses = []struct{ match, en, zh string }{
	{"illegal character U+FF", "use ASCII punctuation in code", "代码中的标点须用英文半角，请检查输入法"},
	{"illegal character U+30", "use ASCII punctuation in code", "代码中的标点须用英文半角，请检查输入法"},
	{"curly quotation mark", "", "请改用英文半角双引号"},
	{"illegal character U+0023", "comments start with //", "Go 的注释以 // 开头"},
	{"found 'else'", "else goes on the same line as the } before it", "else 必须和前面的 } 写在同一行"},
	{"missing function body", "the { goes on the same line as func", "函数体的 { 必须和 func 写在同一行"},
	{"syntax error", "", "语法错误"},
	{"undefined: ", "", "这个名称没有定义，请检查拼写和大小写"},
	{"declared and not used", "", "变量声明后没有使用"},
	{"mismatched types", "Go never converts numbers by itself: write float64(n) or int(x)", "两边类型不同，Go 不会自动转换，请写 float64(n) 或 int(x)"},
	{"no field or method", "", "没有这个字段或方法"},
	{"missing return", "", "函数末尾缺少 return"},
	{"truncated", "", "小数不能直接当作整数使用"},
	{"cannot use", "", "类型不符"},
	{"not enough", "", "个数太少"},
	{"too many", "", "个数太多"},
	{"assignment mismatch", "", "赋值号两边的个数不同"},
	{"no new variables", "assign with =", "变量已经声明过，赋值请用 ="},
	{"redeclared", "", "重复声明"},
	{"is not used", "", "表达式的结果没有使用"},
	{"must be integer", "", "这里必须是整数"},
	{"division by zero", "", "除数为零"},
}

// explain keeps the compiler's own words, which can be searched for, in both languages.
func explain(message string) locale.Text {
	message = generationSuffix().ReplaceAllString(message, "(old)")
	result := locale.Same(message)
	for _, g := range glosses {
		if !strings.Contains(message, g.match) {
			continue
		}
		if g.en != "" && (g.match != "mismatched types" || strings.Contains(message, "float") && strings.Contains(message, "int")) {
			result.EN += "; " + g.en
		}
		result.ZH += "（" + g.zh + "）"
		break
	}
	return result
}
