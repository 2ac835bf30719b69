package snapshot

import (
	"bytes"
	"encoding/gob"
	"errors"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
)

// carry copies the variables of one program into another's, through the encoding that workers use.
func carry(t *testing.T, from, to Names, variables ...string) {
	t.Helper()
	image, err := Take(from, variables, MaxBytes)
	if err != nil {
		t.Fatal(err)
	}
	var wire bytes.Buffer
	var received Image
	if err := errors.Join(gob.NewEncoder(&wire).Encode(image), gob.NewDecoder(&wire).Decode(&received), received.Restore(to)); err != nil {
		t.Fatal(err)
	}
	runtime.GC() // which stops at a bad pointer
}

func TestValuesArriveEqual(t *testing.T) {
	for _, value := range []any{
		1.5, "张三", [2]string{"a", ""}, []int{}, []int(nil), [][]float64{{1}, nil, {2, 3}}, map[string][]int{"a": {1}, "b": nil},
		[]any{1, "x", []float64{2}, nil}, mat.NewDense(2, 2, []float64{1, 2, 3, 4}), rand.New(rand.NewPCG(1, 2)),
	} {
		from, to := reflect.New(reflect.TypeOf(value)), reflect.New(reflect.TypeOf(value))
		from.Elem().Set(reflect.ValueOf(value))
		carry(t, Names{"v": from.Interface()}, Names{"v": to.Interface()}, "v")
		if got := to.Elem().Interface(); !reflect.DeepEqual(got, value) {
			t.Errorf("got %#v, want %#v", got, value)
		}
	}
}

func TestSharedMemoryStaysShared(t *testing.T) {
	type variables struct {
		all, tail []int
		element   *int
		m, same   map[int]int
	}
	names := func(v *variables) Names {
		return Names{"all": &v.all, "tail": &v.tail, "element": &v.element, "m": &v.m, "same": &v.same}
	}
	from := variables{all: []int{1, 2, 3}, m: map[int]int{}}
	from.tail, from.element, from.same = from.all[1:2], &from.all[2], from.m
	var to variables
	carry(t, names(&from), names(&to), slices.Collect(maps.Keys(names(&from)))...)
	to.tail[0], to.same[7] = 20, 8
	*to.element = 30
	if !slices.Equal(to.all, []int{1, 20, 30}) || cap(to.tail) != 2 || to.m[7] != 8 {
		t.Errorf("the copy is %+v", to)
	}
	if !slices.Equal(from.all, []int{1, 2, 3}) || len(from.m) != 0 {
		t.Errorf("the original became %+v", from)
	}
}

func TestASharedFileIsNamedAndNotCopied(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pixels")
	if err := os.WriteFile(path, bytes.Repeat([]byte("0123456789"), 1000), 0o644); err != nil {
		t.Fatal(err)
	}
	data, err := SharedFile(path)
	if err != nil {
		t.Fatal(err)
	}
	from, to := data[3:6], []byte(nil)
	image, err := Take(Names{"v": &from}, []string{"v"}, MaxBytes)
	if err != nil || len(image.Regions) != 1 {
		t.Fatalf("got %v and %v, want the variable alone", image, err)
	}
	clear(sharedFiles.byPath) // as in another worker
	if err := image.Restore(Names{"v": &to}); err != nil || string(to) != "345" || &to[0] == &from[0] {
		t.Errorf("got %q and %v", to, err)
	}
	image.Links[0].In.Path += " is gone"
	if err := image.Restore(Names{"v": new([]byte)}); !errors.Is(err, ErrUnfit) {
		t.Errorf("with no file, got %v", err)
	}
}

func double(x int) int { return 2 * x }

func TestFunctionsGoByName(t *testing.T) {
	from, to := double, (func(int) int)(nil)
	carry(t, Names{"f": &from, "double": double}, Names{"f": &to, "double": func(x int) int { return x + x + 1 }}, "f")
	if to(3) != 7 {
		t.Error("the variable does not hold the new program's function")
	}
}

func TestWhatCannotBeCopiedIsRefused(t *testing.T) {
	n := 0
	for name, variable := range map[string]any{
		"a closure": new(func() { n++ }), "a channel": new(make(chan int)), "another package's state": new(regexp.MustCompile("a")),
		"a type that no declaration names": new(any(struct{ X uint16 }{})), "too much": new(make([]byte, MaxBytes+1)),
	} {
		if _, err := Take(Names{"v": variable}, []string{"v"}, MaxBytes); !errors.Is(err, ErrUnfit) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	image, err := Take(Names{"v": new(1.5)}, []string{"v"}, MaxBytes)
	if err != nil || !errors.Is(image.Restore(Names{"v": new(1)}), ErrUnfit) {
		t.Errorf("a float64 was restored into an int (%v)", err)
	}
}
