// Package symbols lists the compiled library that interpreted cells may use.
//
// Both sides read it: the parent refuses a cell that names anything else, and
// the worker links what the cell names. Constants are not here, because the
// lowering folds them.
package symbols

import (
	"slices"
	"strings"
	"sync"
)

// Table holds the library by qualified name, such as "math/bits.Len".
type Table struct {
	Funcs map[string]any // the function
	Vars  map[string]any // a pointer to the variable
	Types map[string]any // a nil pointer to the type
}

// Library returns the table, which is built on first use to keep start-up quick.
// It is a function so that a program which never calls it is linked without the library.
func Library() *Table {
	building.Do(func() { library = table() })
	return &library
}

var (
	building sync.Once
	library  Table
)

// Has reports whether the table has a name.
func Has(qualified string) bool {
	_, found := slices.BinarySearch(names, qualified)
	return found
}

var identifier = strings.NewReplacer("/", "_", ".", "_", "-", "_")

// TypeName is the identifier by which lowered code knows a type of the table.
func TypeName(qualified string) string { return "L" + identifier.Replace(qualified) }

type entry struct {
	name  string
	value any
}

func index(entries []entry) map[string]any {
	m := make(map[string]any, len(entries))
	for _, e := range entries {
		m[e.name] = e.value
	}
	return m
}
