package export

import (
	"bytes"
	"cmp"
	"flag"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/engine/native"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render"
	"github.com/labbook/labbook/tools/console"
	"github.com/labbook/labbook/tools/testing/must"
	"github.com/labbook/labbook/tools/testing/testmain"
)

var update = flag.Bool("update", false, "rewrite module.mod and module.sum")

func TestMain(m *testing.M) { testmain.WithWorkers(m) }

// ran returns a chapter with its solutions, after the learner's edit, and run.
func ran(t *testing.T, chapter string, lang locale.Lang, edit func(*lesson.Lesson) *lesson.Lesson) Work {
	ch := must.Get(must.Get(course.Open("")).Find(chapter))
	mine := must.Get(workspace.Workspace{Dir: t.TempDir()}.Load(ch, lang))
	mine.Lesson, mine.Exists = edit(must.Get(script.OfCopy(mine, script.Options{Solutions: true})).Lesson), true
	s := must.Get(script.OfCopy(mine, script.Options{}))
	outcomes := must.Get(console.New(io.Discard, io.Discard, lang).Collect(s, session.Options{Platform: native.Platform, Workspace: t.TempDir()}))
	return WorkOf(mine, s, outcomes)
}

func unedited(l *lesson.Lesson) *lesson.Lesson { return l }

func TestModulePrintsTheSame(t *testing.T) {
	t.Parallel()
	w := ran(t, "perceptron", locale.English, unedited)
	files, left, err := Module(w)
	dir := filepath.Join(t.TempDir(), "lab 1")
	if err := cmp.Or(err, WriteFolder(dir, files)); err != nil || left != nil {
		t.Fatal(err, left)
	}
	goCommand := func(args ...string) string {
		cmd := exec.Command("go", args...)
		cmd.Dir, cmd.Stderr, cmd.Env = dir, t.Output(), append(os.Environ(), "GOWORK=off", "GOFLAGS=-buildvcs=false")
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("go %s: %v; if go.mod is at fault, run go generate", args[0], err)
		}
		return string(out)
	}
	if *update {
		for _, kind := range []string{"mod", "sum"} {
			ours := bytes.Replace(must.Get(os.ReadFile("../../go."+kind)), []byte(ourModule), []byte(exportedModule), 1)
			must.Do(os.WriteFile(filepath.Join(dir, "go."+kind), ours, 0o644))
		}
		goCommand("mod", "tidy")
		for _, kind := range []string{"mod", "sum"} {
			must.Do(os.WriteFile("module."+kind, must.Get(os.ReadFile(filepath.Join(dir, "go."+kind))), 0o644))
		}
	}
	want := ""
	for _, o := range w.Outcomes {
		want += render.Plain(o.Events)
	}
	if got := goCommand("run", "-ldflags=-s -w", "."); got != want || !strings.Contains(got, "181") {
		t.Errorf("the module printed:\n%s\nand the cells:\n%s", got, want)
	}
	if _, err := os.Stat(filepath.Join(dir, "figures", "01.svg")); err != nil {
		t.Error(err)
	}
	if WriteFolder(dir, files) == nil {
		t.Error("a folder with files in it was replaced")
	}
}

func TestAModuleHasTheDigitsOnlyIfItsCellsLoadThem(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		tags, code string
		want       bool
	}{
		{`[]`, "fmt.Println(`unlike MNIST`) // MNIST", false},
		{`["long"]`, "lab.MNIST()", false},
		{`[]`, "func load() { lab.MNIST() }\nload()", true},
		{`[]`, "get := lab.MNISTFile\n_ = get", true},
	} {
		l := must.Get(lesson.Parse("own.md", []byte(lesson.Fence(`go id="c" tags=`+c.tags, c.code))))
		files, _, err := Module(Work{Script: script.New(l, nil), Chapter: &course.Chapter{FS: fstest.MapFS{}}})
		if has := files["kernel/engine/files/data/train-images-idx3-ubyte.gz"] != nil; has != c.want || err != nil {
			t.Errorf("with %q, the digits are there: %v (%v)", c.code, has, err)
		}
	}
}

func TestALongExerciseOfOnesOwnIsReportedAsAnswered(t *testing.T) {
	path := filepath.Join(t.TempDir(), "own.md")
	must.Do(os.WriteFile(path, []byte(lesson.Fence(`go id="c" tags=["exercise", "long"]`, "func Trained() {}")), 0o644))
	mine := must.Get(workspace.Workspace{Dir: t.TempDir()}.Load(must.Get(must.Get(course.Open("")).Find(path)), locale.English))
	page := string(must.Get(Report(HTML, time.Now(), WorkOf(mine, script.Of(mine), nil))))
	if strings.Contains(page, "Not answered") {
		t.Error("the report calls it unanswered")
	}
}

func TestNotebookComesBack(t *testing.T) {
	t.Parallel()
	w := ran(t, "perceptron", locale.Chinese, func(l *lesson.Lesson) *lesson.Lesson {
		return must.Get(l.SetWritten(workspace.Reflection, "```\n<!-- /answer -->\n\n心得"))
	})
	data := must.Get(Notebook(w))
	back, chapter := must.Get(lesson.Parse("renamed.txt", data)), must.Get(workspace.Blank(w.Chapter, locale.Chinese))
	got, want := back.Work(chapter), w.Work(chapter)
	same := func(a, b lesson.Answer) bool {
		return a.Code == b.Code && a.Text == b.Text && slices.Equal(a.Ticked, b.Ticked)
	}
	if !maps.EqualFunc(got.Answers, want.Answers, same) || len(got.Answers) != len(chapter.Questions) {
		t.Errorf("answers came back as %v, not %v", got.Answers, want.Answers)
	}
	if len(got.Problems)+len(got.Scratch)+len(got.Edited)+len(got.Notes) > 0 || back.Chapter != "perceptron" || !bytes.Contains(data, []byte("image/svg+xml")) {
		t.Errorf("chapter %q came back with %+v", back.Chapter, got)
	}
	w.Lesson = chapter
	if answers := must.Get(lesson.Parse("blank.ipynb", must.Get(Notebook(w)))).Work(chapter).Answers; len(answers) > 0 {
		t.Errorf("a blank notebook has answers: %v", answers)
	}
}
