package workspace_test

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/testing/must"
)

// edited applies edits such as "why=text", "+scratch-1=code" and "-scratch-1".
func edited(l *lesson.Lesson, edits ...string) *lesson.Lesson {
	for _, edit := range edits {
		switch id, text, _ := strings.Cut(edit, "="); id[0] {
		case '+':
			l, _, _ = workspace.WithScratch(l, lesson.Scratch{ID: id[1:], Source: text, Place: lesson.Place{After: "first"}})
		case '-':
			l = must.Get(l.RemoveCell(id[1:]))
		default:
			l = must.Get(workspace.WithField(l, id, text))
		}
	}
	return l
}

func typeHere(w workspace.Workspace, ch *course.Chapter, edits ...string) *workspace.Copy {
	return must.Get(w.Update(ch, locale.English, func(c *workspace.Copy) (*lesson.Lesson, error) { return edited(c.Lesson, edits...), nil }))
}

func remembered(w workspace.Workspace, c *workspace.Copy, text string) bool {
	return slices.ContainsFunc(w.History(c), func(p workspace.Past) bool {
		return slices.ContainsFunc(p.Versions, func(v workspace.Version) bool { return v.Text == text })
	})
}

func TestAnEditorThatMissedEditsIsMerged(t *testing.T) {
	for _, tc := range []struct{ name, before, here, editor, want, conflicts string }{
		{"different questions", "", "?why=mine", "double=theirs()", "?why=mine double=theirs()", ""},
		{"an answer changed", "?why=old", "?why=new", "?pick=B", "?why=new ?pick=B", ""},
		{"an answer cleared here", "?pick=A", "?pick=", "?why=theirs", "?pick= ?why=theirs", ""},
		{"an answer cleared there", "?pick=A", "?why=mine", "?pick=", "?pick= ?why=mine", ""},
		{"the same change", "", "?why=same", "?why=same", "?why=same", ""},
		{"the same question", "?why=old", "?why=mine ?pick=A", "?why=theirs", "?why=theirs ?pick=A", "map[?why:[mine]]"},
		{"cleared there and changed here", "?why=old", "?why=mine", "?why=", "?why=", "map[?why:[mine]]"},
		{"a cell added", "", "+scratch-1=mine()", "?pick=B", "scratch-1=mine() ?pick=B", ""},
		{"a cell added on each side", "", "+scratch-1=mine()", "+scratch-1=theirs()", "scratch-1=theirs() scratch-2=mine()", ""},
		{"a cell deleted", "+scratch-1=old()", "-scratch-1", "?pick=B", "scratch-1= ?pick=B", ""},
		{"deleted there and changed here", "+scratch-1=old()", "scratch-1=mine()", "-scratch-1", "scratch-1=mine()", ""},
		{"deleted here and changed there", "+scratch-1=old()", "-scratch-1", "scratch-1=theirs()", "scratch-1=theirs()", ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			w, ch := workspace.Workspace{Dir: t.TempDir()}, chapter(t)
			buffer := typeHere(w, ch, strings.Fields(tc.before)...).Lesson
			typeHere(w, ch, strings.Fields(tc.here)...)
			buffer = edited(buffer, strings.Fields(tc.editor)...)
			// The editor saves twice, and never reads the file again.
			for _, note := range []string{"\nA note.\n", "\nA longer note.\n"} {
				put(t, w.Path(ch), buffer.Text()+note)
				c := must.Get(w.Load(ch, locale.English))
				file := must.Get(lesson.ReadFile(c.Path))
				for _, want := range strings.Fields(tc.want) {
					if id, text, _ := strings.Cut(want, "="); workspace.Fields(file)[id] != text {
						t.Errorf("want %s in:\n%s", want, file.Text())
					}
				}
				if got := strings.TrimPrefix(fmt.Sprint(c.Conflicts), "map[]"); got != tc.conflicts || !strings.Contains(file.Text(), note) || c.Text() != file.Text() {
					t.Errorf("conflicts %s, want %s, in:\n%s", got, tc.conflicts, file.Text())
				}
			}
		})
	}
}

func TestAnEditorThatHasReadAnAnswerMayDeleteIt(t *testing.T) {
	w, ch := workspace.Workspace{Dir: t.TempDir()}, chapter(t)
	put(t, w.Path(ch), edited(typeHere(w, ch, "?why=mine").Lesson, "?why=").Text())
	if c := must.Get(w.Load(ch, locale.English)); c.Question("why").Answer != "" || len(c.Conflicts) > 0 || !remembered(w, c, "mine") {
		t.Errorf("answer %q, conflicts %v, history %v", c.Question("why").Answer, c.Conflicts, w.History(c))
	}
}

func TestABackupCanBeCopiedBack(t *testing.T) {
	w, ch := workspace.Workspace{Dir: t.TempDir()}, chapter(t)
	backup := must.Get(w.Reset(typeHere(w, ch, "double=mine()"), "double"))
	typeHere(w, ch, "?why=later")
	put(t, w.Path(ch), string(must.Get(os.ReadFile(backup))))
	if c := must.Get(w.Load(ch, locale.English)); c.Cell("double").Source != "mine()" || fmt.Sprint(c.Conflicts) != "map[?why:[later]]" {
		t.Errorf("conflicts %v in:\n%s", c.Conflicts, c.Text())
	}
}

func TestADeletedCopyIsBegunAgainAndRemembered(t *testing.T) {
	w, ch := workspace.Workspace{Dir: t.TempDir()}, chapter(t)
	if err := os.Remove(typeHere(w, ch, "?why=mine").Path); err != nil {
		t.Fatal(err)
	}
	for _, c := range []*workspace.Copy{must.Get(w.Load(ch, locale.English)), must.Get(w.Start(ch, locale.English)).Copy, must.Get(w.Load(ch, locale.English))} {
		if c.Question("why").Answer != "" || !remembered(w, c, "mine") {
			t.Errorf("answer %q, history %v", c.Question("why").Answer, w.History(c))
		}
	}
}

// Whatever the order of edits, the last text that each side gave a field is in
// the file, unless the other side gave it one too; and then it waits or is remembered.
func TestNoInterleavingLosesText(t *testing.T) {
	ch := chapter(t)
	must.Do(errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "30")))
	rapid.Check(t, func(r *rapid.T) {
		w := workspace.Workspace{Dir: t.TempDir()}
		buffer := typeHere(w, ch).Lesson
		last := map[string]map[bool]string{"?why": {}, "double": {}, "halve": {}}
		for step := range rapid.IntRange(1, 8).Draw(r, "steps") {
			id, here := rapid.SampledFrom(slices.Sorted(maps.Keys(last))).Draw(r, "field"), rapid.Bool().Draw(r, "here")
			last[id][here] = fmt.Sprint("text", step)
			if here {
				typeHere(w, ch, id+"="+last[id][here])
				continue
			}
			if rapid.Bool().Draw(r, "reload") {
				buffer = must.Get(lesson.ReadFile(w.Path(ch)))
			}
			buffer = edited(buffer, id+"="+last[id][here])
			put(t, w.Path(ch), buffer.Text())
			must.Get(w.Load(ch, locale.English))
		}
		c := must.Get(w.Load(ch, locale.English))
		for id, sides := range last {
			for _, text := range sides {
				if workspace.Fields(c.Lesson)[id] != text && (len(sides) == 1 || !remembered(w, c, text)) {
					r.Fatalf("%s has lost %q", id, text)
				}
			}
		}
	})
}

func TestHistoryIsBoundedAndKeepsWhatWasDeleted(t *testing.T) {
	w, ch := workspace.Workspace{Dir: t.TempDir()}, chapter(t)
	buffer := typeHere(w, ch).Text()
	essay := strings.Repeat("A long and careful answer. ", 20) + "End."
	typeHere(w, ch, "?why=first")
	typeHere(w, ch, "?why="+essay)
	for i := range 100 {
		typeHere(w, ch, fmt.Sprint("?why=try ", i))
	}
	put(t, w.Path(ch), buffer)
	c := must.Get(w.Load(ch, locale.English))
	if n := len(w.History(c)[0].Versions); n > 40 || !remembered(w, c, essay) || !remembered(w, c, "try 98") || c.Question("why").Answer != "try 99" {
		t.Errorf("%d versions, and the answer is %q", n, c.Question("why").Answer)
	}
}
