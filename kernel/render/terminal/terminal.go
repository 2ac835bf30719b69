// Package terminal styles text for a terminal: its width and colours, Go source, progress and failures.
package terminal

import (
	"fmt"
	"io"
	"math"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render"
)

// Terminal says how text is to be set. Its methods return whole lines, unless they say otherwise.
type Terminal struct {
	Width int // in columns; 80 if 0
	Color bool
	Lang  locale.Lang
}

// New suits the text to w: plain and 80 wide unless w is a terminal,
// and without colour if NO_COLOR is set or TERM is dumb.
func New(w io.Writer, lang locale.Lang) Terminal {
	t := Terminal{Width: 80, Lang: lang}
	if f, _ := w.(*os.File); Is(w) {
		t.Color = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && enableColor(f)
		if width, _, err := term.GetSize(int(f.Fd())); err == nil && width > 0 {
			t.Width = width
		}
	}
	return t
}

// Is reports whether a reader or a writer is a terminal.
func Is(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// Columns is the width to fill: neither too narrow to draw in nor too wide to read.
func (t Terminal) Columns() int {
	if t.Width == 0 {
		return 80
	}
	return min(max(t.Width, 30), 100)
}

// Look is a pair of SGR codes, which turn a style on and off.
type Look struct{ On, Off int }

// The looks that need no palette.
var (
	Bold    = Look{1, 22}
	Faint   = Look{2, 22}
	Italic  = Look{3, 23}
	Struck  = Look{9, 29}
	Red     = Look{31, 39}
	Green   = Look{32, 39}
	Yellow  = Look{33, 39}
	Blue    = Look{34, 39}
	Magenta = Look{35, 39}
	Cyan    = Look{36, 39}
)

// In styles each line of s by itself, so that lines can be indented or dropped.
func (t Terminal) In(l Look, s string) string {
	if !t.Color || l == (Look{}) {
		return s
	}
	lines := strings.Split(s, "\n")
	for i, line := range lines {
		if line != "" {
			lines[i] = fmt.Sprintf("\x1b[%dm%s\x1b[%dm", l.On, line, l.Off)
		}
	}
	return strings.Join(lines, "\n")
}

// Progress returns a bar, with no line end, that is narrower than the terminal.
func (t Terminal) Progress(p *event.Progress) string {
	count := fmt.Sprintf(" %d/%d ", p.Done, p.Total)
	length := t.Columns() / 4
	done := int(math.Round(min(max(float64(p.Done)/float64(max(p.Total, 1)), 0), 1) * float64(length)))
	return t.In(Blue, strings.Repeat("#", done)) + t.In(Faint, strings.Repeat("-", length-done)) + count + render.Shorten(p.Label, t.Columns()-length-len(count)-1)
}

// Code returns Go source highlighted, with tabs as four spaces.
func (t Terminal) Code(source string) string {
	looks := map[string]Look{"keyword": Magenta, "string": Green, "number": Yellow, "comment": Faint, "builtin": Cyan}
	return render.Highlight(render.ExpandTabs(strings.TrimRight(source, "\r\n")), func(class, text string) string { return t.In(looks[class], text) }) + "\n"
}
