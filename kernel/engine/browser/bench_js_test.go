package browser_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/labbook/labbook/kernel/engine/browser"
	"github.com/labbook/labbook/kernel/engine/session"
)

// BenchmarkFirstCell includes fetching, unzipping and compiling the interpreter.
func BenchmarkFirstCell(b *testing.B) {
	for b.Loop() {
		wantOutput(b, open(b, session.Options{Platform: browser.New(browser.Options{Base: base})}, cells("6 * 7")), "a", "42")
	}
}

// BenchmarkEdit times an edit to its result, after the pause in which a learner would type.
func BenchmarkEdit(b *testing.B) {
	edits := 0
	for _, engine := range engines {
		b.Run(string(engine), func(b *testing.B) {
			s := open(b, session.Options{Engine: engine, Editable: true}, nil)
			edit := func() {
				edits++
				s.Set(cells("A := mat.NewDense(2, 2, []float64{1, 2, 3, 4})", fmt.Sprintf("A.Set(0, 0, %d)\nvar B mat.Dense\nB.Mul(A, A)\nfmt.Println(B.At(1, 1))", edits)))
				wantOutput(b, s, "b", "22")
			}
			edit()
			for b.Loop() {
				b.StopTimer()
				time.Sleep(300 * time.Millisecond)
				b.StartTimer()
				edit()
			}
		})
	}
}
