package script

import (
	"slices"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/engine/session"
)

// Empty returns a script with no file behind it, for cells that are typed one by one.
func Empty() *Script { return New(&lesson.Lesson{}, nil) }

// Append adds a cell that cannot be mended, such as an entry at a prompt.
func (s *Script) Append(id, code string) {
	c := Typed(id, code, nil)
	c.Tentative = true
	s.Cells = append(s.Cells, c)
}

// Remove drops a cell that is in no file.
func (s *Script) Remove(id string) {
	if i := s.Index(id); i >= 0 {
		s.Cells = slices.Delete(s.Cells, i, i+1)
	}
}

// Complete returns the names that fit at a byte offset of code that is being typed below the last cell.
func (s *Script) Complete(in *session.Session, code string, offset int) program.Completions {
	const id = "being typed"
	in.Set(append(slices.Clip(s.Cells), Typed(id, code, nil)))
	return in.Complete(id, offset)
}
