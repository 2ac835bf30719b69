package program

import (
	"strings"
	"testing"
)

func TestNesting(t *testing.T) {
	for source, want := range map[string]int{
		"x":                                 0,
		"x" + strings.Repeat("+x", 50):      50,
		strings.Repeat("(", 50):             50,
		strings.Repeat(")", 50) + "-x":      1,
		"f" + strings.Repeat("()", 50):      50,
		strings.Repeat("x = -1\n", 50):      2,
		"f(" + strings.Repeat("-1, ", 50):   2,
		strings.Repeat("if x {} else ", 50): 100,
		`"` + strings.Repeat("(", 50) + `"`: 0,
	} {
		if got := nesting(source); got != want {
			t.Errorf("%.20s: got %d, want %d", source, got, want)
		}
	}
}
