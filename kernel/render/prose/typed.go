package prose

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/labbook/labbook/kernel/render"
)

// TypedHTML sets a learner's own text as Typed reads it, in a div of class
// "typed". The page must give that div's paragraphs white-space: pre-wrap.
func TypedHTML(text string, picture func(destination string) string) string {
	return `<div class="typed">` + BlocksHTML(Typed(text, picture)) + "</div>\n"
}

// Typed reads a learner's own text, which is not Markdown: w1*x1 + w2*x2 keeps
// its stars, and lines keep their breaks and indentation. Only formulas between
// dollar signs, fenced code, tables with a rule under their first row, and
// ![pictures](file) are more than text, and only if they are complete.
//
// picture returns where the page finds a picture, or "" if it has none such,
// and then the reference stays text. It may be nil.
func Typed(text string, picture func(destination string) string) []Block {
	r := typedReader{picture: picture, lines: strings.Split(render.Clean(strings.ReplaceAll(text, "\r\n", "\n")), "\n")}
	var blocks []Block
	for len(r.lines) > 0 {
		if isBlank(r.lines[0]) {
			r.lines = r.lines[1:]
			continue
		}
		block, n := r.special(r.lines)
		if n == 0 {
			block, n = r.paragraph()
		}
		blocks, r.lines = append(blocks, block), r.lines[n:]
	}
	return blocks
}

type typedReader struct {
	lines    []string // those not yet read
	picture  func(string) string
	unclosed bool // a fence was never closed, so the end is not searched for again
}

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }

func (r *typedReader) paragraph() (Block, int) {
	n := 1
	for ; n < len(r.lines) && !isBlank(r.lines[n]); n++ {
		if _, length := r.special(r.lines[n:]); length > 0 {
			break
		}
	}
	return r.spans(strings.Join(r.lines[:n], "\n")), n
}

// special returns the code or table that lines start with and its length, or 0.
func (r *typedReader) special(lines []string) (Block, int) {
	if block, n := r.fenced(lines); n > 0 {
		return block, n
	}
	return r.table(lines)
}

var typedPatterns = sync.OnceValue(func() (p struct{ fence, rule, picture *regexp.Regexp }) {
	p.fence = regexp.MustCompile("^\\s*(`{3,})\\s*([\\w+#-]*)\\s*$")
	p.rule = regexp.MustCompile(`^:?-+:?$`)
	p.picture = regexp.MustCompile(`^!\[([^\]\n]*)\]\(\s*<?(data:image/[^\s)]+|[^\n<>]+?\.\w{3,4})>?(?:\s+"[^"\n]*")?\s*\)`)
	return p
})

func (r *typedReader) fenced(lines []string) (Block, int) {
	m := typedPatterns().fence.FindStringSubmatch(lines[0])
	if m == nil || r.unclosed {
		return nil, 0
	}
	end := 1 + slices.IndexFunc(lines[1:], func(line string) bool {
		line = strings.TrimSpace(line)
		return strings.HasPrefix(line, m[1]) && strings.Trim(line, "`") == ""
	})
	if r.unclosed = end == 0; r.unclosed {
		return nil, 0
	}
	text := strings.Join(lines[1:end], "\n")
	if m[2] == "math" {
		return Paragraph{{Kind: DisplayFormula, Text: text}}, end + 1
	}
	return Code{strings.ToLower(m[2]), text}, end + 1
}

// table ends at the first row with another number of cells, where Markdown
// would drop the extra ones.
func (r *typedReader) table(lines []string) (Block, int) {
	if len(lines) < 2 || !strings.Contains(lines[0], "|") || !strings.Contains(lines[1], "|") {
		return nil, 0
	}
	t := Table{Header: true}
	for _, rule := range tableCells(lines[1]) {
		switch {
		case !typedPatterns().rule.MatchString(rule):
			return nil, 0
		case !strings.HasSuffix(rule, ":"):
			t.Align = append(t.Align, "left")
		case strings.HasPrefix(rule, ":"):
			t.Align = append(t.Align, "center")
		default:
			t.Align = append(t.Align, "right")
		}
	}
	for i, line := range lines {
		cells := tableCells(line)
		if !strings.Contains(line, "|") || len(cells) != len(t.Align) {
			return t, i
		}
		if i != 1 {
			row := make([]Paragraph, len(cells))
			for j, cell := range cells {
				row[j] = r.spans(cell)
			}
			t.Rows = append(t.Rows, row)
		}
	}
	return t, len(lines)
}

func tableCells(line string) []string {
	const escaped = "\x00" // which render.Clean has left in no line
	line = strings.ReplaceAll(strings.TrimSpace(line), `\|`, escaped)
	cells := strings.Split(strings.TrimSuffix(strings.TrimPrefix(line, "|"), "|"), "|")
	for i, cell := range cells {
		cells[i] = strings.ReplaceAll(strings.TrimSpace(cell), escaped, "|")
	}
	return cells
}

func (r *typedReader) spans(text string) (p Paragraph) {
	done := 0
	for at := 0; at < len(text); {
		s, n := r.span(text[at:])
		if n == 0 {
			if strings.HasPrefix(text[at:], `\$`) {
				at++
			}
			at++
			continue
		}
		if at > done {
			p = append(p, Span{Text: text[done:at]})
		}
		p, at, done = append(p, s), at+n, at+n
	}
	if done < len(text) {
		p = append(p, Span{Text: text[done:]})
	}
	return p
}

// span returns the formula or picture that text starts with and its length, or 0.
func (r *typedReader) span(text string) (Span, int) {
	// Only a picture that is pasted in whole may be long, so that many openings cannot take quadratic time.
	near := text[:min(len(text), longestFormula)]
	if _, target, _ := strings.Cut(near[:min(len(near), 200)], "]"); text[0] != '!' || !strings.HasPrefix(target, "(data:image/") {
		text = near
	}
	if strings.HasPrefix(text, "![") && r.picture != nil {
		if m := typedPatterns().picture.FindStringSubmatch(text); m != nil {
			if link := r.picture(m[2]); link != "" {
				return Span{Kind: Picture, Text: m[1], Link: link}, len(m[0])
			}
		}
	}
	if text[0] != '$' {
		return Span{}, 0
	}
	opening, closing := formulaMarks([]byte(text[:min(len(text), 2)]))
	rest := []byte(text[len(opening):])
	end := unescapedIndex(rest, closing)
	if end < 0 || !isFormula(opening, rest[:end], rest[end+len(closing):]) {
		return Span{}, 0
	}
	s := Span{Kind: kindOf(opening), Text: string(rest[:end])}
	if s.Kind == Formula && strings.Contains(s.Text, "\n") {
		return Span{}, 0
	}
	return s, len(opening) + end + len(closing)
}
