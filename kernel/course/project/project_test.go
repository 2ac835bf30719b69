package project

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/testing/must"
)

func TestAProjectFromEachChapterCompiles(t *testing.T) {
	chapters := must.Get(course.Open(""))
	for _, ch := range chapters.Chapters {
		for _, solved := range []bool{false, true} {
			w := workspace.Workspace{Dir: t.TempDir()}
			mine := must.Get(w.Load(ch, locale.Chinese))
			if solved {
				mine.Lesson = must.Get(must.Get(ch.Key(locale.Chinese)).Solve(mine.Lesson))
			}
			path := must.Get(Start(w, mine, "../My:\nproject"))
			l := must.Get(lesson.ReadFile(path))
			if !must.Get(chapters.Find(path)).Alone() || len(l.Problems) > 0 || l.Title != "../My: project" || !strings.HasSuffix(path, "project-my-project.md") {
				t.Errorf("%s: %s has the title %q and the problems %v, or is taken for a copy", ch.Name, path, l.Title, l.Problems)
			}
			for _, u := range script.New(l, nil).Analysis().Units() {
				if !u.OK() {
					t.Errorf("%s: cell %s does not compile: %v", ch.Name, u.ID, u.Failure)
				}
			}
			for _, q := range mine.Questions {
				if q.Cell != nil && !solved && l.Cell(ch.ID+"."+q.ID) != nil {
					t.Errorf("%s: the starter of %s was copied", ch.Name, q.ID)
				}
			}
			if _, err := Start(w, mine, "my project"); err == nil {
				t.Error("a project was overwritten")
			}
		}
	}
}

func TestAProjectReadsItsChaptersData(t *testing.T) {
	dir := t.TempDir()
	must.Do(os.CopyFS(dir, fstest.MapFS{
		"01-own/README.md":  {Data: []byte("# Own\n\n```go id=\"one\"\nvar one = 1\n```\n")},
		"01-own/data/x.csv": {Data: []byte("1,2\n")},
		"01-own/marks.csv":  {Data: []byte("private\n")},
	}))
	chapters, w := must.Get(course.Open(dir)), workspace.Workspace{Dir: t.TempDir()}
	mine := must.Get(chapters.Find(must.Get(Start(w, must.Get(w.Load(chapters.Chapters[0], locale.English)), "Mine"))))
	if data, err := fs.ReadFile(mine.Data(), "data/x.csv"); string(data) != "1,2\n" || !mine.Alone() {
		t.Errorf("read %q, %v", data, err)
	}
	if _, err := fs.ReadFile(mine.Data(), "marks.csv"); err == nil {
		t.Error("the project reads a file that the chapter's cells may not")
	}
}

func TestAProjectFromALoneFileKeepsItsAnswers(t *testing.T) {
	path := filepath.Join(t.TempDir(), "own.md")
	exercise := func(id, code string) string { return lesson.Fence(`go id="`+id+`" tags=["exercise"]`, code) + "\n" }
	must.Do(os.WriteFile(path, []byte(exercise("done", "func One() int { return 1 }")+exercise("open", "func Two() {} // TODO")), 0o644))
	mine := must.Get(workspace.Workspace{Dir: t.TempDir()}.Load(must.Get(must.Get(course.Open("")).Find(path)), locale.English))
	if taken, missing := definitions(mine); len(taken) != 1 || taken[0].ID != "done" || !slices.Equal(missing, []string{"open"}) {
		t.Errorf("took %v and left out %v", taken, missing)
	}
}
