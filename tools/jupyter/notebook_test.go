package jupyter

import (
	"cmp"
	"path/filepath"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/engine/native"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/store"
	"github.com/labbook/labbook/tools/testing/must"
)

func TestCellsAreKnownInBothLanguagesAndReadTheirChaptersData(t *testing.T) {
	const english, chinese, starter = `fmt.Print("it says ", lab.ReadText("x.txt"))`, `fmt.Print("内容是 ", lab.ReadText("x.txt"))`, "// TODO：填写\nfunc F() {}"
	dir := t.TempDir()
	for name, text := range map[string]string{
		"1-a/README.md": "x.txt", "1-a/x.txt": "one", "2-b/x.txt": "two",
		"2-b/README.md":    lesson.Fence(`go id="read"`, english) + lesson.Fence(`go id="f" tags=["exercise"]`, "// TODO\nfunc F() {}"),
		"2-b/README.zh.md": lesson.Fence(`go id="read"`, chinese) + lesson.Fence(`go id="f" tags=["exercise"]`, starter),
	} {
		must.Do(store.WriteFile(filepath.Join(dir, name), []byte(text)))
	}
	chapters := must.Get(course.Open(dir))
	n := newNotebook(Options{Course: chapters, Session: session.Options{Platform: native.Platform}})
	defer n.session.Close()
	for _, step := range []struct{ code, id, want string }{{chinese, "read", "内容是 two"}, {starter, "f", "f"}} {
		var r request
		r.Content.Code = step.code
		printed := ""
		result := n.run(t.Context(), &r, []*request{&r}, 1, func(e event.Event) { printed += e.Text })
		id := result.ID
		if got := cmp.Or(result.WaitsFor, printed); id != step.id || got != step.want {
			t.Errorf("cell %s gave %q (%v), want cell %s to give %q", id, got, result.Failure, step.id, step.want)
		}
	}
}

// The kernel has seen no starter: JupyterLab's copy of the cell's metadata is all that it has.
func TestAnExportedExerciseWaitsAsInTheTerminal(t *testing.T) {
	for _, c := range []struct {
		id, code, use string
		waits         bool
	}{
		{"update", "", "_ = Update", true},
		{"update", "func Update() {} // TODO", "_ = Update", false},
		{"my-own", "func F() {} // TODO", "F()", true},
		{"my-own", "func F() {}", "F()", false},
	} {
		f := newFrontEnd(t)
		var exercise, use request
		exercise.Metadata.CellID, exercise.Metadata.ID, exercise.Metadata.Tags, exercise.Content.Code = "a", c.id, []any{"exercise"}, c.code
		use.Metadata.CellID, use.Content.Code = "b", c.use
		for _, r := range []*request{&exercise, &use} {
			if o := f.kernel.run(t.Context(), r, []*request{r}, 1, nil); o.Failure != nil && c.id != "update" || (o.WaitsFor == "a") != c.waits {
				t.Errorf("with %q in %s, %q gave %+v", c.code, c.id, r.Content.Code, o)
			}
		}
	}
}

func TestOnlyLabbooksOwnMentionsOfACellAreRelabelled(t *testing.T) {
	f := newFrontEnd(t)
	for i, c := range [][3]string{
		{"a b", "type T int\nfunc (T) M() {}", ""},
		{"second", "func (T) M(int) {}", "method T.M was declared in cell In[1] with"},
		{"third", `panic("cell second is empty")`, "cell second is empty"},
	} {
		var r request
		r.Metadata.CellID, r.Content.Code = c[0], c[1]
		got := ""
		if o := f.kernel.run(t.Context(), &r, []*request{&r}, i+1, nil); o.Failure != nil {
			got = f.kernel.labelled(o.Failure).Message.EN
		}
		if !strings.Contains(got, c[2]) {
			t.Errorf("%q failed with %q, want %q", c[1], got, c[2])
		}
	}
}
