package console

import (
	"bufio"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render"
	"github.com/labbook/labbook/kernel/render/terminal"
)

// Lesson is what Step goes through.
type Lesson struct {
	Workspace workspace.Workspace
	Copy      *workspace.Copy
	Limits    worker.Limits
	Solutions bool // show and run the solutions, which cannot then be edited
	Long      bool // Enter runs a long cell, and does not skip it
}

// stepper holds a walk through a lesson.
type stepper struct {
	*Runner
	Lesson
	in      *bufio.Reader
	skipped map[string]bool // the long cells that the reader has passed over
}

// errDone ends the walk at the reader's wish.
var errDone = errors.New("done")

var errNoSuchChoice = locale.F("Type one of the letters below, and then Enter.", "请输入下面列出的字母之一，再按回车。")

// Step shows a lesson a cell at a time, from the cell or question with the id
// from, or from the top if that is "". The reader's commands are lines of in.
func (r *Runner) Step(l Lesson, from string, in io.Reader) error {
	s := &stepper{Runner: r, Lesson: l, in: bufio.NewReader(in), skipped: map[string]bool{}}
	r.warm()
	stops := flatten(r.Script.Blocks, nil)
	first := slices.IndexFunc(stops, func(at stop) bool { return from != "" && at.id() == from })
	for first > 0 && stops[first-1].prose != "" {
		first--
	}
	for _, at := range stops[:max(first, 0)] {
		s.skipped[at.cell] = at.cell != "" && !l.Long && r.Script.Cell(at.cell).Has(lesson.TagLong)
	}
	for _, at := range stops[max(first, 0):] {
		var err error
		switch {
		case at.cell != "":
			err = s.cell(at.cell, at.question)
		case at.question != nil:
			err = s.question(at.question)
		default:
			s.print("\n")
			s.Prose(at.prose)
		}
		if errors.Is(err, errDone) {
			s.Note(locale.F("To go on from here, add --cell %s", "下次加上 --cell %s 即可从这里继续", at.id()))
			return nil
		} else if err != nil {
			return err
		}
	}
	s.Note(locale.F("\nThat is the end of the lesson.", "\n本章到此结束。"))
	return nil
}

// stop is prose, a cell, an exercise (a cell with its question), or the place
// for the answer to a question of another kind.
type stop struct {
	prose, cell string
	question    *lesson.Question
}

// id is what --cell calls the stop; prose has none.
func (at stop) id() string {
	if at.cell == "" && at.question != nil {
		return at.question.ID
	}
	return at.cell
}

func flatten(blocks []lesson.Block, stops []stop) []stop {
	for _, block := range blocks {
		switch b := block.(type) {
		case *lesson.Prose:
			stops = append(stops, stop{prose: b.Text})
		case *lesson.Cell:
			stops = append(stops, stop{cell: b.ID})
		case *lesson.Question:
			stops = flatten(b.Prompt, stops)
			if b.Cell != nil {
				stops = append(stops, stop{cell: b.Cell.ID, question: b})
			} else if b.Kind != lesson.Code {
				stops = append(stops, stop{question: b})
			}
			stops = flatten(b.After, stops)
		}
	}
	return stops
}

// reload reads the copy again, since the reader may have it open elsewhere.
func (s *stepper) reload() error {
	mine, err := s.Workspace.Knowing(s.Copy).Load(s.Copy.Chapter, s.Copy.Lang)
	if err != nil {
		return err
	}
	fresh, err := script.OfCopy(mine, script.Options{Solutions: s.Solutions})
	if err != nil {
		return err
	}
	fresh.AskFor(func(id string) bool { return !s.skipped[id] })
	s.Copy = mine
	s.Use(fresh)
	return nil
}

// ask shows the choices and returns the line typed, in lower case.
func (s *stepper) ask(choices ...string) (string, error) {
	choices = append(slices.DeleteFunc(choices, func(c string) bool { return c == "" }), s.pick(locale.F("q quit", "q 退出")))
	s.print(paint(s.term, terminal.Faint, strings.Join(choices, " · ")+" > "))
	line, err := s.readLine(s.in)
	if line = strings.ToLower(strings.TrimSpace(line)); err != nil || !terminal.Is(os.Stdin) {
		s.print(render.Clean(line) + "\n") // what a terminal would have echoed
	}
	if line == "q" || line == "" && err != nil {
		return "", errDone
	}
	return line, s.reload()
}

// quits reports whether err ends the walk. Any other is shown, and the reader may try again.
func (s *stepper) quits(err error) bool {
	quit := errors.Is(err, ErrQuit)
	if err != nil && !quit {
		s.Note(locale.Of(err))
	}
	return quit
}

func when(ok bool, choice string) string {
	if ok {
		return choice
	}
	return ""
}

func (s *stepper) showCell(c *lesson.Cell) {
	s.print("\n" + paint(s.term, terminal.Bold, "["+c.ID+"]") + "\n" + s.term.Code(c.Source))
}

func (s *stepper) cell(id string, q *lesson.Question) error {
	c := s.Script.Cell(id)
	if c == nil {
		return nil
	}
	s.showCell(c)
	own := q != nil && !s.Solutions
	slow := c.Has(lesson.TagLong) && !s.Long
	// Enter runs the cell, unless it has run, is long, or is still to be answered.
	passes := slow || s.Script.Held(id)
	for {
		s.skipped[id] = false
		enter := s.pick(locale.F("Enter run · s skip", "回车 运行 · s 跳过"))
		if passes {
			enter = s.pick(locale.F("Enter next · r run", "回车 继续 · r 运行")) + when(slow, s.pick(locale.F(" (takes long)", "（耗时较长）")))
		}
		if !passes {
			s.Session.Prepare(id) // while the cell is read
		}
		line, err := s.ask(enter, when(own || q == nil, s.pick(locale.F("e edit", "e 编辑"))), when(own, s.pick(locale.F("c check · h hint", "c 检查 · h 提示"))))
		switch {
		case err != nil:
			return err
		case line == "s" || line == "" && passes:
			s.skipped[id] = slow
			return nil
		case line == "c" && own:
			err = s.check(q.ID)
		case line == "h" && own:
			err = s.hint(q)
		case line == "e" && (own || q == nil):
			if err = s.editCell(id); err != nil {
				break
			}
			fallthrough
		case line == "" || line == "r":
			_, err = s.Run(id, Bare)
			passes, slow = true, false
		default:
			err = errNoSuchChoice
		}
		if s.quits(err) {
			return err
		}
	}
}
