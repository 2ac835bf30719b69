package compiler

import (
	"bytes"
	"debug/elf"
	"debug/gosym"
	"fmt"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/tools/go/gcexportdata"

	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/tools/testing/must"
)

// everyName returns a program that has each function, variable and type that cells may use, other than the generic ones.
// A reflective call keeps all their methods. It also needs the one function type that the compiler leaves to the runtime.
func everyName() string {
	var imports, values strings.Builder
	packages := map[string]*types.Package{}
	for i, path := range program.Packages() {
		data := must.Get(os.ReadFile(filepath.Join("../program/exports", program.ExportFile(path))))
		scope := must.Get(gcexportdata.Read(bytes.NewReader(data), token.NewFileSet(), packages, path)).Scope()
		before := values.Len()
		for _, name := range scope.Names() {
			object := scope.Lookup(name)
			if generic, ok := object.Type().(interface{ TypeParams() *types.TypeParamList }); !object.Exported() || ok && generic.TypeParams() != nil {
				continue
			}
			switch object.(type) {
			case *types.Func, *types.Var:
				fmt.Fprintf(&values, "p%d.%s,\n", i, name)
			case *types.TypeName:
				if constraint, ok := object.Type().Underlying().(*types.Interface); !ok || constraint.IsMethodSet() {
					fmt.Fprintf(&values, "new(p%d.%s),\n", i, name)
				}
			}
		}
		if values.Len() > before {
			fmt.Fprintf(&imports, "import p%d %q\n", i, path)
		}
	}
	return fmt.Sprintf(`package main
import "reflect"
%s
var all = []any{error.Error, %s}
func %s() map[string]any { return map[string]any{"": reflect.ValueOf(all[len(all)/2]).Method(len(all))} }`, &imports, &values, program.Table)
}

func TestPrunedLibrariesLinkToTheSameProgram(t *testing.T) {
	tc := must.Get(findInstalled())
	if runtime.GOOS != "linux" || !tc.prunes {
		t.Skip("this reads ELF files, made by a Go whose libraries are pruned")
	}
	link := func(installer *installed) (contents, int64) {
		f := folder{tc, t.TempDir()}
		must.Do(installer.download(t.Context(), f.dir))
		must.Do(installer.install(t.Context(), f.dir))
		built := Builder{Workplace: f, Target: thisMachine, Threads: 1}.Build(t.Context(), everyName())[0]
		must.Do(built.Err)
		return describe(built.Command.Path), sizeOfLibraries(f.dir)
	}
	got, prunedSize := link(tc)
	// This one's trial link fails, so it must fall back on whole libraries.
	withoutLinker := *tc
	withoutLinker.tools = t.TempDir()
	want, wholeSize := link(&withoutLinker)
	if prunedSize > wholeSize*2/3 {
		t.Errorf("the libraries went from %d bytes only to %d", wholeSize, prunedSize)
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

func sizeOfLibraries(dir string) (size int64) {
	for _, path := range must.Get(filepath.Glob(filepath.Join(dir, "*.a"))) {
		size += must.Get(os.Stat(path)).Size()
	}
	return size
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
