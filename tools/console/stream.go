package console

import (
	"bytes"
	"io"
	"sync"

	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render"
	"github.com/labbook/labbook/kernel/render/figure"
	"github.com/labbook/labbook/kernel/render/terminal"
)

// stream shows one cell's output as it comes.
//
// A cell may start again on the other engine. To show nothing twice, output is
// held back at first; what was shown all the same is skipped on the second run
// for as long as the two runs agree, and if they part, the reader is told.
type stream struct {
	*Console
	id     string
	header string // printed before the first output, if there is any
	silent bool   // show progress only

	mu       sync.Mutex
	holding  bool
	output   []byte // of the present run
	shown    []byte
	agreed   int // how much of shown the present run has repeated
	figures  int
	progress bool // a progress line is on the screen
}

func (s *stream) add(e event.Event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case e.Restart:
		s.output, s.agreed, s.figures = nil, 0, 0
	case e.Progress != nil:
		s.drawProgress(e.Progress)
	case s.silent, e.Figure != nil && e.Figure.Draft:
	default:
		s.output = append(s.output, s.text(e)...)
		s.flush()
	}
}

func (s *stream) text(e event.Event) string {
	if e.Text != "" {
		return render.Clean(e.Text)
	}
	text := eventText(s.term, e)
	if e.Figure != nil && s.SaveFigure != nil {
		s.figures++
		path, err := s.SaveFigure(script.FigureName(s.id, s.figures), figure.SVG(e.Figure, s.term.Lang))
		if err != nil {
			text += paint(s.term, terminal.Yellow, s.pick(locale.F("The figure was not saved: %v", "图未能保存：%v", err))) + "\n"
		} else {
			text += paint(s.term, terminal.Faint, s.pick(locale.F("Saved as %s", "已保存为 %s", path))) + "\n"
		}
	}
	if text != "" && !atLineStart(s.output) {
		return "\n" + text
	}
	return text
}

func atLineStart(text []byte) bool { return len(text) == 0 || text[len(text)-1] == '\n' }

// release ends the holding back.
func (s *stream) release() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.holding = false
	s.flush()
}

func (s *stream) flush() {
	if s.holding {
		return
	}
	both := min(len(s.output), len(s.shown))
	if s.agreed < both && !bytes.Equal(s.output[s.agreed:both], s.shown[s.agreed:both]) {
		s.startAgain()
	}
	if len(s.output) > len(s.shown) {
		fresh := s.output[len(s.shown):]
		s.write(string(fresh))
		s.shown = append(s.shown, fresh...)
	}
	s.agreed = len(s.output)
}

func (s *stream) startAgain() {
	s.endLine()
	s.write(paint(s.term, terminal.Yellow, s.pick(locale.F(
		"[Disregard this cell's output above: it started again on the Go compiler, and prints this.]",
		"[请忽略此单元格上面的输出：它已改用 Go 编译器重新运行，输出如下。]"))) + "\n")
	s.shown = nil
}

func (s *stream) write(text string) {
	s.eraseProgress()
	s.print(s.header + text)
	s.header = ""
}

func (s *stream) endLine() {
	if !atLineStart(s.shown) {
		s.write("\n")
	}
}

func (s *stream) drawProgress(p *event.Progress) {
	if s.live && atLineStart(s.shown) {
		_, _ = io.WriteString(s.errs, "\r"+s.errTerm.Progress(p)+"\x1b[K")
		s.progress = true
	}
}

func (s *stream) eraseProgress() {
	if s.progress {
		_, _ = io.WriteString(s.errs, "\r\x1b[K")
		s.progress = false
	}
}

// aside prints a note while the cell is running.
func (s *stream) aside(note func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.eraseProgress()
	note()
}

// finish shows the rest. A run that was cut short may well have printed less
// than the first, but one that came to its end must have printed all of it.
func (s *stream) finish(complete bool) {
	s.release()
	s.mu.Lock()
	defer s.mu.Unlock()
	if complete && len(s.output) < len(s.shown) {
		s.startAgain()
		s.flush()
	}
	s.eraseProgress()
	s.endLine()
}

// eventText returns the text for an event other than printing.
func eventText(t terminal.Terminal, e event.Event) string {
	switch f := script.FigureOf(e); {
	case f != nil:
		return figure.Text(t, f)
	case e.Table != nil:
		return render.TableText(e.Table)
	case e.Slider != nil:
		return render.SliderText(e.Slider)
	}
	return ""
}
