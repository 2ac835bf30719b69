package export

import (
	"cmp"
	"slices"
	"time"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render/prose"
	"github.com/labbook/labbook/tools/export/enclosure"
)

// Format is a kind of lab report, named by its file extension.
type Format string

// The formats. Each is one file that needs no other, and is laid out for A4.
const (
	HTML Format = "html"
	Word Format = "docx"
)

// report is what both formats show.
type report struct {
	Lang     locale.Lang
	Title    string
	Subjects []prose.Paragraph // the chapters' titles
	Details  [][2]string       // labels and values; an empty value is a line to write on
	Author   string
	Date     time.Time
	Entries  []entry
	Copies   []enclosure.Copy
}

// entry is some blocks that look alike, or a figure.
type entry struct {
	Role     role
	Blocks   []prose.Block
	Figure   []byte // as SVG
	KeepNext bool   // it belongs on a page with the next entry
}

// role is what an entry is. It names a style in Word, and a class in HTML.
type role string

const (
	roleText    role = "Text"   // the lesson's prose or code, or a table
	roleAnswer  role = "Answer" // whatever the learner wrote
	roleOutput  role = "Output"
	roleFailure role = "Failure"
	roleOption  role = "Option"
	roleRemark  role = "Remark"
	roleCaption role = "Caption"
)

// Report returns the lab report on one chapter or several, with their copies
// inside it. The cover is in the language of the first.
func Report(format Format, date time.Time, works ...Work) ([]byte, error) {
	if len(works) == 0 {
		return nil, locale.F("a report needs a chapter", "实验报告至少要包含一章")
	}
	lang := works[0].Lang
	r := report{Lang: lang, Title: locale.F("Lab report", "实验报告").In(lang), Date: date}
	var by lesson.Student
	var numbers counters
	for _, w := range works {
		c, err := w.contents(&numbers)
		if err != nil {
			return nil, err
		}
		by = lesson.Student{Name: cmp.Or(by.Name, w.Student.Name), Number: cmp.Or(by.Number, w.Student.Number), Class: cmp.Or(by.Class, w.Student.Class)}
		r.Subjects, r.Entries = append(r.Subjects, w.heading()), append(r.Entries, c.entries()...)
		r.Copies = append(r.Copies, enclosure.Copy{Name: w.Chapter.Name + ".md", Text: w.Text()})
	}
	r.Author, r.Details = by.Name, [][2]string{
		{locale.F("Name", "姓名").In(lang), by.Name},
		{locale.F("Student number", "学号").In(lang), by.Number},
		{locale.F("Class", "班级").In(lang), by.Class},
		{locale.F("Date", "日期").In(lang), date.Format(locale.F("2 January 2006", "2006 年 1 月 2 日").In(lang))},
	}
	switch format {
	case HTML:
		return r.html()
	case Word:
		return r.word()
	}
	return nil, locale.F("a report is html or docx, not %q", "实验报告的格式应为 html 或 docx，而不是 %q", format)
}

// Gaps returns what a report on the work would lack, for the learner to see
// before handing it in. The report itself gives no advice.
func (w Work) Gaps() []locale.Text {
	c, err := w.contents(new(counters))
	if err != nil {
		return []locale.Text{locale.Of(err)}
	}
	return c.gaps
}

// title is the chapter's, without its number.
func (w Work) title() string { return w.Chapter.WithoutNumber(cmp.Or(w.Title, w.Chapter.Name)) }

// titleLine reads an author's title as Markdown, and leaves a learner's as it was typed.
func (w Work) titleLine() prose.Paragraph {
	if w.Chapter.Alone() {
		return prose.Paragraph{{Text: w.title()}}
	}
	return prose.Line(w.title())
}

func (w Work) heading() prose.Paragraph {
	if w.Chapter.Number < 0 {
		return w.titleLine()
	}
	return prose.Line(locale.F("Lab %d. %s", "实验 %d　%s", w.Chapter.Number, w.title()).In(w.Lang))
}

// entries returns the chapter in the five sections that the course asks for.
func (c *contents) entries() []entry {
	section := func(name locale.Text, entries ...entry) []entry {
		if len(entries) == 0 {
			entries = []entry{c.remark(locale.F("Not written.", "未填写。"))}
		}
		return append([]entry{headingEntry(2, prose.Line(name.In(c.Lang)))}, entries...)
	}
	return slices.Concat(
		[]entry{headingEntry(1, c.heading())},
		section(locale.F("1. Title", "一、实验题目"), entryOf(roleText, c.titleLine())),
		section(locale.F("2. Aims", "二、实验目的"), c.aims...),
		section(locale.F("3. Method", "三、实验内容"), c.method.entries...),
		section(locale.F("4. Results and analysis", "四、实验结果与分析"), c.results.entries...),
		section(locale.F("5. Reflection", "五、小结与心得体会"), c.reflection...))
}

func entryOf(r role, blocks ...prose.Block) entry { return entry{Role: r, Blocks: blocks} }

func headingEntry(level int, text prose.Paragraph) entry {
	return entryOf(roleText, prose.Heading{Level: level, Text: text})
}

func (c *contents) remark(text locale.Text) entry {
	return entryOf(roleRemark, prose.Paragraph{{Text: text.In(c.Lang)}})
}
