package snapshot

import (
	"reflect"
	"unsafe"
)

// nothing is where empty slices and values of no size point.
var nothing [1]uint64

// Restore gives a program's variables, which must still be zero, the values in
// the image. The two programs must agree on the declarations involved.
func (image *Image) Restore(names Names) error {
	types := newCatalogue(names)
	if !image.fits(names, types) {
		return ErrUnfit
	}
	starts := make([]unsafe.Pointer, len(image.Regions))
	for i, r := range image.Regions {
		if r.Variable != "" {
			starts[i] = reflect.ValueOf(names[r.Variable]).UnsafePointer()
		} else {
			starts[i] = reflect.MakeSlice(reflect.SliceOf(types[r.Type]), r.Count, r.Count).UnsafePointer()
		}
		copy(unsafe.Slice((*byte)(starts[i]), len(r.Bytes)), r.Bytes)
	}
	pointer := func(a Address) unsafe.Pointer {
		if a.Region < 0 {
			return unsafe.Pointer(&nothing)
		}
		return unsafe.Add(starts[a.Region], a.Offset)
	}
	value := func(typ string, a Address) reflect.Value { return reflect.NewAt(types[typ], pointer(a)).Elem() }

	maps := map[int]reflect.Value{}
	for _, link := range image.Links {
		switch link.Kind {
		case reflect.Pointer:
			to := pointer(link.To)
			if link.In != nil {
				to = link.In.start()
			}
			*(*unsafe.Pointer)(pointer(link.At)) = to
		case reflect.String:
			*(*string)(pointer(link.At)) = link.Text
		case reflect.Func:
			f := reflect.ValueOf(names[link.Text])
			reflect.NewAt(f.Type(), pointer(link.At)).Elem().Set(f)
		case reflect.Interface:
			value(link.Type, link.At).Set(value(link.Text, link.To))
		case reflect.Map:
			if _, made := maps[link.Map]; !made {
				maps[link.Map] = reflect.MakeMap(types[link.Type])
			}
			value(link.Type, link.At).Set(maps[link.Map].Convert(types[link.Type]))
		}
	}
	// Maps hold copies too, and are filled when all else is whole.
	for _, link := range image.Links {
		if link.Kind != reflect.Map || link.To.Region < 0 {
			continue
		}
		r := image.Regions[link.To.Region]
		entries := reflect.SliceAt(types[r.Type], pointer(link.To), r.Count)
		for i := range r.Count {
			maps[link.Map].SetMapIndex(entries.Index(i).Field(0), entries.Index(i).Field(1))
		}
	}
	return nil
}

// fits reports whether the program has all that the image names.
func (image *Image) fits(names Names, types catalogue) bool {
	for _, r := range image.Regions {
		typ := types[r.Type]
		if typ == nil || int(typ.Size())*r.Count != len(r.Bytes) || r.Variable != "" && reflect.TypeOf(names[r.Variable]) != reflect.PointerTo(typ) {
			return false
		}
	}
	for _, link := range image.Links {
		if link.Kind == reflect.Func && names[link.Text] == nil || link.Type != "" && types[link.Type] == nil || link.In != nil && link.In.start() == nil ||
			link.Kind == reflect.Interface && (types[link.Text] == nil || !types[link.Text].Implements(types[link.Type])) {
			return false
		}
	}
	return true
}
