// Package lesson reads and edits the Markdown that chapters, answer keys and
// learners' copies are written in. It runs nothing.
//
// A Lesson never changes: each edit returns a new one that differs only where
// it was edited. Learners edit these files by hand, so damage is listed in
// Problems and confined to one question rather than refused.
package lesson

import (
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/locale"
)

// Lesson is one parsed Markdown file.
type Lesson struct {
	Front
	Name      string      // the file's name, for messages
	Title     string      // the first heading
	Blocks    []Block     // the file after its front matter, in order
	Cells     []*Cell     // every cell, those inside questions included
	Questions []*Question // in order
	Problems  []Problem   // damage that parsing went past

	file     file
	tokens   []token
	wording  func() *wording   // worked out when a copy is first compared with this lesson
	cut      func() []*passage // likewise, since a page asks for a copy's work several times at each save
	versions func() []*Lesson  // see KnowVersions
}

// Block is a *Prose, a *Cell or a *Question.
type Block interface{ block() }

func (*Prose) block()    {}
func (*Cell) block()     {}
func (*Question) block() {}

// Prose is the Markdown between cells and markers.
type Prose struct {
	Text string
	Line int
}

// Cell is a go fence with at least one attribute.
type Cell struct {
	// ID is unique in the file. A cell without one is "cell-N", counting only
	// such cells; the second cell to claim an id is "ID-copy-2".
	ID      string
	Source  string // has no final line break
	Tags    []string
	Line    int     // the file's line that holds the first line of Source
	Output  string  // the Markdown between its output markers
	Timeout float64 // seconds allowed to a check; 0 means the default

	// Tolerance is how far the numbers in its output may drift; 0 means 1e-9.
	Tolerance float64
	// Pin is for output that chance or the clock decides. If it is not nil,
	// all that is held fixed is the range of the number after each label.
	Pin map[string][2]float64

	claimed  string // the id as written
	points   float64
	fence    token
	output   span // from the fence's end to the end of its output
	versions func() []*Lesson
}

// The tags that mean something to labbook.
const (
	TagExercise    = "exercise"
	TagOptional    = "optional"
	TagLong        = "long"
	TagSlow        = "slow"    // it can take minutes on the static site, which says so
	TagPredict     = "predict" // the reader guesses its output first, so the browser hides the book's
	TagScratch     = "scratch"
	TagSolution    = "solution"
	TagCheck       = "check"
	TagMistake     = "mistake"
	TagAlternative = "alternative"
	TagHardcoded   = "hardcoded"
)

// Has reports whether the cell carries the tag.
func (c *Cell) Has(tag string) bool { return slices.Contains(c.Tags, tag) }

// Named reports whether the cell's fence gives it an id.
func (c *Cell) Named() bool { return c.claimed != "" }

// Kind is how a question is answered.
type Kind string

// The kinds of question.
const (
	Code    Kind = "code"
	Choice  Kind = "choice"
	Written Kind = "written"
)

// Question is something for the learner to answer. A page shows Prompt, then
// Cell, Options or Answer according to Kind, then Hints, then After.
type Question struct {
	ID       string
	Number   string // its number in the lab sheet, if it has one
	Kind     Kind
	Title    string // its heading, which is also the start of Prompt
	Points   float64
	Optional bool // outside the chapter's total
	Line     int

	Prompt  []Block // prose and cells
	Cell    *Cell
	Options []Option
	Answer  string
	Hints   []Hint
	After   []Block // prose and cells

	claimed  string
	answer   span // the written answer with its markers; empty if they are lost
	span          // of the whole question
	closed   bool // by its own marker
	assessed bool
}

// CellID returns the id of the cell in which an exercise is answered. That is the question's own, unless its author chose another.
func (q *Question) CellID() string {
	if q.Cell == nil {
		return q.ID
	}
	return q.Cell.ID
}

// Option is one line of a choice question.
type Option struct {
	ID     string // its letter
	Text   string
	Ticked bool

	box  span
	mark mark
}

// Hint is a <details> block that follows the place for the answer.
type Hint struct {
	Summary, Text string
}

// Ticked returns the ids of the ticked options.
func (q *Question) Ticked() []string { return ticked(q.Options) }

// Problem is damage in a file.
type Problem struct {
	Line     int
	Question string // the question it touches, if any
	Message  locale.Text
}

// Cell returns the cell with that id, or nil.
func (l *Lesson) Cell(id string) *Cell {
	return first(l.Cells, func(c *Cell) bool { return c.ID == id })
}

// Question returns the question with that id, or nil.
func (l *Lesson) Question(id string) *Question {
	return first(l.Questions, func(q *Question) bool { return q.ID == id })
}

// ExerciseAt returns the question that is answered in a cell, or nil. A tagged cell need not have its question's id.
func (l *Lesson) ExerciseAt(cell string) *Question {
	return first(l.Questions, func(q *Question) bool { return q.Cell != nil && q.Cell.ID == cell })
}

// CellIDs returns the ids of all cells, in order.
func (l *Lesson) CellIDs() []string {
	ids := make([]string, len(l.Cells))
	for i, c := range l.Cells {
		ids[i] = c.ID
	}
	return ids
}

// QuestionIDs returns the ids of all questions, in order.
func (l *Lesson) QuestionIDs() []string {
	ids := make([]string, len(l.Questions))
	for i, q := range l.Questions {
		ids[i] = q.ID
	}
	return ids
}

func first[T any](items []*T, match func(*T) bool) *T {
	if i := slices.IndexFunc(items, match); i >= 0 {
		return items[i]
	}
	return nil
}

// WithoutHeading drops the heading that Markdown opens with, if it does.
func WithoutHeading(markdown string) string {
	if strings.HasPrefix(markdown, "#") {
		_, markdown, _ = strings.Cut(markdown, "\n")
	}
	return markdown
}
