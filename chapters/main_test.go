// These tests find every chapter by themselves. For one chapter:
//
//	go test ./chapters -run '/01-'            its cells, checks and exercises
//	go test ./chapters -run '/01-' -update    rewrite its goldens
//	go test ./chapters -long -timeout 2h      long cells too, every answer in the keys, and all cells on yaegi
//	go test ./chapters -submission FILE       mark a learner's copy
package chapters_test

import (
	"flag"
	"os"
	"testing"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/grade"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/engine/native"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/testing/must"
)

var (
	long       = flag.Bool("long", false, "run the cells and questions tagged long, each of the keys' answers, and heavy cells on yaegi")
	interpret  = flag.Bool("yaegi", true, "have TestCells run light cells on yaegi too")
	submission = flag.String("submission", "", "mark this learner's copy, and run no other test")
)

// platform is replaced in a browser.
var platform = native.Platform

func TestMain(m *testing.M) {
	native.WorkerMain()
	flag.Parse()
	if run := flag.Lookup("test.run").Value; *submission != "" && run.String() == "" {
		_ = run.Set("^TestSubmission$") // setting a string cannot fail
	}
	os.Exit(m.Run())
}

func updating() bool { return flag.Lookup("update").Value.String() == "true" }

// must returns v, and ends the test binary if there is an error.

// onDisk is the course as it is now, which -update may have changed since
// the test was compiled.
func onDisk() *course.Course { return must.Get(course.Open(".")) }

// eachChapter runs test for every chapter, with the solutions laid in.
func eachChapter(t *testing.T, test func(t *testing.T, ch *course.Chapter, solved *lesson.Lesson)) {
	for _, ch := range onDisk().Chapters {
		t.Run(ch.Name, func(t *testing.T) {
			t.Parallel()
			test(t, ch, solve(ch, false).Lesson)
		})
	}
}

func solve(ch *course.Chapter, long bool) *script.Script {
	return must.Get(script.OfChapter(ch, locale.English, script.Options{Solutions: true, Long: long}))
}

// open returns a session on cells, with a workspace of its own.
func open(t *testing.T, o session.Options, cells []session.Cell) *session.Session {
	o.Platform, o.Workspace = platform, t.TempDir()
	s := session.New(o)
	t.Cleanup(s.Close)
	s.Set(cells)
	return s
}

func grader(t *testing.T, ch *course.Chapter, o grade.Options) *grade.Grader {
	t.Helper()
	o.Platform, o.NoCache = platform, true
	g, err := grade.New(ch, o)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func feedback(m grade.Mark) string {
	text := string(m.Status) + ": " + m.Message.EN + "\n" + m.Detail.EN
	if m.Failure != nil {
		text += "\n" + m.Failure.Error()
	}
	return text
}
