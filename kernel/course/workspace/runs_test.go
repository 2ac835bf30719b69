package workspace_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/testing/must"
)

func TestRunsAreBoundedButForPins(t *testing.T) {
	w, ch := workspace.Workspace{Dir: t.TempDir()}, chapter(t)
	c := must.Get(w.Load(ch, locale.English))
	for i := 1; i <= 15; i++ {
		code := []workspace.Source{{ID: "first", Code: fmt.Sprint("x := ", i), Inputs: map[string]float64{"rate": 0.5}}}
		r := workspace.Run{Cell: "first", Code: code, Changes: c.ChangesFromBook(code),
			Events: []event.Event{{Figure: &event.Figure{Layers: []event.Layer{{Y: []float64{math.NaN()}}}}}}}
		if first, again := must.Get(w.KeepRun(ch, r)), must.Get(w.KeepRun(ch, r)); first != i || again != i {
			t.Fatalf("run %d was numbered %d, and its repeat %d", i, first, again)
		}
		must.Do(w.Pin(ch, "first", i, i == 3))
	}
	var numbers []int
	for _, n := range w.RunNames(ch)["first"] {
		numbers = append(numbers, n.Number)
	}
	pinned := must.Get(w.Pinned(ch))
	if fmt.Sprint(numbers) != "[1 3 7 8 9 10 11 12 13 14 15]" || len(pinned) != 1 || fmt.Sprint(pinned[0].Changes) != "[{first x := 1 x := 3} {first  rate = 0.5}]" {
		t.Errorf("kept %v, pinned %+v", numbers, pinned)
	}
}
