package session

import (
	"context"
	"os"
	"slices"
	"sync"
	"testing"

	"github.com/labbook/labbook/kernel/engine"
	"github.com/labbook/labbook/kernel/engine/native"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/event"
)

// watched is the machine's compiler, with a record of what it was asked.
type watched struct {
	engine.Compiler
	stalled chan context.Context // if set, it gets the context of a build that only cancelling ends

	mu               sync.Mutex
	built, discarded []string
}

func (w *watched) Build(ctx context.Context, sources ...program.GoFile) []engine.Build {
	if w.stalled != nil {
		w.stalled <- ctx
		<-ctx.Done()
		return []engine.Build{{Err: ctx.Err()}}
	}
	results := w.Compiler.Build(ctx, sources...)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.built = append(w.built, results[0].Command.Path)
	return results
}

func (w *watched) Discard(c worker.Command) {
	w.Compiler.Discard(c)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.discarded = append(w.discarded, c.Path)
}

func openWatched(t *testing.T, notebook []Cell) (*Session, *watched) {
	if err := native.Platform.Compiler.Warm(t.Context()); err != nil {
		t.Fatal(err)
	}
	s, w := open(t, Options{Workspace: t.TempDir(), Editable: true}, notebook), &watched{Compiler: native.Platform.Compiler}
	s.options.Platform.Compiler = w
	return s, w
}

// typeIn edits a cell, and waits for whatever that has prepared.
func typeIn(s *Session, notebook []Cell, index int, source string) {
	notebook[index].Source = source
	s.Set(notebook)
	s.Prepare(notebook[index].ID)
	s.preparing.Wait()
}

const slowLoop = "n := 0\nfor i := range 30_000_000 { n += step(i) }\nn"

func TestAnEditedSlowCellIsBuiltBeforeItIsRun(t *testing.T) {
	notebook := cells("func step(i int) int { return i % 2 }", "fmt.Println(`start`)\n"+slowLoop)
	s, w := openWatched(t, notebook)
	if got := outcome(t.Context(), s, "b"); got != "start\n15000000\n" {
		t.Fatalf("got %q", got)
	}
	for _, edit := range []struct {
		index        int
		source, want string
	}{
		{1, "fmt.Println(`again`)\n" + slowLoop, "again\n15000000\n"},
		{0, "func step(i int) int { return i % 3 }", "again\n30000000\n"},
	} {
		typeIn(s, notebook, edit.index, edit.source)
		before, got := len(w.built), ""
		// Output that had to be withdrawn would be here twice.
		result := s.Run(t.Context(), "b", func(e event.Event) { got += e.Text })
		if got != edit.want || result.Engine != Go || len(w.built) != before {
			t.Errorf("after %q: got %q on %s, with %d more builds", edit.source, got, result.Engine, len(w.built)-before)
		}
	}
}

func TestPreparingRunsNothingAndLeavesNothing(t *testing.T) {
	notebook := cells("x := []int{1}\nlab.WriteText(`a.txt`, `a`)", "")
	s, w := openWatched(t, notebook)
	typeIn(s, notebook, 1, "x[0]++\nlab.WriteText(`b.txt`, `b`)\nfor {}")
	first := s.prepared.worker
	typeIn(s, notebook, 1, "x[0]++\nlab.WriteText(`b.txt`, `c`)\nfor {}")
	second := s.prepared.worker
	if written, _ := os.ReadDir(s.options.Workspace); len(written) > 0 || !s.journal.Empty() || len(s.elapsed) > 0 {
		t.Errorf("a cell ran, and wrote %v", written)
	}
	if first.Alive() || !second.Alive() {
		t.Errorf("the first worker is alive: %v; the second: %v", first.Alive(), second.Alive())
	}
	if s.Close(); second.Alive() || len(w.built) != 2 || !slices.Equal(w.built, w.discarded) {
		t.Errorf("built %v and discarded %v", w.built, w.discarded)
	}
	for _, path := range w.built {
		if _, err := os.Stat(path); err == nil {
			t.Errorf("%s is still in the cache", path)
		}
	}
}

func TestAPreparedWorkerNeverRunsOtherText(t *testing.T) {
	notebook := cells("func id[T any](x T) T { return x }", "")
	s, _ := openWatched(t, notebook)
	typeIn(s, notebook, 1, "id(1)")
	notebook[1].Source = "id(2)"
	if s.Set(notebook); outcome(t.Context(), s, "b") != "2\n" {
		t.Error("the run was of what had been prepared")
	}
	typeIn(s, notebook, 1, "id(3)")
	s.prepared.worker.Close()
	if got := outcome(t.Context(), s, "b"); got != "3\n" {
		t.Errorf("after the prepared worker died: got %q", got)
	}
}

func TestABuildGivesWayToTypingAndToOtherRuns(t *testing.T) {
	notebook := cells("1 + 1", "")
	s, w := openWatched(t, notebook)
	w.stalled = make(chan context.Context)
	begin := func(source string) context.Context {
		notebook[1].Source = source
		s.Set(notebook)
		s.Prepare("b")
		return <-w.stalled
	}
	first, second := begin("for range 1 {}"), begin("for range 2 {}")
	if first.Err() == nil || second.Err() != nil {
		t.Errorf("after a keystroke the builds have %v and %v", first.Err(), second.Err())
	}
	if got := outcome(t.Context(), s, "a"); got != "2\n" || second.Err() == nil {
		t.Errorf("another cell gave %q, and left the build with %v", got, second.Err())
	}
}

func TestLightCellsAreNotBuilt(t *testing.T) {
	notebook := cells("func f() int { return 1 }", "f()")
	s, w := openWatched(t, notebook)
	s.paces["b"] = pace{slow: true}
	s.notePace(s.notebook.Unit("b"), Go, trivial/2)
	typeIn(s, notebook, 0, "func f() int { return 2 }")
	typeIn(s, notebook, 1, "f() +")
	typeIn(s, notebook, 1, "f() + 1")
	if text, result := shown(t.Context(), s, "b"); text != "3\n" || result.Engine != Yaegi || len(w.built) > 0 {
		t.Errorf("got %q on %s, after %d builds", text, result.Engine, len(w.built))
	}
}

func TestALaterSessionKnowsTheSlowCells(t *testing.T) {
	options := Options{Name: t.TempDir()}
	t.Cleanup(func() { _ = os.Remove(slowFile(Options{Name: options.Name, Engine: Auto})) })
	const step = "func step(i int) int { return i % 2 }\n"
	outcome(t.Context(), open(t, options, cells(step+slowLoop)), "a")
	var got string
	result := open(t, options, cells(step+"fmt.Println(`edited`)\n"+slowLoop)).Run(t.Context(), "a", func(e event.Event) { got += e.Text })
	if got != "edited\n15000000\n" || result.Engine != Go {
		t.Errorf("got %q on %s", got, result.Engine)
	}
	options.Platform = engine.Platform{Workers: native.Platform.Workers, Compiler: unusable{cold: true}}
	s := New(options)
	defer s.Close()
	if s.Set(cells("1 + 1")); outcome(t.Context(), s, "a") != "2\n" {
		t.Error("with no compiler, the cell did not go to the interpreter")
	}
}

func TestASlowCellIsBuiltOnceAnEditAboveItHasRun(t *testing.T) {
	notebook := cells("func step(i int) int { return i % 2 }", slowLoop)
	s, w := openWatched(t, notebook)
	outcome(t.Context(), s, "b")
	if s.PrepareNext("b"); s.prepared != nil {
		t.Error("the cell that has just run was prepared again")
	}
	notebook[0].Source = "func step(i int) int { return i % 3 }"
	s.Set(notebook)
	outcome(t.Context(), s, "a")
	s.PrepareNext("a")
	s.preparing.Wait()
	ahead := len(w.built)
	if got := outcome(t.Context(), s, "b"); got != "30000000\n" || len(w.built) != ahead {
		t.Errorf("got %q, after %d more builds", got, len(w.built)-ahead)
	}
}

func TestTheCellsBelowAQuickOneAreBuiltAfterItsRun(t *testing.T) {
	saveOnlyIfSmall(t)
	notebook := cells(compiled+stamped+"born[0]", "born[0]")
	s, w := openWatched(t, notebook)
	outcome(t.Context(), s, "a")
	typeIn(s, notebook, 0, compiled+stamped+"_ = 1\nborn[0]")
	if s.runs(s.prepared.binary, s.notebook.Units()) {
		t.Error("Run would wait for the build of a cell below")
	}
	first := outcome(t.Context(), s, "a")
	typeIn(s, notebook, 0, notebook[0].Source)
	builds := len(w.built)
	if next := outcome(t.Context(), s, "b"); next != first || len(w.built) != builds {
		t.Errorf("got %q and then %q, after %d more builds", first, next, len(w.built)-builds)
	}
}

func TestANewCellIsNotInterpretedOnceItIsBuilt(t *testing.T) {
	notebook := cells("func step(i int) int { return i % 2 }", "")
	s, _ := openWatched(t, notebook)
	typeIn(s, notebook, 1, "fmt.Println(`start`)\n"+slowLoop)
	got := ""
	// Output that had to be withdrawn would be here twice.
	if s.Run(t.Context(), "b", func(e event.Event) { got += e.Text }); got != "start\n15000000\n" {
		t.Errorf("got %q", got)
	}
}

// A replay would give these variables other values than their cell has shown.
func TestANewCellSeesWhatWasShownAboveIt(t *testing.T) {
	const byNumber = "m := map[int]bool{}\nfor i := range 99 { m[i] = true }\n"
	for _, above := range []string{
		"x := time.Now()",
		"func draw() float64 { return distuv.UnitNormal.Rand() }\nx := draw()",
		byNumber + "var x []int\nfor key := range m { x = append(x, key) }",
		byNumber + "x := slices.Collect(maps.Keys(m))",
	} {
		notebook := cells("", "")
		s, _ := openWatched(t, notebook)
		typeIn(s, notebook, 0, above+"\nfmt.Println(x)")
		first, result := shown(t.Context(), s, "a")
		typeIn(s, notebook, 1, "fmt.Println(x)")
		// On a machine that is slow enough the first cell is moved to the compiler, where a replay cannot be avoided.
		if next := outcome(t.Context(), s, "b"); next != first && !s.paces["a"].slow || result.Failure != nil {
			t.Errorf("%q showed %q, and the next cell %q", above, first, next)
		}
		s.Close()
	}
}

func TestAWaitingWorkerOutlivesTheCache(t *testing.T) {
	notebook := cells("")
	s, _ := openWatched(t, notebook)
	typeIn(s, notebook, 0, compiled+"fmt.Println(`start`)\nlen(lab.MNISTFile(`t10k-labels-idx1-ubyte`))")
	// Other tests are using this cache, so the data moves instead of being deleted.
	t.Setenv("LABBOOK_CACHE", t.TempDir())
	if got := outcome(t.Context(), s, "a"); got != "start\n10008\n" {
		t.Errorf("got %q", got)
	}
}
