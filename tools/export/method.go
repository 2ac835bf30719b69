package export

import (
	"slices"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/render"
	"github.com/labbook/labbook/kernel/render/prose"
)

// statedMethod takes the aims and the method from what the author wrote for the report.
func (c *contents) statedMethod(stated *lesson.Report, book *lesson.Lesson) {
	c.aims = c.authors(stated.Aims)
	for _, block := range stated.Method {
		switch b := block.(type) {
		case *lesson.Prose:
			c.method.entries = append(c.method.entries, c.authors(b.Text)...)
		case *lesson.Cell:
			// An exercise is listed with its question, and the learner's changes with the results.
			if cell := book.Cell(b.ID); cell != nil && !cell.Has(lesson.TagExercise) {
				c.method.entries = append(c.method.entries, definitionsOf(cell))
			}
		}
	}
}

// authors returns an author's Markdown, keeping each displayed formula on a page with what leads up to it.
func (c *contents) authors(markdown string) (entries []entry) {
	blocks := prose.Blocks(markdown, c.picture)
	for i, block := range blocks {
		entries = append(entries, entry{Role: roleText, Blocks: []prose.Block{block}, KeepNext: displaysAt(blocks, i+1)})
	}
	return entries
}

// lessonProse follows the lesson's headings. Where the author has written no
// method, it also takes each displayed formula, with the paragraph that leads up to it.
func (c *contents) lessonProse(markdown string) {
	blocks := prose.Blocks(markdown, c.picture)
	for i, block := range blocks {
		_, isParagraph := block.(prose.Paragraph)
		leads := isParagraph && displaysAt(blocks, i+1)
		if h, ok := block.(prose.Heading); ok {
			c.enter(h.Level, h.Text)
		} else if c.items != nil {
			continue
		} else if leads || displaysAt(blocks, i) {
			c.method.add(c.Lang, c.headings, entry{Role: roleText, Blocks: []prose.Block{block}, KeepNext: leads})
		} else if isParagraph && c.aims == nil && c.headings[0].n == 0 {
			c.aims = []entry{entryOf(roleText, block)}
		}
	}
}

func displaysAt(blocks []prose.Block, i int) bool {
	if i >= len(blocks) {
		return false
	}
	p, _ := blocks[i].(prose.Paragraph)
	return slices.ContainsFunc(p, func(s prose.Span) bool { return s.Kind == prose.DisplayFormula })
}

// definitionsOf lists a cell without the code that only tries its functions.
func definitionsOf(cell *lesson.Cell) entry {
	if definitions, _ := program.CutAfterFunctions(cell.Source); definitions != "" {
		return goListing(definitions)
	}
	return goListing(cell.Source)
}

func goListing(source string) entry {
	return entryOf(roleText, prose.Code{Language: "go", Text: render.Clean(source)})
}
