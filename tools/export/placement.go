package export

import (
	"cmp"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/render/prose"
)

// item is what the author wrote for a question or an output, and the headings that this puts it under.
type item struct {
	lesson.ReportItem
	under [2]heading
}

// place works out the headings of the author's items. A question's title is a
// heading too, so an output that is listed directly after one stays with it.
func (c *contents) place(stated *lesson.Report, book *lesson.Lesson) {
	c.items = map[string]item{}
	var under [2]heading
	section := 0
	for _, it := range stated.Items {
		if it.Section.Line != section {
			section, under = it.Section.Line, [2]heading{c.newHeading(it.Section.Text)}
		}
		if q := cmp.Or(c.Question(it.ID), book.Question(it.ID)); q != nil {
			under[1] = c.newHeading(cmp.Or(q.Title, q.ID))
		} else if it.Heading.Line != 0 {
			under[1] = c.newHeading(it.Heading.Text)
		}
		c.items[it.ID] = item{it, under}
	}
}

func (c *contents) newHeading(markdown string) heading {
	return heading{prose.Line(markdown), c.numbers.nextHeading()}
}

// addResult puts entries under headings, where the learner's own work follows them until the lesson's next heading.
func (c *contents) addResult(under [2]heading, entries ...entry) {
	if len(entries) > 0 {
		c.results.add(c.Lang, under, entries...)
		c.last, c.moved = under, false
	}
}

// lessonHeadings returns the headings for what the author has not placed.
func (c *contents) lessonHeadings() [2]heading {
	if c.items == nil {
		return c.headings
	}
	if c.headings[1].n != 0 {
		return [2]heading{c.last[0], c.headings[1]}
	}
	if c.last[0].text.String() == c.headings[0].text.String() {
		return [2]heading{c.last[0]}
	}
	return [2]heading{c.last[0], c.headings[0]}
}
