package sessiontest

import (
	"strings"
	"testing"
	"time"

	"github.com/labbook/labbook/kernel/engine"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/engine/worker"
)

// An example is a cell whose result Go leaves to the platform, or that would meet a limit of a browser's.
type example struct {
	name, source, want string
	interpreted        bool // yaegi runs it too
}

const (
	oddFloats   = "xs := []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e19, 3e9, -300.5}\n"
	lowest      = "-9223372036854775808"
	topBit      = "9223372036854775808"
	asInts      = lowest + " " + lowest + " " + lowest + " " + lowest + " 3000000000 -300"
	asUint64s   = topBit + " " + topBit + " " + topBit + " 10000000000000000000 3000000000 18446744073709551316"
	asInt32s    = "-2147483648 -2147483648 -2147483648 -2147483648 -2147483648 -300"
	printEach   = "for _, x := range xs { fmt.Print("
	genericCast = "func to[T, F ~int | ~int32 | ~uint64 | ~float64](x F) T { return T(x) }\n"
)

var numbers = []example{
	{"int", oddFloats + printEach + `int(x*1), " ") }`, asInts, true},
	{"int32", oddFloats + printEach + `int32(x), " ") }`, asInt32s, true},
	{"uint64", oddFloats + printEach + `uint64(x), " ") }`, asUint64s, true},
	{"uint32", oddFloats + printEach + `uint32(x), " ") }`, "0 0 0 0 3000000000 4294966996", true},
	{"a byte of a float32", oddFloats + printEach + `byte(float32(x)), " ") }`, "0 0 0 0 0 212", true},
	{"named types", "type Size float64\ntype Index int\nvar size = Size(math.NaN())\nvar i = Index(size)\nfmt.Println(i, time.Duration(size) < 0)", lowest + " true", true},
	{"an index", "A, x := mat.NewDense(1, 2, []float64{5, 7}), math.Inf(1)\nA.At(0, min(1, max(0, int(float64(int(x))))))", "5", true},
	{"min and max", "xs := []float64{0, math.Copysign(0, -1), math.NaN(), 2}\nfor _, x := range xs { fmt.Print(min(x, xs[0]), max(xs[1], x), \" \") }", "0 0 -0 -0 NaN NaN 0 2", true},
	{"rounds together", "xs, ys := slices.Repeat([]float64{0, math.Copysign(0, -1), 0.1}, 101), make([]float64, 303)\n" +
		"for j := range ys { least := 1.0; for k := range 3 { least = min(least, xs[j]*3+xs[k]*xs[j]) }; ys[j] = least }\nfmt.Println(ys[300:])", "[0 -0 0.30000000000000004]", true},
	{"generic int", genericCast + oddFloats + printEach + `to[int](x), " ") }`, asInts, false},
	{"generic int32", genericCast + oddFloats + printEach + `to[int32](x), " ") }`, asInt32s, false},
	{"generic uint64", genericCast + oddFloats + printEach + `to[uint64](x), " ") }`, asUint64s, false},
	{"generic, with no such conversion", genericCast + "fmt.Println(to[float64](0.5), to[int](1<<60+1))", "0.5 1152921504606846977", false},
}

// The browser's own stack holds only some thousands of calls.
var recursions = []example{
	{"by name", "func f(n int) int {\nif n == 0 { return 0 }\nreturn f(n-1) + 1\n}\nf(1_500_000)", "1500000", false},
	{"to yaegi's limit", "func f(n int) int {\nif n == 0 { return 0 }\nreturn f(n-1) + 1\n}\nf(4900)", "4900", true},
	{"through a slice", "fs := []func() int{func() int { return 0 }}\nfor i := range 100_000 { fs = append(fs, func() int { return fs[i]() + 1 }) }\nfs[100_000]()", "100000", false},
	{"through a field, with no frame", "type Node struct{ back func() }\nvar count int\nlast := &Node{func() {}}\n" +
		"for range 100_000 { before := last; last = &Node{back: func() { count++; before.back() }} }\nlast.back()\ncount", "100000", false},
	{"with large frames", "func f(n int) int {\nvar a [9000]int\na[n] = 1\nif n == 0 { return 0 }\nreturn f(n-1) + slices.Max(a[:])\n}\nf(300)", "300", false},
	{"while garbage is collected", "var kept []*int\nfunc f(n int) int {\nif n == 0 { return 0 }\nkept = make([]*int, 100)\nreturn f(n-1) + 1\n}\nf(100_000) + f(100_000)", "200000", false},
	{"in a library", "var list any\nfor range 20_000 { list = []any{list} }\nlen(fmt.Sprint(list))", "40005", false},
	{"with a panic", "func f(n int) {\nif n == 0 { panic(7) }\nf(n - 1)\n}\nfunc() { defer func() { fmt.Println(recover()) }(); f(50_000) }()", "7", false},
	{"a long sum", "x := 1\nx" + strings.Repeat("+x", 2999), "3000", true},
	{"deep brackets", "x := 1\n" + strings.Repeat("(", 3000) + "x" + strings.Repeat(")", 3000), "1", true},
	{"a long chain of else", "x := 1\n" + strings.Repeat("if x > 1 {} else ", 600) + "{ fmt.Println(x) }", "1", true},
}

const setLater = "var ready atomic.Bool\ngo ready.Store(true)\n"

// WebAssembly has one thread, and nothing preempts it.
var turns = []example{
	{"an open loop", setLater + "for !ready.Load() {\n}\n1", "1", false},
	{"a counted loop", setLater + "for i := 0; !ready.Load(); i++ {\n}\n1", "1", false},
	{"a range", setLater + "for range 1 << 62 { if ready.Load() { break } }\n1", "1", false},
	{"a goto", setLater + "func() {\nagain: if !ready.Load() { goto again }\n}()\n1", "1", false},
	{"recursion", setLater + "func wait(n int) bool { return ready.Load() || n > 0 && (wait(n-1) || wait(n-1)) }\nwait(90)", "true", false},
	{"a timer", "var late atomic.Bool\ntime.AfterFunc(time.Millisecond, func() { late.Store(true) })\nfor i := 0; !late.Load(); i++ {\n}\n1", "1", false},
	{"a busy goroutine", "go func() { for range 1 << 62 {} }()\ntime.Sleep(time.Millisecond)\n1", "1", false},
}

// SameEverywhere runs cells whose results must not depend on the processor, or on being in a browser.
func SameEverywhere(t *testing.T, platform engine.Platform) {
	for group, examples := range map[string][]example{"numbers": numbers, "recursions": recursions, "turns": turns} {
		t.Run(group, func(t *testing.T) {
			var sessions []*session.Session
			var runs []example
			for _, e := range examples {
				for _, engine := range Engines {
					if e.interpreted || engine == session.Go {
						o := session.Options{Platform: platform, Engine: engine, Limits: worker.Limits{Time: time.Minute}}
						sessions, runs = append(sessions, Open(t, o, Cells(e.source))), append(runs, e)
					}
				}
			}
			session.Prebuild(t.Context(), sessions...)
			for i, e := range runs {
				t.Run(e.name, func(t *testing.T) {
					defer sessions[i].Close()
					if got, result := Shown(t.Context(), sessions[i], "a"); got != e.want || result.Failure != nil {
						t.Errorf("on %s: got %.200q and %v, want %q", result.Engine, got, result.Failure, e.want)
					}
				})
			}
		})
	}
}
