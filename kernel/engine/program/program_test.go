package program

import (
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/event"
)

// notebook translates cells named a, b, c and so on.
func notebook(sources ...string) *Program {
	p := New()
	for i, source := range sources {
		p.Add(Cell{ID: string(rune('a' + i)), Source: source})
	}
	return p
}

func last(p *Program) *Unit { return p.Units()[len(p.Units())-1] }

func ids(units []*Unit) string {
	var all strings.Builder
	for _, u := range units {
		all.WriteString(u.ID)
	}
	return all.String()
}

func TestErrorsNameTheirPlace(t *testing.T) {
	for _, c := range []struct {
		source       string
		line, column int
		message      string
	}{
		{"x := 1\ny := x + z", 2, 10, "undefined: z"},
		{"x := 1\nfunc f() float64 {\n\treturn x\n}", 3, 9, "cannot use x"},
		{"func f() {\n\tunused := 1\n}", 2, 2, "declared and not used"},
		{"1 + 1\nx := 2", 1, 1, "is not used"},
		{"fmt.Println(y)\ny := 2", 1, 13, "undefined: y"},
		{"x := 1\nx := 2", 2, 3, "no new variables"},
		{"func f() {}\nf := 2", 2, 1, "f redeclared"},
		{"for i := range 3 {\n\tfmt.Println(i)\n", 1, 18, "never closed"},
		{"x := 1\n} func evil() {", 2, 1, "closes nothing"},
		{"fmt.Println（1）", 1, 12, "ASCII punctuation"},
		{"if true { return }", 1, 11, "outside any function"},
		{`import "os"`, 1, 8, "package os is not allowed"},
		{`import "unsafe"`, 1, 8, "package unsafe is not allowed"},
		{`import "C"`, 1, 8, "package C is not allowed"},
		{`import "gonum.org/v1/gonum/blas/blas64"`, 1, 8, "is not allowed"},
		{`import "` + cellenvPath + `"`, 1, 8, "is not allowed"},
		{`import "` + recordPath + `"`, 1, 8, "is not allowed"},
		{`os.Exit(1)`, 1, 1, "package os is not allowed"},
		{`record.Value("x", 1)`, 1, 1, "package record is not allowed"},
		{"//go:linkname f runtime.f\nfunc f()", 1, 1, "directives"},
		{`time.LoadLocation("Asia/Shanghai")`, 1, 6, "time.LoadLocation is not allowed"},
		{"var e json.UnsupportedValueError\ne.Value.Pointer()", 2, 3, "json.Value is not allowed"},
		{"var n int\nfmt.Scan(&n)", 2, 5, "keyboard"},
		{"cellenvǁ.Println(1)", 1, 1, "cannot contain"},
		{"both := one(binary.BigEndian)\nfunc one[T any](x T) []T { return []T{x} }", 1, 1, "cannot be a top-level variable"},
		{strings.Repeat("x := 1\n", 40000), 1, 1, "larger than"},
	} {
		f := last(notebook(c.source)).Failure
		want := event.Place{Cell: "a", Line: c.line, Column: c.column}
		if f == nil || f.Place != want || !strings.Contains(f.Message.EN, c.message) {
			t.Errorf("%.60q: got %+v, want %q at %v", c.source, f, c.message, want)
		}
	}
}

func TestTranslationsCompile(t *testing.T) {
	for _, cells := range [][]string{
		{"x := 1", `x := fmt.Sprint(x)`, "x + \"!\""},
		{"var (\n\ta, b = 1, 2.0\n\tc float32 = 3 * 2\n\td []int\n)", "float64(a)*b + float64(c) + float64(len(d))"},
		{"a, b := 1, 2\na, c := b, a\nfunc sum() int { return a + b + c }\nsum()"},
		{"max := 3\nlen := 4", "max + len"},
		{"type list struct{ n int }\nmat := list{1}", "mat.n"},
		{`import m "math"`, "math := 2.0\nm.Sqrt(math)"},
		{"type B struct{ n int }", "type B struct{ m int }\ntype D struct{ *B }\nd := D{B: &B{1}}", "d.B.m"},
		{"type P struct{ x int }\nold := P{1}", "type P struct{ y int }\nboth := struct{ a P; b []P }{}", "old.x + both.a.y"},
		{"type T struct{}", "func (T) M() int { return 1 }", "var i interface{ M() int } = T{}", "i.M()"},
		{"type Ring[T any] struct{ d []T }\nr := Ring[mat.Matrix]{}", "func (r *Ring[T]) Len() int { return len(r.d) }", "r.Len()"},
		{"const (\n\tA = iota\n\tB\n)", "const A = B + 1", "A + B"},
		{"raw := mat.NewDense(1, 1, nil).RawMatrix()", "raw.Data"},
		{"type prob float64\nfunc f(prob prob) prob { return prob*2 + 1 }"},
		{"w := []float64{1}\nw[0] *= 2 * w[0]\nvar y = w[0] * w[0]\nmath.Modf(y * y)"},
		{"func(x int) { fmt.Println(x) }(1)\n//line search: 0.5\nprintln(rand.N(3), rand.Float64())"},
		{"package main\nimport \"math/rand\"\nvar a, _ = f()\nfunc f() (int, int) { return rand.Intn(2), 1 }\nfunc init() {}\nfunc init() {}\nfunc main() {}", "func main() { println(a) }"},
		{"", "// only a comment", "_ = 1"},
	} {
		for _, u := range notebook(cells...).Units() {
			if !u.OK() {
				t.Errorf("%q: %v", u.Source, u.Failure)
			} else if _, err := u.Typed(); err != nil {
				t.Errorf("%q: %v\n%s", u.Source, err, Source([]*Unit{u}).Text)
			}
		}
	}
}

func TestProductsAreRounded(t *testing.T) {
	got := Source(notebook("func f(a, b, c float64) float64 { c *= b; return a*b*c + 2*3 }").Units()).Text
	for _, want := range []string{"c = float64(c * ( b))", "float64(a*b*c) + 2*3"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}

func TestPlan(t *testing.T) {
	for _, c := range []struct {
		name         string
		cells        []string
		held, failed string
		want         string
	}{
		{"unconnected", []string{"x := 1", "y := 2", "x"}, "", "", "ac"},
		{"a reader of a number", []string{"x := 1", "y := x", "x"}, "", "", "ac"},
		{"an alias", []string{"x := []int{1}", "y := x", "y[0] = 2", "x"}, "", "", "abcd"},
		{"a pointer", []string{"x := 1", "p := &x", "x = 2", "*p"}, "", "", "abcd"},
		{"through a function", []string{"n := 0\nfunc inc() { n++ }", "inc()", "func get() int { return n }", "get()"}, "", "", "abd"},
		{"through a method", []string{"n := 0\ntype T int\nfunc (T) String() string { n++; return \"\" }", "fmt.Sprint(T(0))", "n"}, "", "", "abc"},
		{"digits, which cannot change", []string{"d, _ := lab.MNIST()\ntype T int\nfunc (T) Train(*lab.Digits) {}", "T(0).Train(d)", "e := d.Slice(0, 1)", "d.Labels()"}, "", "", "ad"},
		{"a variable given other digits", []string{"d, e := lab.MNIST()", "d = e", "d.Labels()"}, "", "", "abc"},
		{"shadowed", []string{"x := []int{1}", "x := 2", "x"}, "", "", "bc"},
		{"a held function", []string{"func f() {}", "func g() { f() }", "g()"}, "a", "", "waits for a"},
		{"a held method that is not called", []string{"type T int", "func (T) M() {}", "T(1)"}, "b", "", "c"},
		{"a held writer", []string{"x := 1", "x = 2", "x"}, "b", "", "waits for b"},
		{"a failed writer", []string{"x := 1", "x = 2", "x"}, "", "b", "waits for b"},
		{"a failed reader", []string{"x := []int{1}", "x[0] + len(x)", "x"}, "", "b", "ac"},
		{"a failed writer of an alias", []string{"x := []int{1}", "y := x", "y[0] = 2", "x"}, "", "c", "waits for c"},
		{"a failed writer too late to matter", []string{"x := 1", "y := x", "x = 2", "y"}, "", "c", "abd"},
		{"a failed writer of what a closure reads", []string{"x := 1", "f := func() int { return x }", "x = 2", "f()"}, "", "c", "waits for c"},
		{"a broken writer", []string{"x := 1\nfunc inc() { x++ }", "inc(oops)", "x"}, "", "", "waits for b"},
		{"through a method gained since", []string{"n := 0\ntype T int\nvar v any = T(0)", `func (T) String() string { n++; return "" }`, "fmt.Sprint(v)", "n"}, "", "", "acd"},
		{"a failed owner", []string{"x := 1", "y := x", "y"}, "", "a", "waits for a"},
		{"a broken owner", []string{"func f( {", "y := f()", "y"}, "", "", "waits for a"},
		{"a broken method", []string{"type T int", "func (T) M() { oops }", "T(1).M()"}, "", "", "waits for b"},
	} {
		p := notebook(c.cells...)
		plan := p.Plan(last(p), func(u *Unit) Status {
			return map[string]Status{c.held: Held, c.failed: Failed}[u.ID]
		})
		got := ids(plan.Run)
		if plan.WaitsFor != nil {
			got = "waits for " + plan.WaitsFor.ID
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestComplete(t *testing.T) {
	p := notebook("type Net struct{ Weights []float64 }\nfunc (n *Net) Walk(steps int) {}\nnet := Net{}")
	for _, c := range []struct{ source, names, signature string }{
		{"net.W|", "Walk Weights", ""},
		{"ne|", "Net net new", ""},
		{"mat.NewDen|", "NewDense", ""},
		{"func f(rate float64) {\n\tfor i := range 3 {\n\t\tnet.Walk(rat|", "rate", "net.Walk(steps int)"},
		{"total := 1\nfunc f() int { return tot| }", "total", ""},
		{"math.Pow(2, zz|)", "", "math.Pow(x float64, y float64) float64"},
		{`"ne|"`, "", ""},
	} {
		got := p.Complete(Cell{ID: "z", Source: strings.Replace(c.source, "|", "", 1)}, strings.Index(c.source, "|"))
		var names []string
		for _, item := range got.Items {
			names = append(names, item.Name)
		}
		if strings.Join(names, " ") != c.names || got.Signature != c.signature {
			t.Errorf("%q: got %v and %q", c.source, names, got.Signature)
		}
	}
}

func TestPlaceOfUndoesTheLineDirective(t *testing.T) {
	const id = `第 1 题: a/b\c`
	got := PlaceOf(token.Position{Filename: "/build/" + event.FileOf(id), Line: 7})
	if got != (event.Place{Cell: id, Line: 7}) {
		t.Errorf("got %+v", got)
	}
}

// FuzzAdd holds that no text crashes the translator or completion, and that
// whatever is accepted translates into valid Go.
func FuzzAdd(f *testing.F) {
	paths, _ := filepath.Glob("../../../testdata/go-cases/*.go*")
	for path := range slices.Values(paths) {
		source, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(source), len(source)/2)
	}
	f.Add("x, y := x*2, T{}\nvar z float64 = x\nfunc (t T) M() { z *= x }\ny.M()", 30)
	p := notebook("x := 1.5\ntype T struct{ n int }\nfunc (t T) M() {}")
	f.Fuzz(func(t *testing.T, source string, offset int) {
		p.Complete(Cell{ID: "z", Source: source}, offset)
		if u := p.Prefix(1).Add(Cell{ID: "z", Source: source}); u.OK() {
			if _, err := u.Typed(); err != nil {
				t.Fatalf("%v\n%s", err, Source([]*Unit{u}).Text)
			}
		} else if u.Failure != nil && strings.HasPrefix(u.Failure.Message.EN, internalError) {
			t.Fatal(u.Failure)
		}
	})
}

func BenchmarkAdd(b *testing.B) {
	p := notebook("x := 0")
	for i := 0; b.Loop(); i++ {
		p.Add(Cell{ID: fmt.Sprint(i), Source: "x := x + 1\nfmt.Println(x)"})
	}
}

func TestACommentOfSeveralLinesMayEndAStatement(t *testing.T) {
	for _, source := range []string{
		"x := 1 /* a\nb */\nfunc f() int { return x }\nf()",
		"func f() int { return 2 } /* a\nb */ x := f() /* c\nd */\nvar y = x /* e\n*/",
	} {
		u := last(notebook(source))
		if !u.OK() {
			t.Fatalf("%q: %v", source, u.Failure)
		}
		if _, err := u.Typed(); err != nil {
			t.Errorf("the translation of %q: %v", source, err)
		}
	}
}
