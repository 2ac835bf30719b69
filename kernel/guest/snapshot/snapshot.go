// Package snapshot copies variables, and all that they point to, from one
// compiled worker into another.
//
// A compiled worker cannot take on new code, so without this every new cell
// would have its model trained again. Memory is copied stretch by stretch, not
// value by value, so slices and pointers that shared memory still do. What
// cannot be copied exactly, such as a closure or a channel, is refused.
package snapshot

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"
)

// MaxBytes is the size of the largest snapshot.
const MaxBytes = 128 << 20

// pointerBytes is what each pointer counts for in a snapshot's size, which thus bounds the time that it takes.
const pointerBytes = 128

// ErrUnfit is why Take refuses.
var ErrUnfit = errors.New("these variables cannot be copied exactly")

// Names is the top-level names of a program: a pointer for a variable, a nil
// pointer for a type, and a function as itself.
type Names map[string]any

// Image is a snapshot.
type Image struct {
	Regions []Region
	Links   []Link // in the order in which to make them
}

// Size is about how many bytes the image takes.
func (image *Image) Size() (size int) {
	for _, r := range image.Regions {
		size += len(r.Bytes)
	}
	for _, link := range image.Links {
		size += pointerBytes + len(link.Text)
	}
	return size
}

// Region is a stretch of memory that holds Count values of one type. Its pointers are left zero.
type Region struct {
	Variable string // if it is one
	Type     string
	Count    int
	Bytes    []byte
}

// Address is a place in a Region.
type Address struct{ Region, Offset int }

// Link says how to fill in one of the places left zero.
type Link struct {
	Kind reflect.Kind // Pointer, which serves for a slice's too, String, Func, Interface or Map
	At   Address
	To   Address  // what is pointed to or held; a map's entries. Its Region is -1 if that is empty
	Text string   // the string, or the function's name
	Type string   // of the interface or map
	In   *Excerpt // in place of To, for a slice of a shared file
	Map  int      // links with the same number are to the same map
}

// catalogue finds a type by a name that is the same in both programs.
// Its entry is nil for a name that two types share.
type catalogue map[string]reflect.Type

func newCatalogue(names Names) catalogue {
	c := catalogue{}
	// These are often held in interfaces, and so may be in no variable's type.
	for _, v := range []any{0, 0.0, "", false, []int{}, []float64{}, [][]float64{}, &mat.Dense{}, &mat.VecDense{}, mat.Transpose{}, &rand.PCG{}} {
		c.add(reflect.TypeOf(v))
	}
	for _, v := range names {
		c.add(reflect.TypeOf(v))
	}
	return c
}

func (c catalogue) add(t reflect.Type) {
	if old, known := c[t.String()]; known {
		if old != t {
			c[t.String()] = nil
		}
		return
	}
	c[t.String()] = t
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array:
		c.add(t.Elem())
	case reflect.Map:
		c.add(entryOf(t))
	case reflect.Struct:
		for field := range t.Fields() {
			c.add(field.Type)
		}
	}
}

func entryOf(m reflect.Type) reflect.Type {
	return reflect.StructOf([]reflect.StructField{{Name: "Key", Type: m.Key()}, {Name: "Value", Type: m.Elem()}})
}

// selfContained reports whether a type's pointers can be followed. Those of
// other packages may lead to the package's own state, whose identity matters.
func selfContained(t reflect.Type) bool {
	path := t.PkgPath()
	return path == "" || strings.HasPrefix(t.String(), "main.") || strings.HasPrefix(path, "gonum.org/") ||
		strings.HasSuffix(path, "/kernel/lab") || slices.Contains([]string{"math/rand/v2", "math/big", "container/list"}, path)
}

func hasPointers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return hasPointers(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if hasPointers(field.Type) {
				return true
			}
		}
		return false
	}
	return t.Kind() > reflect.Complex128
}
