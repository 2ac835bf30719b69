package lesson

import (
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/labbook/labbook/kernel/lazy"
	"github.com/labbook/labbook/kernel/locale"
)

// written reads a written answer: all that the learner wrote in the question,
// between its markers or not.
func (r *reader) written(q *Question, region span) (Answer, bool) {
	own := slices.DeleteFunc(r.added(region, q), func(p *passage) bool {
		p.taken = p.marked && p.text == q.Answer
		return p.taken
	})
	if len(own) == 0 {
		own = r.cellsAsText(region)
	}
	if len(own) == 0 && q.Points > 0 {
		own = r.justAfter(region, q)
	}
	a := Answer{Line: r.file.line(region.start)}
	var parts []string
	for _, p := range own {
		p.taken, parts = true, append(parts, p.markdown())
	}
	if stray := first(own, func(p *passage) bool { return !p.marked }); stray != nil {
		a.Line = r.file.line(stray.start)
		r.flag(stray.start, q, locale.F("this text is taken as the answer to %s, or as part of it: move it between the answer markers",
			"这段文字被视为问题 %s 的作答（或其一部分）：请把它移到两个作答标记之间", q.ID))
	}
	a.Text = strings.Join(parts, "\n\n")
	return a, a.Text != ""
}

// strayCells returns the cells in a region that are neither the chapter's nor scratch cells.
// A new cell in Jupyter is one for code, whatever is then typed into it.
func (r *reader) strayCells(region span) (cells []*Cell) {
	from, _ := slices.BinarySearchFunc(r.Cells, region.start, func(c *Cell, at int) int { return c.fence.start - at })
	for _, c := range r.Cells[from:] {
		if !region.holds(c.fence.start) {
			break
		}
		if r.chapter.Cell(c.ID) == nil && !c.Has(TagScratch) && !c.Has(TagExercise) && strings.TrimSpace(c.Source) != "" {
			cells = append(cells, c)
		}
	}
	return cells
}

func (r *reader) cellsAsText(region span) (own []*passage) {
	for _, c := range r.strayCells(region) {
		r.answering[c], own = true, append(own, &passage{span: c.fence.span, text: trimLines(c.Source)})
	}
	return own
}

// choice reads the options that were chosen: those with a tick in their box,
// or else with one after their text, or else those named in a line of text.
func (r *reader) choice(q *Question, region span) (Answer, bool) {
	var options []Option
	for _, t := range r.tokensIn(region) {
		if t.name == optionToken {
			options = append(options, t.option())
			// Where the markers are lost, the options are paragraphs too.
			for _, p := range passagesIn(r.text, span{t.start, t.end}) {
				p.taken = true
			}
		}
	}
	a := Answer{Line: r.file.line(region.start)}
	readTicks(options)
	a.Ticked = ticked(options)
	if !slices.EqualFunc(options, q.Options, func(a, b Option) bool { return a.ID == b.ID }) {
		r.flag(region.start, q, locale.F("some options of question %s are missing, doubled or damaged, so a tick may not have been read",
			"问题 %s 的选项有缺失、重复或损坏，可能有勾选没有被识别", q.ID))
	}
	named, where := r.namedOptions(q, region, options)
	switch {
	case named != nil && a.Ticked == nil:
		a.Ticked = named
		r.flag(where, q, locale.F("the answer to %s is taken to be %s: tick it in the box, as [x]",
			"问题 %s 的作答按 %s 处理：请在方框中写成 [x] 来勾选", q.ID, strings.Join(named, ", ")))
	case named != nil && !slices.Equal(named, a.Ticked):
		r.flag(where, q, locale.F("this says %s, but question %s has ticks at %s, and the ticks count",
			"这里写的是 %s，但问题 %s 勾选的是 %s，以勾选为准", strings.Join(named, ", "), q.ID, strings.Join(a.Ticked, ", ")))
	case a.Ticked == nil && (len(r.added(region, q))+len(r.strayCells(region)) > 0 || r.sameEdition && !slices.EqualFunc(options, q.Options, sameText)):
		r.flag(region.start, q, locale.F("something was written in question %s, but no option is ticked: tick in the box, as [x]",
			"问题 %s 中写了内容，但没有勾选任何选项：请在方框中写成 [x] 来勾选", q.ID))
	}
	return a, a.Ticked != nil
}

// sameText lets an editor wrap and escape an option, but not stress it or strike it out.
func sameText(a, b Option) bool {
	plain := strings.NewReplacer(" ", "", `\`, "")
	return a.Text == b.Text || plain.Replace(a.Text) == plain.Replace(b.Text)
}

var namedLetters = lazy.Regexp(`^(?i:(?:my |the )?answers?(?: is| are)?|我?的?(?:答案?|选择?)[是为]?)?[\s:*]*((?:[A-Za-z](?:[\s,、;和与&]|and)*)+)[\s*.。]*$`)

// namedOptions returns the options that were chosen otherwise than in their boxes, and where.
func (r *reader) namedOptions(q *Question, region span, options []Option) (ids []string, where int) {
	for _, o := range options {
		text := strings.TrimRight(o.Text, " )）]】\ufe0f")
		theirs := !slices.ContainsFunc(q.Options, func(asked Option) bool { return asked.Text == o.Text })
		if theirs && strings.TrimRight(text, tickSigns) != text {
			ids, where = append(ids, o.ID), o.box.start
		}
	}
	if ids != nil {
		return ids, where
	}
	for _, p := range slices.Concat(r.added(region, q), r.justAfter(region, q)) {
		m := namedLetters().FindStringSubmatch(width.Fold.String(strings.TrimSpace(p.text)))
		if m == nil {
			continue
		}
		letters := strings.FieldsFunc(strings.ReplaceAll(m[1], "and", " "), func(r rune) bool { return r < 'A' || r > 'z' })
		// A word such as "bad" is no list of options.
		if slices.ContainsFunc(letters, func(word string) bool { return len(word) > 1 && word != strings.ToUpper(word) }) {
			continue
		}
		ids = slices.Compact(slices.Sorted(strings.SplitSeq(strings.ToUpper(strings.Join(letters, "")), "")))
		if !slices.ContainsFunc(ids, func(id string) bool { return !q.hasOption(id) }) {
			p.taken = true
			return ids, p.start
		}
	}
	return nil, 0
}

func (q *Question) hasOption(id string) bool {
	return slices.ContainsFunc(q.Options, func(o Option) bool { return o.ID == id })
}

func (l *Lesson) tokensIn(s span) []token {
	from := func(offset int) int {
		i, _ := slices.BinarySearchFunc(l.tokens, offset, func(t token, at int) int { return t.start - at })
		return i
	}
	return l.tokens[from(s.start):from(s.end)]
}
