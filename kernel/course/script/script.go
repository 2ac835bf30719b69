// Package script is the one route from a lesson to runnable cells, and says
// what became of each. The terminal, the browser, Jupyter, exports and the grader all start here.
package script

import (
	"slices"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/engine/analysis"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render"
)

// Script is a lesson's cells as they are to be run.
type Script struct {
	*lesson.Lesson
	Cells []session.Cell
	Lang  locale.Lang // of the names that labbook puts in its tables and figures

	chapter *lesson.Lesson // what the file is a copy of; nil if it stands alone
	written *lesson.Lesson // the file that errors point into
	key     *lesson.Key    // if its solutions are laid in
}

// Options choose what a Script runs.
type Options struct {
	Solutions bool // the key's solutions take the place of the exercises
	Long      bool // cells tagged long are run too
}

// New returns the script of a copy of chapter, which is nil if the file stands
// alone. Unanswered exercises are held, and so are long cells until they are asked for.
func New(file, chapter *lesson.Lesson) *Script {
	s := &Script{Lesson: file, Cells: make([]session.Cell, len(file.Cells)), chapter: chapter, written: file}
	for i, c := range file.Cells {
		s.Cells[i] = s.cellOf(c)
		s.Cells[i].Hold = s.Cells[i].Hold || c.Has(lesson.TagLong)
	}
	return s
}

// Of returns the script of a learner's copy as it stands.
func Of(c *workspace.Copy) *Script {
	s := New(c.Lesson, unlessAlone(c.Chapter, c.Original))
	s.Lang = c.Lang
	return s
}

// OfCopy is Of with options. While there is no copy on disk, errors point into the chapter's own file.
func OfCopy(c *workspace.Copy, o Options) (s *Script, err error) {
	if s = Of(c); !c.Exists {
		if s.written, err = c.Chapter.Lesson(c.Lang); err != nil {
			return nil, err
		}
	}
	return s.with(o, c.Chapter)
}

// OfChapter returns the script of a chapter as its author wrote it.
func OfChapter(ch *course.Chapter, lang locale.Lang, o Options) (*Script, error) {
	l, err := ch.Lesson(lang)
	if err != nil {
		return nil, err
	}
	s := New(l, unlessAlone(ch, l))
	s.Lang = lang
	return s.with(o, ch)
}

func unlessAlone(ch *course.Chapter, original *lesson.Lesson) *lesson.Lesson {
	if ch.Alone() {
		return nil
	}
	return original
}

func (s *Script) with(o Options, ch *course.Chapter) (*Script, error) {
	if o.Solutions {
		key, err := ch.Key(s.Lang)
		if err != nil {
			return nil, err
		}
		if s, err = s.Solved(key); err != nil {
			return nil, err
		}
		for _, q := range s.Questions {
			if q.Kind == lesson.Code && s.Solution(q) == nil {
				return nil, locale.F("%s comes with no solution to %s, so it cannot be run with the solutions",
					"%s 没有附带 %s 的参考答案，无法用参考答案运行", ch.Name, q.ID)
			}
		}
	}
	s.AskFor(func(string) bool { return o.Long })
	return s, nil
}

// Solved returns the script with a key's solutions laid in. An exercise to which it has none stays as it is.
func (s *Script) Solved(key *lesson.Key) (*Script, error) {
	file, err := key.Solve(s.Lesson)
	if err != nil {
		return nil, err
	}
	solved := New(file, s.chapter)
	solved.Lang, solved.written, solved.key = s.Lang, s.written, key
	return solved, nil
}

// Solution returns the key's cell that is laid in for an exercise, or nil.
func (s *Script) Solution(q *lesson.Question) *lesson.Cell {
	if q == nil || s.key.Entry(q.ID) == nil {
		return nil
	}
	return s.key.Entry(q.ID).Solution
}

// AskFor lets the long cells run whose ids are wanted.
func (s *Script) AskFor(wanted func(id string) bool) {
	for i, c := range s.Lesson.Cells {
		if c.Has(lesson.TagLong) && wanted(c.ID) {
			s.Cells[i] = s.cellOf(c)
		}
	}
}

// Index returns the place of a cell in Cells, or -1.
func (s *Script) Index(id string) int {
	return slices.IndexFunc(s.Cells, func(c session.Cell) bool { return c.ID == id })
}

// Code returns the cells without how they are to be run.
func (s *Script) Code() []program.Cell {
	code := make([]program.Cell, len(s.Cells))
	for i, c := range s.Cells {
		code[i] = c.Cell
	}
	return code
}

// Analysis returns the cells for questions that need nothing to run.
func (s *Script) Analysis() *analysis.Notebook { return analysis.New(s.Code()...) }

// Held reports whether a cell is kept from running.
func (s *Script) Held(id string) bool {
	i := s.Index(id)
	return i >= 0 && s.Cells[i].Hold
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
	if c := s.Solution(s.ExerciseAt(id)); c != nil {
		return SourceIn(s.key.File, c.Source, c.Line), true
	}
	if c := s.written.Cell(id); c != nil {
		return SourceIn(s.written, c.Source, c.Line), true
	}
	if i := s.Index(id); i >= 0 {
		return render.Source{Code: s.Cells[i].Source}, true
	}
	return render.Source{}, false
}

// Changed reports whether the learner added a cell or altered its code.
func (s *Script) Changed(c *lesson.Cell) bool {
	if s.chapter == nil {
		return true
	}
	original := s.chapter.Cell(c.ID)
	return original == nil || !original.Same(c.Source)
}
