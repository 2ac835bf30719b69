package session

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/engine/native"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/event"
)

func TestMain(m *testing.M) {
	native.WorkerMain()
	if os.Getenv(parentVariable) != "" {
		beParent()
	}
	os.Exit(m.Run())
}

var engines = []Engine{Auto, Yaegi, Go}

// cells names its sources a, b, c and so on.
func cells(sources ...string) []Cell {
	var all []Cell
	for i, source := range sources {
		all = append(all, Cell{Cell: program.Cell{ID: string(rune('a' + i)), Source: source}})
	}
	return all
}

func open(t testing.TB, options Options, notebook []Cell) *Session {
	options.Platform = native.Platform
	s := New(options)
	t.Cleanup(s.Close)
	s.Set(notebook)
	return s
}

// shown runs a cell and returns its text as a reader would end up seeing it.
func shown(ctx context.Context, s *Session, id string) (string, Result) {
	var text strings.Builder
	result := s.Run(ctx, id, func(e event.Event) {
		if e.Restart {
			text.Reset()
		}
		text.WriteString(e.Text)
	})
	return text.String(), result
}

// transcript runs every cell and returns what they print, and a line for each that fails or waits.
func transcript(ctx context.Context, s *Session) string {
	var all strings.Builder
	for _, c := range s.cells {
		all.WriteString(outcome(ctx, s, c.ID))
	}
	return all.String()
}

func outcome(ctx context.Context, s *Session, id string) string {
	text, result := shown(ctx, s, id)
	return text + ending(result)
}

func ending(result Result) (text string) {
	if f := result.Failure; f != nil {
		text += "[" + string(f.Cause) + " in " + f.Cell + "]\n"
	}
	if result.WaitsFor != "" {
		text += "[waits for " + result.WaitsFor + "]\n"
	}
	return text
}

func TestWhatCellsMean(t *testing.T) {
	tests := []struct {
		name  string
		cells []string
		want  string
	}{
		{"values persist", []string{"x := 2", "x *= 3", "x"}, "6\n"},
		{"a last expression", []string{"1 + 1", "fmt.Println(3)", "math.Modf(1.5)", "print(1, 2)"}, "2\n3\n1 0.5\n12"},
		{"shadowing", []string{"x := 1\nfunc old() int { return x }", `x := fmt.Sprint(x, "!")`, "fmt.Println(old(), x)"}, "1 1!\n"},
		{"assigning", []string{"x := 1\nfunc get() int { return x }", "x = 5", "get()"}, "5\n"},
		{"a loop on a captured variable", []string{"n := 0\nget := func() int { return n }", "for range 2 { n++; fmt.Println(get()) }"}, "1\n2\n"},
		{"a loop on a plain variable", []string{"n := 1.0\nvar s []float64", "for range 3 { n *= 2; s = append(s, n) }", "fmt.Println(n, s)"}, "8 [2 4 8]\n"},
		{"a builtin shadowed", []string{"func big() int { return max(1, 2) }", "max := 7", "max + big()"}, "9\n"},
		{"a type declared again", []string{"type P struct{ X int }\np := P{1}", "type P struct{ Y string }\nfmt.Printf(\"%v %T\\n\", p.X, P{})"}, "1 main.P\n"},
		{"a method added", []string{"type T struct{ n int }\nv := T{2}", "func (t T) Twice() int { return 2 * t.n }", "v.Twice()"}, "4\n"},
		{"a method replaced", []string{
			"type T struct{}\nfunc (T) M(xs ...int) int { return len(xs) }\nfunc call() int { return T{}.M(1, 2) }", "before := call()",
			"func (T) M(ys ...int) int { return -len(ys) }", "fmt.Println(before, call())",
		}, "2 -2\n"},
		{"a String method added", []string{"type C int\nc := C(1)", "fmt.Println(c)", `func (C) String() string { return "one" }`, "fmt.Println(c)"}, "1\none\n"},
		{"a failure is waited for", []string{"x := []int{1}", "x[0] = 2\ny := x[5]", "x", "y"}, "[panic in b]\n[waits for b]\n[waits for b]\n"},
		{"a failure that only looked", []string{"x := []int{1}", "x[5]", "fmt.Println(x, oops)", "x"}, "[panic in b]\n[compile in c]\n[1]\n"},
		{"a failure that changed something else", []string{"x, n := []int{1}, 2", "m := n", "x[0], n = 2, 3\npanic(1)", "m"}, "[panic in c]\n2\n"},
		{"a change that does not compile", []string{"x, n := []int{1}, 2", "x[0] = oops", "x", "n", "n++ +", "n"}, "[compile in b]\n[waits for b]\n2\n[compile in e]\n[waits for e]\n"},
		{"a method replaced by one that does not compile", []string{"type T int\nfunc (T) M() int { return 1 }", "func (T) M() int { return oops }", "T(0).M()"}, "[compile in b]\n[waits for b]\n"},
		{"a compile error", []string{"x := 1", "func f() int { return x + oops }", "x", "f()"}, "[compile in b]\n1\n[waits for b]\n"},
		{"a pasted program", []string{"package main\nvar a = b + 1\nvar b = 1\nfunc init() { a *= 2 }\nfunc main() { fmt.Println(a) }", "a"}, "4\n4\n"},
		{"a goroutine left behind", []string{"c := make(chan int)\ngo func() { for { c <- 7 } }()", "<-c", "go func() { time.Sleep(3e8); panic(1) }()", "time.Sleep(4e8)"}, "7\n"},
		{"files are one variable", []string{`lab.WriteText("n.txt", "1")`, `s := lab.ReadText("n.txt")`, `lab.WriteText("n.txt", "2")`, `s + lab.ReadText("n.txt")`}, "12\n"},
	}
	for _, engine := range []Engine{Auto, Go} {
		var sessions []*Session
		for _, tt := range tests {
			sessions = append(sessions, open(t, Options{Engine: engine, Workspace: t.TempDir()}, cells(tt.cells...)))
		}
		if engine == Go {
			Prebuild(t.Context(), sessions...)
		}
		for i, tt := range tests {
			// The second time, every cell is run again.
			for range 2 {
				if got := transcript(t.Context(), sessions[i]); got != tt.want {
					t.Errorf("%s on %s: got %q, want %q", tt.name, engine, got, tt.want)
				}
			}
			sessions[i].Close()
		}
	}
}

func TestNamesAcrossCells(t *testing.T) {
	for _, engine := range []Engine{Yaegi, Go} {
		notebook := cells("max, mat := 0.5, 2", "max(1, 2) + mat.NewDense(1, 1, nil).At(0, 0)", "max * float64(mat)", "rate", "rate := 1")
		s := open(t, Options{Engine: engine}, notebook)
		if got := transcript(t.Context(), s); !strings.HasPrefix(got, "2\n1\n") {
			t.Errorf("%s: got %q", engine, got)
		}
		if _, result := shown(t.Context(), s, "d"); result.Failure == nil || !strings.Contains(result.Failure.Message.EN, "further down, in cell e") {
			t.Errorf("%s: got %v", engine, result.Failure)
		}
	}
}

func TestRandomnessIsSeededForEachCell(t *testing.T) {
	notebook := cells("rand.Float64()", "rand.Float64()")
	seen := map[string]bool{}
	for _, engine := range engines {
		s := open(t, Options{Engine: engine}, notebook)
		for _, id := range []string{"b", "a", "b"} {
			seen[id+outcome(t.Context(), s, id)] = true
			seen[outcome(t.Context(), s, id)] = true
		}
	}
	if len(seen) != 4 {
		t.Errorf("want one number for each cell, got %v", seen)
	}
}

// A cell that reads the clock gives itself away if it is replayed.
func TestNothingIsRepeatedForTheNextCell(t *testing.T) {
	for _, engine := range engines {
		notebook := cells("other := []int{1}", "model := []int64{time.Now().UnixNano()}\nmodel", "model", "other[0]++", "_ = other\nmodel")
		s := open(t, Options{Engine: engine}, notebook)
		trained := outcome(t.Context(), s, "b")
		outcome(t.Context(), s, "a")
		if got := outcome(t.Context(), s, "c"); got != trained {
			t.Errorf("%s: the next cell shows %q, not %q", engine, got, trained)
		}
		if engine == Go {
			continue // a compiled worker cannot take on the cells above its first
		}
		for _, source := range []string{"other[0] = 2", "other[0] = 3", "other[0] = 4", "other[0] = 5"} {
			notebook[3].Source = source
			s.Set(notebook)
			outcome(t.Context(), s, "d")
		}
		notebook[4].Source = "model"
		s.Set(notebook)
		if got := outcome(t.Context(), s, "e"); got != trained {
			t.Errorf("%s: after edits elsewhere it shows %q, not %q", engine, got, trained)
		}
	}
}

func TestASlowCellMovesToTheCompiler(t *testing.T) {
	s := open(t, Options{}, cells("step := 0.5", "fmt.Println(\"start\")\nsum := 0.0\nfor range 200_000_000 { sum += step }", "sum", "1"))
	for _, want := range []struct {
		id, text string
		engine   Engine
	}{{"a", "", Yaegi}, {"b", "start\n", Go}, {"c", "1e+08\n", Go}, {"d", "1\n", Yaegi}} {
		if text, result := shown(t.Context(), s, want.id); text != want.text || result.Engine != want.engine {
			t.Errorf("cell %s: got %q from %+v, want %q from %s", want.id, text, result, want.text, want.engine)
		}
	}
}

// Sleep stands for time in the library. The loop's steps are enough only if the cell's first 0.2 s are not counted.
func TestABarelySlowCellIsNotWorthALongReplay(t *testing.T) {
	const barely = "time.Sleep(150 * time.Millisecond)\nfor i := range 60_000 { sum += i }\ntime.Sleep(time.Second)"
	s := open(t, Options{}, cells("sum := 0\ntime.Sleep(300 * time.Millisecond)", barely))
	if err := s.options.Platform.Compiler.Warm(t.Context()); err != nil {
		t.Fatal(err)
	}
	outcome(t.Context(), s, "a")
	if _, result := shown(t.Context(), s, "b"); result.Engine != Yaegi || result.Failure != nil {
		t.Errorf("got %+v", result)
	}
}

func TestSlidersAndHeldCells(t *testing.T) {
	notebook := cells(`rate := lab.Slider("rate", 0, 9, 1, 2)`, "double := 2 * rate", "double")
	s := open(t, Options{}, notebook)
	for _, rate := range []float64{3, 4, 3} {
		notebook[0].Inputs = map[string]float64{"rate": rate}
		s.Set(notebook)
		outcome(t.Context(), s, "a")
		if got, want := outcome(t.Context(), s, "c"), map[float64]string{3: "6\n", 4: "8\n"}[rate]; got != want {
			t.Errorf("at rate %v: got %q, want %q", rate, got, want)
		}
	}
	notebook[1].Hold = true
	s.Set(notebook)
	if got := transcript(t.Context(), s); got != "[waits for b]\n[waits for b]\n" {
		t.Errorf("with b held: got %q", got)
	}
	if needs := s.Needs("c"); strings.Join(needs, "") != "ab" {
		t.Errorf("c needs %v", needs)
	}
}

func TestSealedCellsKeepTheirHelpers(t *testing.T) {
	notebook := cells("func helper() int { return 1 }", "func helper() int { return 2 }\nfunc mine() int { return 30 }\nfunc A() int { return helper() }",
		"func B() int { return helper() + mine() }", "fmt.Println(helper(), A(), B())", "mine()")
	for i, name := range map[int]string{1: "A", 2: "B"} {
		notebook[i].Sealed, notebook[i].Exports = true, []string{name}
	}
	if got, want := transcript(t.Context(), open(t, Options{}, notebook)), "1 2 31\n[compile in e]\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// Each program, pasted in as a cell, does what the Go compiler's build of it does.
func TestGoCases(t *testing.T) {
	paths, _ := filepath.Glob("../../../testdata/go-cases/*.go")
	if len(paths) < 158 {
		t.Fatalf("found %d cases", len(paths))
	}
	for _, engine := range engines {
		var sessions []*Session
		for _, path := range paths {
			sessions = append(sessions, open(t, Options{Engine: engine}, cells(read(t, path))))
		}
		Prebuild(t.Context(), sessions...)
		interpreted := 0
		for i, path := range paths {
			got, result := shown(t.Context(), sessions[i], "a")
			sessions[i].Close()
			name, f := filepath.Base(path), result.Failure
			switch {
			case strings.HasPrefix(name, "reject_"):
				if f == nil || f.Cause != event.Compile {
					t.Errorf("%s on %s was not rejected: %+v", name, engine, result)
				}
			case engine == Yaegi && f != nil && f.Cause == event.Refused:
			case f != nil || got != read(t, strings.TrimSuffix(path, ".go")+".want"):
				t.Errorf("%s on %s: got %q and %v", name, engine, got, f)
			case result.Engine == Yaegi:
				interpreted++
			}
		}
		if engine != Go && interpreted < 100 {
			t.Errorf("on %s only %d cases ran in yaegi", engine, interpreted)
		}
	}
}

func read(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
