package program

import (
	"bytes"
	"embed"
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/gcexportdata"
)

//go:generate go run ./genexports

const (
	kernelPath  = "github.com/labbook/labbook/kernel/"
	cellenvPath = kernelPath + "guest/cellenv"
	scalarPath  = kernelPath + "guest/scalar"
	labPath     = kernelPath + "lab"
	recordPath  = kernelPath + "record"
	gonumPath   = "gonum.org/v1/gonum/"
)

// allowed is what cells may use. Where two share a name, the first needs no import line.
var allowed = []string{
	"bytes", "cmp", "container/heap", "container/list", "container/ring", "encoding/binary",
	"encoding/json", "errors", "fmt", "iter", "maps", "math", "math/big", "math/bits", "math/cmplx",
	"math/rand/v2", "math/rand", "regexp", "slices", "sort", "strconv", "strings", "sync", "sync/atomic",
	"time", "unicode", "unicode/utf8",
	gonumPath + "diff/fd", gonumPath + "floats", gonumPath + "mat", gonumPath + "stat", gonumPath + "stat/distuv",
	labPath, recordPath,
}

// Packages returns the import paths that cells, checks and their translations use by name.
func Packages() []string { return append(slices.Clone(allowed), cellenvPath) }

// Linked returns the import paths of all that a compiled program may import.
func Linked() []string { return append(Packages(), asofPath, scalarPath) }

// ExportFile is the name, inside the exports folder, of a package's export data.
func ExportFile(importPath string) string {
	short := strings.TrimPrefix(strings.TrimPrefix(importPath, kernelPath), gonumPath)
	return strings.ReplaceAll(short, "/", "-") + ".bundle"
}

// exports lets cells be type-checked on a machine that has no Go toolchain.
//
//go:embed exports
var exports embed.FS

// typeLibrary is the types of the allowed packages and of all that they mention.
type typeLibrary struct {
	packages map[string]*types.Package // by import path
	byName   map[string]*types.Package // those that need no import line
}

// library is read whole, once, so that concurrent checks can share it.
var library = sync.OnceValue(func() typeLibrary {
	lib := typeLibrary{map[string]*types.Package{}, map[string]*types.Package{}}
	fset := token.NewFileSet()
	for _, path := range Packages() {
		data, err := exports.ReadFile("exports/" + ExportFile(path))
		if err == nil {
			_, err = gcexportdata.Read(bytes.NewReader(data), fset, lib.packages, path)
		}
		if err != nil {
			panic(fmt.Sprintf("export data of %s: %v: run go generate", path, err))
		}
	}
	for _, path := range slices.Backward(allowed) {
		lib.byName[lib.packages[path].Name()] = lib.packages[path]
	}
	for _, pkg := range lib.packages {
		pkg.MarkComplete()
	}
	return lib
})

// Import implements types.Importer.
func (lib typeLibrary) Import(path string) (*types.Package, error) {
	if pkg := lib.packages[path]; pkg != nil {
		return pkg, nil
	}
	return nil, fmt.Errorf("no export data for %s", path)
}

// implicit returns the package that name stands for in c without an import line.
func implicit(c Cell, name string) *types.Package {
	if pkg := library().byName[name]; pkg != nil && mayImport(c, pkg.Path()) {
		return pkg
	}
	return nil
}

func implicitNames(c Cell) []string {
	names := slices.Sorted(maps.Keys(library().byName))
	return slices.DeleteFunc(names, func(name string) bool { return implicit(c, name) == nil })
}

func mayImport(c Cell, path string) bool {
	return slices.Contains(allowed, path) && (path != recordPath || c.Check)
}
