package chapters_test

import (
	"slices"
	"testing"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/grade"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/engine/interpreter"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/author/keytest"
	"github.com/labbook/labbook/tools/testing/must"
)

// TestExercises shows that each check passes right answers however they are
// written, fails wrong ones, and tells the known mistakes apart. The mutants
// take minutes, and are left to `labbook author test`.
func TestExercises(t *testing.T) {
	eachChapter(t, func(t *testing.T, ch *course.Chapter, _ *lesson.Lesson) {
		for _, e := range must.Get(ch.Key(locale.English)).Entries {
			if e.Check != nil && (e.Hardcoded == nil || len(e.Alternatives) < 2) {
				t.Errorf("the key to %s needs a hard-coded answer and two alternatives", e.ID)
			}
		}
		o := keytest.Options{Grading: grade.Options{Platform: platform, Engine: session.Go, NoCache: true}, Long: *long}
		for _, f := range must.Get(keytest.Run(t.Context(), ch, o)).Findings {
			t.Error(f.Text().In(locale.English))
		}
	})
}

// TestWithoutCompiler shows that yaegi accepts every cell, solution and check,
// and gives the solutions full marks. The heavy checks are run only with -long.
func TestWithoutCompiler(t *testing.T) {
	eachChapter(t, func(t *testing.T, ch *course.Chapter, solved *lesson.Lesson) {
		key := must.Get(ch.Key(locale.English))
		chapter := must.Get(ch.Lesson(locale.English))
		for _, l := range []*lesson.Lesson{chapter, solved} {
			allowed(t, l, key)
		}
		o, slow := grade.Options{Engine: session.Yaegi}, heavy(t, ch, chapter)
		var only []string
		for _, q := range chapter.Questions {
			if q.Kind == lesson.Choice || q.Cell != nil && !q.Cell.Has(lesson.TagLong) && !slices.Contains(slow, q.ID+"#check") {
				only = append(only, q.ID)
			}
		}
		for _, m := range must.Get(grader(t, ch, o).Check(t.Context(), key.Solutions(), only...)).Marks {
			if m.Status != grade.Passed {
				t.Errorf("%s is %s", m.ID, feedback(m))
			}
		}
	})
}

// allowed shows that each cell of l, and each check, is inside yaegi's
// allowlist, without running any.
func allowed(t *testing.T, l *lesson.Lesson, key *lesson.Key) {
	p := program.New()
	add := func(c *lesson.Cell) {
		u := p.Add(program.Cell{ID: c.ID, Source: c.Source, Check: c.Has(lesson.TagCheck)})
		if u.Failure != nil {
			t.Errorf("does not compile: %v", u.Failure)
		} else if u.OK() {
			if _, refusal := interpreter.Lower(must.Get(u.Typed())); refusal != nil {
				t.Errorf("yaegi refuses cell %s, line %d: %v", c.ID, refusal.Line, refusal.Message)
			}
		}
	}
	for _, c := range l.Cells {
		add(c)
		if e := key.Entry(c.ID); e != nil && e.Check != nil {
			add(e.Check)
		}
	}
}
