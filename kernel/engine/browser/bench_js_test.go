package browser_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/grade"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/engine/browser"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/locale"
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
				pause(b)
				edit()
			}
		})
	}
}

// BenchmarkSlider times a move of a slider to its result.
func BenchmarkSlider(b *testing.B) {
	notebook := cells("xs := floats.Span(make([]float64, 50), 0, 1)", `k := lab.Slider("k", 0, 1e9, 1, 1)`+"\nys := make([]float64, len(xs))\nfor i, x := range xs { ys[i] = k * x }\nmath.Round(ys[49])")
	s := open(b, session.Options{Editable: true}, notebook)
	k := 0.0
	move := func() {
		k++
		notebook[1].Inputs = map[string]float64{"k": k}
		s.Set(notebook)
		wantOutput(b, s, "b", fmt.Sprintf("k = %v  (0 … 1e+09)\n%[1]v", k))
	}
	move()
	for b.Loop() {
		pause(b)
		move()
	}
}

func pause(b *testing.B) {
	b.StopTimer()
	time.Sleep(300 * time.Millisecond)
	b.StartTimer()
}

func chapter(b *testing.B, name string) *course.Chapter {
	all, err := course.Open("/chapters")
	if err != nil {
		b.Fatal(err)
	}
	return all.Chapters[slices.IndexFunc(all.Chapters, func(ch *course.Chapter) bool { return ch.Name == name })]
}

// BenchmarkCheck marks all of chapter 1, with every answer edited since the last time.
func BenchmarkCheck(b *testing.B) {
	ch := chapter(b, "01-perceptron")
	key, keyErr := ch.Key(locale.English)
	g, err := grade.New(ch, grade.Options{Platform: platform()})
	if err := errors.Join(keyErr, err); err != nil {
		b.Fatal(err)
	}
	answers := key.Solutions()
	check := func() {
		for id, answer := range answers {
			if answer.Code != "" {
				answer.Code += "\n_ = 0"
				answers[id] = answer
			}
		}
		if report, err := g.Check(b.Context(), answers); err != nil || report.Score != report.Max {
			b.Fatalf("got %+v, %v", report, err)
		}
	}
	check()
	for b.Loop() {
		check()
	}
}

// BenchmarkEpoch runs chapter 3's baseline cell in a new session, with MNIST fetched. It reports the cell's own time too.
func BenchmarkEpoch(b *testing.B) {
	solved, err := script.OfChapter(chapter(b, "03-mnist"), locale.English, script.Options{Solutions: true})
	if err != nil {
		b.Fatal(err)
	}
	run := func() {
		s := open(b, session.Options{Editable: true, Name: "epoch"}, solved.Cells)
		defer s.Close()
		_, result := printed(b.Context(), s, "train-baseline")
		if result.Failure != nil || result.WaitsFor != "" {
			b.Fatalf("got %+v", result)
		}
		b.ReportMetric(result.Running.Seconds(), "s/cell")
	}
	run()
	for b.Loop() {
		run()
	}
}
