package script

import (
	"iter"
	"strings"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/event"
)

// A lesson's ids cannot hold '#', so those of the cells that marking adds never clash with them.
const (
	checkSuffix    = "#check"
	solutionSuffix = "#solution"
	helpersSuffix  = "#helpers"
)

// CheckID returns the id of the cell that holds a question's check.
func CheckID(q *lesson.Question) string { return q.ID + checkSuffix }

// AnswerID returns the question whose answer's helpers a cell holds, and any other id as it is.
func AnswerID(cell string) string { return strings.TrimSuffix(cell, helpersSuffix) }

// Answer returns a learner's code for an exercise. It is sealed: of the names that
// it declares, the teacher's cells see only those that the starter has.
func Answer(q *lesson.Question, code string) session.Cell {
	return session.Cell{Cell: program.Cell{ID: q.ID, Source: code, Sealed: true, Exports: program.Declares(q.Cell.Source)}}
}

// Helpers returns an answer that is there only for the helpers which later answers take from it.
func Helpers(q *lesson.Question, code string) session.Cell {
	c := Answer(q, code)
	c.ID += helpersSuffix
	return c
}

// Check returns the cell of a question's check, whose random cases come from seed.
func (s *Script) Check(q *lesson.Question, seed uint32) session.Cell {
	return session.Cell{
		Cell:   program.Cell{ID: CheckID(q), Source: s.key.Entry(q.ID).Check.Source, Check: true},
		Inputs: map[string]float64{event.SeedInput: float64(seed)},
	}
}

// StandIn returns the cell to run in place of an answer: the solution, or else the starter, held.
func (s *Script) StandIn(q *lesson.Question) session.Cell {
	c := s.Cells[s.Index(q.Cell.ID)]
	c.ID, c.Hold = q.ID, s.Solution(q) == nil
	return c
}

// Shadow returns the solution as a cell to follow an answer, so that later cells use it instead.
func (s *Script) Shadow(q *lesson.Question) session.Cell {
	c := s.StandIn(q)
	c.ID += solutionSuffix
	return c
}

// Exercises yields each of the chapter's exercises, with the lesson's cells that a mark needs
// between it and the one before. Those are all but the long cells that declare nothing.
func (s *Script) Exercises() iter.Seq2[*lesson.Question, []session.Cell] {
	return func(yield func(*lesson.Question, []session.Cell) bool) {
		var above []session.Cell
		for i, c := range s.Lesson.Cells {
			if q := s.chapter.ExerciseAt(c.ID); q != nil {
				if !yield(q, above) {
					return
				}
				above = nil
			} else if !c.Has(lesson.TagLong) || len(program.Declares(c.Source)) > 0 {
				above = append(above, session.Cell{Cell: s.Cells[i].Cell})
			}
		}
	}
}

// Above translates the cells above an exercise. The solutions count as answers, whose helpers later cells may use.
func (s *Script) Above(q *lesson.Question) *program.Program {
	p := program.New()
	for _, c := range s.Code()[:s.Index(q.Cell.ID)] {
		if s.Solution(s.chapter.ExerciseAt(c.ID)) != nil {
			c.Sealed, c.Exports = true, program.Declares(c.Source)
		}
		p.Add(c)
	}
	return p
}

// Below returns the cells below an exercise as the learner was given them, with no solutions.
func (s *Script) Below(q *lesson.Question) []program.Cell {
	given := New(s.chapter, s.chapter)
	return given.Code()[given.Index(q.Cell.ID)+1:]
}
