package notebook

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/coder/websocket/wsjson"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/locale"
)

func TestAnEditMakesOnlyItsDependentsStale(t *testing.T) {
	c := dial(t, serve(t, sample))
	stale := func() (ids string) {
		for _, id := range []string{"base", "uses", "apart"} {
			if c.cells[id].Stale {
				ids += id + " "
			}
		}
		return ids
	}
	c.run("uses", finished)
	c.run("apart", finished)
	for _, step := range []struct{ source, want string }{{"base := 3", "base uses "}, {"base := 2", ""}, {"base := 4", "base uses "}} {
		if c.save("base", step.source); stale() != step.want {
			t.Errorf("with %s the stale cells are %q, want %q", step.source, stale(), step.want)
		}
	}
	c.ask(request{Op: "run", ID: "uses"})
	c.until(func() bool { return len(c.cells["uses"].Items) == 1 && c.cells["uses"].Items[0].Text == "twice: 8\n" })
	if c.cells["uses"].Stale {
		t.Error("a cell is stale after running")
	}
}

func TestRunAllWaitsForAnswersAndLongCells(t *testing.T) {
	c := dial(t, serve(t, sample))
	c.ask(request{Op: "runAll"})
	if got := *c.cells["try"].WaitsFor; got != (waitView{script.Wait{Cell: "double", Reason: script.ForAnswer}, "Doubling"}) {
		t.Errorf("try waits for %+v", got)
	}
	if got := c.cells["after-slow"].WaitsFor.Wait; got != (script.Wait{Cell: "slow", Reason: script.ForLong}) {
		t.Errorf("after-slow waits for %+v", got)
	}
	c.run("slow", finished)
	if got := c.run("after-slow", finished).Items[0].Text; got != "slow: 7\n" {
		t.Errorf("after the long cell: %q", got)
	}
}

func TestACellWaitsForAnExerciseThatWasEmptied(t *testing.T) {
	c := dial(t, serve(t, sample))
	c.save("double", "")
	if got := c.run("try", waitingCell).WaitsFor.Wait; got != (script.Wait{Cell: "double", Reason: script.ForAnswer}) {
		t.Errorf("try waits for %+v", got)
	}
}

func TestAnEditOverrulesASlider(t *testing.T) {
	c := dial(t, serve(t, sample))
	shows := func(value float64) func() bool {
		return func() bool { s := c.cells["slide"]; return s.State == finished && s.Items[0].Slider.Value == value }
	}
	c.ask(request{Op: "slide", ID: "slide", Name: "slope", Number: 9})
	c.until(shows(9))
	c.save("slide", strings.Replace(c.fields.Values["slide"], "1, 3)", "1, 4)", 1))
	c.ask(request{Op: "run", ID: "slide"})
	c.until(shows(4))
}

func TestScrollingRunsOnlyTheBooksCode(t *testing.T) {
	c := dial(t, serve(t, sample))
	c.save("base", "base := 3")
	for _, id := range []string{"uses", "after-slow", "slide"} {
		c.ask(request{Op: "preview", ID: id})
	}
	c.until(func() bool { return c.cells["slide"].State == finished })
	if c.cells["uses"].State != idle || c.cells["after-slow"].State != idle {
		t.Errorf("uses is %s and after-slow is %s", c.cells["uses"].State, c.cells["after-slow"].State)
	}
}

func TestOutputStreamsAndHelpAnswersWhileACellRuns(t *testing.T) {
	c := dial(t, serve(t, sample))
	c.save("apart", `fmt.Println("begun"); lab.Progress("steps", 1, 4); time.Sleep(time.Hour)`)
	c.ask(request{Op: "run", ID: "apart"})
	c.until(func() bool { return len(c.cells["apart"].Items) == 2 })
	c.run("uses", queued)

	problems := decode[[]problem](t, c.ask(request{Op: "diagnose", ID: "uses", Value: "// 中文\nfmt.Println(bse)"}))
	if len(problems) != 1 || problems[0].Line != 2 || problems[0].Column != 13 {
		t.Errorf("diagnosed %+v", problems)
	}
	found := decode[completions](t, c.ask(request{Op: "complete", ID: "uses", Value: "math.Sqrt(bas", Offset: 13}))
	if len(found.Names) != 1 || found.Names[0] != (completion{"base", "int"}) || !strings.HasPrefix(found.Signature, "math.Sqrt(") {
		t.Errorf("completed %+v", found)
	}

	late := dial(t, c.site)
	late.ask(request{Op: "stop"})
	late.until(func() bool { return late.cells["apart"].State == broken })
	if got := late.cells["apart"]; got.Items[0].Text != "begun\n" || late.cells["uses"].State != idle {
		t.Errorf("a second tab sees %+v, and the queued cell is %s", got, late.cells["uses"].State)
	}
}

func TestFloodsAreAbridged(t *testing.T) {
	c := dial(t, serve(t, sample))
	c.save("apart", `for i := range 300 { lab.NewTable("n").Row(i).Show() }; fmt.Print(strings.Repeat("界", 100000), "end")`)
	items := c.run("apart", finished).Items
	last := items[len(items)-1].Text
	if len(items) != maxItems+1 || len(last) > maxText+100 || !strings.Contains(last, "not shown") || !strings.HasSuffix(last, "界end") {
		t.Errorf("%d items, the last of %d bytes", len(items), len(last))
	}
}

func TestRunAllCountsWhatRan(t *testing.T) {
	c := dial(t, serve(t, sample))
	c.run("slow", finished)
	// Of the eleven cells, the long ones are skipped whether or not they have run before.
	if got := decode[tally](t, c.ask(request{Op: "runAll"})); got != (tally{Ran: 7, Long: 2, Waiting: 2, First: "double"}) {
		t.Errorf("got %+v", got)
	}

	c.save("apart", `fmt.Println("begun"); time.Sleep(time.Hour)`)
	must(t, wsjson.Write(t.Context(), c.conn, request{Serial: -1, Op: "runAll"}))
	c.until(func() bool { return c.cells["apart"].State == inProgress && len(c.cells["apart"].Items) == 1 })
	dial(t, c.site).ask(request{Op: "stop"})
	m := c.next()
	for m.Serial != -1 {
		m = c.next()
	}
	if got := decode[tally](t, m.Body); got != (tally{Ran: 2, Long: 1, Stopped: 8}) {
		t.Errorf("stopped half-way: %+v", got)
	}
}

func TestRunAllKeepsAQueuedLongCell(t *testing.T) {
	c := dial(t, serve(t, sample))
	c.save("apart", `time.Sleep(time.Hour)`)
	c.run("apart", inProgress)
	c.run("slow", queued)
	c.save("apart", "")
	d := c.site.openChapter(t.Context(), c.site.chapter(sampleChapter))
	b, err := d.enqueueMany(everyCell)
	must(t, err)
	d.mu.Lock()
	d.cancel() // the sleeping cell ends, and the queue goes on
	d.mu.Unlock()
	<-b.done
	c.until(func() bool { return c.cells["slow"].State == finished && c.cells["after-slow"].State == finished })
}

func TestAWaitLeavesTheOldOutput(t *testing.T) {
	c := dial(t, serve(t, sample))
	starter := c.fields.Values["double"]
	c.save("double", "func Double(x int) int { return 2 * x }")
	c.run("slow-try", finished)
	c.save("double", starter)
	if got := c.run("slow-try", waitingCell); got.WaitsFor.Title != "Doubling" || !got.Stale || got.Items[0].Text != "doubled: 8\n" {
		t.Errorf("got %+v", got)
	}
}

func TestAKeptOutputGoesStaleWithItsFile(t *testing.T) {
	s := serve(t, sample)
	table := filepath.Join(s.Workspace.Dir, "data.csv")
	must(t, os.WriteFile(table, []byte("x,y\n1,2\n"), 0o644))
	c := dial(t, s)
	c.save("slow", `lab.ReadTable("data.csv").Show()`)
	c.run("slow", finished)
	c = dial(t, s.restart(t))
	if got := c.cells["slow"]; got.State != finished || got.Stale || got.Restored.IsZero() || len(got.Items) != 1 {
		t.Fatalf("after a restart: %+v", got)
	}
	must(t, os.WriteFile(table, []byte("x,y\n3,4\n"), 0o644))
	c.until(func() bool { return c.cells["slow"].Stale && c.cells["slow"].Files == "data.csv" })
}

func TestACopiedCellKeepsItsSeed(t *testing.T) {
	c := dial(t, serve(t, sample))
	c.save("apart", "fmt.Println(rand.Int())")
	want := c.run("apart", finished).Items[0].Text
	id := decode[string](t, c.ask(request{Op: "duplicate", ID: "apart"}))
	if got := c.run(id, finished).Items[0].Text; got != want {
		t.Errorf("the copy drew %s, and the original %s", got, want)
	}
	if runs := decode[[]runView](t, c.ask(request{Op: "runs", ID: id})); len(runs) != 2 || runs[0].Cell != "apart" || runs[1].Changes != nil {
		t.Errorf("the copy is compared with %+v", runs)
	}
	c.save(id, "//labbook:seed other\nfmt.Println(rand.Int())")
	c.ask(request{Op: "run", ID: id})
	c.until(func() bool { return c.cells[id].Number == 2 })
	if c.cells[id].Items[0].Text == want {
		t.Error("another seed drew the same")
	}
}

func TestACopyOfALongCellStaysLong(t *testing.T) {
	s := serve(t, sample)
	c := dial(t, s)
	c.save("base", "base := 10")
	buffer := s.file(sampleChapter)
	id := decode[string](t, c.ask(request{Op: "duplicate", ID: "slow"}))
	source := c.fields.Values[id]
	for _, step := range []struct {
		name string
		do   func()
	}{
		{"copying", func() {}},
		{"a merge", func() { s.saveBuffer(t, buffer, "base := 10", "base := 20"); c.ask(request{Op: "history"}) }},
		{"undoing its deletion", func() {
			c.ask(request{Op: "remove", ID: id})
			c.ask(request{Op: "insert", Name: id, ID: "slow", Value: source})
		}},
		{"translation", func() { c.ask(request{Op: "language", Lang: locale.Chinese}) }},
	} {
		if step.do(); !strings.Contains(s.file(sampleChapter), `id="`+id+`" tags=["scratch", "long"]`) {
			t.Fatalf("after %s:\n%s", step.name, s.file(sampleChapter))
		}
	}
}

func TestTheBooksRunIsKept(t *testing.T) {
	dir := t.TempDir()
	const plot = `lab.WriteText("rate.txt", fmt.Sprint(rate)); lab.Plot("Cost").Curve("", []float64{9, rate}).Show()`
	must(t, os.CopyFS(dir, fstest.MapFS{sampleChapter + "/README.md": {Data: []byte("# Curves\n\n" +
		lesson.Fence(`go id="rate"`, "rate := 2.0") + "\n" + lesson.Fence(`go id="plot" tags=["long"]`, plot))}}))
	s := serve(t, dir)
	c := dial(t, s)
	c.save("rate", "rate := 5.0")
	c.run("plot", finished)
	c.until(func() bool { return c.cells["plot"].Number == 1 })
	compare := request{Op: "compare", ID: "plot", Runs: []workspace.RunName{{Cell: "plot", Number: workspace.BookRun}, {Cell: "plot", Number: 1}}}
	if got := decode[comparison](t, c.ask(compare)); !got.BookLacks || len(got.Overlays) > 0 {
		t.Errorf("before the book's code has run: %+v", got)
	}
	c.ask(request{Op: "runBook", ID: "plot"})
	if got := decode[comparison](t, c.ask(compare)); got.BookLacks || len(got.Overlays) != 1 {
		t.Errorf("after the book's code has run: %+v", got)
	}
	c.ask(request{Op: "pin", ID: "plot", Number: workspace.BookRun})
	ch := s.openChapters[sampleChapter].chapter
	if pinned, err := s.Workspace.Pinned(ch); err != nil || len(pinned) != 1 || pinned[0].Events[0].Figure.Layers[0].Y[1] != 2 {
		t.Errorf("the book's curve is not pinned: %v %v", pinned, err)
	}
	if last, _ := s.Workspace.LastRun(ch, "plot"); last.Number != 1 {
		t.Errorf("the learner's last run is number %d", last.Number)
	}
	if mine, _ := os.ReadFile(filepath.Join(s.Workspace.Dir, "rate.txt")); string(mine) != "5" {
		t.Errorf("the learner's file has %q", mine)
	}
}

func TestASaveRunsItsCellOnlyIfTheFileTookIt(t *testing.T) {
	c := dial(t, serve(t, sample))
	c.save("uses", "1")
	if s := decode[saved](t, c.ask(request{Op: "save", ID: "uses", Base: "1", Value: `fmt.Print("new")`, ThenRun: true})); !s.Queued {
		t.Fatalf("the cell was not queued: %+v", s)
	}
	c.until(func() bool { return len(c.cells["uses"].Items) == 1 && c.cells["uses"].Items[0].Text == "new" })
	if s := decode[saved](t, c.ask(request{Op: "save", ID: "uses", Base: "1", Value: "3", ThenRun: true})); !s.Conflict || s.Queued {
		t.Errorf("a save over a version that the page had not seen gave %+v", s)
	}
}
