package compiler

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/engine/program"
)

func TestWhatProgramsShareIsCompiledOnce(t *testing.T) {
	padding := strings.Repeat("fmt.Println(1)\n", minSharedSize/10)
	for _, c := range []struct {
		answer, check string
		shared        int
	}{
		{"func F(aN, b float64, c ...int) (*lab.Table, int) { return nil, N }", "{ F, _ := F(1, 2); _ = F }", 1},
		{"func min(a, b int) int { return N }", "fmt.Println(min(1, 2))", 1},
		{"var v = N", "fmt.Println(v)", 0},
		{"type T int\nfunc F() T { return N }", "fmt.Println(F())", 0},
		{"func F[T int]() T { return N }", "fmt.Println(F[int]())", 0},
		{"func F() struct{ a int } { return struct{ a int }{N} }", "fmt.Println(F().a)", 0},
		{"func F() any { return struct{ a int }{N} }", "fmt.Println(F().(struct{ a int }))", 0},
	} {
		var sources []program.GoFile
		for i := range minSharers {
			p := program.New()
			p.Add(program.Cell{ID: "answer", Source: strings.ReplaceAll(c.answer, "N", fmt.Sprint(i))})
			p.Add(program.Cell{ID: "check", Source: padding + c.check, Check: true})
			sources = append(sources, program.Source(p.Units()))
		}
		cells := outlineOf(sources[0].Text).cells
		if len(cells) != c.shared {
			t.Errorf("%s: %d cells can be shared in\n%s", c.answer, len(cells), sources[0].Text)
		}
		if len(cells) == 0 {
			continue
		}
		if other := outlineOf(sources[1].Text).cells; other[0].source != cells[0].source {
			t.Errorf("%s: the cell differs between programs:\n%s\n%s", c.answer, cells[0].source, other[0].source)
		}
		compiler := New()
		for _, result := range compiler.Build(t.Context(), sources...) {
			if result.Err != nil {
				t.Errorf("%s: %v", c.answer, result.Err)
			}
		}
		dir, _ := compiler.libraryDir()
		if !exists(filepath.Join(dir, ProductDir, digest(cells[0].source)+".a")) {
			t.Errorf("%s: this was not compiled:\n%s", c.answer, cells[0].source)
		}
	}
}
