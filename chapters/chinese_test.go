package chapters_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/grade"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/author"
	"github.com/labbook/labbook/tools/testing/must"
)

// plottedData keeps the lines of a summary that sum up a figure's numbers.
func plottedData(summary string) string {
	return strings.Join(regexp.MustCompile(`(?m)^  \.\S*\.(?:[XYZ]|Values) (?:\d+ numbers from|\[).*$`).FindAllString(summary, -1), "\n")
}

// TestChineseCells runs the Chinese cells. Each must print what the Chinese
// lesson shows, whose numbers lint compares with the English, and plot the
// data of the English golden file.
func TestChineseCells(t *testing.T) {
	eachChapter(t, func(t *testing.T, ch *course.Chapter, _ *lesson.Lesson) {
		solved := must.Get(script.OfChapter(ch, locale.Chinese, script.Options{Solutions: true, Long: *long}))
		s := open(t, session.Options{Engine: session.Go, Limits: worker.Limits{Time: time.Hour}}, solved.Cells)
		session.Prebuild(t.Context(), s)
		later := leftToLong(t, ch, solved.Lesson)
		for _, c := range solved.Lesson.Cells {
			t.Run(c.ID, func(t *testing.T) {
				if slices.Contains(later, c.ID) {
					t.Skip("heavy; try -long")
				}
				events, _ := run(t, s, c.ID)
				if c.Pin != nil {
					return // its ranges go by English labels, and it has run
				}
				if err := author.Fresh(ch, locale.Chinese, c.ID, events); err != nil && !updating() {
					t.Error(err)
				}
				english, _ := os.ReadFile(filepath.Join(ch.GoldenDir, c.ID+".golden")) // a silent cell has none
				if err := c.CompareOutput(plottedData(summary(events)), plottedData(string(english))); err != nil && !updating() {
					t.Errorf("plots other data than in English: %v", err)
				}
			})
		}
	})
}

// TestChineseMarks shows that the Chinese solutions pass, and that a starter is no answer in either language.
func TestChineseMarks(t *testing.T) {
	eachChapter(t, func(t *testing.T, ch *course.Chapter, _ *lesson.Lesson) {
		en, zh := must.Get(ch.Lesson(locale.English)), must.Get(ch.Lesson(locale.Chinese))
		for _, work := range []lesson.Work{zh.Work(en), en.Work(zh)} {
			if len(work.Answers)+len(work.Edited)+len(work.Scratch) > 0 {
				t.Errorf("the other language counts as work: %+v", work)
			}
		}
		answers := must.Get(ch.Key(locale.Chinese)).Solutions()
		later := leftToLong(t, ch, en)
		for _, q := range zh.Questions {
			if q.Cell != nil && q.Cell.Has(lesson.TagLong) && !*long || slices.Contains(later, q.ID+"#check") {
				delete(answers, q.ID)
			}
		}
		for _, m := range must.Get(grader(t, ch, grade.Options{Engine: session.Go}).Check(t.Context(), answers)).Marks {
			if _, answered := answers[m.ID]; answered && m.Status != grade.Passed {
				t.Errorf("%s: %s", m.ID, feedback(m))
			}
		}
	})
}
