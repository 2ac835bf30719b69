package render

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// Source is a cell as it stands in a file.
type Source struct {
	File      string // empty if the cell is in none
	Code      string
	FirstLine int // the line in File of the cell's first line of code
}

// Failure says what went wrong and where, and shows the line with a caret
// under the place. source, which may be nil, finds a cell by its id.
func (t Terminal) Failure(f *event.Failure, source func(cell string) (Source, bool)) string {
	const mostCallers = 5
	if source == nil {
		source = func(string) (Source, bool) { return Source{}, false }
	}
	var b strings.Builder
	for _, p := range append([]event.Problem{f.Problem}, f.More...) {
		src, _ := source(p.Cell)
		if where := t.where(p.Place, src); where != "" {
			b.WriteString(t.in(bold, where) + t.Lang.Pick(": ", "："))
		}
		b.WriteString(t.in(red, strings.TrimRight(Clean(p.Message.In(t.Lang)), "\n")) + "\n" + t.excerpt(p.Place, src))
	}
	for i, caller := range f.Callers {
		if i == mostCallers {
			b.WriteString("  …\n")
			break
		}
		src, _ := source(caller.Cell)
		b.WriteString(t.Lang.Pick("  called from ", "  调用自 ") + t.where(caller, src) + "\n")
	}
	return b.String()
}

// where starts with file:line:column, which editors and terminals turn into a link.
func (t Terminal) where(p event.Place, src Source) string {
	if p.Cell == "" {
		return ""
	}
	cell := locale.F("cell %s", "单元格 %s", p.Cell)
	if p.Line > 0 {
		cell = locale.F("cell %s, line %d", "单元格 %s 第 %d 行", p.Cell, p.Line)
	}
	if src.File == "" {
		return oneLine(cell.In(t.Lang))
	}
	file := src.File + ":" + strconv.Itoa(fileLine(p, src))
	if p.Line > 0 && p.Column > 0 {
		file += ":" + strconv.Itoa(p.Column)
	}
	return oneLine(file + ": " + cell.In(t.Lang))
}

func fileLine(p event.Place, src Source) int { return max(src.FirstLine, 1) + max(p.Line, 1) - 1 }

func (t Terminal) excerpt(p event.Place, src Source) string {
	lines := strings.Split(src.Code, "\n")
	if p.Line < 1 || p.Line > len(lines) || src.Code == "" {
		return ""
	}
	line := strings.TrimSuffix(lines[p.Line-1], "\r")
	at := min(p.Column-1, len(line))
	if at < 0 {
		at = len(line) - len(strings.TrimLeft(line, " \t"))
	}
	before, after := []rune(expandTabs(Clean(line[:at]))), expandTabs(Clean(line[at:]))
	if len(before) > 120 {
		before = append([]rune("…"), before[len(before)-60:]...)
	}
	number := strconv.Itoa(fileLine(p, src))
	return fmt.Sprintf("%s%s\n%s%s\n",
		t.in(faint, "  "+number+" | "), strings.TrimSuffix(t.Code(string(before)+shorten(after, 120)), "\n"),
		t.in(faint, "  "+spaces(len(number))+" | "), spaces(Width(string(before)))+t.in(red, "^"))
}

func expandTabs(s string) string { return strings.ReplaceAll(s, "\t", "    ") }
