package session

import (
	"strings"
	"testing"
)

// The compiler's stand-ins for max and min are held to a loop that has no index, and so keeps the built-ins.
func TestRunningExtremesAreTheBuiltIns(t *testing.T) {
	const loops = `
best, k := 0.0, 0
raise := func(k int) float64 { best += 2; return float64(k % 50) }
for i := range 100 { best = max(best, raise(i)) }
fast := best
for best = 0; k < 100; k++ { best = max(best, raise(k)) }
least := 9.0
for i := 0; i < 100; i++ { least = min(least, math.Cos(float64(i))); { i := "shadow"; least = min(least, float64(len(i))) } }
fmt.Println(fast == best, least)`
	s := open(t, Options{Engine: Go, Workspace: t.TempDir()}, cells(loops))
	if got, want := outcome(t.Context(), s, "a"), "true -0.9999608263946371\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if _, source := s.binaryOf(s.notebook.Units()); strings.Count(source.Text, ".Max(i, ") != 1 || strings.Count(source.Text, ".Min(i, ") != 1 {
		t.Errorf("the wrong calls have stand-ins:\n%s", source.Text)
	}
}

func TestRandomNumbersStayLockedIfThereMayBeGoroutines(t *testing.T) {
	for code, unlocked := range map[string]bool{
		"rand.Int()":                                                true,
		"func f() { go rand.Int() }\nf()":                           false,
		"new(sync.WaitGroup).Go(func() { rand.Int() })":             false,
		"time.AfterFunc(0, func() { rand.Int() })":                  false,
		"fd.Derivative(func(float64) float64 { return 0 }, 0, nil)": false,
	} {
		s := open(t, Options{Workspace: t.TempDir()}, cells(code))
		if f := s.Diagnose("a"); f != nil {
			t.Fatal(f)
		}
		if _, source := s.binaryOf(s.notebook.Units()); strings.Contains(source.Text, ".Unshare()") != unlocked || source.Sequential != unlocked {
			t.Errorf("%s: unlocked should be %v", code, unlocked)
		}
	}
}

func TestStatementsAreCompiledOnlyIfTheyMayRun(t *testing.T) {
	s := open(t, Options{Engine: Go, Workspace: t.TempDir()}, cells("func f() int { return 1 }\nfmt.Println(`demonstration`)", "f()"))
	if _, source := s.binaryOf(s.notebook.Units()[1:]); strings.Contains(source.Text, "demonstration") {
		t.Errorf("the first cell's statements are in\n%s", source.Text)
	}
	if got := outcome(t.Context(), s, "b") + outcome(t.Context(), s, "a"); got != "1\ndemonstration\n" {
		t.Errorf("got %q", got)
	}
}
