package browser_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall/js"
	"testing"

	"github.com/labbook/labbook/kernel/engine/browser"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/event"
)

func TestTablesInEveryFormat(t *testing.T) {
	workspace := t.TempDir()
	if err := os.WriteFile(filepath.Join(workspace, "gbk.csv"), []byte("name,x\n\xc4\xe3\xba\xc3,1\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	const roundTrip = `lab.WriteTable("NAME", lab.NewTable("x").Row(1.5).Row(2)); fmt.Println(lab.ReadTable("NAME").Column("x"))`
	s := open(t, session.Options{Workspace: workspace}, cells(
		strings.ReplaceAll(roundTrip, "NAME", "t.csv"), strings.ReplaceAll(roundTrip, "NAME", "t.xlsx"),
		`fmt.Println(lab.ReadTable("gbk.csv", lab.Encoding("gbk")).Strings("name"))`, `lab.ReadTable("t.xlsx", lab.Sheet("none"))`))
	wantOutput(t, s, "a", "[1.5 2]")
	wantOutput(t, s, "b", "[1.5 2]")
	wantOutput(t, s, "c", "[你好]")
	if _, result := printed(t.Context(), s, "d"); result.Failure == nil || !strings.Contains(result.Failure.Message.EN, `t.xlsx: it has no sheet "none"`) {
		t.Errorf("got %v", result.Failure)
	}
}

// watchFetches lists the engine's files as they are fetched. While offline is set, they fail.
func watchFetches(t *testing.T, offline *bool) *[]string {
	var names []string
	fetch := js.Global().Get("fetch")
	watcher := js.FuncOf(func(_ js.Value, args []js.Value) any {
		if *offline {
			return js.Global().Get("Promise").Call("reject", "offline")
		}
		names = append(names, strings.TrimPrefix(args[0].String(), base))
		return fetch.Invoke(args[0])
	})
	js.Global().Set("fetch", watcher)
	t.Cleanup(func() { js.Global().Set("fetch", fetch) })
	return &names
}

func TestFilesAreFetchedWhenNeededAndAgainAfterAFailure(t *testing.T) {
	offline := true
	fetched := watchFetches(t, &offline)
	last := map[browser.Part]browser.Progress{}
	p := browser.New(browser.Options{Base: base, Progress: func(p browser.Progress) { last[p.What] = p }})
	s := open(t, session.Options{Platform: p, Engine: session.Yaegi}, cells("6 * 7", "train, test := lab.MNIST()\nfmt.Println(train.Len(), test.Label(0))"))
	for _, tt := range []struct {
		id, want string
		part     browser.Part
		files    int
	}{{"a", "42", browser.Interpreter, 1}, {"b", "60000 7", browser.MNIST, 5}} {
		offline = true
		if _, result := printed(t.Context(), s, tt.id); result.Failure == nil || !strings.Contains(result.Failure.Message.EN, "check the network") || last[tt.part].Err == nil {
			t.Errorf("offline, cell %s failed with %v, and the progress is %+v", tt.id, result.Failure, last[tt.part])
		}
		offline = false
		wantOutput(t, s, tt.id, tt.want)
		if p := last[tt.part]; !p.Finished || p.Err != nil || p.Done == 0 || p.Done != p.Total {
			t.Errorf("the last progress is %+v", p)
		}
		if got := slices.DeleteFunc(slices.Clone(*fetched), func(name string) bool { return !strings.HasSuffix(name, ".gz") }); len(got) != tt.files {
			t.Errorf("by the end of cell %s it has fetched %v", tt.id, got)
		}
	}
}

func TestWithoutTheCompilerSlowCellsAreInterpreted(t *testing.T) {
	var offline bool
	watchFetches(t, &offline)
	s := open(t, session.Options{Platform: browser.New(browser.Options{Base: base})}, cells("1", "n := 0\nfor i := range 3_000_000 { n += i % 3 }\nn", "go func() {}()"))
	wantOutput(t, s, "a", "1")
	offline = true
	wantOutput(t, s, "b", "3000000")
	if _, result := printed(t.Context(), s, "c"); result.Failure == nil || result.Failure.Cause != event.Refused {
		t.Errorf("got %v", result.Failure)
	}
}
