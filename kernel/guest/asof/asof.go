// Package asof makes a compiled program's types look as they do as of the running cell.
//
// One program holds many cells, so a type in it has the methods that later cells give it, and
// one that was declared again has a numbered name. Where that could show, the translation sends
// type assertions and package fmt through here. Cells cannot import it.
package asof

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Cell is the index of the cell that is running.
var Cell int

var (
	declared map[string]int
	pending  bool // some method is still to be declared
)

// Begin is called as a cell starts. For each "Type.Method" that matters, methods gives the first cell that declares it.
func Begin(cell int, methods map[string]int) {
	Cell, declared, pending = cell, methods, false
	for _, first := range methods {
		pending = pending || first > cell
	}
}

// Lacks reports whether v has any of the named methods only from a later cell on.
func Lacks(v any, methods ...string) bool {
	return pending && v != nil && slices.ContainsFunc(methods, func(name string) bool { return lacks(reflect.TypeOf(v), name, nil) })
}

func lacks(t reflect.Type, method string, outer []reflect.Type) bool {
	if t.Kind() == reflect.Pointer && t.Name() == "" {
		t = t.Elem()
	}
	name, _, _ := strings.Cut(t.Name(), "[")
	if first, ok := declared[name+"."+method]; ok && strings.HasPrefix(t.String(), "main.") {
		return first > Cell
	}
	if t.Kind() == reflect.Struct && !slices.Contains(outer, t) {
		for field := range t.Fields() {
			if field.Anonymous && lacks(field.Type, method, append(outer, t)) {
				return true
			}
		}
	}
	return false
}

// missing returns the first method of T that v does not have yet, if T is an interface and there is one.
// Its call of Method makes the linker keep every method of every type, which doubles
// the executable. So only dated programs may reach it, and the libraries call Lacks.
func missing[T any](v any) string {
	if t := reflect.TypeFor[T](); pending && t.Kind() == reflect.Interface {
		for i := range t.NumMethod() {
			if name := t.Method(i).Name; Lacks(v, name) {
				return name
			}
		}
	}
	return ""
}

// Is stands in for a case of a type switch.
func Is[T any](v any) bool {
	_, ok := v.(T)
	return ok && missing[T](v) == ""
}

// Having returns the operand of an assertion that may fail: v, or nil if that is not yet a T.
func Having[T, V any](v V) (none V) {
	if missing[T](v) != "" {
		return none
	}
	return v
}

// Requiring returns the operand of an assertion that must not fail, or panics as that would.
func Requiring[T, V any](v V) V {
	if name := missing[T](v); name != "" {
		panic(assertionError(fmt.Sprintf("interface conversion: %T is not %v: missing method %s", v, reflect.TypeFor[T](), name)))
	}
	return v
}

type assertionError string

func (e assertionError) Error() string { return string(e) }
func (assertionError) RuntimeError()   {}

// Mark starts the number that tells the declarations of one name apart. Cells may not use this letter in names.
const Mark = "ǁ"

// PackagePrefix starts the path under which a program is compiled, which Go shows in type arguments.
const PackagePrefix = "cells/"

// keyDigits is how many hexadecimal digits follow PackagePrefix.
const keyDigits = 24

// Written gives the types in a text the names that they were written with.
func Written(s string) string {
	s = replaceAfter(s, Mark, "", func(rest string) int { return len(rest) - len(strings.TrimLeft(rest, digits)) })
	return replaceAfter(s, PackagePrefix, "main", func(rest string) int {
		if key, _, dotted := strings.Cut(rest, "."); dotted && len(key) == keyDigits && strings.Trim(key, digits+"abcdef") == "" {
			return keyDigits
		}
		return 0
	})
}

// replaceAfter replaces each prefix in s together with the bytes after it that length counts, if it counts any.
func replaceAfter(s, prefix, with string, length func(rest string) int) string {
	parts := strings.Split(s, prefix)
	for i, part := range parts[1:] {
		if n := length(part); n > 0 {
			parts[i+1] = with + part[n:]
		} else {
			parts[i+1] = prefix + part
		}
	}
	return strings.Join(parts, "")
}
