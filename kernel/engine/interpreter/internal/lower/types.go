package lower

import (
	"fmt"
	"go/types"
	"strings"

	"github.com/labbook/labbook/kernel/engine/interpreter/internal/symbols"
	"github.com/labbook/labbook/kernel/locale"
)

var (
	boolType    = types.Typ[types.Bool]
	intType     = types.Typ[types.Int]
	stringType  = types.Typ[types.String]
	float64Type = types.Typ[types.Float64]
	anyType     = types.Universe.Lookup("any").Type()
)

// maxSpelling bounds a type's text, which can double with each level of nesting.
const maxSpelling = 8 << 10

// is reports whether t's underlying type is a T.
func is[T types.Type](t types.Type) bool {
	_, ok := t.Underlying().(T)
	return ok
}

// has reports whether t is a basic type with one of the given properties.
func has(t types.Type, info types.BasicInfo) bool {
	b, ok := t.Underlying().(*types.Basic)
	return ok && b.Info()&info != 0
}

func elemOf(t types.Type) types.Type { return t.Underlying().(interface{ Elem() types.Type }).Elem() }

func sizeOf(t types.Type) int64 { return types.SizesFor("gc", "amd64").Sizeof(t) }

func tuple(list ...types.Type) *types.Tuple {
	vars := make([]*types.Var, len(list))
	for i, t := range list {
		vars[i] = types.NewParam(0, nil, "", t)
	}
	return types.NewTuple(vars...)
}

func typesOf(t *types.Tuple) []types.Type {
	var list []types.Type
	for v := range t.Variables() {
		list = append(list, v.Type())
	}
	return list
}

func signature(params, results *types.Tuple) *types.Signature {
	return types.NewSignatureType(nil, nil, nil, params, results, false)
}

// withReceiver is the type of a method as a function of its receiver.
func withReceiver(receiver types.Type, sig *types.Signature) *types.Signature {
	params := tuple(append([]types.Type{receiver}, typesOf(sig.Params())...)...)
	return types.NewSignatureType(nil, nil, nil, params, sig.Results(), sig.Variadic())
}

func qualified(object types.Object) string {
	if object.Pkg() == nil {
		return object.Name()
	}
	return object.Pkg().Path() + "." + object.Name()
}

// library returns t if it is a named type that is stored as itself. An
// instance of a generic type, such as iter.Seq[int], is not.
func (l *lowerer) library(t types.Type) (*types.Named, bool) {
	named, ok := types.Unalias(t).(*types.Named)
	return named, ok && named.Obj().Pkg() != l.cell.Pkg && named.TypeArgs() == nil
}

func (l *lowerer) isLibrary(t types.Type) bool {
	_, ok := l.library(t)
	return ok
}

// parts returns the types that an unnamed type is made of, behind no interface.
func parts(t types.Type) []types.Type {
	switch t := t.(type) {
	case *types.Map:
		return []types.Type{t.Key(), t.Elem()}
	case *types.Signature:
		return append(typesOf(t.Params()), typesOf(t.Results())...)
	case *types.Struct:
		var list []types.Type
		for f := range t.Fields() {
			list = append(list, f.Type())
		}
		return list
	case interface{ Elem() types.Type }:
		return []types.Type{t.Elem()}
	}
	return nil
}

// native reports whether values of type t are stored in that very type.
func (l *lowerer) native(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return l.isLibrary(t)
	case *types.Interface:
		return t.Empty()
	case *types.Struct:
		return t.NumFields() == 0
	default:
		for _, part := range parts(t) {
			if !l.native(part) {
				return false
			}
		}
		return true
	}
}

// opaque reports whether t is a pointer to a type that contains itself. reflect
// cannot build such a type, so the pointer is stored in an interface.
func (l *lowerer) opaque(t types.Type) bool {
	pointer, ok := t.Underlying().(*types.Pointer)
	if !ok {
		return false
	}
	target, ok := types.Unalias(pointer.Elem()).(*types.Named)
	if !ok || l.isLibrary(target) {
		return false
	}
	seen := map[*types.Named]bool{}
	var reaches func(types.Type) bool
	reaches = func(t types.Type) bool {
		for _, part := range parts(t.Underlying()) {
			if named, ok := types.Unalias(part).(*types.Named); ok {
				if named == target {
					return true
				}
				if seen[named] || l.isLibrary(named) || named.TypeArgs() != nil && named.Obj().Pkg() == l.cell.Pkg {
					continue
				}
				seen[named] = true
			}
			if reaches(part) {
				return true
			}
		}
		return false
	}
	return reaches(target)
}

// spell returns the type in which lowered code stores values of type t. It is
// also the allowlist of types.
func (l *lowerer) spell(t types.Type) string {
	text, ok := l.spelled[t]
	if !ok {
		text = l.spellAfresh(types.Unalias(t))
		if len(text) > maxSpelling {
			l.refuse(locale.F("so large a type", "如此庞大的类型"))
		}
		l.spelled[t] = text
	}
	return text
}

func (l *lowerer) spellAfresh(t types.Type) string {
	switch t := t.(type) {
	case *types.Basic:
		t = types.Default(t).(*types.Basic)
		if t.Info()&(types.IsBoolean|types.IsInteger|types.IsFloat|types.IsString) != 0 && t.Kind() != types.Uintptr {
			return types.Typ[t.Kind()].Name()
		}
	case *types.Named:
		return l.spellNamed(t)
	case *types.Interface:
		return "interface{}"
	case *types.Pointer:
		if l.opaque(t) {
			return "interface{}"
		}
		return "*" + l.spell(t.Elem())
	case *types.Slice:
		return "[]" + l.spell(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), l.spell(t.Elem()))
	case *types.Map:
		return "map[" + l.spell(t.Key()) + "]" + l.spell(t.Elem())
	case *types.Struct:
		return l.spellStruct(t)
	case *types.Signature:
		return "func" + l.spellSignature(t, nil)
	case *types.Chan:
		l.refuseChannels()
	case *types.TypeParam:
		l.refuseGenerics()
	}
	l.refuse(locale.F("the type %s", "类型 %s", t))
	return ""
}

func (l *lowerer) refuseChannels() { l.refuse(locale.F("channels", "通道")) }

func (l *lowerer) spellNamed(t *types.Named) string {
	if t.Obj().Pkg() == l.cell.Pkg {
		if t.TypeArgs() != nil {
			l.refuseGenerics()
		}
	} else if name := qualified(t.Obj()); symbols.Has(name) {
		return symbols.TypeName(name)
	} else if name != "iter.Seq" && name != "iter.Seq2" {
		l.refuseName(t.Obj())
	}
	if l.spelling[t] {
		l.refuse(locale.F("the type %s, which contains itself other than through a pointer", "不经指针而包含自身的类型 %s", t.Obj().Name()))
	}
	l.spelling[t] = true
	defer delete(l.spelling, t)
	return l.spell(t.Underlying())
}

func (l *lowerer) refuseName(object types.Object) {
	name := object.Name()
	if object.Pkg() != nil {
		name = object.Pkg().Name() + "." + name
	}
	l.refuse(locale.F("%s", " %s", name))
}

func (l *lowerer) spellStruct(t *types.Struct) string {
	fields := make([]string, t.NumFields())
	for i := range fields {
		f := t.Field(i)
		if f.Name() == "_" {
			l.refuse(locale.F("a blank field", "空白字段"))
		}
		if f.Pkg() != l.cell.Pkg {
			l.refuse(locale.F("a type defined from a library's struct", "以库中结构体定义的类型"))
		}
		fields[i] = fmt.Sprintf("F%d %s", i, l.spell(f.Type()))
	}
	return "struct{" + strings.Join(fields, "; ") + "}"
}

// spellSignature spells parameters, with their names if given, and results.
func (l *lowerer) spellSignature(sig *types.Signature, names []string) string {
	var params, results []string
	for i, t := range typesOf(sig.Params()) {
		text := l.spell(t)
		if sig.Variadic() && i == sig.Params().Len()-1 {
			text = "..." + l.spell(elemOf(t))
		}
		if names != nil {
			text = names[i] + " " + text
		}
		params = append(params, text)
	}
	for _, t := range typesOf(sig.Results()) {
		results = append(results, l.spell(t))
	}
	text := "(" + strings.Join(params, ", ") + ")"
	if results != nil {
		text += " (" + strings.Join(results, ", ") + ")"
	}
	return text
}
