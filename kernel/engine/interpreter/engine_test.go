package interpreter_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/labbook/labbook/kernel/engine/interpreter/evaluator"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/event"
)

func TestPanicsHaveTheirPlace(t *testing.T) {
	const first = `func at(xs []int, i int) int {
	defer func() { _ = fmt.Sprint(i) }()
	return xs[i]
}
func forever(n int) int {
	return forever(n+1) + 1
}
var p *struct{ x int }
zero := 0`
	for _, c := range []struct {
		source, message, cell string
		line                  int
	}{
		{"\nat([]int{1}, 3)", "runtime error: index out of range [3] with length 1", "c1", 3},
		{"x := at([]int{1}, 0) +\n1/zero", "runtime error: integer divide by zero", "c2", 2},
		{"at([]int{1}, 0)\np.x = 1", "runtime error: invalid memory address or nil pointer dereference", "c2", 2},
		{"var m map[int]int\nm[at([]int{1}, 0)] = 1", "assignment to entry in nil map", "c2", 2},
		{"a := mat.NewDense(1, 2, nil)\na.Mul(a, a)", "mat: dimension mismatch", "c2", 2},
		{"sort.Slice([]int{1, 2}, func(i, j int) bool {\npanic(`inside`)\n})", "inside", "c2", 2},
		{"defer func() { recover() }()\nforever(0)", "more than 5000 nested calls", "c1", 6},
	} {
		got := notebook(t, first, c.source)
		if !strings.Contains(fmt.Sprint(got.panic), c.message) || !reflect.DeepEqual(got.where, []event.Place{{Cell: c.cell, Line: c.line}}) {
			t.Errorf("%s\ngot %+v, want %q at %s:%d", c.source, got, c.message, c.cell, c.line)
		}
	}
}

func TestValuesOutliveAPanic(t *testing.T) {
	got := notebook(t, "n := 1\nfunc deep(k int) { if k > 0 { deep(k - 1) } }", "deep(1e6)", "panic(n)", "deep(4000)\nn + 1")
	if got.output != "2\n" || got.panic != nil {
		t.Errorf("got %+v", got)
	}
}

// The clock is a fake one that moves only in Sleep, which stands for time in the library.
func TestSlowIsReportedOnce(t *testing.T) {
	// With 1 ms, this has about the steps of chapter 11's training. With more, it is that on a slower machine.
	const training = "s := 0\nfor range 300 {\ntime.Sleep(%d * time.Millisecond)\nfor i := range 1500 { s += i }\n}"
	for _, c := range []struct {
		milliseconds int
		source       string
		want         string
	}{
		{30, "s := 0\nfor i := range 20_000 { s += i }", ""},
		{30, "s := 0\nfor i := range 200_000 { s += i }", "slow "},
		{20, "s := 0\nfor i := range 200_000 { s += i }", ""},
		{200, "s := 0\nfor i := range 300_000 { s += i }", "barely slow "},
		{2000, "s := 0\nfor i := range 200_000 { s += i }", ""},
		{0, fmt.Sprintf(training, 1), "slow "},
		{0, fmt.Sprintf(training, 3), "barely "},
		{0, fmt.Sprintf(training, 8), "barely "},
		{0, fmt.Sprintf(training, 100), ""},
		{30, "s := 0\nagain:\nif s++; s < 100_000 { goto again }", "slow "},
		{30, "func f(n int) int { if n < 2 { return n }; return f(n-1) + f(n-2) }\nf(21)", "slow "},
		{30, "x := rand.Perm(4000)\nsort.Slice(x, func(i, j int) bool { return x[i] < x[j] })", "slow "},
	} {
		synctest.Test(t, func(t *testing.T) {
			calls, source := "", fmt.Sprintf("time.Sleep(%d * time.Millisecond)\n%s", c.milliseconds, c.source)
			interpret(t, evaluator.New(func(barely bool) { calls += map[bool]string{false: "slow ", true: "barely "}[barely] }), add(t, program.New(), "c", source))
			if calls != c.want {
				t.Errorf("%s\ngot %q, want %q", source, calls, c.want)
			}
		})
	}
}

func TestLoweredCodeReachesNothingElse(t *testing.T) {
	for _, source := range []string{`import "os"`, `import "./internal/lower"`, `func init() { var f func(); Link(&f, "func", "os.Exit") }`} {
		if err := evaluator.New(func(bool) {}).Load("package main\n" + source); err == nil {
			t.Errorf("loaded %s", source)
		}
	}
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		evaluator.New(func(bool) {})
	}
}

// BenchmarkNextCell is all the work for a trivial cell, after so many others.
func BenchmarkNextCell(b *testing.B) {
	for _, before := range []int{50, 500} {
		b.Run(fmt.Sprint(before), func(b *testing.B) {
			var p *program.Program
			var e *evaluator.Engine
			next := func() {
				n := len(p.Units())
				interpret(b, e, add(b, p, fmt.Sprint("c", n), fmt.Sprintf("x%d := %[1]d\nfmt.Println(x%[1]d)", n)))
			}
			for i := 0; b.Loop(); i++ {
				if i%50 == 0 {
					b.StopTimer()
					p, e = program.New(), evaluator.New(func(bool) {})
					for range before {
						next()
					}
					b.StartTimer()
				}
				next()
			}
		})
	}
}

func BenchmarkStep(b *testing.B) {
	const setup = `xs, m, s := make([]float64, 8), mat.NewDense(8, 8, nil), 0.0
func half(x float64) float64 { return x / 2 }
type P struct{ x float64 }
func (p *P) Get() float64 { return p.x }
var v interface{ Get() float64 } = &P{}`
	for _, c := range [][2]string{
		{"sum", "s += float64(i)"},
		{"index", "xs[i&7] += xs[3] * 2"},
		{"call", "s += half(s)"},
		{"library", "s += math.Sqrt(s)"},
		{"matrix", "m.Set(1, 2, m.At(2, 1))"},
		{"interface", "s += v.Get()"},
	} {
		b.Run(c[0], func(b *testing.B) {
			notebook(b, setup, fmt.Sprintf("for i := range %d { _ = i; %s }", b.N, c[1]))
		})
	}
}
