package script

import (
	"fmt"
	"strings"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/lesson"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render"
)

// Markdown returns a cell's lasting output as GitHub Markdown. Link is given
// each figure and its number from 1, and returns where the picture is.
func Markdown(events []event.Event, lang locale.Lang, link func(f *event.Figure, n int) string) string {
	var blocks []string
	figures := 0
	for _, e := range events {
		switch f := FigureOf(e); {
		case f != nil:
			figures++
			alt := strings.NewReplacer("[", "(", "]", ")", "\n", " ", `\`, "", "<", "&lt;").Replace(f.Title)
			blocks = append(blocks, fmt.Sprintf("![%s](%s)", alt, link(f, figures)))
		case e.Table != nil:
			blocks = append(blocks, strings.TrimSpace(render.TableMarkdown(e.Table)))
		default:
			if text := strings.TrimRight(render.Plain([]event.Event{e}), "\n"); strings.TrimSpace(text) != "" {
				blocks = append(blocks, strings.TrimSpace(lesson.Fence("text", text)))
			}
		}
	}
	return strings.Join(blocks, "\n\n")
}

// FigureOf returns what an event shows as a picture, or nil.
func FigureOf(e event.Event) *event.Figure {
	if e.Pad != nil {
		return render.PadFigure(e.Pad)
	}
	return e.Figure
}

// WithoutHeading drops the heading that Markdown opens with, if it does.
func WithoutHeading(markdown string) string {
	if strings.HasPrefix(markdown, "#") {
		_, markdown, _ = strings.Cut(markdown, "\n")
	}
	return markdown
}
