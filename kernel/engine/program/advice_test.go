package program

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/sebdah/goldie/v2"
)

// Each line of mistakes.txt is a cell, with ⏎ for its line breaks.
func TestAdviceFitsTheMistake(t *testing.T) {
	mistakes, err := os.ReadFile("testdata/mistakes.txt")
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	for line := range strings.Lines(string(mistakes)) {
		source := strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "⏎", "\n")
		f := last(notebook("n, x, v, A := 1, 2.0, []float64{1}, mat.NewDense(1, 1, nil)", source)).Failure
		if f == nil {
			t.Fatalf("%q compiles", source)
		}
		out.WriteString(line)
		for _, p := range f.Problems() {
			fmt.Fprintf(&out, "    %d:%d %s\n        %s\n", p.Line, p.Column, p.Message.EN, p.Message.ZH)
		}
	}
	goldie.New(t).Assert(t, "mistakes", []byte(out.String()))
}

func TestHiddenBuiltins(t *testing.T) {
	for _, c := range []struct{ scratch, cell, want string }{
		{"max := 0.0", "max(1, 2)", ""},
		{"max, min := 0.0, 0.0", "max(1, 2) + min", ""},
		{"max := 0.0", "func f(x float64) float64 { return max(x, 0) }", ""},
		{"const len = 3", "len([]int{1})", ""},
		{"mat, rand := 1, 2", "mat.NewDense(1, 1, nil).At(0, 0) + rand.Float64()", ""},
		{"mat := oops", "mat.NewDense(1, 1, nil)", ""},
		{`string := "a"`, "var s string", ""},
		{"max := 0.0", "max(1, 2) + oops", "undefined: oops"},
		{"max := 0.0", "y := max(1, 2)\nmax = 1", "cell a declares its own max"},
		{"func max(a, b int) int { return a }", "max(1.5, 2)", "cell a declares its own max"},
		{"max := func(a, b int) int { return a }", "max(1, 2, 3)", "cell a declares its own max"},
		{"type stat struct{}", "stat.Mean(nil, nil)", "cell a declares its own stat"},
	} {
		u := last(notebook(c.scratch, c.cell))
		if c.want == "" && !u.OK() || c.want != "" && (u.Failure == nil || !strings.Contains(u.Failure.Message.EN, c.want)) {
			t.Errorf("%q after %q: got %v, want %q", c.cell, c.scratch, u.Failure, c.want)
		}
	}
	// A variable that is used rightly keeps its meaning when another name is restored.
	p := notebook("max := 0.0", "rand := rand.New(rand.NewPCG(1, 2))", "max(0, rand.Float64())")
	if needs := ids(p.Needs(last(p))); needs != "b" {
		t.Errorf("the cell needs %q", needs)
	}
	// An error that the built-in would have too is not put down to the cell that hides it.
	if f := last(notebook("func max(a, b int) int { return a }", "max(1, oops)")).Failure; f.Message.EN != "undefined: oops" {
		t.Errorf("got %v", f)
	}
}

func TestNamesFromLaterCells(t *testing.T) {
	f := last(notebook("rate + other")).Failure
	got := WithLater(f, []Cell{{ID: "local", Source: "func f() { rate := 1 }"}, {ID: "settings", Source: "rate := 0.1"}})
	if !strings.Contains(got.Message.EN, "in cell settings") || !strings.Contains(got.Message.ZH, "单元格 settings") {
		t.Errorf("got %+v", got.Message)
	}
	if names := Undefined(got); len(names) != 1 || names[0] != "other" {
		t.Errorf("still undefined: %v", names)
	}
	if f.Message.EN != "undefined: rate" {
		t.Errorf("the unit's own failure became %v", f)
	}
}

// Advice is given in the parent, on whatever is half typed.
func TestAdviceSurvivesAnyTokens(t *testing.T) {
	words := strings.Fields("if for else func switch case type struct var x f 1 max mat . , ; : := = + * ( ) [ ] { } ( ) { } ⏎ ⏎ ⏎ ⏎\\t ⏎\\t\\t \" ` /* // ， range return")
	rng, before := rand.New(rand.NewPCG(1, 0)), notebook("max, mat := 1, 2")
	for range 5000 {
		var source strings.Builder
		for range 1 + rng.IntN(14) {
			source.WriteString(strings.NewReplacer("⏎", "\n", `\t`, "\t").Replace(words[rng.IntN(len(words))]) + " ")
		}
		f := before.Prefix(1).Add(Cell{ID: "b", Source: source.String()}).Failure
		if f != nil && (strings.HasPrefix(f.Message.EN, internalError) || strings.Contains(f.Message.EN, "'EOF'") || strings.Contains(f.Message.ZH, "%!")) {
			t.Errorf("%q: %v", source.String(), f)
		}
	}
}

func FuzzAdvice(f *testing.F) {
	mistakes, _ := os.ReadFile("testdata/mistakes.txt")
	for line := range strings.Lines(string(mistakes)) {
		f.Add(strings.ReplaceAll(line, "⏎", "\n"))
	}
	f.Fuzz(func(t *testing.T, source string) {
		if u := last(notebook("max := 1", source)); u.Failure != nil && strings.HasPrefix(u.Failure.Message.EN, internalError) {
			t.Error(u.Failure)
		}
	})
}
