package script

import (
	"slices"
	"strings"
	"unicode"

	"github.com/labbook/labbook/kernel/course/lesson"
)

// unanswered reports whether a cell is an exercise that still holds its starter.
func (s *Script) unanswered(c *lesson.Cell) bool {
	if s.chapter == nil {
		return c.Has(lesson.TagExercise) && hasGap(c.Source)
	}
	q := exerciseAt(s.chapter, c.ID)
	return q != nil && q.Unanswered(c.Source)
}

// exerciseAt returns the question that is answered in a cell, or nil. A tagged cell need not have its question's id.
func exerciseAt(l *lesson.Lesson, cell string) *lesson.Question {
	for _, q := range l.Questions {
		if q.Cell != nil && q.Cell.ID == cell {
			return q
		}
	}
	return nil
}

// gapMarker is how a file that stands alone, with no starter to compare with, shows where an answer is still to be written.
const gapMarker = "TODO"

// hasGap reports whether code is blank or has the gapMarker: as a word of a comment or of
// a panic's message, or by itself in place of a value. In a longer name or string it is the code's own.
func hasGap(code string) bool {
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
	return len(tokens) == 0
}

// outsideName is true of Chinese characters too, which follow the marker with no space.
func outsideName(r rune) bool { return !unicode.Is(unicode.Latin, r) && r != '_' }
