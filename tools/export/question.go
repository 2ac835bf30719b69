package export

import (
	"cmp"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/project"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render/prose"
)

func (c *contents) question(q *lesson.Question) {
	a, answered := c.answers[q.ID]
	c.exercise = ""
	if q.ID == workspace.Reflection {
		if c.ended = true; answered {
			c.addOwn(c.typed(a.Text))
		} else {
			c.gaps = append(c.gaps, locale.F("The report's reflection is blank: write it at the end of your copy.", "报告的“小结与心得体会”还是空白：请写在副本的末尾。"))
		}
		return
	}
	if q.ID == project.Aim {
		if c.methodHeading = c.numbers.headings + 1; answered {
			c.aims = append(c.aims, c.typed(a.Text))
		}
		return
	}
	it, placed := c.items[q.ID]
	if !placed {
		it.under = [2]heading{c.lessonHeadings()[0], c.newHeading(cmp.Or(q.Title, q.ID))}
	}
	entries := append(c.leadIn(q.ID), c.inQuestion(q.Prompt, it.Text == "")...)
	options := entry{Role: roleOption, KeepNext: !answered}
	for _, o := range q.Options {
		box := prose.Paragraph{{Text: "□ " + o.ID + ". "}}
		if o.Ticked {
			box[0].Text = "■ " + o.ID + ". "
		}
		line := append(box, prose.Line(o.Text)...)
		for i := range line {
			line[i].Bold = o.Ticked
		}
		options.Blocks = append(options.Blocks, line)
	}
	if options.Blocks != nil {
		entries = append(entries, options)
	}
	switch {
	case !answered:
		entries = append(entries, c.remark(locale.F("Not answered.", "未作答。")))
	case q.Cell != nil:
		entries = slices.Concat(entries, []entry{c.code(q.Cell)}, c.shown(q.Cell))
	case q.Kind == lesson.Written:
		entries = append(entries, c.written(q.ID, a.Text))
	}
	entries = append(entries, c.inQuestion(q.After, false)...)
	if q.Optional && !answered && !slices.ContainsFunc(entries, func(e entry) bool { return e.Role == roleAnswer }) {
		return
	}
	c.addResult(it.under, entries...)
	c.exercise = q.ID
}

// written sets an answer as typed, unless it is the key's, which is Markdown.
func (c *contents) written(id, text string) entry {
	if key, err := c.Chapter.Key(c.Lang); err == nil && key.Entry(id) != nil && strings.TrimSpace(lesson.WithoutHeading(key.Entry(id).Worked)) == text {
		return entryOf(roleAnswer, prose.Blocks(text, c.picture)...)
	}
	return c.typed(text)
}

func (c *contents) inQuestion(blocks []lesson.Block, withProse bool) (entries []entry) {
	for _, block := range blocks {
		if cell, ok := block.(*lesson.Cell); ok {
			entries = slices.Concat(entries, c.leadIn(cell.ID), []entry{c.code(cell)}, c.shown(cell))
		} else if p, ok := block.(*lesson.Prose); ok && withProse {
			entries = append(entries, entry{Role: roleText, Blocks: prose.Blocks(lesson.WithoutHeading(p.Text), c.picture), KeepNext: true})
		}
	}
	return entries
}
