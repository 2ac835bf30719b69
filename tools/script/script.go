// Package script makes a lesson ready to run, and says what became of each
// cell. Running, exporting and syncing a chapter all start here.
package script

import (
	"context"
	"fmt"
	"slices"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/grade"
	"github.com/labbook/labbook/kernel/lesson"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/program"
	"github.com/labbook/labbook/kernel/render"
	"github.com/labbook/labbook/kernel/session"
	"github.com/labbook/labbook/kernel/workspace"
)

// Script is a lesson's cells as they are to be run.
type Script struct {
	*lesson.Lesson
	Cells []session.Cell

	chapter *lesson.Lesson
	sources map[string]render.Source
}

// Options choose what a Script runs.
type Options struct {
	Solutions bool // the key's solutions take the place of the exercises
	Long      bool // cells tagged long are run too
}

// OfCopy returns the script of a learner's copy. While there is none, errors
// point into the chapter's own file.
func OfCopy(c *workspace.Copy, o Options) (*Script, error) {
	written := c.Lesson
	if !c.Exists {
		var err error
		if written, err = c.Chapter.Lesson(c.Lang); err != nil {
			return nil, err
		}
	}
	return build(c.Lesson, written, c.Original, c.Chapter, c.Lang, o)
}

// OfChapter returns the script of a chapter as its author wrote it.
func OfChapter(ch *course.Chapter, lang locale.Lang, o Options) (*Script, error) {
	l, err := ch.Lesson(lang)
	if err != nil {
		return nil, err
	}
	return build(l, l, l, ch, lang, o)
}

func build(file, written, original *lesson.Lesson, ch *course.Chapter, lang locale.Lang, o Options) (*Script, error) {
	s := &Script{Lesson: file, chapter: original, sources: map[string]render.Source{}}
	if ch.Alone() {
		s.chapter = nil
	}
	for _, c := range written.Cells {
		s.sources[c.ID] = SourceIn(written, c.Source, c.Line)
	}
	if o.Solutions {
		if err := s.solve(ch, lang); err != nil {
			return nil, err
		}
	}
	s.Cells = grade.Cells(s.Lesson, s.chapter, o.Long)
	return s, nil
}

func (s *Script) solve(ch *course.Chapter, lang locale.Lang) error {
	key, err := ch.Key(lang)
	if err != nil {
		return err
	}
	solutions := key.Solutions()
	for _, q := range s.Questions {
		if e := key.Entry(q.ID); e != nil && q.Kind == lesson.Written {
			solutions[q.ID] = lesson.Answer{Text: WithoutHeading(e.Worked)}
		}
		if q.Kind != lesson.Code {
			continue
		}
		solution, ok := solutions[q.ID]
		if !ok {
			return locale.F("%s comes with no solution to %s, so it cannot be run with the solutions",
				"%s 没有附带 %s 的参考答案，无法用参考答案运行", ch.Name, q.ID)
		}
		s.sources[q.ID] = render.Source{File: key.File.Name, Code: solution.Code, FirstLine: solution.Line}
	}
	s.Lesson, err = s.With(lesson.Work{Answers: solutions})
	return err
}

// SourceIn says where code stands in a file. A notebook has no lines to name.
func SourceIn(file *lesson.Lesson, code string, line int) render.Source {
	if file.FromNotebook() {
		return render.Source{Code: code}
	}
	return render.Source{File: file.Name, Code: code, FirstLine: line}
}

// Source returns a cell's code and where it was written.
func (s *Script) Source(id string) (render.Source, bool) {
	source, ok := s.sources[id]
	return source, ok
}

// Changed reports whether the learner added a cell or altered its code.
func (s *Script) Changed(c *lesson.Cell) bool {
	if s.chapter == nil {
		return true
	}
	original := s.chapter.Cell(c.ID)
	return original == nil || !lesson.SameCode(original.Source, c.Source)
}

// Status is what became of a cell.
type Status string

// The statuses of an Outcome.
const (
	Ran        Status = "ran"
	Failed     Status = "failed"
	Unanswered Status = "unanswered" // an exercise that still holds its starter
	Skipped    Status = "skipped"    // a long cell that was not asked for
	Waiting    Status = "waiting"    // it needs a cell that did not run
)

// Outcome is one run of a cell.
type Outcome struct {
	session.Result
	ID     string
	Status Status
	Note   locale.Text   // why it did not run
	Events []event.Event // its lasting output
}

// Run runs a cell in a session that was Set with s.Cells. Emit may be nil.
func (s *Script) Run(ctx context.Context, in *session.Session, id string, emit func(event.Event)) Outcome {
	var output render.Output
	result := in.Run(ctx, id, func(e event.Event) {
		output.Add(e)
		if emit != nil {
			emit(e)
		}
	})
	o := Outcome{Result: result, ID: id, Status: Ran, Events: render.Settle(output.Events)}
	switch {
	case result.Failure != nil:
		o.Status = Failed
	case result.WaitsFor == id:
		o.Status, o.Note = s.held(id)
	case result.WaitsFor != "":
		o.Status, o.Note = Waiting, s.waiting(result.WaitsFor)
	}
	return o
}

func (s *Script) held(id string) (Status, locale.Text) {
	if grade.IsUnanswered(s.Cell(id), s.chapter) {
		return Unanswered, locale.F("an exercise, not answered yet", "这道练习尚未作答")
	}
	return Skipped, locale.F("skipped because it takes long; --long runs it", "耗时较长，已跳过；加上 --long 即可运行")
}

func (s *Script) waiting(id string) locale.Text {
	if !slices.ContainsFunc(s.Cells, func(c session.Cell) bool { return c.ID == id && c.Hold }) {
		return locale.F("waits for %s, which failed", "等待 %s：它运行失败了", id)
	}
	if status, _ := s.held(id); status == Skipped {
		return locale.F("waits for the long cell %s; --long runs both", "等待耗时较长的单元格 %s；加上 --long 即可一并运行", id)
	}
	return locale.F("waits for your answer to %s", "等待你完成练习 %s", id)
}

// Append adds a cell that is in no file, such as a line typed at a prompt.
func (s *Script) Append(id, code string) {
	s.Cells = append(s.Cells, session.Cell{Cell: program.Cell{ID: id, Source: code}})
	s.sources[id] = render.Source{Code: code}
}

// Empty returns a script with no cells.
func Empty() *Script {
	return &Script{Lesson: &lesson.Lesson{}, sources: map[string]render.Source{}}
}

// FigureName names the nth figure of a cell, counting from 1.
func FigureName(id string, n int) string {
	if n == 1 {
		return id
	}
	return fmt.Sprintf("%s.%d", id, n)
}
