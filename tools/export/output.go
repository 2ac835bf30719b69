package export

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/lazy"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render"
	"github.com/labbook/labbook/kernel/render/figure"
	"github.com/labbook/labbook/kernel/render/prose"
)

// output returns a cell's events with a numbered caption for each figure and table. run names the run, if it is a pinned one,
// and changed says that the cell's code was not the book's.
func (c *contents) output(id string, events []event.Event, run string, changed bool) (entries []entry) {
	events = c.onPaper(id, events, changed)
	// The author's captions are of the book's code, or of any answer to an exercise.
	doubtful := changed && c.Question(id) == nil
	stated := c.items[id].Captions
	// If the cell now shows more or fewer, there is no telling which caption is whose.
	if len(stated) != len(slices.DeleteFunc(slices.Clone(events), func(e event.Event) bool { return !captioned(e) })) {
		stated = nil
	}
	caption := func(number locale.Text, own string) entry {
		const space = "\u2003"
		words := prose.Paragraph{{Text: number.In(c.Lang)}}
		var authors string
		if len(stated) > 0 {
			authors, stated = stated[0], stated[1:]
		}
		if own != "" && (authors == "" || doubtful) {
			words[0].Text += space + render.OneLine(own)
		} else if authors != "" {
			words = slices.Concat(words, prose.Paragraph{{Text: space}}, prose.Line(authors))
			if doubtful {
				words = append(words, prose.Span{Text: locale.F(" (with changed code)", "（代码有改动）").In(c.Lang)})
			}
		}
		if run != "" {
			words = append(words, prose.Span{Text: space + run})
		}
		return entryOf(roleCaption, words)
	}
	for i, e := range events {
		switch {
		case e.Figure != nil:
			c.numbers.figures++
			entries = append(entries, entry{Figure: figure.SVG(e.Figure, c.Lang)}, caption(locale.F("Figure %d", "图 %d", c.numbers.figures), e.Figure.Title))
		case captioned(e):
			c.numbers.tables++
			above := caption(locale.F("Table %d", "表 %d", c.numbers.tables), "")
			above.KeepNext = true
			entries = append(entries, above)
			fallthrough
		case e.Table != nil:
			entries = append(entries, entryOf(roleText, tableOf(e.Table)))
			if e.Table.Size != "" {
				entries[len(entries)-1].KeepNext = true
				entries = append(entries, entryOf(roleCaption, prose.Paragraph{{Text: render.OneLine(e.Table.Size)}}))
			}
		case strings.TrimSpace(e.Text) != "":
			// A few lines before a figure or a table are its settings or its summary.
			text := listing(roleOutput, e.Text)
			text.KeepNext = i < len(events)-1 && strings.Count(e.Text, "\n") <= 6
			entries = append(entries, text)
		}
	}
	return entries
}

// captioned reports whether an event is a figure or a table. A matrix has no header, and is neither.
func captioned(e event.Event) bool {
	return e.Figure != nil || e.Table != nil && len(e.Table.Header) > 0
}

// verdict is a truth value that is printed after Chinese words.
var verdict = lazy.Regexp(`(\p{Han}：?) ?(true|false)\b(：?)`)

// onPaper leaves out what serves only a reader at the keyboard: a slider's range, and in Chinese the English words by which code calls the book's data.
func (c *contents) onPaper(id string, events []event.Event, changed bool) []event.Event {
	// A table of results may hold the names that are in the cell's figure.
	names := event.Names{"true": "是", "false": "否"}
	for _, e := range events {
		if e.Chinese != nil {
			maps.Copy(names, *e.Chinese)
		}
	}
	events = slices.Clone(events)
	for i, e := range events {
		if e.Table != nil && !slices.Contains(c.ownIDs, id) {
			e.Chinese = &names
		}
		if c.Lang == locale.Chinese && !changed {
			e.Text = verdict().ReplaceAllStringFunc(e.Text, func(found string) string {
				parts := verdict().FindStringSubmatch(found)
				return strings.TrimSuffix(parts[1], "：") + "：" + names[parts[2]] + strings.ReplaceAll(parts[3], "：", "，")
			})
		}
		if events[i] = e.OnPaper(c.Lang); e.Slider != nil {
			events[i] = event.Event{Text: fmt.Sprintf("%s = %.6g\n", render.OneLine(e.Slider.Name), e.Slider.Value)}
		}
	}
	return script.Still(events)
}

func tableOf(t *event.Table) prose.Table {
	rows, numeric := render.TableCells(t)
	table := prose.Table{Header: len(t.Header) > 0}
	for _, right := range numeric {
		table.Align = append(table.Align, map[bool]string{false: "left", true: "right"}[right])
	}
	for _, row := range rows {
		cells := make([]prose.Paragraph, len(row))
		for j, text := range row {
			cells[j] = prose.Paragraph{{Text: text}}
		}
		table.Rows = append(table.Rows, cells)
	}
	return table
}
