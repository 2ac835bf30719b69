package workspace_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/testing/must"
)

var chapterText = strings.ReplaceAll(`---
chapter: tiny
format: 1
---

# Tiny

Opening words. ![a net](figures/net.svg)

~~~go id="first"
x := 1
~~~

<!-- output -->

the reference output

<!-- /output -->

~~~go id="double" tags=["exercise"] points=1
func Double() {} // TODO
~~~

~~~go id="halve" tags=["exercise"] points=1
func Halve() {} // TODO
~~~

<!-- question id="pick" kind="choice" points=1 -->

- [ ] A. one
- [ ] B. two

<details><summary>Hint 1</summary>Think.</details>
<details><summary>Hint 2</summary>Harder.</details>

<!-- /question -->

<!-- question id="why" kind="written" points=1 -->

<!-- answer -->

<!-- /answer -->

<!-- /question -->
`, "~~~", "```")

func put(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
}

// chapter returns the tiny chapter after the given pairs of replacements.
func chapter(t *testing.T, revisions ...string) *course.Chapter {
	dir, text := t.TempDir(), strings.NewReplacer(revisions...).Replace(chapterText)
	put(t, filepath.Join(dir, "01-tiny", "README.md"), text)
	put(t, filepath.Join(dir, "01-tiny", "README.zh.md"), strings.ReplaceAll(text, "Opening words.", "开场白。"))
	put(t, filepath.Join(dir, "01-tiny", "figures", "net.svg"), "<svg/>")
	return must.Get(course.Open(dir)).Chapters[0]
}

// worked returns a workspace whose copy has every kind of edit, and its text.
func worked(t *testing.T) (workspace.Workspace, string) {
	w := workspace.Workspace{Dir: filepath.Join(t.TempDir(), "work")}
	s := must.Get(w.Start(chapter(t), locale.English))
	text := strings.NewReplacer(
		"func Double() {} // TODO", "func Double() { mine() }",
		"[ ] B", "[x] B",
		"<!-- answer -->\n\n<!-- /answer -->\n\n<!-- /question -->\n\n", "<!-- answer -->\n\nBecause.\n\n<!-- /answer -->\n\n<!-- /question -->\n\n",
		"# Tiny\n", "# Tiny\n\nMy own note.\n\n```go id=\"try\"\nscratch()\n```\n",
	).Replace(s.Text())
	put(t, s.Path, text)
	return w, text
}

func TestReadingWritesNothing(t *testing.T) {
	w := workspace.Workspace{Dir: filepath.Join(t.TempDir(), "work")}
	c := must.Get(w.Load(chapter(t), locale.English))
	must.Get(w.Progress(c))
	if err := w.Record(c, map[string]workspace.Mark{"double": {}}); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(w.Dir); err == nil || c.Exists {
		t.Error("reading made the workspace")
	}
	if strings.Contains(c.Text(), "reference output") {
		t.Error("a new copy shows the reference answers' output")
	}
}

func TestStartKeepsWork(t *testing.T) {
	work := []string{"mine()", "[x] B", "Because.", "My own note.", "scratch()"}
	for _, tc := range []struct {
		name      string
		revisions []string
		lang      locale.Lang
		rewritten bool
		has, not  string
		loose     int
	}{
		{"same chapter", nil, "en", false, "Opening words.", "Carried", 0},
		{"other language", nil, "zh", true, "开场白。", "Opening words.", 0},
		{"new prose", []string{"Opening", "Better"}, "en", true, "Better words.", "Opening words.", 0},
		{"new starter", []string{"Halve() {}", "Halve(x int) {}"}, "en", true, "Halve(x int)", "Halve() {}", 0},
		{"new cell code", []string{"x := 1", "x := 2"}, "en", true, "x := 2", "x := 1", 0},
		{"questions renamed", []string{`"double"`, `"twice"`, `"why"`, `"how"`}, "en", true, "Double() {} // TODO", `id="double"`, 2},
	} {
		t.Run(tc.name, func(t *testing.T) {
			w, before := worked(t)
			ch := chapter(t, tc.revisions...)
			if got := must.Get(w.Load(ch, tc.lang)).Outdated; got != (tc.revisions != nil) {
				t.Errorf("Outdated = %v", got)
			}
			s := must.Get(w.Start(ch, tc.lang))
			after := string(must.Get(os.ReadFile(s.Path)))
			for _, want := range append(work, tc.has) {
				if strings.Count(after, want) != 1 {
					t.Errorf("want %q once in:\n%s", want, after)
				}
			}
			if strings.Contains(after, tc.not) || s.Loose != tc.loose {
				t.Errorf("%d loose pieces, want %d and no %q in:\n%s", s.Loose, tc.loose, tc.not, after)
			}
			if !tc.rewritten && (after != before || s.Backup != "") || tc.rewritten && string(must.Get(os.ReadFile(s.Backup))) != before {
				t.Errorf("backup %q is wrong, or the copy changed without one", s.Backup)
			}
			again := must.Get(w.Start(chapter(t, append(tc.revisions, "# Tiny", "# Small")...), locale.English))
			for _, want := range work {
				if strings.Count(again.Text(), want) != 1 {
					t.Errorf("after a second revision, want %q once in:\n%s", want, again.Text())
				}
			}
		})
	}
}

func TestStartWithoutTheOriginal(t *testing.T) {
	_, text := worked(t)
	w, ch := workspace.Workspace{Dir: t.TempDir()}, chapter(t, "Opening", "Better")
	put(t, w.Path(ch), text)
	s := must.Get(w.Start(ch, locale.English))
	if s.Answers != 3 || !strings.Contains(s.Text(), "scratch()") || strings.Contains(s.Text(), "Opening") || string(must.Get(os.ReadFile(s.Backup))) != text {
		t.Errorf("%d answers in:\n%s", s.Answers, s.Text())
	}
}

func TestStartRestoresALostExercise(t *testing.T) {
	w, text := worked(t)
	ch := chapter(t)
	put(t, w.Path(ch), strings.Replace(text, "```go id=\"halve\" tags=[\"exercise\"] points=1\nfunc Halve() {} // TODO\n```\n", "", 1))
	if s := must.Get(w.Start(ch, locale.English)); s.Cell("halve") == nil || s.Answers != 3 {
		t.Errorf("not repaired:\n%s", s.Text())
	}
	if _, err := os.Stat(filepath.Join(w.Dir, "figures", "net.svg")); err != nil {
		t.Error(err)
	}
}

func TestSaveRefusesAStaleCopy(t *testing.T) {
	w, text := worked(t)
	c := must.Get(w.Load(chapter(t), locale.English))
	put(t, c.Path, text+"\nFrom the editor.\n")
	if _, err := w.Save(c, must.Get(c.SetSource("first", "x := 3"))); !errors.Is(err, workspace.ErrConflict) {
		t.Errorf("got %v, want a conflict", err)
	}
	if got := string(must.Get(os.ReadFile(c.Path))); got != text+"\nFrom the editor.\n" {
		t.Errorf("the editor's save was overwritten:\n%s", got)
	}
}

func TestUpdateLosesNoEdit(t *testing.T) {
	w, text := worked(t)
	ch := chapter(t)
	var editor sync.Once
	var tabs sync.WaitGroup
	for i := range 8 {
		tabs.Go(func() {
			must.Get(w.Update(ch, locale.English, func(c *workspace.Copy) (*lesson.Lesson, error) {
				editor.Do(func() { put(t, c.Path, text+"\nFrom the editor.\n") })
				edited, _, err := c.InsertCell("", fmt.Sprintf("tab(%d)", i))
				return edited, err
			}))
		})
	}
	tabs.Wait()
	if got := must.Get(w.Load(ch, locale.English)).Text(); strings.Count(got, "tab(") != 8 || !strings.Contains(got, "From the editor.") {
		t.Errorf("an edit is missing:\n%s", got)
	}
}

func TestReset(t *testing.T) {
	w, _ := worked(t)
	ch := chapter(t)
	for i, id := range []string{"double", "pick", "why"} {
		before := must.Get(w.Load(ch, locale.English))
		if backup := must.Get(w.Reset(before, id)); string(must.Get(os.ReadFile(backup))) != before.Text() {
			t.Errorf("%s: the backup is not the old copy", id)
		}
		after := must.Get(w.Load(ch, locale.English))
		if answers := after.Work(after.Original).Answers; len(answers) != 2-i {
			t.Errorf("%s: answers left: %v", id, answers)
		}
		if must.Get(w.Reset(after, id)) != "" {
			t.Errorf("%s: a backup with nothing to undo", id)
		}
	}
}

func TestProgress(t *testing.T) {
	w, _ := worked(t)
	ch := chapter(t)
	c := must.Get(w.Load(ch, locale.English))
	if err := w.Record(c, map[string]workspace.Mark{"double": {Passed: true}, "pick": {}}); err != nil {
		t.Fatal(err)
	}
	for _, want := range []int{1, 2, 2} {
		if got := must.Get(w.OpenHint(ch, c.Question("pick"))); got != want {
			t.Errorf("%d hints open, want %d", got, want)
		}
	}
	if p := must.Get(w.Progress(c)); p.Total != 4 || p.Answered != 3 || p.Done != 2 || p.Next != "halve" || p.Questions["pick"].Hints != 2 {
		t.Errorf("progress: %+v", p)
	}
	c = must.Get(w.Save(c, must.Get(c.SetSource("double", "func Double() { other() }"))))
	if p := must.Get(w.Progress(c)); p.Questions["double"].Mark != nil || p.Next != "double" {
		t.Errorf("a mark outlived its answer: %+v", p)
	}
	state := filepath.Join(w.Dir, ".labbook", "01-tiny.json")
	put(t, state, `{"format": 1, "hi`)
	must.Get(w.Progress(c))
	put(t, state, `{"format": 2}`)
	if _, err := w.OpenHint(ch, c.Question("pick")); err == nil {
		t.Error("a newer labbook's file was overwritten")
	}
}

func TestAKnownCopyIsParsedAgainOnlyIfItsFileHasChanged(t *testing.T) {
	w, ch := workspace.Workspace{Dir: t.TempDir()}, chapter(t)
	saved := must.Get(w.Update(ch, locale.English, func(c *workspace.Copy) (*lesson.Lesson, error) { return c.SetSource("first", "x := 2") }))
	if must.Get(w.Knowing(saved).Load(ch, locale.English)).Lesson != saved.Lesson {
		t.Error("the file was parsed again")
	}
	put(t, saved.Path, strings.Replace(saved.Text(), "x := 2", "x := 3", 1))
	if got := must.Get(w.Knowing(saved).Load(ch, locale.English)).Cell("first").Source; got != "x := 3" {
		t.Errorf("after an editor's save, the cell has %q", got)
	}
}
