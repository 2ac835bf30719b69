package lesson

import (
	"strings"

	"github.com/labbook/labbook/kernel/lazy"
	"github.com/labbook/labbook/kernel/locale"
)

// Report is what an author has written for a chapter's lab reports. It is a
// file of its own, so that it also serves the copies that began before it did.
// Its three sections are known by their order, and so may have any names.
type Report struct {
	File     *Lesson
	Aims     string  // Markdown
	Method   []Block // prose, and an empty cell for each of the lesson's that is to be listed
	Items    []ReportItem
	Problems []Problem
}

// ReportItem places one question, or one cell's output, in the results.
type ReportItem struct {
	ID       string
	Line     int
	Section  ReportHeading // the last ### above it
	Heading  ReportHeading // the #### directly above it, if there is one
	Text     string        // stands above an output, or in place of a question's prompt
	Captions []string      // of its figures and tables, in order
	Omitted  bool
}

// ReportHeading is a heading of the results. Its Line is 0 if there is none.
type ReportHeading struct {
	Text string
	Line int
}

var (
	reportItem    = lazy.Regexp("^[-*] +(~~)?`([^`]+)`(?:~~)?(?:[:：]\\s*(.*))?$")
	reportCaption = lazy.Regexp(`^\s+[-*] +(.*)$`)
)

// Report reads the file as a chapter's report.md.
func (l *Lesson) Report() *Report {
	r := &Report{File: l, Problems: l.Problems}
	var sections []span
	for _, t := range l.tokens {
		if rest := l.file.text[t.start:]; t.name == headingToken && strings.HasPrefix(rest, "## ") {
			if n := len(sections); n > 0 {
				sections[n-1].end = t.start
			}
			heading, _, _ := strings.Cut(rest, "\n")
			sections = append(sections, span{t.start + len(heading), len(l.file.text)})
		}
	}
	if len(sections) != 3 {
		r.problem(1, locale.F("there must be three ## headings, for the aims, the method and the results, not %d",
			"应有三个 ## 标题，依次为实验目的、实验内容和实验结果，而现在有 %d 个", len(sections)))
		return r
	}
	r.Aims = trimLines(l.file.slice(sections[0]))
	at := sections[1].start
	prose := func(end int) {
		if text := trimLines(l.file.slice(span{at, end})); text != "" {
			r.Method = append(r.Method, &Prose{Text: text, Line: l.file.line(at)})
		}
	}
	for _, c := range l.Cells {
		if c.fence.start < at || c.fence.end > sections[1].end {
			r.problem(c.Line-1, locale.F("a cell can be listed only in the method", "单元格只能列在“实验内容”一节中"))
			continue
		}
		prose(c.fence.start)
		r.Method, at = append(r.Method, c), c.fence.end
	}
	prose(sections[1].end)
	r.readResults(l.file.slice(sections[2]), l.file.line(sections[2].start))
	return r
}

func (r *Report) problem(line int, message locale.Text) {
	r.Problems = append(r.Problems[:len(r.Problems):len(r.Problems)], Problem{Line: line, Message: message})
}

func (r *Report) readResults(text string, first int) {
	var section, heading ReportHeading
	var item *ReportItem // the one that an indented line belongs to
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimRight(line, " \t")
		entry, caption := reportItem().FindStringSubmatch(line), reportCaption().FindStringSubmatch(line)
		switch {
		case line == "":
		case strings.HasPrefix(line, "### "):
			section, heading, item = ReportHeading{strings.TrimSpace(line[4:]), first + i}, ReportHeading{}, nil
		case strings.HasPrefix(line, "#### "):
			heading, item = ReportHeading{strings.TrimSpace(line[5:]), first + i}, nil
		case entry != nil:
			r.Items = append(r.Items, ReportItem{ID: entry[2], Line: first + i, Section: section, Text: entry[3], Omitted: entry[1] != ""})
			if item = &r.Items[len(r.Items)-1]; !item.Omitted {
				item.Heading, heading = heading, ReportHeading{}
			}
		case item != nil && caption != nil:
			item.Captions = append(item.Captions, caption[1])
		case item != nil && (line[0] == ' ' || line[0] == '\t'):
			last := &item.Text
			if n := len(item.Captions); n > 0 {
				last = &item.Captions[n-1]
			}
			*last += "\n" + strings.TrimSpace(line)
		default:
			r.problem(first+i, locale.F("the results hold only ### and #### headings, and items such as - `id`: a sentence",
				"“实验结果”一节只能包含 ### 和 #### 标题，以及形如 - `id`：一句话 的列表项"))
		}
	}
}
