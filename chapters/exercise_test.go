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

// TestOtherAnswers marks three whole copies of each chapter: two with right
// answers other than the worked ones, and one with every answer hard-coded.
func TestOtherAnswers(t *testing.T) {
	eachChapter(t, func(t *testing.T, ch *course.Chapter, solved *lesson.Lesson) {
		later := leftToLong(t, ch, solved)
		copies := []grade.Submission{{Answers: lesson.Answers{}}, {Answers: lesson.Answers{}}, {Answers: lesson.Answers{}}}
		for _, e := range must.Get(ch.Key(locale.English)).Entries {
			switch {
			case e.Check == nil:
			case e.Hardcoded == nil || len(e.Alternatives) < 2:
				t.Errorf("the key to %s needs a hard-coded answer and two alternatives", e.ID)
			case !solved.Cell(e.ID).Has(lesson.TagLong) && !slices.Contains(later, e.ID+"#check"):
				for i, c := range []*lesson.Cell{e.Alternatives[0], e.Alternatives[1], e.Hardcoded} {
					copies[i].Answers[e.ID] = lesson.Answer{Code: c.Source}
				}
			}
		}
		reports := must.Get(grader(t, ch, grade.Options{Engine: session.Go}).CheckAll(t.Context(), copies))
		for i, want := range []grade.Status{grade.Passed, grade.Passed, grade.Failed} {
			for _, m := range reports[i].Marks {
				if _, answered := copies[i].Answers[m.ID]; answered && m.Status != want {
					t.Errorf("in copy %d, %s must be %s, and is %s", i+1, m.ID, want, feedback(m))
				}
			}
		}
	})
}

// TestExercises marks each of the key's answers by itself, and shows that the checks tell the
// known mistakes apart. That is a build for each answer. The mutants are left to `labbook author test`.
func TestExercises(t *testing.T) {
	if !*long {
		t.Skip("try -long")
	}
	eachChapter(t, func(t *testing.T, ch *course.Chapter, _ *lesson.Lesson) {
		o := keytest.Options{Grading: grade.Options{Platform: platform, Engine: session.Go, NoCache: true}, Long: true}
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
