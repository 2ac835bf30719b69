package workspace

import (
	"slices"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/locale"
)

// Reset puts one question or cell back as it began, and returns where the
// copy was backed up; "" if there was nothing to undo.
func (w Workspace) Reset(c *Copy, id string) (backup string, err error) {
	if c.Chapter.Alone() {
		return "", locale.F("%s is not a copy of any chapter, so there is no starter to go back to",
			"%s 不是任何一章的副本，没有可供恢复的初始内容", c.Path)
	}
	q, cell := c.Original.Question(id), c.Original.Cell(id)
	if q != nil && q.Cell != nil {
		cell = q.Cell
	}
	var edited *lesson.Lesson
	switch {
	case q == nil && cell == nil:
		ids := slices.Concat(c.Original.QuestionIDs(), c.Original.CellIDs())
		slices.Sort(ids)
		return "", course.Unknown(locale.F("question or cell", "问题或单元格"), id, slices.Compact(ids))
	case q != nil && q.Kind == lesson.Choice:
		edited, err = c.SetTicked(id, nil)
	case q != nil && q.Kind == lesson.Written:
		edited, err = c.SetWritten(id, q.Answer)
	case cell != nil:
		edited, err = c.SetSource(cell.ID, cell.Source)
	default:
		return "", nil
	}
	if err != nil {
		return "", locale.F("%v; `labbook start %s` puts it back and keeps your answers",
			"%v；运行 `labbook start %s` 可以把它补回来，已有的答案会保留", err, c.Chapter.ID)
	}
	if edited.Text() == c.Text() {
		return "", nil
	}
	if backup, err = w.Backup(c.Path, c.Bytes()); err != nil {
		return "", err
	}
	_, err = w.Save(c, edited)
	return backup, err
}
