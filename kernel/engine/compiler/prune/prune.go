// Package prune takes out of compiled libraries what Go's linker would read at every build, only to throw it away.
//
// Half of a link goes to loading symbols, and most of those are repeats: each package has its own copy of the generic code,
// wrappers and types that it uses, and each function its own copy of tables that many share. No code or data is changed.
package prune

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"go/version"
	"runtime"
	"slices"
	"strconv"
)

// Sources is this package's code, so that a cache can tell libraries that another version of it has pruned.
//
//go:embed object.go prune.go symbol.go
var Sources embed.FS

// Knows reports whether the objects of a Go release, such as "go1.26.8", can be pruned. Their format
// is private, so add a release only after the steps in tools/docs/architecture.md, "Pruned libraries".
func Knows(release string) bool {
	return slices.Contains([]string{"go1.26", "go1.27"}, version.Lang(release))
}

// Pruner prunes the libraries of one toolchain. They must then be linked with -w.
type Pruner struct {
	shared map[linkName]uint32 // the size of each repeatable symbol that every program has
}

type linkName struct {
	name string
	abi  uint16
}

// New returns a Pruner. Its first archive must be package runtime, in which the linker looks for some types.
func New() *Pruner { return &Pruner{map[linkName]uint32{}} }

var errDamaged = errors.New("a compiled library is damaged")

// Archive returns a package's archive, pruned. If every program links that package, the later ones rely on its symbols.
func (p *Pruner) Archive(archive []byte, inEveryProgram bool) (pruned []byte, err error) {
	// Go's own checks of slice bounds stand in for a check of each offset in the file.
	defer func() {
		if fault := recover(); fault != nil {
			if _, outOfRange := fault.(runtime.Error); !outOfRange {
				panic(fault)
			}
			pruned, err = nil, errDamaged
		}
	}()
	// An archive is in the format of ar. Each member has a header, which has its name and then its size.
	const signature, memberHeader, sizeAt, sizeEnd = "!<arch>\n", 60, 48, 58
	rest, ok := bytes.CutPrefix(slices.Clip(bytes.Clone(archive)), []byte(signature))
	if !ok {
		return nil, errDamaged
	}
	for pruned = []byte(signature); len(rest) > 0; {
		header := rest[:memberHeader]
		size, err := strconv.Atoi(string(bytes.TrimSpace(header[sizeAt:sizeEnd])))
		if err != nil {
			return nil, errDamaged
		}
		member := rest[memberHeader:][:size]
		rest = rest[min(len(rest), memberHeader+size+size%2):]
		// The other members are the export data, and what was written in assembly.
		if bytes.HasPrefix(header, []byte("_go_.o ")) {
			start := bytes.Index(member, []byte("\n!\n"+magic))
			if start < 0 {
				return nil, errDamaged
			}
			start += len("\n!\n")
			member = slices.Concat(member[:start], p.object(readObject(member[start:]), inEveryProgram))
		}
		pruned = fmt.Appendf(pruned, "%s%-10d%s%s", header[:sizeAt], len(member), header[sizeEnd:], member)
		pruned = append(pruned, make([]byte, len(member)%2)...)
	}
	return pruned, nil
}

// object returns the file of a pruned object, and notes the symbols that later ones can rely on.
func (p *Pruner) object(o *object, inEveryProgram bool) []byte {
	o.mergeEqual()
	for _, s := range o.lists[namedSymbols] {
		// Of several copies, the linker takes the largest, so one that is larger than the shared one stays.
		if size, isShared := p.shared[linkName{s.name, s.abi()}]; isShared && s.mayRepeat() && size >= s.size() {
			s.undefine()
		}
	}
	needed := o.needed()
	for _, s := range needed {
		switch {
		case s.list == hashedSymbols && s.name == "":
			// These are the functions' tables. The linker looks up each hashed symbol to find
			// its repeats, which for these takes longer than writing the repeats out.
			s.list = ownSymbols
		case s.list == namedSymbols && s.name != "" && s.mayRepeat() && inEveryProgram:
			p.shared[linkName{s.name, s.abi()}] = s.size()
		}
	}
	return o.write(needed)
}

// mergeEqual has one hashed symbol stand for all that are the same.
func (o *object) mergeEqual() {
	type content struct {
		hash string
		attributes
	}
	first := map[content]*symbol{}
	for i, s := range o.lists[hashedSymbols] {
		if c := (content{s.hash, s.attributes}); first[c] == nil {
			first[c] = s
		} else {
			o.lists[hashedSymbols][i] = first[c]
		}
	}
}

// needed returns, in their order, the symbols that another object could refer to and all that those lead to.
// It unties them from their debugging data on the way, so that this is not among them.
func (o *object) needed() []*symbol {
	reached := map[*symbol]bool{}
	var reach func(s *symbol)
	reach = func(s *symbol) {
		if s == nil || reached[s] {
			return
		}
		reached[s] = true
		s.dropDebugging()
		for _, ref := range s.references() {
			reach(o.target(ref))
		}
	}
	// The package's own symbols must keep their indexes, as far as the last that has a name.
	own := o.lists[ownSymbols]
	for len(own) > 0 && own[len(own)-1].name == "" {
		own = own[:len(own)-1]
	}
	all := slices.Concat(o.lists[:]...)
	for i, s := range all {
		// The linker keeps a type's methods if any package marks it as used in an interface, even one that only names it.
		if i < len(own) || s.list == namedSymbols && s.mayBeWantedElsewhere() || s.usedInInterface() {
			reach(s)
		}
	}
	var needed []*symbol
	for _, s := range all {
		if reached[s] {
			needed = append(needed, s)
			delete(reached, s) // a merged symbol is listed many times
		}
	}
	return needed
}
