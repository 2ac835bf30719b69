package session

import (
	"testing"

	"github.com/labbook/labbook/kernel/engine/native"
)

func layerAlways(t *testing.T) {
	usual := leastBase
	leastBase = 0
	t.Cleanup(func() { leastBase = usual })
}

// The second cell is being edited. It must build, and show what it would in one package with the first.
func TestAProgramMeansTheSameInLayers(t *testing.T) {
	layerAlways(t)
	if err := native.Platform.Compiler.Warm(t.Context()); err != nil {
		t.Fatal(err)
	}
	const hidden = "type P struct{ x, Y int }\np := P{1, 2}\n"
	for _, tt := range []struct {
		name, above, edited, want string
		layered                   bool
	}{
		{"lower-case names", "const k = 2\nn, 值 := 3, 4\nfunc twice[T int](x T) T { n++; return k * x }\nfunc max() int { return 值 }",
			"n := twice(n) + max()\nfor range k { 值++ }\nfmt.Println(n, 值)", "10 6\n", true},
		{"a type's name, and fields that are not named", hidden + "func (P) String() string { return `p` }",
			"type own struct{ z int }\nx := P{Y: 3}\nfmt.Printf(`%T %v %#v %d`, p, p, x, own{z: 1}.z)", "main.P p main.P{x:0, Y:3} 1", true},
		{"a panic", "func at(i int) int { return []int{1}[i] }", "at(2)", "[panic in a]\n", true},
		{"a lower-case field", hidden, "p.x", "1\n", false},
		{"a lower-case key", hidden, "p == P{x: 1, Y: 2}", "true\n", false},
		{"fields in order", hidden, "p == []P{{1, 2}}[0]", "true\n", false},
		{"a lower-case type", "type t int", "fmt.Printf(`%T`, t(1))", "main.t", false},
		{"a struct with no name", "var v any = struct{ x int }{}", "_, ok := v.(struct{ x int })\nok", "true\n", false},
		{"an embedded field", "var v any = struct{ error }{}", "_, ok := v.(struct{ error })\nok", "true\n", false},
		{"a lower-case method", "func Has(v any) bool { _, ok := v.(interface{ m() }); return ok }", "type T int\nfunc (T) m() {}\nHas(T(0))", "true\n", false},
		{"a later method", "type T int", "func (T) M() int { return 1 }\nT(0).M()", "1\n", false},
	} {
		s := open(t, Options{Engine: Go, Editable: true}, nil)
		typeIn(s, cells(tt.above, ""), 1, tt.edited)
		if !s.prepared.ready() || s.prepared.layers != nil != tt.layered {
			t.Errorf("%s: built: %v; layers: %v", tt.name, s.prepared.ready(), s.prepared.layers)
		}
		if got := outcome(t.Context(), s, "b"); got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
		s.Close()
	}
}
