package chapters_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/tools/testing/must"
)

// A golden file shows only that nothing changed. The oracle tests hold each
// chapter to testdata/oracle.json, whose origin writing-a-chapter.md gives.
// Values on both sides are as encoding/json has them: float64, string, bool
// and []any.

var expected = sync.OnceValues(func() (root any, err error) {
	err = json.Unmarshal(must.Get(os.ReadFile("testdata/oracle.json")), &root)
	return root, err
})

// oracle returns the value at a path of keys and indices, such as
// "lab1.q1_learning_rate.0.epochs".
func oracle(t *testing.T, path string) any {
	t.Helper()
	v := must.Get(expected())
	for step := range strings.SplitSeq(path, ".") {
		list, _ := v.([]any)
		object, _ := v.(map[string]any)
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(list) {
			v = list[i]
		} else if v = object[step]; v == nil {
			t.Fatalf("the oracle has no %q in %s", step, path)
		}
	}
	return v
}

// literal returns Go source for a number, or for lists of them at any depth.
func literal(v any) string {
	list, ok := v.([]any)
	if !ok {
		return fmt.Sprintf("%#v", v)
	}
	items := make([]string, len(list))
	inner := "float64"
	for i, item := range list {
		items[i] = literal(item)
		if typ, _, nested := strings.Cut(items[i], "{"); nested {
			inner = typ
		}
	}
	return "[]" + inner + "{" + strings.Join(items, ", ") + "}"
}

// observe runs code after all the cells of a chapter, with its solutions laid
// in, and returns what the code gave to record.Value, by name.
func observe(t *testing.T, chapter, code string) map[string]any {
	t.Helper()
	ch := must.Get(onDisk().Find(chapter))
	cells := solve(ch, true).Cells
	cells = append(cells, session.Cell{Cell: program.Cell{ID: "oracle#", Source: code, Check: true}})
	events, _ := run(t, open(t, session.Options{Engine: session.Go, Limits: worker.Limits{Time: time.Hour}}, cells), "oracle#")
	values := map[string]any{}
	for _, e := range events {
		if o := e.Observation; o != nil && o.Kind == event.Measured {
			values[o.Name] = plain(o.Value)
		}
	}
	return values
}

func plain(v event.Value) any {
	switch {
	case v.Kind == event.Number:
		return v.Number
	case v.Kind == event.List:
		list := make([]any, len(v.List))
		for i, item := range v.List {
			list[i] = plain(item)
		}
		return list
	case strings.HasPrefix(v.Word, `"`):
		return must.Get(strconv.Unquote(v.Word))
	case v.Word == "nil":
		return nil
	}
	return v.Word == "true"
}

// agree reports the first place where got is further than tol from want. The
// tolerance is relative for numbers larger than 1.
func agree(t *testing.T, what string, got, want any, tol float64) bool {
	t.Helper()
	same := false
	switch want := want.(type) {
	case int:
		return agree(t, what, got, float64(want), tol)
	case float64:
		x, ok := got.(float64)
		same = ok && math.Abs(x-want) <= tol*max(1, math.Abs(want))
	case []any:
		list, ok := got.([]any)
		same = ok && len(list) == len(want)
		for i := 0; same && i < len(want); i++ {
			if !agree(t, fmt.Sprintf("%s[%d]", what, i), list[i], want[i], tol) {
				return false
			}
		}
	case string, bool:
		same = got == want
	}
	if !same {
		t.Errorf("%s is %v, and the oracle has %v", what, got, want)
	}
	return same
}
