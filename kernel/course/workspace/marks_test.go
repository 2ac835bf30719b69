package workspace_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/tools/testing/must"
)

func TestAMarkGoesWithItsAnswersMeaning(t *testing.T) {
	const passed = "func Double() string {\n\t// twice\n\treturn \"a b\"\n}"
	// The first release stored this for that answer.
	const released = `{"format": 1, "hints": {}, "marks": {"double": {"passed": true, "score": 1, "answer": "33ddc847456d675b"}}}`
	for code, stands := range map[string]bool{
		passed:                                   true,
		strings.ReplaceAll(passed, "\t", "    "): true,
		strings.ReplaceAll(passed, "twice\n", "twice "): false,
		strings.ReplaceAll(passed, "a b", "a  b"):       false,
	} {
		for _, old := range []bool{false, true} {
			w, ch := workspace.Workspace{Dir: t.TempDir()}, chapter(t)
			if c := typeHere(w, ch, "double="+passed); old {
				put(t, filepath.Join(w.Dir, ".labbook", "01-tiny.json"), released)
			} else if err := w.Record(c, map[string]workspace.Mark{"double": {Passed: true}}); err != nil {
				t.Fatal(err)
			}
			if got := must.Get(w.Progress(typeHere(w, ch, "double="+code))).Questions["double"]; got.Done != stands || (got.Outdated == nil) != stands {
				t.Errorf("%q (from the first release: %v) has status %+v", code, old, got)
			}
		}
	}

	// An editor joined the lines before this release first saw the file.
	w, ch := workspace.Workspace{Dir: t.TempDir()}, chapter(t)
	c := typeHere(w, ch, "double="+strings.ReplaceAll(passed, "twice\n", "twice "))
	put(t, filepath.Join(w.Dir, ".labbook", "01-tiny.json"), released)
	if must.Get(w.Progress(c)).Questions["double"].Done {
		t.Error("the first release's mark stands for code that has lost its return")
	}
}

func TestAWrittenAnswerMustSaySomething(t *testing.T) {
	for _, tc := range []struct {
		text string
		mark *workspace.Mark
		done bool
	}{{"?", nil, false}, {"……", nil, false}, {"因为", nil, true}, {"no idea", &workspace.Mark{}, false}, {"half", &workspace.Mark{Score: 0.5}, true}} {
		w := workspace.Workspace{Dir: t.TempDir()}
		c := typeHere(w, chapter(t), "?why="+tc.text)
		if tc.mark != nil {
			must.Do(w.Record(c, map[string]workspace.Mark{"why": *tc.mark}))
		}
		if got := must.Get(w.Progress(c)).Questions["why"].Done; got != tc.done {
			t.Errorf("%q with mark %v: done is %v", tc.text, tc.mark, got)
		}
	}
}
