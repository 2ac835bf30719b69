package compiler

import (
	"debug/elf"
	"debug/gosym"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/tools/testing/must"
)

// keepsMuch reaches most of the libraries, since a reflective call of a method keeps them all.
// It also needs the one function type that the compiler leaves to the runtime.
const keepsMuch = `package main
import ("encoding/json"; "math/big"; "reflect"; "regexp"; "time"; "gonum.org/v1/gonum/mat"; "gonum.org/v1/gonum/stat/distuv"; "github.com/labbook/labbook/kernel/lab")
var all = []any{error.Error, json.Marshal, new(big.Float), regexp.MustCompile, time.Now, new(mat.Dense), new(mat.SVD), distuv.Normal{}, lab.Iris, lab.Mul}
func ` + program.Table + `() map[string]any { return map[string]any{"": reflect.ValueOf(all[len(all)/2]).Method(len(all))} }`

func TestPrunedLibrariesLinkToTheSameProgram(t *testing.T) {
	tc := must.Get(findInstalled())
	if runtime.GOOS != "linux" || !tc.prunes {
		t.Skip("this reads ELF files, made by a Go whose libraries are pruned")
	}
	link := func() (contents, int64) {
		f := folder{tc, t.TempDir()}
		must.Do(tc.download(t.Context(), f.dir))
		must.Do(tc.install(t.Context(), f.dir))
		built := Builder{Workplace: f, Target: thisMachine, Threads: 1}.Build(t.Context(), keepsMuch)[0]
		must.Do(built.Err)
		return describe(built.Command.Path), must.Get(os.Stat(filepath.Join(f.dir, "0.a"))).Size()
	}
	got, prunedRuntime := link()
	tc.prunes = false
	want, wholeRuntime := link()
	if prunedRuntime > wholeRuntime*2/3 {
		t.Errorf("the runtime went from %d bytes only to %d", wholeRuntime, prunedRuntime)
	}
	if len(got.functions) != len(want.functions) || len(want.functions) < 5000 {
		t.Errorf("got %d functions, want %d", len(got.functions), len(want.functions))
	}
	for name, f := range want.functions {
		if got.functions[name] != f {
			t.Errorf("%s: got %q, want %q", name, got.functions[name], f)
		}
	}
	// The linker may take any copy of a type, and only some copies lead to the pointer to that type.
	if difference := got.data - want.data; max(difference, -difference) > 512 {
		t.Errorf("got %d bytes of data, want %d", got.data, want.data)
	}
}

// contents is what an executable holds.
type contents struct {
	functions map[string]string // the size of each, and the lines at its start and middle
	data      int               // in bytes, without the functions' tables, of which pruning leaves some unshared
}

func describe(executable string) contents {
	file := must.Get(elf.Open(executable))
	defer file.Close()
	code, tables := file.Section(".text"), file.Section(".gopclntab")
	table := must.Get(gosym.NewTable(nil, gosym.NewLineTable(must.Get(tables.Data()), code.Addr)))
	c := contents{functions: map[string]string{}}
	for _, f := range table.Funcs {
		startFile, startLine, _ := table.PCToLine(f.Entry)
		middleFile, middleLine, _ := table.PCToLine((f.Entry + f.End) / 2)
		c.functions[f.Name] += fmt.Sprintln(f.End-f.Entry, filepath.Base(startFile), startLine, filepath.Base(middleFile), middleLine)
	}
	for _, s := range file.Sections {
		if s != code && s != tables {
			c.data += int(s.Size)
		}
	}
	return c
}
