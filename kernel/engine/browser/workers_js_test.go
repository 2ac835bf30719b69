package browser_test

import (
	"context"
	"fmt"
	"strings"
	"syscall/js"
	"testing"
	"time"

	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/event"
)

func TestCellsShareVariables(t *testing.T) {
	for _, engine := range engines {
		s := open(t, session.Options{Engine: engine}, cells(
			"A := mat.NewDense(2, 2, []float64{1, 2, 3, 4})", "var B mat.Dense\nB.Mul(A, A)", "time.Sleep(time.Millisecond)\nfmt.Println(mat.Sum(&B), \"你好\")"))
		wantOutput(t, s, "c", "54 你好")
	}
}

// The shapes cover the vector loops of both widths, the columns that are left over, and several blocks.
func TestProductsEqualPlainSums(t *testing.T) {
	s := open(t, session.Options{Engine: session.Go}, cells(`wrong := 0
		for _, n := range []int{1, 7, 8, 15, 16, 24, 37, 150} {
			A, B := mat.NewDense(5, 300, nil), mat.NewDense(300, n, nil)
			A.Apply(func(_, _ int, _ float64) float64 { return max(0, rand.NormFloat64()) }, A)
			B.Apply(func(_, _ int, _ float64) float64 { return rand.NormFloat64() }, B)
			C := lab.Mul(nil, A, B)
			for at := range 5 * n {
				sum := 0.0
				for k := range 300 { sum += A.At(at/n, k) * B.At(k, at%n) }
				if C.At(at/n, at%n) != sum { wrong++ }
			}
		}
		wrong`))
	wantOutput(t, s, "a", "0")
}

func TestSlowAndRefusedCellsGoToTheCompiler(t *testing.T) {
	s := open(t, session.Options{Editable: true}, cells(
		"n := 0\nfor i := range 300_000_000 { n += i % 3 }\nn", "c := make(chan int)\ngo func() { c <- n + 1 }()\n<-c"))
	for id, want := range map[string]string{"a": "300000000", "b": "300000001"} {
		if result := wantOutput(t, s, id, want); result.Engine != session.Go {
			t.Errorf("cell %s ran on %s", id, result.Engine)
		}
	}
}

func TestGoroutinesThatSpinTakeTurns(t *testing.T) {
	s := open(t, session.Options{Engine: session.Go}, cells(
		"var ready atomic.Bool\ngo ready.Store(true)\nfor !ready.Load() {\n}\n\"ready\"",
		"var n atomic.Int64\ngo func() {\nfor {\nn.Add(1)\n}\n}()\ntime.Sleep(time.Millisecond)\nn.Load() > 0",
		"n.Load() > 0"))
	wantOutput(t, s, "a", "ready")
	wantOutput(t, s, "b", "true")
	wantOutput(t, s, "c", "true")
}

// Each of these ends its cell with a plain message, and the session goes on.
func TestTrouble(t *testing.T) {
	tests := []struct {
		name, source, message string
		line                  int  // 0 where it cannot be known
		compiledOnly          bool // yaegi refuses it
	}{
		{"an index", "func at(i int) int {\n\treturn x[i]\n}\nat(7)", "index out of range", 2, false},
		{"a nil matrix", "var A *mat.Dense\nA.At(0, 0)", "mat.NewDense(rows, cols, nil) makes a matrix", 2, false},
		{"a division", "\nx[0] / x[0]", "integer divide by zero", 2, false},
		{"an endless loop", "for {\n}", "time limit", 0, false},
		{"a long sleep", "time.Sleep(time.Hour)", "time limit", 0, false},
		{"endless recursion", "\nfunc f(n int) int { return f(n+1) + 1 }\nf(0)", "recursion", 2, false},
		{"a panic in a goroutine", "go func() {\n\tpanic(\"boom\")\n}()\ntime.Sleep(time.Minute)", "boom, in a goroutine", 2, true},
		{"a deadlock", "c := make(chan int)\n<-c", "deadlock", 2, true},
		{"one large slice", "\nbig := make([]byte, 1<<30)", "memory limit", 0, false},
		{"one huge slice", "\nbig := make([]byte, 1<<36)", "too large", 0, false},
		{"many slices", "var all [][]byte\nfor { all = append(all, make([]byte, 1<<24)) }", "memory limit", 0, false},
		{"endless printing", "for { fmt.Println(\"twenty letters a line\") }", "too much output", 0, false},
		{"endless tables", "for { lab.Show(mat.NewDense(1, 1, nil)) }", "too much output", 0, false},
	}
	for _, engine := range engines {
		for _, tt := range tests {
			if tt.compiledOnly && engine == session.Yaegi {
				continue
			}
			t.Run(fmt.Sprint(engine, "/", tt.name), func(t *testing.T) {
				notebook := cells("x := []int{42}", "x[0] = 0;"+tt.source, "x[0]")
				notebook[1].Tentative = true
				if tt.message == "time limit" {
					notebook[1].Time = 50 * time.Millisecond
				}
				s := open(t, session.Options{Engine: engine, Limits: worker.Limits{Memory: 256 << 20, Stack: 8 << 20}}, notebook)
				_, result := printed(t.Context(), s, "b")
				if f := result.Failure; f == nil || f.Cell != "b" || !strings.Contains(f.Message.EN, tt.message) || tt.line != 0 && f.Line != tt.line {
					t.Errorf("got %v, want %q on line %d", f, tt.message, tt.line)
				}
				wantOutput(t, s, "c", "42")
			})
		}
	}
}

// It asks only that the cell lasts long enough, and a busy machine makes it last longer.
func TestProductsAreAllowedMoreTime(t *testing.T) {
	notebook := cells("A := lab.Normal(rand.New(rand.NewPCG(1, 2)), 256, 256, 1)\nvar B mat.Dense\nfor { B.Mul(A, A) }")
	notebook[0].Time = 500 * time.Millisecond
	s := open(t, session.Options{Engine: session.Go}, notebook)
	_, result := printed(t.Context(), s, "a")
	if result.Failure == nil || !strings.Contains(result.Failure.Message.EN, "time limit") || result.Running < 8*notebook[0].Time {
		t.Errorf("it ended after %v with %v", result.Running, result.Failure)
	}
}

// What is printed before an endless loop must arrive, or the cell would never be stopped.
func TestPrintingShowsAndStopEndsALoop(t *testing.T) {
	for _, engine := range engines {
		s := open(t, session.Options{Engine: engine}, cells("x := 42", "x = 0\nfor i := range 300 { fmt.Println(i) }\nfor {}", "x"))
		ctx, cancel := context.WithCancel(t.Context())
		result := s.Run(ctx, "b", func(e event.Event) {
			if strings.Contains(e.Text, "299") {
				cancel()
			}
		})
		if result.Failure == nil || result.Failure.Cause != event.Interrupted {
			t.Errorf("%s: got %+v", engine, result)
		}
		s.Set(cells("x := 42", "", "x"))
		wantOutput(t, s, "c", "42")
	}
}

func TestStopDoesNotWaitForUnreadOutput(t *testing.T) {
	s := open(t, session.Options{Engine: session.Yaegi}, cells("for i := range 900 { fmt.Println(i) }\nfor {}"))
	ctx, cancel := context.WithCancel(t.Context())
	var read int
	stop := js.FuncOf(func(js.Value, []js.Value) any {
		if cancel(); read > 450 {
			t.Errorf("Stop came after %d of 900 lines", read)
		}
		return nil
	})
	defer stop.Release()
	s.Run(ctx, "a", func(event.Event) {
		if read++; read == 1 {
			// The browser queues the other lines meanwhile, and Stop behind them.
			for start := time.Now(); time.Since(start) < time.Second; {
			}
			js.Global().Call("setTimeout", stop)
		}
	})
}

// The browser's own stack holds only some thousands of calls.
func TestDeepRecursion(t *testing.T) {
	notebook := cells(
		"func depth(n int) int {\nif n == 0 { return 0 }\nreturn depth(n-1) + 1\n}\ndepth(100_000) + depth(100_000)",
		"func up(n int) int {\nif n == 0 { return 0 }\nreturn down(n) + 2\n}\nfunc down(n int) int { return up(n-1) }\nup(100_000)",
		"var f func(int) int\nf = func(n int) int {\nif n == 0 { return 0 }\nreturn f(n-1) + 2\n}\nf(100_000)",
		"type F func(F, int) int\ng := func(self F, n int) int {\nif n == 0 { return 0 }\nreturn self(self, n-1) + 2\n}\ng(g, 100_000)",
		"func wrap(f func(int) int) func(int) int { return func(n int) int { return f(n) + 1 } }\nvar h func(int) int\n"+
			"h = wrap(func(n int) int {\nif n == 0 { return -1 }\nreturn h(n-1) + 1\n})\nh(100_000)",
		"type List struct{ next *List }\nfunc (l *List) Len() int {\nif l == nil { return 0 }\nreturn l.next.Len() + 2\n}\nvar l *List\nfor range 100_000 { l = &List{l} }\nl.Len()")
	s := open(t, session.Options{}, notebook)
	for _, c := range notebook {
		wantOutput(t, s, c.ID, "200000")
	}
}

// The type checker runs in labbook's own Web Worker, whose stack no cell may use up.
func TestDeepSyntax(t *testing.T) {
	deep := func(n int) []session.Cell {
		return cells("x := 1", "x"+strings.Repeat("*x", n), strings.Repeat("(", n)+"x"+strings.Repeat(")", n),
			strings.Repeat("func() int { return ", n/2)+"x"+strings.Repeat("}()", n/2), strings.Repeat("if x > 1 {} else ", n/3)+"{ fmt.Println(x) }")
	}
	within, past := open(t, session.Options{}, deep(396)), open(t, session.Options{}, deep(9000))
	for _, id := range []string{"b", "c", "d", "e"} {
		wantOutput(t, within, id, "1")
		past.Complete(id, 0)
		if f := past.Diagnose(id); f == nil || !strings.Contains(f.Message.EN, "too deeply") {
			t.Errorf("cell %s: got %v", id, f)
		}
	}
}

func TestAnAnswerCannotExhaustTheTypeChecker(t *testing.T) {
	bomb := `const s0 = "0123456789abcdef"`
	for i := range 40 {
		bomb += fmt.Sprintf("\nconst s%d = s%d + s%[2]d", i+1, i)
	}
	notebook := cells("const fine = 1", bomb+"\nn := len(s40)", "fine")
	notebook[1].Sealed = true
	s := open(t, session.Options{}, notebook)
	if _, result := printed(t.Context(), s, "b"); result.Failure == nil || result.Failure.Cause != event.Compile {
		t.Errorf("got %+v", result)
	}
	wantOutput(t, s, "c", "1")
}
