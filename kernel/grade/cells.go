package grade

import (
	"strings"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/lesson"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/program"
	"github.com/labbook/labbook/kernel/session"
)

// Cells returns a copy of chapter as a session runs it. Unanswered exercises
// are held, and so are long cells unless long is set.
func Cells(copy, chapter *lesson.Lesson, long bool) []session.Cell {
	cells := make([]session.Cell, len(copy.Cells))
	for i, c := range copy.Cells {
		cells[i] = session.Cell{
			Cell: program.Cell{ID: c.ID, Source: c.Source},
			Hold: IsUnanswered(c, chapter) || c.Has(lesson.TagLong) && !long,
		}
	}
	return cells
}

// IsUnanswered reports whether a cell is an exercise that is blank or still
// equals its starter in chapter. A lone file has no starters to compare with,
// so with a nil chapter an exercise is unanswered while it says TODO.
func IsUnanswered(c *lesson.Cell, chapter *lesson.Lesson) bool {
	if chapter == nil {
		return c.Has(lesson.TagExercise) && strings.Contains(c.Source, "TODO")
	}
	q := chapter.Question(c.ID)
	return q != nil && q.Cell != nil && (lesson.SameCode(c.Source, q.Cell.Source) || strings.TrimSpace(c.Source) == "")
}

// Solved returns a chapter with the key's solutions laid in.
func Solved(ch *course.Chapter, lang locale.Lang) (*lesson.Lesson, error) {
	l, err := ch.Lesson(lang)
	if err != nil {
		return nil, err
	}
	key, err := ch.Key(locale.English)
	if err != nil {
		return nil, err
	}
	solutions := key.Solutions()
	for _, q := range l.Questions {
		if q.Kind == lesson.Code && solutions[q.ID].Code == "" && !ch.Alone() {
			return nil, locale.F("this edition of %s has no solution to question %s", "此版本的 %s 不含题目 %s 的参考解答", ch.Name, q.ID)
		}
	}
	return l.With(lesson.Work{Answers: solutions})
}
