// Package console is labbook in a terminal: it shows cells as they run, steps
// through a lesson, keeps a prompt, and prints marks.
package console

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync/atomic"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render"
	"github.com/labbook/labbook/kernel/render/prose"
	"github.com/labbook/labbook/kernel/render/terminal"
)

// Console runs cells and shows what they emit.
type Console struct {
	out, errs io.Writer
	term      terminal.Terminal // of out
	errTerm   terminal.Terminal // of errs
	live      bool              // errs is a terminal, so a progress line can be redrawn

	notedNoCompiler atomic.Bool

	// SaveFigure stores a figure and returns its path. If it is nil, figures
	// are only drawn as text.
	SaveFigure func(name string, svg []byte) (string, error)
}

// New returns a console that writes results to out and all else to errs.
func New(out, errs io.Writer, lang locale.Lang) *Console {
	return &Console{
		out: out, errs: errs, live: terminal.Is(errs) && os.Getenv("TERM") != "dumb",
		term: terminal.New(out, lang), errTerm: terminal.New(errs, lang),
	}
}

// paint makes s safe to show, and styles it if the terminal takes colour.
func paint(t terminal.Terminal, look terminal.Look, s string) string {
	return t.In(look, render.Clean(s))
}

func (c *Console) print(s string) { _, _ = io.WriteString(c.out, s) }

func (c *Console) pick(message locale.Text) string { return message.In(c.term.Lang) }

// Note prints a remark that is no part of any result.
func (c *Console) Note(message locale.Text) {
	_, _ = fmt.Fprintln(c.errs, paint(c.errTerm, terminal.Faint, c.pick(message)))
}

// Prose prints Markdown.
func (c *Console) Prose(markdown string) { c.print(prose.Text(c.term, markdown)) }

// Title prints a lesson's title and the file that it is read from.
func (c *Console) Title(l *lesson.Lesson) {
	c.print(paint(c.term, terminal.Bold, cmp.Or(l.Title, filepath.Base(l.Name))) + "  " + paint(c.term, terminal.Faint, l.Name) + "\n")
}

// Problems warns of damage in a file.
func (c *Console) Problems(file string, problems []lesson.Problem) {
	for _, p := range problems {
		place := file
		if p.Line > 0 {
			place = fmt.Sprintf("%s:%d", file, p.Line)
		}
		_, _ = fmt.Fprintln(c.errs, paint(c.errTerm, terminal.Yellow, place+": "+p.Message.In(c.term.Lang)))
	}
}

// Clear empties the screen, if there is one, or else leaves a gap.
func (c *Console) Clear() {
	if c.live && terminal.Is(c.out) {
		c.print("\x1b[H\x1b[2J")
		return
	}
	c.print("\n")
}
