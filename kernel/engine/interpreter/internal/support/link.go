package support

import (
	"fmt"
	"reflect"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/labbook/labbook/kernel/engine/interpreter/internal/symbols"
	"github.com/labbook/labbook/kernel/guest/scalar"
	"github.com/labbook/labbook/kernel/locale"
)

// Op is a kind of thing that lowered code can link. The variable that
// receives it has the type shown, and the argument is as described.
type Op string

// The kinds of link.
const (
	Func    Op = "func"    // a library function, by qualified name
	Var     Op = "var"     // *T: a library variable, by qualified name
	Method  Op = "method"  // func(R, ...): a library method, by package path, a dot and name
	Invoke  Op = "invoke"  // func(I, ...): the named method of what an interface holds
	Box     Op = "box"     // func(T) any: a value of the named cell type, as an interface holds it
	Assert  Op = "assert"  // func(I) (T, bool), for the named type
	Must    Op = "must"    // func(I, string) T, for the named type; the string names I
	Bind    Op = "bind"    // func(M, R) F: a method value
	Defer   Op = "defer"   // func(frame any, F, arguments...)
	Iterate Op = "iterate" // func(M) func() (K, V, bool): the entries of a map
	Helper  Op = "helper"  // one of Helpers, by name
)

// body is a function of any type, as reflect.MakeFunc takes it.
type body = func(args []reflect.Value) []reflect.Value

// Link sets the variable that target points to.
func (r *Runtime) Link(target any, op, arg string) {
	v := reflect.ValueOf(target).Elem()
	v.Set(r.resolve(v.Type(), Op(op), arg))
}

func (r *Runtime) resolve(t reflect.Type, op Op, arg string) reflect.Value {
	switch op {
	case Func:
		if generic, ok := generics()[arg]; ok {
			return reflect.MakeFunc(t, func(args []reflect.Value) []reflect.Value { return generic(t, args) })
		}
		return r.guarded(arg, reflect.ValueOf(symbols.Library().Funcs[arg]))
	case Var:
		return reflect.ValueOf(symbols.Library().Vars[arg])
	case Method:
		m, _ := t.In(0).MethodByName(arg[strings.LastIndexByte(arg, '.')+1:])
		return r.guarded(arg, m.Func)
	case Invoke:
		if at := reflect.ValueOf(mat.Matrix.At); arg == "At" && t == at.Type() {
			return at // five times quicker, in the innermost loop of many cells
		}
		return reflect.MakeFunc(t, r.invoke(arg))
	case Box:
		return reflect.MakeFunc(t, r.box(r.types[arg]))
	case Assert:
		return reflect.MakeFunc(t, r.assert(r.types[arg], t.Out(0)))
	case Must:
		return reflect.MakeFunc(t, r.must(r.types[arg], t.Out(0)))
	case Bind:
		return reflect.MakeFunc(t, bind(t.Out(0)))
	case Defer:
		return reflect.MakeFunc(t, push)
	case Iterate:
		return reflect.MakeFunc(t, iterate(t.Out(0)))
	case Helper:
		return reflect.ValueOf(r.helper(arg))
	}
	panic(fmt.Sprintf("interpreter: unknown link %q", op))
}

// HelperType spells the type of the named helper.
func HelperType(name string) string {
	return reflect.TypeOf((*Runtime)(nil).helper(name)).String()
}

func (r *Runtime) helper(name string) any {
	switch name {
	case "tick":
		return r.tick
	case "overflow":
		return r.overflow
	case "frame":
		return func() any { return new(frame) }
	case "protect":
		return r.protect
	case "recover":
		return recoverIn
	case "panic":
		return func(value any) { panic(value) }
	case "equal":
		return func(a, b any) bool { return a == b }
	case "clear":
		return func(x any) { reflect.ValueOf(x).Clear() }
	case "min":
		return func(a, b float64) float64 { return min(a, b) }
	case "max":
		return func(a, b float64) float64 { return max(a, b) }
	case "badIterator":
		return func() {
			r.refuse(locale.F("an iterator that goes on after its loop has ended", "在循环结束后仍继续的迭代器"))
		}
	}
	if f, ok := fault(name); ok {
		return f
	}
	return narrowing(name)
}

// narrowing returns a conversion to which reflect, and so yaegi, would give another result than a
// compiled cell: it takes two steps for the compiler's one, and leaves NaN to the processor.
func narrowing(name string) any {
	switch name {
	case "float64 to int":
		return scalar.Convert[int, float64]
	case "float64 to int8":
		return scalar.Convert[int8, float64]
	case "float64 to int16":
		return scalar.Convert[int16, float64]
	case "float64 to int32":
		return scalar.Convert[int32, float64]
	case "float64 to int64":
		return scalar.Convert[int64, float64]
	case "float64 to uint":
		return scalar.Convert[uint, float64]
	case "float64 to uint8":
		return scalar.Convert[uint8, float64]
	case "float64 to uint16":
		return scalar.Convert[uint16, float64]
	case "float64 to uint32":
		return scalar.Convert[uint32, float64]
	case "float64 to uint64":
		return scalar.Convert[uint64, float64]
	case "float64 to uintptr":
		return scalar.Convert[uintptr, float64]
	case "int64 to float32":
		return func(x int64) float32 { return float32(x) }
	case "uint64 to float32":
		return func(x uint64) float32 { return float32(x) }
	}
	panic(fmt.Sprintf("interpreter: unknown helper %q", name))
}

func bind(bound reflect.Type) body {
	return func(outer []reflect.Value) []reflect.Value {
		method, receiver := outer[0], outer[1]
		return []reflect.Value{reflect.MakeFunc(bound, func(args []reflect.Value) []reflect.Value {
			return forward(method, append([]reflect.Value{receiver}, args...))
		})}
	}
}

func iterate(next reflect.Type) body {
	return func(args []reflect.Value) []reflect.Value {
		entries := args[0].MapRange()
		return []reflect.Value{reflect.MakeFunc(next, func([]reflect.Value) []reflect.Value {
			if !entries.Next() {
				return []reflect.Value{reflect.Zero(next.Out(0)), reflect.Zero(next.Out(1)), reflect.ValueOf(false)}
			}
			return []reflect.Value{entries.Key(), entries.Value(), reflect.ValueOf(true)}
		})}
	}
}
