package program

import "testing"

func TestCutAfterFunctions(t *testing.T) {
	for _, c := range []struct{ functions, gap, rest string }{
		{"", "", "x := 1"},
		{"", "", "func() {\n}()\n\nx := 1"},
		{"", "", "s := `\nfunc F() {}\n\n`"},
		{"func F() {}", "", ""},
		{"func F() {}", "\n", "F()"},
		{"func F() {} // Its comment.", "\n\n", "// A trial.\nF()"},
		{"type T int\n\nfunc (T) F() string {\n\treturn `\n\nx`\n}", "\n\n", "T(0).F()"},
		{"func F() {\n\nagain:\n\tgoto again\n}", "\n\n", "F()"},
	} {
		if functions, rest := CutAfterFunctions(c.functions + c.gap + c.rest); functions != c.functions || rest != c.rest {
			t.Errorf("got %q and %q, want %q and %q", functions, rest, c.functions, c.rest)
		}
	}
}
