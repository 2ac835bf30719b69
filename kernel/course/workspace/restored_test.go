package workspace_test

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/testing/must"
)

func TestAMergeIsReportedAndCanBeUndone(t *testing.T) {
	older := func(text string) string { return text }
	for name, change := range map[string]func(string) string{
		"an older copy":         older,
		"from another computer": func(text string) string { return strings.Replace(text, "saved: s", "saved: x", 1) },
		"with no stamp":         func(text string) string { return regexp.MustCompile(`saved: .*\n`).ReplaceAllString(text, "") },
	} {
		for _, way := range []string{"undo", "copy back", "accept"} {
			t.Run(name+"/"+way, func(t *testing.T) {
				w, ch := workspace.Workspace{Dir: t.TempDir()}, chapter(t)
				old := typeHere(w, ch, "?pick=A")
				typeHere(w, ch, "?why=later", "double=later()", "+scratch-1=added()")
				put(t, old.Path, change(old.Text()))
				must.Get(w.Load(ch, locale.English))
				c := must.Get(w.Load(ch, locale.English))
				if got := fmt.Sprint(c.Restored); got != "[?why double scratch-1]" || !strings.Contains(c.MergeNotice().ZH, "、“scratch-1”") {
					t.Fatalf("restored %s: %v", got, c.MergeNotice())
				}
				want := workspace.Fields(old.Lesson)
				switch way {
				case "undo":
					must.Get(w.Save(c, w.Unmerged(c)))
				case "copy back":
					put(t, c.Path, string(must.Get(os.ReadFile(w.UnmergedPath(ch)))))
				default:
					want = workspace.Fields(must.Get(w.AcceptMerge(c)).Lesson)
				}
				c = must.Get(w.Load(ch, locale.English))
				if !maps.Equal(workspace.Fields(c.Lesson), want) || len(c.Restored)+len(c.Conflicts) > 0 || way != "accept" && !remembered(w, c, "later") {
					t.Errorf("restored %v, conflicts %v, in:\n%s", c.Restored, c.Conflicts, c.Text())
				}
			})
		}
	}
}

func TestUndoingAMergeSparesWhatWasTypedSince(t *testing.T) {
	w, ch := workspace.Workspace{Dir: t.TempDir()}, chapter(t)
	old := typeHere(w, ch, "?why=old", "double=old()", "+scratch-1=old()")
	typeHere(w, ch, "?why=later", "double=later()", "-scratch-1")
	put(t, old.Path, old.Text())
	now := workspace.Fields(w.Unmerged(typeHere(w, ch, "?why=since")))
	if now["?why"] != "since" || now["double"] != "old()" || now["scratch-1"] != "old()" {
		t.Errorf("fields: %q", now)
	}
}

func TestAMergeKeepsAnAnswersNewLines(t *testing.T) {
	w, ch := workspace.Workspace{Dir: t.TempDir()}, chapter(t)
	buffer := typeHere(w, ch, "?why=One. Two.")
	typeHere(w, ch, "?why=One.\n\nTwo.")
	put(t, buffer.Path, edited(buffer.Lesson, "?pick=B").Text())
	if got := must.Get(w.Load(ch, locale.English)).Question("why").Answer; got != "One.\n\nTwo." {
		t.Errorf("the answer is %q", got)
	}
}

func TestAMergeKeepsTheNameThatWasTypedLast(t *testing.T) {
	first, mended := lesson.Student{Name: "张三", Number: "1"}, lesson.Student{Name: "张三", Number: "01"}
	for _, inEditor := range []bool{false, true} {
		w, ch := workspace.Workspace{Dir: t.TempDir()}, chapter(t)
		must.Do(w.SetStudent(first, nil))
		buffer := typeHere(w, ch, "?pick=A").Lesson
		if typeHere(w, ch, "?why=mine"); inEditor {
			buffer = must.Get(buffer.SetStudent(mended))
		} else {
			must.Do(w.SetStudent(mended, []*course.Chapter{ch}))
		}
		for range 2 {
			put(t, w.Path(ch), buffer.Text())
			if c := must.Get(w.Load(ch, locale.English)); c.Student != mended || c.Question("why").Answer != "mine" {
				t.Errorf("mended in the editor: %t; the file is:\n%s", inEditor, c.Text())
			}
		}
	}
}

func TestAnotherStudentsCopyIsLeftAsItIs(t *testing.T) {
	w, other, ch := workspace.Workspace{Dir: t.TempDir()}, workspace.Workspace{Dir: t.TempDir()}, chapter(t)
	must.Do(errors.Join(w.SetStudent(lesson.Student{Name: "张三", Number: "1"}, nil), other.SetStudent(lesson.Student{Name: "李四", Number: "2"}, nil)))
	typeHere(w, ch, "?why=mine")
	theirs := typeHere(other, ch, "?pick=B").Text()
	put(t, w.Path(ch), theirs)
	if c := must.Get(w.Load(ch, locale.English)); c.Text() != theirs || !remembered(w, c, "mine") {
		t.Errorf("the file is:\n%s", c.Text())
	}
}
