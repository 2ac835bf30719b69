package script

import (
	"slices"
	"strings"
	"unicode"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/engine/session"
)

// cellOf returns one of the file's cells, held if it is an exercise that is not answered.
func (s *Script) cellOf(c *lesson.Cell) session.Cell {
	if s.chapter == nil {
		return Lone(c)
	}
	return Typed(c.ID, c.Source, s.chapter.ExerciseAt(c.ID))
}

// Unanswered reports whether one of the file's cells is an exercise that is still to be answered.
func (s *Script) Unanswered(c *lesson.Cell) bool { return s.cellOf(c).Hold }

// Typed returns a cell with some code. If it is the place for the answer to an exercise, it is held until it has one.
func Typed(id, code string, exercise *lesson.Question) session.Cell {
	c := session.Cell{Cell: program.Cell{ID: id, Source: code}}
	if exercise != nil && exercise.Unanswered(code) {
		c.Hold = true
		// An emptied exercise declares nothing, so the cells that use it would fail and not wait.
		if !exercise.Cell.Same(code) {
			c.Source = exercise.Cell.Source
		}
	}
	return c
}

// Lone returns a cell of a file that is no chapter's copy. An exercise there is held while it is blank or marks a gap.
func Lone(c *lesson.Cell) session.Cell {
	cell := Typed(c.ID, c.Source, nil)
	cell.Hold = c.Has(lesson.TagExercise) && (strings.TrimSpace(c.Source) == "" || MarksGap(c.Source))
	return cell
}

// gapMarker is how a file that stands alone, with no starter to compare with, shows where an answer is still to be written.
const gapMarker = "TODO"

// MarksGap reports whether code has the gapMarker: as a word of a comment or of
// a panic's message, or by itself in place of a value. In a longer name or string it is the code's own.
func MarksGap(code string) bool {
	tokens := lesson.CodeWords(code)
	for i, token := range tokens {
		before := tokens[max(i-2, 0):i]
		isMessage := strings.HasPrefix(token, "//") || strings.HasPrefix(token, "/*") || slices.Equal(before, []string{"panic", "("})
		if isMessage && slices.Contains(strings.FieldsFunc(token, outsideName), gapMarker) {
			return true
		}
		if selected := i > 0 && tokens[i-1] == "."; !selected && strings.Trim(token, "\"`") == gapMarker {
			return true
		}
	}
	return false
}

// outsideName is true of Chinese characters too, which follow the marker with no space.
func outsideName(r rune) bool { return !unicode.Is(unicode.Latin, r) && r != '_' }
