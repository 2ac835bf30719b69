package lesson

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/labbook/labbook/kernel/lazy"
	"github.com/labbook/labbook/kernel/locale"
)

// builder turns tokens into blocks.
type builder struct {
	*Lesson
	at       int       // the end of the text already placed
	question *Question // the open one
	placed   bool      // whether its place for the answer has gone by
	cellIDs  names
	askedIDs names
}

// parse reads f, which is an edit of before unless that is nil.
func parse(name string, f file, before *Lesson) (*Lesson, error) {
	l := &Lesson{Name: name, file: f}
	for i := range len(f.text) {
		if f.text[i] == '\n' {
			l.file.breaks = append(l.file.breaks, i)
		}
	}
	if err := l.readFront(); err != nil {
		return nil, err
	}
	// Finding the tokens is most of the work, and the new stamp that each save puts in the front matter moves none.
	if body := l.file.body; before != nil && before.file.body == body && before.file.text[body:] == f.text[body:] {
		l.tokens = before.tokens
	} else {
		l.tokens = scan(&l.file)
	}
	b := builder{Lesson: l, at: l.file.body, cellIDs: newNames(l.tokens, cellToken), askedIDs: newNames(l.tokens, "question")}
	for _, t := range l.tokens {
		b.take(t)
	}
	b.prose(len(f.text))
	b.abandon()
	l.wording, l.cut = sync.OnceValue(l.newWording), sync.OnceValue(l.cutPassages)
	return l, nil
}

func (l *Lesson) problem(offset int, question string, message locale.Text) {
	l.Problems = append(l.Problems, Problem{l.file.line(offset), question, message})
}

func (b *builder) flag(t token, message locale.Text) {
	id := ""
	if b.question != nil {
		id = b.question.ID
	}
	b.problem(t.start, id, message)
}

func (b *builder) take(t token) {
	q := b.question
	switch {
	case t.name == headingToken && q != nil:
		q.Title = cmp.Or(q.Title, t.text)
		return
	case t.name == headingToken:
		b.Title = cmp.Or(b.Title, t.text)
		return
	case t.name == optionToken && (q == nil || q.Kind != Choice):
		return
	}
	b.prose(t.start)
	b.at = t.end
	switch t.name {
	case "question":
		b.abandon()
		b.open(t)
	case "/question":
		if q == nil {
			b.flag(t, locale.F("this marker closes a question whose opening marker is missing or damaged", "此标记所结束的问题缺少起始标记，或起始标记已损坏"))
		} else {
			q.closed = true
		}
		b.close()
	case cellToken:
		b.cell(t)
	case optionToken:
		q.Options = append(q.Options, t.option())
		b.placed = true
	case "answer":
		b.answer(t)
	case "output":
		b.output(t)
	case "/answer", "/output":
		b.flag(t, locale.F("the marker <!-- %s --> is missing above this line", "此行之前缺少标记 <!-- %s -->", t.name[1:]))
	}
	if t.damaged {
		b.flag(t, locale.F(`cannot read this line's attributes: write them as id="name" tags=["a"] points=1, with straight quotes`,
			`无法识别此行的属性：请写成 id="name" tags=["a"] points=1 的形式，并使用英文引号`))
	}
	if t.open {
		b.flag(t, locale.F("the block that starts here is never closed", "从此行开始的块没有结束标记"))
	}
}

func (b *builder) add(block Block) {
	switch q := b.question; {
	case q == nil:
		b.Blocks = append(b.Blocks, block)
	case b.placed:
		q.After = append(q.After, block)
	default:
		q.Prompt = append(q.Prompt, block)
	}
}

var hintStart = lazy.Regexp(`<details[^>]*>\s*<summary>`)

// cutHints takes the hints out of a text. One pattern for a whole hint would be a third of the time of parsing a copy.
func cutHints(text string) (rest string, hints []Hint) {
	var kept strings.Builder
	for at := hintStart().FindStringIndex(text); at != nil; at = hintStart().FindStringIndex(text) {
		summary, after, _ := strings.Cut(text[at[1]:], "</summary>")
		body, after, closed := strings.Cut(after, "</details>")
		if !closed {
			break
		}
		kept.WriteString(text[:at[0]])
		text, hints = after, append(hints, Hint{strings.TrimSpace(summary), trimLines(body)})
	}
	return kept.String() + text, hints
}

// prose places the text up to end.
func (b *builder) prose(end int) {
	if end <= b.at {
		return
	}
	text := b.file.slice(span{b.at, end})
	line := b.file.line(end - len(strings.TrimLeft(text, " \t\n")))
	b.at = end
	if q := b.question; q != nil && b.placed {
		rest, hints := cutHints(text)
		text, q.Hints = rest, append(q.Hints, hints...)
	}
	if text = trimLines(text); text != "" {
		b.add(&Prose{Text: text, Line: line})
	}
}

// trimLines drops the blank lines around s, but not its first indentation.
func trimLines(s string) string {
	s = strings.TrimRight(s, " \t\n")
	blank := len(s) - len(strings.TrimLeft(s, " \t\n"))
	return s[strings.LastIndexByte(s[:blank], '\n')+1:]
}

func (b *builder) open(t token) {
	q := &Question{
		ID: b.askedIDs.give(t.ID), claimed: t.ID, Number: t.Number, Kind: cmp.Or(t.Kind, Code),
		Points: t.Points, Optional: t.Optional, assessed: t.Assessed, Line: b.file.line(t.start), span: t.span,
	}
	b.add(q)
	b.Questions = append(b.Questions, q)
	b.question, b.placed = q, false
	if q.ID != t.ID {
		b.flag(t, locale.F("this question's id is missing or already used", "此问题的 id 缺失或与前面的问题重复"))
	}
}

// abandon closes a question that has lost its closing marker.
func (b *builder) abandon() {
	if q := b.question; q != nil {
		b.Problems = append(b.Problems, Problem{q.Line, q.ID, locale.F("question %s has no <!-- /question --> marker", "问题 %s 缺少结束标记 <!-- /question -->", q.ID)})
		b.close()
	}
}

func (b *builder) close() {
	q := b.question
	if q == nil {
		return
	}
	q.end, b.question = b.at, nil
	if !readTicks(q.Options) {
		b.Problems = append(b.Problems, unclearTicks(q.Line, q.ID, q.Options))
	}
	if !b.placed {
		b.Problems = append(b.Problems, Problem{q.Line, q.ID, locale.F(
			"question %s has no place for its answer: a cell with its id, options, or answer markers",
			"问题 %s 缺少作答的位置：应有同 id 的单元格、选项或作答标记", q.ID)})
	}
}

func (b *builder) cell(t token) {
	c := &Cell{
		ID: b.cellIDs.give(t.ID), Source: t.text, Tags: t.Tags, Line: b.file.line(t.start) + 1,
		Timeout: t.Timeout, Tolerance: t.Tolerance, Pin: t.Pin,
		claimed: t.ID, points: t.Points, fence: t, output: span{t.end, t.end},
	}
	b.Cells = append(b.Cells, c)
	if t.ID != "" && c.ID != t.ID {
		b.flag(t, locale.F("an earlier cell also has the id %q", "前面已有 id 为 %q 的单元格", t.ID))
	}
	q := b.question
	if q == nil && c.Has(TagExercise) {
		// An exercise needs no markers unless it has a prompt or hints.
		b.open(token{span: t.span, attributes: attributes{ID: c.ID}})
		q = b.question
		defer b.close()
	}
	if q == nil || q.Kind != Code || b.placed || t.ID != q.claimed && !c.Has(TagExercise) && !t.damaged {
		b.add(c)
		return
	}
	if t.ID == q.claimed && !c.Has(TagExercise) {
		c.Tags = append(slices.Clip(c.Tags), TagExercise) // its id makes it one, and all else goes by the tag
	}
	q.Cell, b.placed = c, true
	q.Points = cmp.Or(c.points, q.Points)
	q.Optional = q.Optional || c.Has(TagOptional)
}

func (b *builder) answer(t token) {
	text := trimLines(unescape(b.file.slice(t.inside)))
	if q := b.question; q != nil && q.Kind == Written && !b.placed {
		q.Answer, q.answer, b.placed = text, t.span, true
		return
	}
	b.flag(t, locale.F("this answer belongs to no written question", "这段作答不属于任何一道简答题"))
	b.add(&Prose{Text: text, Line: b.file.line(t.start)})
}

func (b *builder) output(t token) {
	if n := len(b.Cells); n > 0 {
		if c := b.Cells[n-1]; strings.TrimSpace(b.file.slice(span{c.fence.end, t.start})) == "" {
			c.Output, c.output.end = trimLines(unescape(b.file.slice(t.inside))), t.end
			return
		}
	}
	b.flag(t, locale.F("this output does not directly follow a cell", "这段输出没有紧跟在单元格之后"))
}

// names hands out unique ids.
type names struct {
	kind    string
	written map[string]bool
	count   map[string]int
}

func newNames(tokens []token, kind string) names {
	n := names{kind, map[string]bool{}, map[string]int{}}
	for _, t := range tokens {
		if t.name == kind {
			n.written[t.ID] = true
		}
	}
	return n
}

func (n names) give(claimed string) string {
	for {
		n.count[claimed]++
		id := fmt.Sprintf("%s-copy-%d", claimed, n.count[claimed])
		if claimed == "" {
			id = fmt.Sprintf("%s-%d", n.kind, n.count[claimed])
		} else if n.count[claimed] == 1 {
			return claimed
		}
		if !n.written[id] {
			return id
		}
	}
}
