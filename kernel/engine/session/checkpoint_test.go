package session

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/labbook/labbook/kernel/guest/snapshot"
)

func saveAlways(t *testing.T) {
	usual, ifSmall := worthSaving, worthSavingIfSmall
	worthSaving, worthSavingIfSmall = 0, 0
	t.Cleanup(func() { worthSaving, worthSavingIfSmall = usual, ifSmall })
}

// Each case's first cell also reads the clock, which gives a replay away. Its
// second is added only afterwards, so that the first one's worker lacks it.
func TestCompiledValuesOutliveTheirWorker(t *testing.T) {
	saveAlways(t)
	for _, tt := range []struct {
		name, first, second, want string
		replayed                  bool
	}{
		{"aliases", `
			a := []float64{1, 2, 3, 4}
			head, tail, empty, p := a[:1:2], a[1:], []int{}, &a[3]
			n := 1
			q := &n
			var grid [2][2]int
			row := grid[1][:]
			m := mat.NewDense(2, 2, a)
			var view mat.Matrix = m.Slice(1, 2, 0, 2).T()
			_, _, _, _, _, _ = head, tail, empty, p, q, row`, `
			head = append(head, 20); *p = 40; *q = 5; row[0] = 6
			fmt.Println(a, tail, cap(head), empty == nil, n, grid, view.At(1, 0))`,
			"[1 20 3 40] [20 3 40] 2 false 5 [[0 0] [6 0]] 40\n", false},
		{"a model", `
			type Layer interface{ F(float64) float64 }
			type Scale struct{ k float64; act func(float64) float64; name string }
			type Relu struct{}
			type Node struct{ next *Node; by map[string]any }
			func double(x float64) float64 { return 2 * x }
			func (s *Scale) F(x float64) float64 { return s.act(s.k * x) }
			func (Relu) F(x float64) float64 { return max(x, 0) }
			s := &Scale{3, double, "scale"}
			layers := []Layer{s, Relu{}, s, nil}
			ring := &Node{by: map[string]any{"s": s, "copy": *s}}
			ring.next = &Node{ring, ring.by}
			rng := rand.New(rand.NewPCG(1, 2))
			rng.Uint64()`, `
			s.k = 1; ring.by["n"] = 1
			twin := rand.NewPCG(1, 2); twin.Uint64()
			fmt.Println(layers[2].F(layers[1].F(layers[0].F(1))), layers[3], ring.next.next == ring, len(ring.next.by),
				ring.by["s"] == any(s), ring.by["copy"].(Scale).k, s.name, rng.Uint64() == twin.Uint64())`,
			"4 <nil> true 3 true 3 scale true\n", false},
		{"a closure", "count := func() func() int { n := 0; return func() int { n++; return n } }()\ncount()", "count()", "2\n", true},
		{"a library's own value", "var err error = strconv.ErrRange", "err == strconv.ErrRange", "true\n", true},
	} {
		notebook := cells(tt.first+"\nborn := time.Now().UnixNano()\nfmt.Print(\"born\", born)", tt.second, "fmt.Print(\"born\", born)")
		s := open(t, Options{Engine: Go, Editable: true}, notebook[:1])
		born := outcome(t.Context(), s, "a")
		s.Set(notebook)
		for range 2 {
			if got := outcome(t.Context(), s, "b"); got != tt.want {
				t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
			}
		}
		if again := outcome(t.Context(), s, "c"); strings.HasSuffix(born, again) == tt.replayed {
			t.Errorf("%s: first %q, then %q", tt.name, born, again)
		}
	}
}

func TestACheckpointLeavesMNISTInItsFiles(t *testing.T) {
	saveAlways(t)
	notebook := cells("train, _ := lab.MNIST()\nsome := train.Slice(2, 5)\n_ = some", "fmt.Println(some.Labels(), floats.Sum(train.Image(0)))")
	s := open(t, Options{Engine: Go, Editable: true}, notebook[:1])
	outcome(t.Context(), s, "a")
	if len(s.checkpoints) != 1 || slices.ContainsFunc(s.checkpoints[0].image.Regions, func(r snapshot.Region) bool { return len(r.Bytes) > 1000 }) {
		t.Fatalf("%d checkpoints, want one that is small", len(s.checkpoints))
	}
	s.Set(notebook)
	if got, want := outcome(t.Context(), s, "b"), "[4 1 9] 27525\n"; got != want || len(s.checkpoints) == 0 {
		t.Errorf("got %q, want %q from the checkpoint", got, want)
	}
}

// saveOnlyIfSmall keeps a slow machine from making every cell worth a checkpoint of any size.
func saveOnlyIfSmall(t *testing.T) {
	usual := worthSaving
	worthSaving = time.Hour
	t.Cleanup(func() { worthSaving = usual })
}

// stamped is a cell that takes a few milliseconds, and whose variable gives a replay away.
const stamped = "time.Sleep(5 * time.Millisecond)\nborn := []int64{time.Now().UnixNano()}\n"

func TestEditsOfACellReplayWhatItNeedsOnce(t *testing.T) {
	saveOnlyIfSmall(t)
	notebook := cells(stamped, "")
	s, _ := openWatched(t, notebook)
	var shown []string
	// There are more edits than checkpoints, and each makes one.
	for i := range maxCheckpoints + 2 {
		typeIn(s, notebook, 1, fmt.Sprintf("%s_ = %d\nborn[0]++\ntime.Sleep(2 * time.Millisecond)\nborn[0]", compiled, i%2))
		if i > 0 && s.prepared.checkpoint == nil {
			t.Fatalf("edit %d has no checkpoint waiting", i)
		}
		shown = append(shown, outcome(t.Context(), s, "b"))
		notebook[1].Inputs = map[string]float64{"edit": float64(i)}
		s.PrepareNext("b")
	}
	if len(slices.Compact(shown)) != 1 {
		t.Errorf("the runs showed %q", shown)
	}
}

func TestAPreparedCheckpointIsNotUsedOnceOutOfDate(t *testing.T) {
	saveOnlyIfSmall(t)
	notebook := cells(stamped+`x := []float64{lab.Slider("x", 0, 9, 1, 1)}`, compiled+"x[0]++\nx[0]")
	s, w := openWatched(t, notebook)
	notebook[0].Inputs = map[string]float64{"x": 2}
	s.Set(notebook)
	outcome(t.Context(), s, "b")
	if typeIn(s, notebook, 1, compiled+"x[0] += 10\nx[0]"); s.prepared.checkpoint == nil {
		t.Fatal("no checkpoint is waiting")
	}
	builds := len(w.built)
	notebook[0].Inputs = map[string]float64{"x": 5}
	if s.Set(notebook); outcome(t.Context(), s, "b") != "15\n" || len(w.built) != builds {
		t.Errorf("after a slider moved, got %q and %d more builds", outcome(t.Context(), s, "b"), len(w.built)-builds)
	}
}

func TestACopySlowerThanItsReplayIsNotMade(t *testing.T) {
	saveOnlyIfSmall(t)
	s := open(t, Options{Engine: Go, Editable: true}, cells("big := make([]byte, 1<<20)"))
	outcome(t.Context(), s, "a")
	ran := s.notebook.Units()
	for _, tt := range []struct {
		replay      time.Duration
		checkpoints int
	}{{time.Millisecond, 0}, {100 * time.Millisecond, 1}} {
		if s.save(t.Context(), s.processes[0], ran, tt.replay); len(s.checkpoints) != tt.checkpoints {
			t.Errorf("to save %v, there are %d checkpoints", tt.replay, len(s.checkpoints))
		}
	}
}
