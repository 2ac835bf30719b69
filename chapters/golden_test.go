package chapters_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sebdah/goldie/v2"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/grade"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/author"
	"github.com/labbook/labbook/tools/testing/must"
)

// heavy returns the ids of the cells and checks that are too slow to interpret.
// testdata/heavy lists them, one a line; an exercise's check is "ID#check". With
// -long they are interpreted after all, but for those marked "never", which would take minutes each.
func heavy(t *testing.T, ch *course.Chapter, l *lesson.Lesson) (ids []string) {
	list, err := os.ReadFile("testdata/heavy/" + ch.Name + ".txt")
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for line := range strings.Lines(string(must.Get(list, err))) {
		id, never := strings.CutSuffix(strings.TrimSpace(line), " never")
		if l.Cell(strings.TrimSuffix(id, "#check")) == nil {
			t.Errorf("testdata/heavy lists %q, which is no cell", id)
		}
		if never || !*long {
			ids = append(ids, id)
		}
	}
	return ids
}

// leftToLong returns the heavy cells and checks, unless -long is given. TestCells
// and TestPinnedChecks always run them, and other tests need not do so again.
func leftToLong(t *testing.T, ch *course.Chapter, l *lesson.Lesson) []string {
	if *long {
		return nil
	}
	return heavy(t, ch, l)
}

// TestCells holds every cell's output, on both engines, to its golden file.
func TestCells(t *testing.T) {
	eachChapter(t, func(t *testing.T, ch *course.Chapter, solved *lesson.Lesson) {
		cells := solve(ch, *long).Cells
		limits := worker.Limits{Time: time.Hour}
		compiled := open(t, session.Options{Engine: session.Go, Limits: limits}, cells)
		interpreted := open(t, session.Options{Engine: session.Yaegi, Limits: limits}, cells)
		session.Prebuild(t.Context(), compiled)
		slow := heavy(t, ch, solved)
		isHeavy := func(id string) bool { return slices.Contains(slow, id) || solved.Cell(id).Has(lesson.TagLong) }
		for _, c := range solved.Cells {
			t.Run(c.ID, func(t *testing.T) {
				events, _ := run(t, compiled, c.ID)
				pin(t, ch, c, summary(events))
				if err := author.Fresh(ch, locale.English, c.ID, events); err != nil && !updating() {
					t.Error(err)
				}
				if !*interpret || slices.ContainsFunc(append(interpreted.Needs(c.ID), c.ID), isHeavy) {
					return
				}
				again, _ := run(t, interpreted, c.ID)
				if err := c.CompareOutput(summary(again), summary(events)); err != nil {
					t.Errorf("on yaegi, %v", err)
				}
			})
		}
		sweep(t, ch, solved)
	})
}

func run(t *testing.T, s *session.Session, id string) ([]event.Event, session.Result) {
	t.Helper()
	var events []event.Event
	result := s.Run(t.Context(), id, func(e event.Event) { events = append(events, e) })
	if result.Failure != nil {
		t.Fatalf("on %s: %v", result.Engine, result.Failure)
	}
	if result.WaitsFor != "" && *long {
		t.Fatalf("waits for %s", result.WaitsFor)
	} else if result.WaitsFor != "" {
		t.Skipf("waits for %s; try -long", result.WaitsFor)
	}
	return events, result
}

// pin compares an output with its golden file. Silent cells have none.
func pin(t *testing.T, ch *course.Chapter, c *lesson.Cell, output string) {
	t.Helper()
	g := goldie.New(t, goldie.WithFixtureDir(ch.GoldenDir),
		goldie.WithEqualFn(func(got, want []byte) bool { return c.CompareOutput(string(got), string(want)) == nil }),
		goldie.WithDiffFn(func(got, want string) string { return fmt.Sprint(c.CompareOutput(got, want)) }))
	if output != "" {
		g.Assert(t, c.ID, []byte(output))
		return
	}
	if file := g.GoldenFileName(t, c.ID); updating() {
		_ = os.Remove(file) // there is seldom one
	} else if _, err := os.Stat(file); err == nil {
		t.Errorf("shows nothing, but has the golden file %s", file)
	}
}

// sweep finds the golden files of cells and questions that are gone.
func sweep(t *testing.T, ch *course.Chapter, l *lesson.Lesson) {
	for _, name := range must.Get(fs.Glob(ch.Goldens, "*.golden")) {
		if l.Cell(strings.TrimSuffix(name, ".golden")) != nil || l.Cell(strings.TrimSuffix(name, grade.GoldenSuffix)) != nil {
			continue
		}
		if !updating() {
			t.Errorf("%s belongs to no cell; -update removes it", name)
		} else if err := os.Remove(filepath.Join(ch.GoldenDir, name)); err != nil {
			t.Error(err)
		}
	}
}

// TestPinnedChecks holds what each check records for the solution, and for
// each known mistake, to the golden file that learners are marked against.
func TestPinnedChecks(t *testing.T) {
	eachChapter(t, func(t *testing.T, ch *course.Chapter, _ *lesson.Lesson) {
		files, err := grader(t, ch, grade.Options{Engine: session.Go}).Goldens(t.Context(), *long)
		if err != nil {
			t.Fatal(err)
		}
		g := goldie.New(t, goldie.WithFixtureDir(ch.GoldenDir), goldie.WithNameSuffix(""), goldie.WithEqualFn(grade.SameGolden))
		for name, data := range files {
			t.Run(name, func(t *testing.T) { g.Assert(t, name, data) })
		}
	})
}

// TestSubmission marks the file given by -submission, a subtest a question.
// A relative path starts at the repository's top.
func TestSubmission(t *testing.T) {
	if *submission == "" {
		t.Skip("give a learner's copy with -submission FILE")
	}
	path := *submission
	if _, err := os.Stat(filepath.Join("..", path)); err == nil && !filepath.IsAbs(path) {
		path = filepath.Join("..", path)
	}
	copy, err := lesson.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	ch := onDisk().Recognise(copy)
	if ch == nil {
		t.Fatalf("%s is not a copy of any chapter", path)
	}
	work := copy.Work(must.Get(ch.Lesson(locale.English)))
	for _, p := range work.Problems {
		t.Logf("%s:%d: %v", path, p.Line, p.Message)
	}
	report := must.Get(grader(t, ch, grade.Options{}).Check(t.Context(), work.Answers))
	for _, m := range report.Marks {
		t.Run(m.ID, func(t *testing.T) {
			if m.Status != grade.Passed && m.Counts() {
				t.Error(feedback(m))
			} else if m.Status != grade.Passed {
				t.Skipf("outside the total; %s", feedback(m))
			}
		})
	}
	t.Logf("%s: %v of %v", ch.Name, report.Score, report.Max)
}
