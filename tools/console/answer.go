package console

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/labbook/labbook/kernel/course/grade"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/locale"
)

// question takes the answer to a choice or written question.
func (s *stepper) question(q *lesson.Question) error {
	s.showAnswer(q.ID)
	how := s.pick(locale.F("e write your answer", "e 作答"))
	if q.Kind == lesson.Choice {
		how = s.pick(locale.F("x A ticks A (x A C for several)", "x A 选 A（多选写 x A C）"))
	}
	for {
		line, err := s.ask(s.pick(locale.F("Enter next", "回车 继续")), how, s.pick(locale.F("h hint", "h 提示")))
		switch {
		case err != nil || line == "" || line == "s":
			return err
		case line == "h":
			err = s.hint(q)
		case q.Kind == lesson.Written && line == "e":
			err = s.editWritten(q.ID)
		case q.Kind == lesson.Choice:
			err = s.tick(q.ID, strings.TrimPrefix(line, "x"))
		default:
			err = errNoSuchChoice
		}
		if s.quits(err) {
			return err
		}
	}
}

func (s *stepper) showAnswer(id string) {
	q := s.Script.Question(id)
	if q == nil {
		return
	}
	text := q.Answer
	for _, o := range q.Options {
		text += fmt.Sprintf("- [%s] %s. %s\n", cmp.Or(when(o.Ticked, "x"), " "), o.ID, o.Text)
	}
	if text != "" {
		s.print("\n")
		s.Prose(text)
	}
}

func (s *stepper) tick(id, typed string) error {
	var options []string
	for _, letter := range strings.ToUpper(typed) {
		if unicode.IsLetter(letter) {
			options = append(options, string(letter))
		}
	}
	if err := s.update(func(c *workspace.Copy) (*lesson.Lesson, error) { return c.SetTicked(id, options) }); err != nil {
		return err
	}
	return s.check(id)
}

func (s *stepper) editCell(id string) error {
	err := s.editPart(id+".go", func(l *lesson.Lesson) string {
		if c := l.Cell(id); c != nil {
			return c.Source
		}
		return ""
	}, func(l *lesson.Lesson, text string) (*lesson.Lesson, error) { return l.SetSource(id, text) })
	if c := s.Script.Cell(id); err == nil && c != nil {
		s.showCell(c)
	}
	return err
}

func (s *stepper) editWritten(id string) error {
	defer s.showAnswer(id)
	return s.editPart(id+".md", func(l *lesson.Lesson) string {
		if q := l.Question(id); q != nil {
			return q.Answer
		}
		return ""
	}, func(l *lesson.Lesson, text string) (*lesson.Lesson, error) { return l.SetWritten(id, text) })
}

// editPart opens one part of the copy in the editor and saves it. If that part
// was also changed elsewhere meanwhile, both versions are kept.
func (s *stepper) editPart(name string, get func(*lesson.Lesson) string, set func(*lesson.Lesson, string) (*lesson.Lesson, error)) error {
	before := get(s.Copy.Lesson)
	after, err := edit(name, before)
	s.forgetInterrupts()
	if err != nil || after == before {
		return err
	}
	err = s.update(func(c *workspace.Copy) (*lesson.Lesson, error) {
		if get(c.Lesson) != before {
			return nil, workspace.ErrConflict
		}
		return set(c.Lesson, after)
	})
	if err == nil {
		return nil
	}
	backup, failed := s.Workspace.Backup(name, []byte(after+"\n"))
	if failed != nil {
		return locale.F("%v. Here is what you wrote:\n%s", "%v。你写的内容如下：\n%s", err, after)
	}
	return locale.F("%v. What you wrote is in %s", "%v。你写的内容保存在 %s", err, backup)
}

func (s *stepper) update(change func(*workspace.Copy) (*lesson.Lesson, error)) error {
	saved, err := s.Workspace.Knowing(s.Copy).Update(s.Copy.Chapter, s.Copy.Lang, change)
	if err != nil {
		return err
	}
	s.Note(locale.F("Saved in %s", "已保存到 %s", saved.Path))
	return s.reload()
}

func (s *stepper) hint(q *lesson.Question) error {
	left, err := s.Hint(s.Workspace, s.Copy.Chapter, q)
	if err == nil && left == 0 {
		s.Note(locale.F("There are no more hints.", "没有更多提示了。"))
	}
	return err
}

func (s *stepper) check(id string) error {
	var report *grade.Report
	var err error
	if quit := s.supervise(&stream{Console: s.Console}, func(ctx context.Context) {
		report, err = s.Check(ctx, s.Workspace, s.Copy, s.Limits, id)
	}); quit != nil || errors.Is(err, context.Canceled) {
		return quit
	} else if err != nil {
		return err
	}
	if m := report.Mark(id); m != nil {
		s.marks([]grade.Mark{*m}, s.Copy)
	}
	return nil
}
