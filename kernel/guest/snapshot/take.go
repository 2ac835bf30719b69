package snapshot

import (
	"cmp"
	"reflect"
	"slices"
	"sort"
	"unsafe"
)

// block is memory that something points to.
type block struct {
	start    unsafe.Pointer
	typ      reflect.Type
	count    int
	variable string
}

func (b block) size() uintptr { return b.typ.Size() * uintptr(b.count) }
func (b block) end() uintptr  { return uintptr(b.start) + b.size() }

// found is a Link whose addresses are still this process's.
type found struct {
	Link
	at, to unsafe.Pointer
	words  int // how many at it to leave zero
}

type taker struct {
	types  catalogue
	funcs  map[uintptr]string
	blocks []block
	known  map[block]bool
	seen   map[unsafe.Pointer]bool // the places that links have been found for
	maps   map[unsafe.Pointer]int
	links  []found
	visits int
	limit  int // of the image's size
	unfit  bool
}

// Take copies the given variables, if they take no more than so many bytes. Nothing else may be running.
func Take(names Names, variables []string, limit int) (*Image, error) {
	t := &taker{limit: limit, types: newCatalogue(names), funcs: map[uintptr]string{}, known: map[block]bool{}, seen: map[unsafe.Pointer]bool{}, maps: map[unsafe.Pointer]int{}}
	for name, v := range names {
		if f := reflect.ValueOf(v); f.Kind() == reflect.Func {
			t.funcs[f.Pointer()] = name
		}
	}
	for _, name := range variables {
		v := reflect.ValueOf(names[name])
		t.add(block{v.UnsafePointer(), v.Type().Elem(), 1, name})
	}
	for i := 0; i < len(t.blocks) && !t.unfit; i++ {
		if b := t.blocks[i]; hasPointers(b.typ) {
			for j := 0; j < b.count && !t.unfit; j++ {
				t.scan(unsafe.Add(b.start, uintptr(j)*b.typ.Size()), b.typ)
			}
		}
	}
	regions := t.merge()
	if t.unfit {
		return nil, ErrUnfit
	}
	return t.image(regions), nil
}

// add returns the start of b, or nil if it is empty.
func (t *taker) add(b block) unsafe.Pointer {
	if b.size() == 0 {
		return nil
	}
	if !t.known[b] {
		t.known[b] = true
		t.blocks = append(t.blocks, b)
	}
	return b.start
}

func (t *taker) name(typ reflect.Type) string {
	t.unfit = t.unfit || t.types[typ.String()] != typ
	return typ.String()
}

// scan finds the links in the value at p.
func (t *taker) scan(p unsafe.Pointer, typ reflect.Type) {
	if !hasPointers(typ) {
		return
	}
	v := reflect.NewAt(typ, p).Elem()
	if t.visits++; t.visits*pointerBytes > t.limit || !selfContained(typ) && !v.IsZero() {
		t.unfit = true
	}
	switch {
	case t.unfit:
	case typ.Kind() == reflect.Struct:
		for field := range typ.Fields() {
			t.scan(unsafe.Add(p, field.Offset), field.Type)
		}
	case typ.Kind() == reflect.Array:
		for i := range typ.Len() {
			t.scan(unsafe.Add(p, uintptr(i)*typ.Elem().Size()), typ.Elem())
		}
	case !t.seen[p] && (typ.Kind() == reflect.String || !v.IsNil()):
		t.seen[p] = true
		link := t.follow(v)
		link.at = p
		t.links = append(t.links, link)
	}
}

func (t *taker) follow(v reflect.Value) found {
	link := found{Link: Link{Kind: v.Kind()}, words: 1}
	switch typ := v.Type(); v.Kind() {
	case reflect.Pointer:
		link.to = t.add(block{start: v.UnsafePointer(), typ: typ.Elem(), count: 1})
	case reflect.Slice:
		elements := block{start: v.UnsafePointer(), typ: typ.Elem(), count: v.Cap()}
		if link.Kind, link.In = reflect.Pointer, excerptOf(elements); link.In == nil {
			link.to = t.add(elements)
		}
	case reflect.String:
		link.Text, link.words = v.String(), 2
		t.visits += v.Len() / pointerBytes
	case reflect.Func:
		link.Text = t.funcs[v.Pointer()]
		t.unfit = t.unfit || link.Text == ""
	case reflect.Interface:
		held := reflect.New(v.Elem().Type())
		held.Elem().Set(v.Elem())
		link.Type, link.Text, link.words = t.name(typ), t.name(held.Type().Elem()), 2
		link.to = t.add(block{start: held.UnsafePointer(), typ: held.Type().Elem(), count: 1})
		// An interface holds a copy, so that must be whole before it is made.
		t.scan(held.UnsafePointer(), held.Type().Elem())
	case reflect.Map:
		link.Type = t.name(typ)
		if link.Map = t.maps[v.UnsafePointer()]; link.Map == 0 {
			link.Map = len(t.maps) + 1
			t.maps[v.UnsafePointer()] = link.Map
			link.to = t.entries(v)
		}
	default:
		t.unfit = true
	}
	return link
}

func (t *taker) entries(m reflect.Value) unsafe.Pointer {
	entry := entryOf(m.Type())
	if t.visits += m.Len(); t.visits*pointerBytes > t.limit || entry.Size() == 0 {
		t.unfit = true
		return nil
	}
	entries := reflect.MakeSlice(reflect.SliceOf(entry), m.Len(), m.Len())
	for i, each := 0, m.MapRange(); each.Next(); i++ {
		entries.Index(i).Field(0).SetIterKey(each)
		entries.Index(i).Field(1).SetIterValue(each)
	}
	return t.add(block{start: entries.UnsafePointer(), typ: entry, count: m.Len()})
}

// merge joins blocks that overlap. Each must lie inside another, or continue it with the same type.
func (t *taker) merge() []block {
	slices.SortFunc(t.blocks, func(a, b block) int {
		return cmp.Or(cmp.Compare(uintptr(a.start), uintptr(b.start)), cmp.Compare(b.size(), a.size()), cmp.Compare(b.variable, a.variable))
	})
	var regions []block
	for _, b := range t.blocks {
		if len(regions) == 0 || uintptr(b.start) >= regions[len(regions)-1].end() {
			regions = append(regions, b)
			continue
		}
		if last := &regions[len(regions)-1]; b.end() > last.end() {
			size := b.end() - uintptr(last.start)
			t.unfit = t.unfit || b.typ != last.typ || size%b.typ.Size() != 0
			last.count = int(size / last.typ.Size())
		}
	}
	var total uintptr
	for _, r := range regions {
		t.name(r.typ)
		total += r.size()
	}
	t.unfit = t.unfit || total+uintptr(t.visits)*pointerBytes > uintptr(t.limit)
	return regions
}

func (t *taker) image(regions []block) *Image {
	image := &Image{}
	for _, r := range regions {
		bytes := unsafe.Slice((*byte)(r.start), r.size())
		if hasPointers(r.typ) {
			bytes = slices.Clone(bytes)
		}
		image.Regions = append(image.Regions, Region{r.variable, r.typ.String(), r.count, bytes})
	}
	address := func(p unsafe.Pointer) Address {
		if p == nil {
			return Address{Region: -1}
		}
		i := sort.Search(len(regions), func(i int) bool { return regions[i].end() > uintptr(p) })
		return Address{i, int(uintptr(p) - uintptr(regions[i].start))}
	}
	for _, link := range t.links {
		link.At, link.To = address(link.at), address(link.to)
		clear(image.Regions[link.At.Region].Bytes[link.At.Offset:][:link.words*int(unsafe.Sizeof(link.at))])
		image.Links = append(image.Links, link.Link)
	}
	return image
}
