package browser_test

import (
	"context"
	"fmt"
	"strings"
	"syscall/js"
	"testing"
	"time"

	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/engine/session/sessiontest"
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

func TestTrouble(t *testing.T) { sessiontest.Trouble(t, platform()) }

func TestSameEverywhere(t *testing.T) { sessiontest.SameEverywhere(t, platform()) }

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
