package session

import (
	"context"
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/labbook/labbook/kernel/engine/native"
	"github.com/labbook/labbook/kernel/event"
)

// A cell of a random notebook is one of these, with a digit for each %[1]d.
// They alias, capture, redeclare and fail, and never print before they fail. An @ is the cell's id.
var snippets = []string{
	"n := %[1]d", "n += %[1]d", "n := n * 2 + %[1]d", "fmt.Println(n, %[1]d)",
	"xs := []int{%[1]d, 1}", "ys := xs; _ = %[1]d", "ys[0] += %[1]d", "xs[1] = n + %[1]d", "fmt.Println(xs, %[1]d)",
	"p := &n; _ = %[1]d", "*p = %[1]d", "var n int; n++; _ = %[1]d",
	"func f() int { n++; return n + %[1]d }", "func f() int { return %[1]d }", "fmt.Println(f(), %[1]d)",
	"g := func() int { xs[0]++; return xs[0] * %[1]d }", "fmt.Println(g(), %[1]d)",
	"type T struct{ v int }\nt := &T{%[1]d}", "func (t *T) M() int { t.v += %[1]d; return t.v }", "fmt.Println(t.M(), %[1]d)",
	"n = 100; xs[0] = 100; _ = xs[%[1]d]", "n = oops + %[1]d", "n = rand.IntN(10) + %[1]d",
	save + "_ = %[1]d", load + "n += %[1]d", "n += %[1]d\n" + save + "_ = xs[%[1]d]", `fmt.Println(lab.ReadText("n.txt"), %[1]d)`,
	load + "n = n*10 + %[1]d\n" + save + slow + "fmt.Println(n)", tally + "n += %[1]d", tally + slow + "_ = xs[%[1]d]", compiled + tally + "xs[0] += %[1]d",
	tally + "n++\n" + save + "fmt.Println(%[1]d)\ntime.Sleep(20 * time.Millisecond)",
}

// tally counts a cell's runs in a file of its own.
const tally = `lab.WriteText("@.txt", lab.ReadText("@.txt")+"x")` + "\n"

func workspaceFor(t *testing.T, notebook []Cell) string {
	dir := t.TempDir()
	for _, c := range notebook {
		put(t, dir, c.ID+".txt", "")
	}
	put(t, dir, "n.txt", "0")
	return dir
}

// withoutCulprit leaves out which cell is waited for: of several that fail, a session may not have run the first.
func withoutCulprit(shown string) string {
	before, _, waits := strings.Cut(shown, "[waits for")
	return fmt.Sprint(before, waits)
}

// After any history of edits, runs and stops, a cell shows what it would in a fresh run from the top. And the
// workspace holds the writes of just the runs that were asked for and succeeded, once each.
func TestNoHiddenState(outer *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "12"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			_ = f.Value.Set(value) // both are numbers
		}
	}
	saveAlways(outer)
	layerAlways(outer)
	snippet := rapid.Custom(func(t *rapid.T) string {
		return fmt.Sprintf(snippets[rapid.Uint32().Draw(t, "snippet")*2654435761>>8%uint32(len(snippets))], rapid.IntRange(0, 3).Draw(t, "digit"))
	})
	rapid.Check(outer, func(t *rapid.T) {
		start := []string{
			`lab.WriteText("n.txt", "5")`, "n := 1\nxs := []int{1, 2}\nys := xs\np := &n",
			"type T struct{ v int }\nt := &T{}\nfunc (t *T) M() int { return t.v }\nfunc f() int { return n }",
		}
		notebook := cells(slices.Concat(start, rapid.SliceOfN(snippet, 6, 6).Draw(t, "cells"), []string{"fmt.Println(n, xs, ys, *p, t.v)"})...)
		dir := workspaceFor(outer, notebook)
		live := New(Options{Platform: native.Platform, Workspace: dir, Editable: true, Engine: rapid.SampledFrom([]Engine{Auto, Go}).Draw(t, "engine")})
		defer live.Close()
		var want, saved []string
		disk, stops := map[string]string{"n": "0"}, map[string]bool{}
		for _, c := range notebook {
			disk[c.ID] = ""
		}
		for range 12 {
			// The first cell stays, so that no other reads n.txt as earlier runs have left it.
			i, action := rapid.IntRange(1, len(notebook)-1).Draw(t, "cell"), rapid.IntRange(0, 7).Draw(t, "action")
			switch action {
			case 0:
				notebook[i].Source, want = snippet.Draw(t, "edit"), nil
			case 1:
				j := rapid.IntRange(1, len(notebook)-1).Draw(t, "swap")
				notebook[i], notebook[j], want = notebook[j], notebook[i], nil
			}
			if want == nil {
				for j, c := range notebook {
					notebook[j].Source = strings.ReplaceAll(c.Source, "@", c.ID)
				}
				want, saved = freshRun(outer, notebook)
			}
			live.Set(notebook)
			// What is prepared may be for this run, for another, or out of date by the time it is used.
			if typedIn := rapid.IntRange(1, 2*len(notebook)).Draw(t, "prepared"); typedIn < len(notebook) {
				live.Prepare(notebook[[]int{i, typedIn}[typedIn%2]].ID)
				live.preparing.Wait()
			}
			c := notebook[i]
			ctx, stop := context.WithCancel(t.Context())
			got := ""
			result := live.Run(ctx, c.ID, func(e event.Event) {
				if got += e.Text; e.Restart {
					got = ""
				} else if action >= 6 {
					stop()
				}
			})
			stop()
			interrupted := result.Failure != nil && result.Failure.Cause == event.Interrupted
			stops[c.ID] = stops[c.ID] || interrupted
			if got += ending(result); !interrupted && (!result.Stopped || !stops[result.WaitsFor]) && withoutCulprit(got) != withoutCulprit(want[i]) {
				t.Fatalf("cell %s of %+v shows %q, and %q in a fresh run", c.ID, notebook, got, want[i])
			}
			if ending(result) == "" && strings.Contains(c.Source, save) {
				disk["n"] = saved[i]
			}
			if ending(result) == "" && strings.Contains(c.Source, `+"x"`) {
				disk[c.ID] += "x"
			}
			for name, text := range disk {
				if got := read(outer, filepath.Join(dir, name+".txt")); got != text {
					t.Fatalf("after cell %s of %+v, %s.txt holds %q, not %q", c.ID, notebook, name, got, text)
				}
			}
		}
	})
}

// freshRun returns what each cell shows in a run from the top, and what n.txt then holds.
func freshRun(t *testing.T, notebook []Cell) (shows, saved []string) {
	dir := workspaceFor(t, notebook)
	fresh := New(Options{Platform: native.Platform, Workspace: dir})
	defer fresh.Close()
	fresh.Set(notebook)
	for _, c := range notebook {
		shows = append(shows, outcome(t.Context(), fresh, c.ID))
		saved = append(saved, read(t, filepath.Join(dir, "n.txt")))
	}
	return shows, saved
}
