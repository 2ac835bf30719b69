package author

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"

	"github.com/labbook/labbook/kernel/lazy"
	"github.com/labbook/labbook/kernel/locale"
)

var (
	// A formula's dollars hug it, which tells it from two prices.
	formula      = lazy.Regexp(`\$\$[^$]+\$\$|\$[^\s$](?:[^$\n]*[^\s$])?\$`)
	looseFormula = lazy.Regexp(`\$[^$\n]*(?:\\[a-zA-Z]|[_^][{\w])[^$\n]*\$`)
	escape       = lazy.Regexp(`\\[[:punct:]]`)
	quoteMarks   = lazy.Regexp(`\n[ \t>]*`)
)

// A role is what Markdown makes of a byte of a file.
type role byte

const (
	markup   role = iota // it is consumed, as the asterisks of emphasis are
	plain                // it stays text
	linkText             // it stays text inside a link or a picture's description
	literal              // it is code
)

func roles(document ast.Node, source []byte) []role {
	all := make([]role, len(source))
	mark := func(start, stop int, r role) {
		for i := start; i < stop; i++ {
			all[i] = r
		}
	}
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		switch n := node.(type) {
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			for i := range n.Lines().Len() {
				mark(n.Lines().At(i).Start, n.Lines().At(i).Stop, literal)
			}
		case *ast.Text:
			r := plain
			for p := n.Parent(); p != nil && r == plain; p = p.Parent() {
				switch p.Kind() {
				case ast.KindCodeSpan:
					r = literal
				case ast.KindLink, ast.KindImage, east.KindFootnote:
					r = linkText
				}
			}
			mark(n.Segment.Start, n.Segment.Stop, r)
		}
		return ast.WalkContinue, nil
	})
	return all
}

// lintFormulas finds the formulas that GitHub breaks. It reads a file as
// Markdown first and looks for TeX in the text that is left, so any part of a
// formula that Markdown consumes is lost. Report is given an offset in source.
func lintFormulas(document ast.Node, source []byte, report func(offset int, message locale.Text)) {
	role := roles(document, source)
	// Only the dollars that stay text can delimit a formula.
	masked := []byte(string(source))
	for i, b := range source {
		if b == '$' && (role[i] == literal || role[i] == markup || i > 0 && source[i-1] == '\\') {
			masked[i] = ' '
		}
	}
	offset := 0
	for paragraph := range strings.SplitAfterSeq(string(masked), "\n\n") {
		for _, at := range formula().FindAllStringIndex(paragraph, -1) {
			start, stop := offset+at[0], offset+at[1]
			if fault := formulaFault(string(source[start:stop]), role[start:stop], paragraph[:at[0]], paragraph[at[1]:]); fault != nil {
				report(start, locale.Of(fault))
			}
		}
		rest := formula().ReplaceAllStringFunc(paragraph, func(tex string) string { return strings.Repeat("\n", len(tex)) })
		if at := looseFormula().FindStringIndex(rest); at != nil && role[offset+at[0]] == plain {
			report(offset+at[0], locale.F("GitHub renders %s only with no space just inside its dollars", "%s 的两个 $ 内侧不能有空格，否则 GitHub 不会渲染", rest[at[0]:at[1]]))
		} else if i := strings.Index(rest, "$$"); i >= 0 {
			report(offset+i, locale.F("this $$ is not closed in its paragraph: a formula cannot hold a blank line", "此处的 $$ 没有在本段内结束：公式中不能有空行"))
		}
		offset += len(paragraph)
	}
}

func formulaFault(tex string, roles []role, before, after string) error {
	inline := !strings.HasPrefix(tex, "$$")
	before = strings.TrimRight(before, "*_") // emphasis may open just before it
	switch command := escape().FindString(tex); {
	case inline && after != "" && '0' <= after[0] && after[0] <= '9':
		return nil // two prices, as in $5-$6
	case roles[0] == linkText:
		return locale.F("GitHub renders no formula in a link, a footnote or a picture's description: move %s out", "GitHub 不会渲染链接、脚注和图片说明中的公式：请把 %s 移出来", tex)
	case command != "":
		return locale.F("GitHub drops the backslash of %s in a formula: use a command made of letters, such as \\cr or \\lbrace",
			"GitHub 会丢掉公式中 %s 的反斜杠：请改用由字母组成的命令，如 \\cr 或 \\lbrace", command)
	case strings.Contains(tex, `\operatorname`):
		return locale.F("GitHub refuses \\operatorname: write \\mathrm", "GitHub 不接受 \\operatorname：请改用 \\mathrm")
	case inline && before != "" && !strings.ContainsAny(before[len(before)-1:], " \t\n(|"):
		return locale.F("GitHub renders %s only after a space: put one before it", "%s 的前面要有空格，GitHub 才会渲染：请加一个空格", tex)
	case inline && after != "" && 'a' <= after[0]|0x20 && after[0]|0x20 <= 'z':
		return locale.F("GitHub does not render %s just before a letter: put a space or a hyphen after it", "%s 的后面紧跟字母时，GitHub 不会渲染：请在其后加一个空格或连字符", tex)
	}
	// A quotation's marks stand inside a formula of several lines, and are no part of it.
	kept := quoteMarks().ReplaceAllStringFunc(tex, func(marks string) string { return strings.Repeat(" ", len(marks)) })
	for i, r := range roles {
		if r != plain && kept[i] != ' ' && kept[i] != '\t' {
			return locale.F("GitHub reads the %c in %s as Markdown, which breaks the formula: %v", "GitHub 会把 %[2]s 中的 %[1]c 当作 Markdown 标记，使公式失效：%[3]v",
				tex[i], strings.Join(strings.Fields(tex), " "), remedy(tex[i]))
		}
	}
	return nil
}

func remedy(mark byte) locale.Text {
	if command, ok := map[byte]string{'*': `\ast`, '<': `\lt`, '|': `\vert`, '~': `\sim`, '[': `\lbrack`}[mark]; ok {
		return locale.F("write %s", "请写成 %s", command)
	} else if mark == '_' {
		return locale.F("put a space on each side of it", "请在它的两侧各加一个空格")
	}
	return locale.F("write it another way, and start no line with it", "请换一种写法，也不要把它放在行首")
}
