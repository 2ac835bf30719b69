package terminal

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render"
)

// Failure says what went wrong and where, and shows the line with a caret
// under the place. source, which may be nil, finds a cell by its id.
func (t Terminal) Failure(f *event.Failure, source func(cell string) (render.Source, bool)) string {
	const mostCallers = 5
	if source == nil {
		source = func(string) (render.Source, bool) { return render.Source{}, false }
	}
	var b strings.Builder
	for _, p := range f.Problems() {
		src, _ := source(p.Cell)
		if where := t.where(p.Place, src); where != "" {
			b.WriteString(t.In(Bold, where) + locale.F(": ", "：").In(t.Lang))
		}
		b.WriteString(t.In(Red, strings.TrimRight(render.Clean(p.Message.In(t.Lang)), "\n")) + "\n" + t.excerpt(p.Place, src))
	}
	for i, caller := range f.Callers {
		if i == mostCallers {
			b.WriteString("  …\n")
			break
		}
		src, _ := source(caller.Cell)
		b.WriteString(locale.F("  called from ", "  调用自 ").In(t.Lang) + t.where(caller, src) + "\n")
	}
	return b.String()
}

// where starts with file:line:column, which editors and terminals turn into a link.
func (t Terminal) where(p event.Place, src render.Source) string {
	if p.Cell == "" {
		return ""
	}
	cell := locale.F("cell %s", "单元格 %s", p.Cell)
	if p.Line > 0 {
		cell = locale.F("cell %s, line %d", "单元格 %s 第 %d 行", p.Cell, p.Line)
	}
	if src.File == "" {
		return render.OneLine(cell.In(t.Lang))
	}
	file := src.File + ":" + strconv.Itoa(fileLine(p, src))
	if p.Line > 0 && p.Column > 0 {
		file += ":" + strconv.Itoa(p.Column)
	}
	return render.OneLine(file + ": " + cell.In(t.Lang))
}

func fileLine(p event.Place, src render.Source) int {
	return max(src.FirstLine, 1) + max(p.Line, 1) - 1
}

func (t Terminal) excerpt(p event.Place, src render.Source) string {
	lines := strings.Split(src.Code, "\n")
	if p.Line < 1 || p.Line > len(lines) || src.Code == "" {
		return ""
	}
	line := strings.TrimSuffix(lines[p.Line-1], "\r")
	at := min(p.Column-1, len(line))
	if at < 0 {
		at = len(line) - len(strings.TrimLeft(line, " \t"))
	}
	before, after := []rune(render.ExpandTabs(render.Clean(line[:at]))), render.ExpandTabs(render.Clean(line[at:]))
	if len(before) > 120 {
		before = append([]rune("…"), before[len(before)-60:]...)
	}
	number := strconv.Itoa(fileLine(p, src))
	return fmt.Sprintf("%s%s\n%s%s\n",
		t.In(Faint, "  "+number+" | "), strings.TrimSuffix(t.Code(string(before)+render.Shorten(after, 120)), "\n"),
		t.In(Faint, "  "+render.Spaces(len(number))+" | "), render.Spaces(render.Width(string(before)))+t.In(Red, "^"))
}
