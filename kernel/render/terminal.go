package render

import (
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// Terminal says how text is to be set. Its methods return whole lines, unless they say otherwise.
type Terminal struct {
	Width int // in columns; 80 if 0
	Color bool
	Lang  locale.Lang
}

// NewTerminal suits the text to w: plain and 80 wide unless w is a terminal,
// and without colour if NO_COLOR is set or TERM is dumb.
func NewTerminal(w io.Writer, lang locale.Lang) Terminal {
	t := Terminal{Width: 80, Lang: lang}
	if f, ok := w.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		t.Color = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && enableColor(f)
		if width, _, err := term.GetSize(int(f.Fd())); err == nil && width > 0 {
			t.Width = width
		}
	}
	return t
}

// columns is the width to fill: neither too narrow to draw in nor too wide to read.
func (t Terminal) columns() int {
	if t.Width == 0 {
		return 80
	}
	return min(max(t.Width, 30), 100)
}

// look is a pair of SGR codes, which turn a style on and off.
type look struct{ on, off int }

var (
	bold    = look{1, 22}
	faint   = look{2, 22}
	italic  = look{3, 23}
	struck  = look{9, 29}
	red     = look{31, 39}
	green   = look{32, 39}
	yellow  = look{33, 39}
	blue    = look{34, 39}
	magenta = look{35, 39}
	cyan    = look{36, 39}
)

// in styles each line of s by itself, so that lines can be indented or dropped.
func (t Terminal) in(l look, s string) string {
	if !t.Color || l == (look{}) {
		return s
	}
	lines := strings.Split(s, "\n")
	for i, line := range lines {
		if line != "" {
			lines[i] = fmt.Sprintf("\x1b[%dm%s\x1b[%dm", l.on, line, l.off)
		}
	}
	return strings.Join(lines, "\n")
}

// Event returns the text for one event as it arrives. Printed text keeps its
// own line ends. Progress, drafts and observations give nothing.
func (t Terminal) Event(e event.Event) string {
	switch {
	case e.Table != nil:
		return TableText(e.Table)
	case e.Figure != nil && !e.Figure.Draft:
		return t.Figure(e.Figure)
	case e.Slider != nil:
		return SliderText(e.Slider)
	case e.Pad != nil:
		return t.Figure(PadFigure(e.Pad))
	}
	return Clean(e.Text)
}

// Progress returns a bar, with no line end, that is narrower than the terminal.
func (t Terminal) Progress(p *event.Progress) string {
	count := fmt.Sprintf(" %d/%d ", p.Done, p.Total)
	length := t.columns() / 4
	done := level(float64(p.Done)/float64(max(p.Total, 1)), length)
	return t.in(blue, strings.Repeat("#", done)) + t.in(faint, strings.Repeat("-", length-done)) + count + shorten(p.Label, t.columns()-length-len(count)-1)
}

// wrap breaks s into lines no wider than room, at spaces and between Chinese
// characters, keeping punctuation with its neighbour. A longer word is left whole.
func wrap(s string, room int, width func(string) int) (lines []string) {
	for paragraph := range strings.SplitSeq(s, "\n") {
		var line strings.Builder
		used := 0
		for paragraph != "" {
			n := nextBreak(paragraph)
			word := paragraph[:n]
			if used > 0 && used+width(strings.TrimRight(word, " ")) > room {
				lines, used = append(lines, strings.TrimRight(line.String(), " ")), 0
				line.Reset()
			}
			line.WriteString(word)
			used, paragraph = used+width(word), paragraph[n:]
		}
		lines = append(lines, strings.TrimRight(line.String(), " "))
	}
	return lines
}

func nextBreak(s string) int {
	const closing, opening = "，。、；：？！）》」』”’,.;:?!)] ", "（《「『“‘(["
	var previous rune
	for i := 0; i < len(s); {
		if strings.HasPrefix(s[i:], "\x1b[") {
			i += max(strings.IndexByte(s[i:], 'm'), 0) + 1
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		wide := runeWidth(r) == 2 || runeWidth(previous) == 2
		if previous == ' ' && r != ' ' || previous != 0 && wide && !strings.ContainsRune(closing, r) && !strings.ContainsRune(opening, previous) {
			return i
		}
		previous, i = r, i+size
	}
	return len(s)
}
