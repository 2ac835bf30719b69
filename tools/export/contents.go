package export

import (
	"cmp"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/project"
	"github.com/labbook/labbook/kernel/engine/analysis"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render/prose"
)

// contents sorts a chapter into the sections of its report, from the top down.
// The aims and the method are the author's. The results are the questions, what
// the cells showed, and all that the learner added.
type contents struct {
	Work
	aims, reflection []entry
	method, results  outline
	gaps             []locale.Text

	items    map[string]item // by id; nil if the author wrote nothing for the report
	graph    *analysis.Notebook
	numbers  *counters
	answers  lesson.Answers
	notes    []lesson.Note // those not yet reached
	ownIDs   []string      // of the cells that the learner added
	headings [2]heading    // the lesson's section and subsection that have been reached
	last     [2]heading    // those over the last result
	moved    bool          // a heading of the lesson has gone by since then
	exercise string        // the question that the last result belongs to, if any
	ended    bool          // the reflection has gone by

	methodHeading int // in a project, the n of the section that is its method
}

func (w Work) contents(numbers *counters) (*contents, error) {
	c := &contents{Work: w, graph: w.Analysis(), numbers: numbers, method: outline{seen: map[int]bool{}}, results: outline{seen: map[int]bool{}}}
	whole, err1 := c.separate()
	book, err2 := w.Chapter.Lesson(w.Lang)
	stated, err3 := w.Chapter.Report(w.Lang)
	if err := cmp.Or(err1, err2, err3); err != nil {
		return nil, err
	}
	if stated != nil && stated.Aims != "" {
		c.statedMethod(stated, book)
		c.place(stated, book)
	} else if w.Summary != "" {
		c.aims = []entry{entryOf(roleText, prose.Line(w.Summary))}
	}
	for _, block := range whole.Blocks {
		switch b := block.(type) {
		case *lesson.Prose:
			c.prose(b)
		case *lesson.Cell:
			c.cell(b)
		case *lesson.Question:
			c.question(b)
		}
	}
	return c, nil
}

// separate finds the learner's work, and returns the copy with any damage
// repaired, in which each of their notes is a paragraph of its own.
func (c *contents) separate() (*lesson.Lesson, error) {
	if c.Original == nil || c.Chapter.Alone() {
		c.answers, c.ownIDs = lesson.Answers{}, c.CellIDs()
		for _, q := range c.Questions {
			if a := (lesson.Answer{Ticked: q.Ticked(), Text: q.Answer}); q.Cell != nil && !c.Unanswered(q.Cell) {
				c.answers[q.ID] = lesson.Answer{Code: q.Cell.Source}
			} else if a.Ticked != nil || a.Text != "" {
				c.answers[q.ID] = a
			}
		}
		return c.Lesson, nil
	}
	work := c.Lesson.Work(c.Original)
	// If the text that the copy began as is unknown, some of the author's old
	// paragraphs may pass for notes. That is better than losing a note.
	if edition, _ := c.Other[lesson.EditionKey].(string); edition != c.Original.Other[lesson.EditionKey] {
		if alike, err := c.Original.SetFront(lesson.EditionKey, edition); err == nil {
			work.Notes = c.Lesson.Work(alike).Notes
		}
	}
	whole, err := c.Original.With(work)
	if err != nil {
		return nil, err
	}
	c.answers, c.notes = work.Answers, whole.Work(c.Original).Notes
	for _, s := range work.Scratch {
		c.ownIDs = append(c.ownIDs, s.ID)
	}
	return whole, nil
}

// prose tells the learner's lines from the author's.
func (c *contents) prose(p *lesson.Prose) {
	lines, first := strings.Split(p.Text, "\n"), p.Line
	if c.Chapter.Alone() {
		c.ownProse(project.WithoutAdvice(p.Text, c.Lang))
		return
	}
	for len(c.notes) > 0 && c.notes[0].Line < first+len(lines) {
		note := c.notes[0]
		before := max(note.Line-first, 0)
		c.lessonProse(strings.Join(lines[:before], "\n"))
		c.addOwn(c.typed(note.Text))
		done := min(max(note.Line-first+strings.Count(note.Text, "\n")+1, 0), len(lines))
		c.notes, lines, first = c.notes[1:], lines[done:], first+done
	}
	c.lessonProse(strings.Join(lines, "\n"))
}

// ownProse takes the prose of a notebook that is all the learner's, in which headings still count.
func (c *contents) ownProse(text string) {
	for _, s := range prose.Sections(text) {
		if s.Level > 0 && s.Title != c.Title {
			c.enter(max(s.Level, 2), prose.Paragraph{{Text: s.Title}})
		}
		c.addOwn(c.typed(s.Body))
	}
}

func (c *contents) enter(level int, text prose.Paragraph) {
	h := heading{text, c.numbers.nextHeading()}
	if c.moved, c.exercise = true, ""; level == 2 {
		c.headings = [2]heading{h}
	} else if level > 2 {
		c.headings[1] = h
	}
}

// typed returns the learner's own words as they were typed.
func (c *contents) typed(text string) entry {
	return entryOf(roleAnswer, prose.Typed(text, func(name string) string {
		link := c.picture(name)
		if link == "" {
			c.gaps = append(c.gaps, locale.F("The picture %.200s is not in the report: put it in %s as a PNG, JPEG, GIF, BMP, WebP or SVG file of at most %d MB, and link to it there.",
				"报告中没有图片 %.200s：请把它放进 %s（PNG、JPEG、GIF、BMP、WebP 或 SVG 格式，不超过 %d MB），并链接到那里。", name, c.Dir, largestPicture>>20))
		}
		return link
	})...)
}

// addOwn adds the learner's own work where they put it.
func (c *contents) addOwn(entries ...entry) {
	if entries = slices.DeleteFunc(entries, func(e entry) bool { return e.Blocks == nil && e.Figure == nil }); c.ended {
		c.reflection = append(c.reflection, entries...)
	} else if c.methodHeading != 0 && c.headings[0].n == c.methodHeading {
		c.method.add(c.Lang, c.headings, entries...)
	} else if c.moved {
		c.addResult(c.lessonHeadings(), entries...)
	} else {
		c.addResult(c.last, entries...)
	}
}
