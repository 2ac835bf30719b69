package author

import (
	"bytes"
	"strings"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render"
	"github.com/labbook/labbook/kernel/render/figure"
)

// picture is a figure's file.
type picture struct {
	name string // relative to the chapter's folder
	svg  []byte
}

// outputOf returns a cell's output as it stands in a lesson, and its figures.
// A Chinese figure has its own file only if its words differ from those of the English one.
func outputOf(id string, events []event.Event, lang locale.Lang, english func(name string) []byte) (markdown string, pictures []picture) {
	markdown = script.Markdown(events, lang, func(f *event.Figure, n int) string {
		p := picture{"figures/" + script.FigureName(id, n) + ".svg", figure.SVG(f, lang)}
		if lang != locale.English {
			if words := numeral().ReplaceAll; bytes.Equal(words(p.svg, nil), words(english(p.name), nil)) {
				return p.name
			}
			p.name = strings.TrimSuffix(p.name, "svg") + string(lang) + ".svg"
		}
		pictures = append(pictures, p, picture{course.NarrowFigure(p.name), figure.Narrow.SVG(f, lang)})
		return p.name
	})
	return markdown, pictures
}

// Fresh returns an error unless the output that a chapter shows for a cell is
// what the cell has just emitted. It lets a test that runs the chapter anyway
// catch what Lint cannot: a change in the library behind the cells.
func Fresh(ch *course.Chapter, lang locale.Lang, id string, events []event.Event) error {
	l, err := ch.Lesson(lang)
	if err != nil {
		return err
	}
	want := script.Markdown(render.Settle(events), lang, func(_ *event.Figure, n int) string {
		return "figures/" + script.FigureName(id, n) + ".svg"
	})
	if c := l.Cell(id); c == nil || c.CompareOutput(want, strings.ReplaceAll(c.Output, ".zh.svg)", ".svg)")) != nil {
		return locale.F("%s shows a stale output for cell %s: run `labbook author sync`", "%s 中单元格 %s 的输出已过期：请运行 `labbook author sync`", l.Name, id)
	}
	return nil
}

// samePicture reports whether two SVG files differ by less than can be seen.
func samePicture(a, b []byte) bool {
	return bytes.Equal(a, b) || (&lesson.Cell{Tolerance: 1e-3}).CompareOutput(string(a), string(b)) == nil
}
