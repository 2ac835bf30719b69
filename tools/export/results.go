package export

import (
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/project"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render"
	"github.com/labbook/labbook/kernel/render/figure"
	"github.com/labbook/labbook/kernel/render/prose"
)

// counters number things through all the chapters of a report.
type counters struct{ headings, figures, tables int }

func (n *counters) nextHeading() int {
	n.headings++
	return n.headings
}

// cell puts a cell's output in the results. The code that makes it would double
// the report's length, so it is shown only if the learner changed it, it failed,
// or nothing else says what the output is.
func (c *contents) cell(cell *lesson.Cell) {
	if slices.Contains(c.ownIDs, cell.ID) {
		if strings.TrimSpace(project.WithoutAdvice(cell.Source, c.Lang)) != "" {
			c.addOwn(append([]entry{c.code(cell)}, c.shown(cell)...)...)
		}
		return
	}
	it, placed := c.items[cell.ID]
	whole := c.Changed(cell) || c.outcome(cell.ID).Failure != nil
	if it.Omitted && !whole && !slices.ContainsFunc(c.Pinned, func(r workspace.Run) bool { return r.Cell == cell.ID }) {
		return
	}
	definitions, use := program.CutAfterFunctions(cell.Source)
	if definitions != "" && c.items == nil && !whole {
		c.method.add(c.Lang, c.headings, goListing(definitions))
	}
	var entries []entry
	shown := c.shown(cell)
	switch {
	case c.Changed(cell):
		// The author's sentence may no longer be true of it.
		entries = append([]entry{c.code(cell)}, shown...)
	case whole:
		entries = slices.Concat(c.leadIn(cell.ID), []entry{c.code(cell)}, shown)
	case len(shown) == 0 && cell.Has(lesson.TagLong):
		entries = []entry{c.remark(locale.F("This experiment was not run.", "此实验未运行。"))}
	case len(shown) == 0:
		return
	case !placed && use != "" && !slices.ContainsFunc(shown, func(e entry) bool { return e.Figure != nil }):
		entries = append([]entry{goListing(use)}, shown...)
		entries[0].KeepNext = true
	default:
		entries = append(c.leadIn(cell.ID), shown...)
	}
	switch {
	case placed && !it.Omitted:
		c.addResult(it.under, entries...)
	case slices.Contains(c.graph.Needs(cell.ID), c.exercise):
		// What follows an exercise and tries it is that exercise's result.
		c.addResult(c.last, entries...)
	case c.items != nil:
		c.addOwn(entries...)
	default:
		c.exercise = ""
		c.addResult(c.headings, entries...)
	}
}

// leadIn returns the author's words for a question or an output.
func (c *contents) leadIn(id string) []entry {
	if text := c.items[id].Text; text != "" {
		return []entry{{Role: roleText, Blocks: prose.Blocks(text, c.picture), KeepNext: true}}
	}
	return nil
}

func (c *contents) code(cell *lesson.Cell) entry {
	source := cell.Source
	if c.Chapter.Alone() {
		source = project.WithoutAdvice(source, c.Lang)
	}
	e := goListing(source)
	if c.Changed(cell) {
		e.Role = roleAnswer
	}
	return e
}

// shown returns a cell's output, unless that is pinned, and then each run of it that the learner pinned.
func (c *contents) shown(cell *lesson.Cell) []entry {
	id := cell.ID
	o := c.outcome(id)
	var entries []entry
	if !slices.ContainsFunc(c.Pinned, func(r workspace.Run) bool { return r.Cell == id && c.looksAlike(r.Events, o.Events) }) {
		entries = c.output(id, o.Events, "", c.Changed(cell))
	}
	if o.Failure != nil {
		entries = append(entries, listing(roleFailure, c.failure(o.Failure)))
		c.gaps = append(c.gaps, locale.F("Cell %s fails, and the report shows its error.", "单元格 %s 运行出错，报告中显示的是它的错误信息。", id))
	}
	for _, run := range c.Pinned {
		if run.Cell != id {
			continue
		}
		name := run.Name().In(c.Lang)
		title := prose.Paragraph{{Text: name, Bold: true}}
		if len(run.Changes) > 0 {
			title = append(title, prose.Span{Text: locale.F(", where it (+) differs from the book (-):", "（+）与书中（-）的不同之处：").In(c.Lang)})
		}
		entries = append(entries, entry{Role: roleAnswer, Blocks: []prose.Block{title}, KeepNext: true})
		var changes []string
		for _, change := range run.Changes {
			for line := range strings.Lines(change.Old) {
				changes = append(changes, "- "+strings.TrimSuffix(line, "\n"))
			}
			for line := range strings.Lines(change.New) {
				changes = append(changes, "+ "+strings.TrimSuffix(line, "\n"))
			}
		}
		// A cell of the learner's own has no version in the book to differ from.
		if n := len(run.Code); n > 0 && c.Cell(id) != nil && changes == nil && !lesson.SameCode(run.Code[n-1].Code, c.Cell(id).Source) && slices.Contains(c.ownIDs, id) {
			changes = []string{run.Code[n-1].Code}
		}
		if changes != nil {
			entries = append(entries, listing(roleAnswer, strings.Join(changes, "\n")))
		}
		changed := c.Question(id) != nil || slices.Contains(c.ownIDs, id) || slices.ContainsFunc(run.Changes, func(change workspace.Change) bool { return change.Cell == id })
		entries = append(entries, c.output(id, run.Events, name, changed)...)
	}
	return entries
}

// looksAlike compares outputs as they are printed, where a NaN equals itself.
func (c *contents) looksAlike(a, b []event.Event) bool {
	printed := func(e event.Event) string {
		switch {
		case e.Figure != nil:
			return string(figure.SVG(e.Figure, c.Lang))
		case e.Table != nil:
			return render.TableHTML(e.Table)
		}
		return e.Text
	}
	return slices.EqualFunc(script.Still(a), script.Still(b), func(x, y event.Event) bool { return printed(x) == printed(y) })
}

func listing(r role, text string) entry {
	return entryOf(r, prose.Code{Text: render.Clean(strings.TrimRight(text, "\n"))})
}
