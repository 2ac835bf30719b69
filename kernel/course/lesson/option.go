package lesson

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/labbook/labbook/kernel/lazy"
	"github.com/labbook/labbook/kernel/locale"
)

// mark is the kind of sign in an option's box.
type mark int

const (
	unmarked mark = iota
	letterX       // Markdown's own tick, which on paper is a cross
	tick
	cross
)

const (
	tickSigns  = "√✓✔☑✅🗸"
	crossSigns = "×✗✘✕✖❌❎☒"
)

// Learners tick with whatever their keyboard offers, in the box or beside it.
var optionLine = lazy.Regexp(`^[\s\pZ]*(?:[-*+－][\s\pZ]*)?(` +
	`(?:[xX` + tickSigns + crossSigns + `]\x{fe0f}?[\s\pZ]*)?\\?[\[【［〔(（][^\]】］〕)）\\\n]{0,6}\\?[\]】］〕)）](?:[\s\pZ]*[x` + tickSigns + crossSigns + `]\x{fe0f}?)?` +
	`|[☐□` + tickSigns + crossSigns + `]\x{fe0f}?)[\s\pZ]*([A-Z])(?:\\?\.|．|、|。)[\s\pZ]*`)

func markIn(box string) mark {
	sign := strings.Join(strings.FieldsFunc(box, func(r rune) bool {
		return strings.ContainsRune("\\[]【】［］〔〕()（）☐□ \t\u00a0\u3000\u200b\ufe0f", r)
	}), "")
	switch sign = strings.ToLower(sign); {
	case sign == "":
		return unmarked
	case sign == "x" || sign == "ｘ":
		return letterX
	case strings.ContainsAny(sign, crossSigns+"错否不") || slices.Contains([]string{"n", "no", "f", "false", "0", "-"}, sign):
		return cross
	}
	return tick
}

// options adds a token for each option in a block. It goes by lines, since an
// option may have lost its bullet or been indented.
func (s *scanner) options(block ast.Node) {
	if kind := block.Kind(); kind == ast.KindList || kind == ast.KindListItem {
		for child := block.FirstChild(); child != nil; child = child.NextSibling() {
			s.options(child)
		}
		return
	} else if kind != ast.KindParagraph && kind != ast.KindTextBlock && kind != ast.KindCodeBlock {
		return
	}
	continues := false
	for _, line := range block.Lines().Sliced(0, block.Lines().Len()) {
		text, end := s.text[line.Start:line.Stop], s.lineEnd(max(line.Start, line.Stop-1))
		if m := optionLine().FindStringSubmatchIndex(text); m != nil {
			s.tokens = append(s.tokens, token{
				span: span{s.lineStart(line.Start), end}, attributes: attributes{ID: text[m[4]:m[5]]}, name: optionToken,
				text: strings.Join(strings.Fields(text[m[1]:]), " "), inside: span{line.Start + m[2], line.Start + m[3]}, mark: markIn(text[m[2]:m[3]]),
			})
			continues = true
		} else if continues && end-s.tokens[len(s.tokens)-1].start < longestOption {
			t := &s.tokens[len(s.tokens)-1]
			t.end, t.text = end, strings.Join(strings.Fields(t.text+" "+text), " ")
		}
	}
}

// longestOption keeps an endless paragraph from taking quadratic time.
const longestOption = 4 << 10

func (t token) option() Option { return Option{ID: t.ID, Text: t.text, box: t.inside, mark: t.mark} }

// readTicks works out which options are ticked, and reports whether the marks
// can mean nothing else. A cross says no where another option has a tick, and
// so does an x where every box is filled. Alone, either one chooses.
func readTicks(options []Option) (clear bool) {
	has := map[mark]bool{}
	for _, o := range options {
		has[o.mark] = true
	}
	chooses := map[mark]bool{tick: true, letterX: !has[tick] || has[unmarked] || has[cross], cross: !has[tick] && !has[letterX] && has[unmarked]}
	for i := range options {
		options[i].Ticked = chooses[options[i].mark]
	}
	unclear := has[letterX] && (has[tick] || has[cross]) || has[cross] && !has[tick]
	return !unclear
}

func ticked(options []Option) (ids []string) {
	for _, o := range options {
		if o.Ticked && !slices.Contains(ids, o.ID) {
			ids = append(ids, o.ID)
		}
	}
	return ids
}

func unclearTicks(line int, id string, options []Option) Problem {
	taken := locale.F("no option", "未选任何一项")
	if ids := ticked(options); ids != nil {
		taken = locale.Same(strings.Join(ids, ", "))
	}
	return Problem{line, id, locale.F(
		"the marks in question %s can be read in two ways, and are taken as: %v. Write [x] for each option that you choose, and leave the others [ ]",
		"问题 %s 的选项标记有歧义，现按“%v”处理：请把选中的选项写成 [x]，其余的保持 [ ]", id, taken)}
}
