package prune

import (
	"slices"
	"strings"
)

// symbol is a function, a piece of data, or the name of one that is defined elsewhere.
type symbol struct {
	name string
	attributes
	hash              string // of its contents, if the linker finds it by that
	relocs, aux, data []byte
	describesFunction bool // its data is the FuncInfo of some function

	list  int
	index uint32 // in the new object
}

// attributes are a symbol's ABI, kind, two bytes of flags, size and alignment.
type attributes [symbolSize - stringSize]byte

const (
	staticABI     = 0xffff // of a symbol that no other object can name
	repeatFlag    = 1      // goobj.SymFlagDupok, in the first byte of flags
	interfaceFlag = 1      // goobj.SymFlagUsedInIface, in the second
)

func (a attributes) abi() uint16           { return le.Uint16(a[:]) }
func (a attributes) size() uint32          { return le.Uint32(a[5:]) }
func (a attributes) mayRepeat() bool       { return a[3]&repeatFlag != 0 && a.abi() != staticABI }
func (a attributes) usedInInterface() bool { return a[4]&interfaceFlag != 0 }

// mayBeWantedElsewhere reports whether another object could refer to a named symbol without having a copy of it.
func (s *symbol) mayBeWantedElsewhere() bool {
	switch {
	case s.name == "":
		return false
	case !s.mayRepeat():
		return true
	case strings.HasPrefix(s.name, "type:func("), strings.HasPrefix(s.name, "type:*func("):
		// The compiler writes an unused function type for each method. Every package has its own copy
		// of those that it does use, except for one that is left to the runtime: see reflectdata.NeedEmit.
		return strings.HasSuffix(s.name, "func(error) string")
	default:
		return !strings.HasPrefix(s.name, "go:info.") // which is for debuggers
	}
}

// undefine turns a definition into a reference by name. It clears
// the flag of a go:linkname among others, since the linker checks each reference that has it.
func (s *symbol) undefine() {
	s.list, s.relocs, s.aux, s.data = missingSymbols, nil, nil, nil
	s.attributes[4] &= interfaceFlag
}

// The kinds of auxiliary symbol that matter here.
const (
	auxFuncInfo   = 1
	auxFirstDwarf = 3
	auxLastDwarf  = 6
)

// dropDebugging unties a symbol from its data for debuggers.
func (s *symbol) dropDebugging() {
	var kept []byte
	for aux := range slices.Chunk(s.aux, auxSize) {
		if aux[0] < auxFirstDwarf || aux[0] > auxLastDwarf {
			kept = append(kept, aux...)
		}
	}
	s.aux = kept
}

// references returns the places in which a symbol refers to others.
func (s *symbol) references() (refs [][]byte) {
	add := func(records []byte, size, at int) {
		for record := range slices.Chunk(records, size) {
			refs = append(refs, record[at:at+refSize])
		}
	}
	add(s.relocs, relocSize, relocSize-refSize)
	add(s.aux, auxSize, auxSize-refSize)
	if s.describesFunction {
		// After 16 bytes come a counted list of files, and a counted list of the calls that were inlined.
		const callSize, calleeAt = 24, 12
		files := int(le.Uint32(s.data[16:]))
		add(s.data[20+4*files+4:], callSize, calleeAt)
	}
	return refs
}
