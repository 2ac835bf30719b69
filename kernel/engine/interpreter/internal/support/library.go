package support

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/guest/cellenv"
	"github.com/labbook/labbook/kernel/lazy"
	"github.com/labbook/labbook/kernel/locale"
)

const kernel = "github.com/labbook/labbook/kernel/"

// Use is what a library function does with an argument of type any, which
// decides whether it can be given a value of one of the cell's own types.
type Use int

// The uses of an argument.
const (
	Inspects Use = iota // anything else: such a value is refused
	Prints              // as fmt.Print or fmt.Println does
	Formats             // as fmt.Printf does
	Lists               // prints each element of a slice by itself
	Words               // turns it into text by itself, unless it is of a built-in type
	Measures            // reads its numbers and strings, and calls no method
	Keeps               // only hands it back later
	Reorders            // swaps the elements of a slice
)

// UseOf classifies a library function or method by its qualified name.
func UseOf(name string) Use {
	starts := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(name, p) })
	}
	switch prints := starts("fmt.Sprint", "fmt.Fprint", "fmt.Append", "fmt.Errorf", kernel+"guest/cellenv."); {
	case prints && strings.HasSuffix(name, "f"):
		return Formats
	case prints:
		return Prints
	case name == kernel+"lab.Show":
		return Lists
	case name == kernel+"lab.Row":
		return Words
	case starts(kernel + "record."):
		return Measures
	case starts("container/"):
		return Keeps
	case starts("sort.Slice"):
		return Reorders
	}
	return Inspects
}

var typeVerb = lazy.Regexp(`%[^a-zA-Z%]*([Tp]|#[^a-zA-Z%]*v)`)

// NamesTypes reports whether a format has a verb that a mirror cannot serve: %T, %#v or %p.
func NamesTypes(format string) bool { return typeVerb().MatchString(format) }

// guarded wraps a library function so that it never sees a boxed value that it would misread.
func (r *Runtime) guarded(name string, fn reflect.Value) reflect.Value {
	t, use := fn.Type(), UseOf(name)
	if use == Keeps || !slices.ContainsFunc(slices.Collect(t.Ins()), holdsAny) {
		return fn
	}
	return reflect.MakeFunc(t, func(args []reflect.Value) []reflect.Value {
		m := &mirror{r: r}
		for i, arg := range args {
			switch {
			case !holdsAny(arg.Type()):
			case t.IsVariadic() && i == len(args)-1 && arg.Type() == reflect.TypeFor[[]any]():
				operands := slices.Clone(arg.Interface().([]any))
				for j, operand := range operands {
					operands[j] = m.operand(name, use, operand)
				}
				args[i] = reflect.ValueOf(operands)
			case arg.Kind() == reflect.Interface:
				args[i] = holding(arg.Type(), m.operand(name, use, arg.Interface()))
			default:
				m.operand(name, Inspects, arg.Interface())
			}
		}
		if use == Formats && m.boxes > 0 {
			return r.formatted(name, fn, args)
		}
		return forward(fn, args)
	})
}

// operand returns what to give the named function in place of x.
func (m *mirror) operand(name string, use Use, x any) any {
	b, isBoxed := x.(boxed)
	before, at := m.boxes, spot{}
	switch {
	case use == Reorders && isBoxed:
		return b.value
	case use == Reorders:
		return x
	case use == Measures:
		at.hidden = true
	case use == Lists && isBoxed && m.r.hasMethod(b.t, "Dims"): // it may be a matrix
		use = Inspects
	case use == Lists && (isList(x) || isList(b.value)):
		at.depth = -1
	}
	copied := m.held(x, at)
	if m.boxes == before {
		return x
	}
	switch p, isProxy := copied.(proxy); {
	case use == Inspects, use == Measures && m.structs > 0:
		name = name[strings.LastIndexByte(name, '/')+1:]
		m.r.refuse(locale.F("passing a value of a cell's own type to %s", "把单元格自定义类型的值传给 %s", name))
	case use == Words:
		return fmt.Sprint(copied)
	case use == Prints && isProxy && reflect.TypeOf(p.value).Kind() == reflect.String:
		return (*p.text)() // fmt.Print puts no space beside a string, whatever its methods
	}
	return copied
}

func isList(x any) bool {
	kind := reflect.ValueOf(x).Kind()
	return kind == reflect.Slice || kind == reflect.Array
}

// formatted calls a function like Printf on mirrored operands, unless the text
// would name a type: fmt does so for some verbs, and for each wrong verb.
func (r *Runtime) formatted(name string, fn reflect.Value, args []reflect.Value) []reflect.Value {
	last := len(args) - 1
	format, operands := args[last-1].String(), args[last].Interface().([]any)
	check := func(text string) {
		if NamesTypes(format) || strings.Contains(text, "%!") {
			r.refuse(locale.F("the format %q with a value of a cell's own type", "用格式 %q 打印单元格自定义类型的值", format))
		}
	}
	if name == "fmt.Errorf" { // it may wrap other operands
		results := forward(fn, args)
		check(results[0].Interface().(error).Error())
		return results
	}
	text := fmt.Sprintf(format, operands...)
	check(text)
	args[last-1], args[last] = reflect.ValueOf("%s"), reflect.ValueOf([]any{text})
	return forward(fn, args)
}

// randomN is cellenv.N for the type of n.
func randomN(n reflect.Value) reflect.Value {
	if n.CanInt() {
		return reflect.ValueOf(cellenv.N(n.Int())).Convert(n.Type())
	}
	return reflect.ValueOf(cellenv.N(n.Uint())).Convert(n.Type())
}
