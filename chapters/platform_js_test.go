package chapters_test

import (
	"os"
	"testing"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/grade"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/engine/browser"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/testing/must"
)

// tools/site/inbrowser runs the same tests in a browser.
func init() { platform = browser.New(browser.Options{Base: os.Getenv("LABBOOK_ENGINE")}) }

// TestKeyGetsFullMarks is the part of TestExercises that a browser does quickly: it needs one build a chapter.
func TestKeyGetsFullMarks(t *testing.T) {
	eachChapter(t, func(t *testing.T, ch *course.Chapter, solved *lesson.Lesson) {
		var only []string
		for _, q := range solved.Questions {
			if q.Kind == lesson.Choice || q.Cell != nil && (*long || !q.Cell.Has(lesson.TagLong)) {
				only = append(only, q.ID)
			}
		}
		answers := must.Get(ch.Key(locale.English)).Solutions()
		for _, m := range must.Get(grader(t, ch, grade.Options{Engine: session.Go}).Check(t.Context(), answers, only...)).Marks {
			if m.Status != grade.Passed {
				t.Errorf("%s is %s", m.ID, feedback(m))
			}
		}
	})
}
