package chapters_test

import (
	"testing"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/engine/program"
)

// A cell that may change an earlier variable cannot run twice in one worker. With no compiler there
// are no checkpoints, so each move of its slider would repeat whatever made that variable, such as a training.
func TestInteractiveCellsChangeNoEarlierVariable(t *testing.T) {
	eachChapter(t, func(t *testing.T, ch *course.Chapter, _ *lesson.Lesson) {
		for _, u := range solve(ch, false).Analysis().Units() {
			if !u.Interactive() {
				continue
			}
			for variable, changes := range u.Effects() {
				if changes && variable != program.Files && !u.Owns(variable) {
					t.Errorf("cell %s may change %s", u.ID, variable)
				}
			}
		}
	})
}
