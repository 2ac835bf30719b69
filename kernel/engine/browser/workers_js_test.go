package browser_test

import (
	"context"
	"fmt"
	"math"
	"strings"
	"syscall/js"
	"testing"
	"time"

	"github.com/labbook/labbook/kernel/engine/browser/wasmfile"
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

// The loops themselves are held to the tests of kernel/guest/blas, which .ci/browser runs too.
func TestCellsReachTheVectorLoops(t *testing.T) {
	for _, engine := range engines {
		s := open(t, session.Options{Engine: engine}, cells("A := lab.Fill(mat.NewDense(9, 9, nil), 2)\nmat.Sum(lab.Sqrt(nil, lab.Mul(nil, A, A)))"))
		wantOutput(t, s, "a", "486")
	}
}

// A browser that lacks relaxed SIMD takes this module, which differs only in how it multiplies and adds.
func TestVectorLoopsThatDoNotFuse(t *testing.T) {
	code, assembly := wasmfile.VectorLoops(false), js.Global().Get("WebAssembly")
	bytes := js.Global().Get("Uint8Array").New(len(code))
	js.CopyBytesToJS(bytes, code)
	host := map[string]any{"memory": assembly.Get("Memory").New(map[string]any{"initial": 1})}
	loops := assembly.Get("Instance").New(assembly.Get("Module").New(bytes), map[string]any{"host": host}).Get("exports")
	for _, x := range []float64{-30, -0.3, 0, 1, 500} {
		if got, want := loops.Call("exp", x).Float(), math.Exp(x); math.Abs(got/want-1) > 1e-15 {
			t.Errorf("exp(%v) is %v, want %v", x, got, want)
		}
	}
}

// The digest is that of the same cell on amd64.
func TestMathRoundsAsOnAMD64(t *testing.T) {
	const cell = `digest := uint64(0)
		for _, f := range []func(float64) float64{math.Exp, math.Log, math.Sin, math.Tanh, math.Erf, func(x float64) float64 { return math.Pow(x, 1.0/3) }} {
			for i := -1000; i < 1000; i++ {
				for _, x := range []float64{float64(i) / 97, float64(i) * 0.7511} {
					if y := f(x); !math.IsNaN(y) { digest = 31*digest + math.Float64bits(y) }
				}
			}
		}
		fmt.Println(digest, math.Exp(709.5), math.Exp(math.NaN()), math.Exp(math.Inf(1)), math.Exp(math.Inf(-1)), math.Exp(-745))`
	for _, engine := range engines {
		wantOutput(t, open(t, session.Options{Engine: engine}, cells(cell)), "a", "10159977847664892731 +Inf NaN +Inf 0 5e-324")
	}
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
