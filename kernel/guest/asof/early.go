package asof

import (
	"cmp"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
)

// early prints a value as fmt would if the methods of later cells were not there. It
// goes through the containers itself, since fmt would find those methods at any depth.
type early struct{ value any }

// Format implements fmt.Formatter.
func (e early) Format(s fmt.State, verb rune) {
	printer{s, fmt.FormatString(s, verb), verb}.print(reflect.ValueOf(e.value), true)
}

// Text is the body of a method such as String before it is declared, for a library that finds it all the same.
func Text(v any) string { return fmt.Sprint(early{v}) }

// Format is the same for a Format method.
func Format(s, verb, v any) { early{v}.Format(s.(fmt.State), verb.(rune)) }

type printer struct {
	fmt.State
	layout string
	verb   rune
}

func (p printer) write(s string) { _, _ = io.WriteString(p, s) }
func (p printer) plain(v any)    { _, _ = fmt.Fprintf(p, p.layout, v) }

// bare prints v without any of its methods, as fmt does what it reaches through an unexported field.
func (p printer) bare(v reflect.Value) {
	if v.CanInterface() {
		v = reflect.ValueOf(struct{ v any }{v.Interface()}).Field(0).Elem()
	}
	p.plain(v)
}

// byMethod prints v through a method that it has by now, and reports whether there is one.
func (p printer) byMethod(v any) bool {
	_, formats := v.(fmt.Formatter)
	_, isError := v.(error)
	stringer, isStringer := v.(fmt.Stringer)
	switch {
	case formats && !Lacks(v, "Format"):
		p.plain(v)
	case p.verb == 'v' && p.Flag('#'):
		if Lacks(v, "Format", "GoString") {
			p.bare(reflect.ValueOf(v))
		} else {
			p.plain(v)
		}
	case !strings.ContainsRune("vsxXq", p.verb):
		return false
	case isError && !Lacks(v, "Error"):
		if formats {
			v = v.(error).Error()
		}
		p.plain(v)
	case isStringer && !Lacks(v, "String"):
		if formats || isError {
			v = stringer.String()
		}
		p.plain(v)
	default:
		return false
	}
	return true
}

func (p printer) print(v reflect.Value, outermost bool) {
	if v.Kind() == reflect.Interface {
		if v = v.Elem(); !v.IsValid() {
			p.write("<nil>")
			return
		}
	}
	if v.CanInterface() && p.byMethod(v.Interface()) {
		return
	}
	switch v.Kind() {
	case reflect.Struct:
		p.list("{", "}", v.NumField(), func(i int) {
			if p.verb == 'v' && p.Flag('+') {
				p.write(v.Type().Field(i).Name + ":")
			}
			p.print(v.Field(i), false)
		})
	case reflect.Slice, reflect.Array:
		if v.Type().Elem().Kind() == reflect.Uint8 && strings.ContainsRune("sqxX", p.verb) {
			p.bare(v)
		} else {
			p.list("[", "]", v.Len(), func(i int) { p.print(v.Index(i), false) })
		}
	case reflect.Map:
		var entries [][2]reflect.Value
		for each := v.MapRange(); each.Next(); { // Seq2 would link all that reflect needs to call a function
			entries = append(entries, [2]reflect.Value{each.Key(), each.Value()})
		}
		slices.SortFunc(entries, func(a, b [2]reflect.Value) int { return compare(a[0], b[0]) })
		p.list("map[", "]", len(entries), func(i int) {
			p.print(entries[i][0], false)
			p.write(":")
			p.print(entries[i][1], false)
		})
	case reflect.Pointer:
		if outermost && slices.Contains([]reflect.Kind{reflect.Struct, reflect.Slice, reflect.Array, reflect.Map}, v.Elem().Kind()) {
			p.write("&")
			p.print(v.Elem(), false)
		} else {
			p.plain(v.UnsafePointer())
		}
	default:
		p.bare(v)
	}
}

func (p printer) list(open, closing string, n int, item func(int)) {
	p.write(open)
	for i := range n {
		if i > 0 {
			p.write(" ")
		}
		item(i)
	}
	p.write(closing)
}

// compare puts a map's keys in fmt's order. That of pointers and of unlike types depends on addresses, and so is left open.
func compare(a, b reflect.Value) (order int) {
	switch {
	case !a.IsValid() || !b.IsValid() || a.Type() != b.Type():
		return cmp.Compare(a.Kind(), b.Kind())
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	}
	switch a.Kind() {
	case reflect.String:
		return cmp.Compare(a.String(), b.String())
	case reflect.Bool:
		return cmp.Compare(fmt.Sprint(a.Bool()), fmt.Sprint(b.Bool()))
	case reflect.Interface:
		return compare(a.Elem(), b.Elem())
	case reflect.Struct:
		for i := 0; order == 0 && i < a.NumField(); i++ {
			order = compare(a.Field(i), b.Field(i))
		}
	case reflect.Array:
		for i := 0; order == 0 && i < a.Len(); i++ {
			order = compare(a.Index(i), b.Index(i))
		}
	}
	return order
}
