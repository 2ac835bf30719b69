package lesson

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/labbook/labbook/kernel/lazy"
	"github.com/labbook/labbook/kernel/locale"
)

// edit replaces a span of the text.
type edit struct {
	span
	text string
}

// apply makes edits that do not overlap, and parses the result.
func (l *Lesson) apply(edits ...edit) (*Lesson, error) {
	slices.SortStableFunc(edits, func(a, b edit) int { return a.start - b.start })
	var text strings.Builder
	at := 0
	for _, e := range edits {
		text.WriteString(l.file.text[at:max(at, e.start)])
		if e.start == len(l.file.text) && e.text != "" && !strings.HasSuffix(text.String(), "\n") {
			text.WriteByte('\n')
		}
		text.WriteString(e.text)
		at = max(at, e.end)
	}
	text.WriteString(l.file.text[at:])
	if text.String() == l.file.text {
		return l, nil
	}
	edited, err := parse(l.Name, file{text: text.String(), bom: l.file.bom, crlf: l.file.crlf}, l)
	if err != nil {
		return nil, err
	} else if len(edited.Bytes()) > MaxSize {
		return nil, tooLarge(l.Name)
	}
	edited.KnowVersions(l.versions)
	return edited, nil
}

// clean makes typed text fit to be stored and read back.
func clean(s string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(unixLines(s), "\ufffd"), "\x00", "\ufffd")
}

// Fence returns a code fence that holds source whatever it contains.
func Fence(info, source string) string {
	ticks := "```"
	if strings.Contains(source, "<!--") {
		ticks += "`" // three backticks would end at a question's marker
	}
	for line := range strings.Lines(source) {
		line = strings.TrimLeftFunc(line, func(r rune) bool { return r == '>' || unicode.IsSpace(r) })
		if n := len(line) - len(strings.TrimLeft(line, "`")); n >= len(ticks) {
			ticks = line[:n] + "`"
		}
	}
	if source != "" {
		source += "\n"
	}
	return ticks + info + "\n" + source + ticks + "\n"
}

func (l *Lesson) sourceEdit(c *Cell, source string) edit {
	if source = clean(source); source == c.Source && !c.fence.open {
		return edit{}
	}
	opening, _, _ := strings.Cut(l.file.slice(span{c.fence.start, c.fence.inside.start}), "\n")
	if c.fence.code != "" {
		opening = strings.TrimSuffix(strings.TrimRight(opening, " \t"), c.fence.code)
	}
	at := strings.IndexAny(opening, "`~")
	info := strings.TrimLeft(opening[at:], opening[at:at+1])
	fence := Fence(strings.ReplaceAll(info, "`", `\u0060`), source)
	// Inside a list or a quotation, every line carries its indentation.
	indent := strings.Map(func(r rune) rune {
		if r == '>' || r == '\t' {
			return r
		}
		return ' '
	}, opening[:at])
	if strings.HasSuffix(indent, ">") {
		indent += " "
	}
	fence = strings.ReplaceAll(strings.TrimSuffix(fence, "\n"), "\n", "\n"+indent)
	return edit{c.fence.span, opening[:at] + fence + "\n"}
}

func (l *Lesson) noCell(id string) error {
	return locale.F("%s has no cell %q", "%s 中没有单元格 %q", l.Name, id)
}

// SetSource replaces the code of a cell.
func (l *Lesson) SetSource(id, source string) (*Lesson, error) {
	return l.SetSources(map[string]string{id: source})
}

// SetSources replaces the code of several cells, by id.
func (l *Lesson) SetSources(sources map[string]string) (*Lesson, error) {
	var edits []edit
	for id, source := range sources {
		c := l.Cell(id)
		if c == nil {
			return nil, l.noCell(id)
		}
		edits = append(edits, l.sourceEdit(c, source))
	}
	return l.apply(edits...)
}

// tickEdits leaves plain boxes, since what a cross means depends on the other marks.
func tickEdits(q *Question, ticked []string) []edit {
	var edits []edit
	for _, o := range q.Options {
		switch want := slices.Contains(ticked, o.ID); {
		case want && o.mark != letterX:
			edits = append(edits, edit{o.box, "[x]"})
		case !want && o.mark != unmarked:
			edits = append(edits, edit{o.box, "[ ]"})
		}
	}
	return edits
}

// SetTicked ticks the given options of a choice question and clears the rest.
func (l *Lesson) SetTicked(id string, options []string) (*Lesson, error) {
	q := l.Question(id)
	if q == nil || q.Kind != Choice {
		return nil, locale.F("%s has no choice question %q", "%s 中没有选择题 %q", l.Name, id)
	}
	for _, option := range options {
		if !q.hasOption(option) {
			return nil, locale.F("question %s has no option %q", "问题 %s 没有选项 %q", id, option)
		}
	}
	return l.apply(tickEdits(q, options)...)
}

// A comment at the start of a line gains a backslash between opaque markers,
// which Markdown does not show, and loses it on the way back.
var (
	commentStart   = lazy.Regexp(`(?m)^([^\S\n]*)(\\*<!--)`)
	escapedComment = lazy.Regexp(`(?m)^([^\S\n]*)\\(\\*<!--)`)
)

func unescape(s string) string {
	if !strings.Contains(s, `\<!--`) {
		return s
	}
	return escapedComment().ReplaceAllString(s, "$1$2")
}

func enclose(marker, text string) string {
	if text = trimLines(clean(text)); text != "" {
		text = commentStart().ReplaceAllString(text, `$1\$2`) + "\n\n"
	}
	return "<!-- " + marker + " -->\n\n" + text + "<!-- /" + marker + " -->\n"
}

// SetWritten replaces the answer to a written question. No text can end its
// markers early.
func (l *Lesson) SetWritten(id, answer string) (*Lesson, error) {
	q := l.Question(id)
	if q == nil || q.answer == (span{}) {
		return nil, locale.F("%s has no written question %q with answer markers", "%s 中没有带作答标记的简答题 %q", l.Name, id)
	}
	return l.apply(edit{q.answer, enclose("answer", answer)})
}

// SetOutputs gives each cell the Markdown output that outputs has for its id.
// The other cells lose theirs, so SetOutputs(nil) strips a lesson.
func (l *Lesson) SetOutputs(outputs map[string]string) (*Lesson, error) {
	var edits []edit
	for _, c := range l.Cells {
		e := edit{span: c.output}
		if output := outputs[c.ID]; strings.TrimSpace(output) != "" {
			e.text = "\n" + enclose("output", output)
		}
		edits = append(edits, e)
	}
	return l.apply(edits...)
}

// InsertCell adds a scratch cell after the cell or question with the given
// id, or at the end if that is "". It returns the new cell's id.
func (l *Lesson) InsertCell(after, source string, tags ...string) (*Lesson, string, error) {
	at, ok := l.endOf(after)
	if !ok && after != "" {
		return nil, "", l.noCell(after)
	}
	id := "scratch-1"
	for n := 2; l.Cell(id) != nil; n++ {
		id = fmt.Sprintf("scratch-%d", n)
	}
	edited, err := l.apply(scratchEdit(at, id, source, tags))
	if err == nil && edited.Cell(id) == nil {
		return nil, "", locale.F("%s has an unclosed block above the new cell: close it first", "%s 在新单元格之前有未结束的块：请先补上结束标记", l.Name)
	}
	return edited, id, err
}

// endOf returns where a new cell goes to follow id. It is never between an
// exercise and its hints.
func (l *Lesson) endOf(id string) (offset int, found bool) {
	if q := l.Question(id); q != nil && len(q.After) == 0 {
		return max(q.end, l.cellEnd(q.Cell)), true
	} else if c := l.Cell(id); c != nil {
		return c.output.end, true
	} else if q != nil {
		return q.end, true
	}
	return len(l.file.text), false
}

func (l *Lesson) cellEnd(c *Cell) int {
	if c == nil {
		return 0
	}
	return c.output.end
}

func scratchEdit(at int, id, source string, tags []string) edit {
	list := strings.Join(append([]string{TagScratch}, tags...), `", "`)
	return edit{span{at, at}, "\n" + Fence(`go id="`+id+`" tags=["`+list+`"]`, clean(source))}
}

// RemoveCell deletes a scratch cell and its output.
func (l *Lesson) RemoveCell(id string) (*Lesson, error) {
	c := l.Cell(id)
	if c == nil {
		return nil, l.noCell(id)
	}
	if !c.Has(TagScratch) {
		return nil, locale.F("cell %s is part of the lesson; only scratch cells can be removed", "单元格 %s 是课文的一部分，只有草稿单元格可以删除", id)
	}
	return l.apply(l.removal(span{c.fence.start, c.output.end}))
}

// removal deletes s and the blank line above it.
func (l *Lesson) removal(s span) edit {
	if strings.HasSuffix(l.file.text[:s.start], "\n\n") {
		s.start--
	}
	return edit{span: s}
}
