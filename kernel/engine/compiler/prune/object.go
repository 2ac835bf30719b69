package prune

import (
	"encoding/binary"
	"slices"
)

// The format is described in Go's cmd/internal/goobj. Its magic number is not changed with every change of layout.
const magic = "\x00go120ld"

// The blocks of an object, in their order. The five from ownSymbols on are the lists of symbols.
const (
	importBlock = iota
	packageBlock
	fileBlock
	ownSymbols // other packages refer to these by their index
	shortHashedSymbols
	hashedSymbols
	namedSymbols   // defined here, and found by their names
	missingSymbols // defined elsewhere; their indexes go on from the named ones
	refFlagBlock
	shortHashBlock
	hashBlock
	relocIndexBlock
	auxIndexBlock
	dataIndexBlock
	relocBlock
	auxBlock
	dataBlock
	refNameBlock // read only by objdump and nm
	endBlock
	blocks
)

// Sizes in bytes.
const (
	preambleSize = len(magic) + 8 + 4 // with a fingerprint and flags
	headerSize   = preambleSize + 4*blocks
	stringSize   = 8 // a length and an offset
	refSize      = 8 // a package and an index
	symbolSize   = stringSize + 13
	relocSize    = 15 + refSize
	auxSize      = 1 + refSize
)

var le = binary.LittleEndian

// Each record of these blocks starts with a string.
var recordSizes = [...]int{importBlock: stringSize + 8, packageBlock: stringSize, fileBlock: stringSize}

// hashBlocks and hashSizes are by list of symbols.
var (
	hashBlocks = [missingSymbols + 1]int{shortHashedSymbols: shortHashBlock, hashedSymbols: hashBlock}
	hashSizes  = [missingSymbols + 1]int{shortHashedSymbols: 8, hashedSymbols: 16}
)

// listRefs are what a reference has, in place of a package, to mean a list of the same object.
var listRefs = [...]uint32{ownSymbols: 1<<31 - 5, shortHashedSymbols: 1<<31 - 2, hashedSymbols: 1<<31 - 3, namedSymbols: 1<<31 - 1, missingSymbols: 1<<31 - 1}

// object is the compiled code of a package.
type object struct {
	file  []byte
	lists [missingSymbols + 1][]*symbol
}

func (o *object) block(b int) []byte {
	offsets := o.file[preambleSize:headerSize]
	return o.file[le.Uint32(offsets[4*b:]):le.Uint32(offsets[4*b+4:])]
}

func (o *object) stringAt(record []byte) string {
	return string(o.file[le.Uint32(record[4:]):][:le.Uint32(record)])
}

// readObject panics if the file is cut short or its offsets are wrong.
func readObject(file []byte) *object {
	o := &object{file: slices.Clip(file)}
	defined := 0
	part := func(indexBlock, block, size int) []byte {
		index := o.block(indexBlock)[4*defined:]
		return o.block(block)[size*int(le.Uint32(index)) : size*int(le.Uint32(index[4:]))]
	}
	for list := ownSymbols; list <= missingSymbols; list++ {
		hashes := o.block(hashBlocks[list])
		for record := range slices.Chunk(o.block(list), symbolSize) {
			s := &symbol{name: o.stringAt(record), attributes: attributes(record[stringSize:]), list: list}
			s.hash, hashes = string(hashes[:hashSizes[list]]), hashes[hashSizes[list]:]
			if list != missingSymbols {
				s.relocs, s.aux, s.data = part(relocIndexBlock, relocBlock, relocSize), part(auxIndexBlock, auxBlock, auxSize), part(dataIndexBlock, dataBlock, 1)
				defined++
			}
			o.lists[list] = append(o.lists[list], s)
		}
	}
	for aux := range slices.Chunk(o.block(auxBlock), auxSize) {
		if aux[0] == auxFuncInfo {
			o.target(aux[1:]).describesFunction = true
		}
	}
	return o
}

// target returns the symbol that a reference means, or nil if it is not one of this object's.
func (o *object) target(ref []byte) *symbol {
	list, i := slices.Index(listRefs[ownSymbols:], le.Uint32(ref))+ownSymbols, int(le.Uint32(ref[4:]))
	if list < ownSymbols {
		return nil
	}
	if list == namedSymbols && i >= len(o.lists[list]) {
		list, i = missingSymbols, i-len(o.lists[list])
	}
	return o.lists[list][i]
}

// write returns the object with only the given symbols, each in the list that it now names. It overwrites their references.
func (o *object) write(symbols []*symbol) []byte {
	slices.SortStableFunc(symbols, func(a, b *symbol) int { return a.list - b.list })
	counts := map[uint32]uint32{}
	for _, s := range symbols {
		s.index = counts[listRefs[s.list]]
		counts[listRefs[s.list]]++
	}

	var out [blocks][]byte
	file := make([]byte, headerSize) // the strings follow the header
	addRecord := func(block int, name string, rest []byte) {
		out[block] = append(le.AppendUint32(le.AppendUint32(out[block], uint32(len(name))), uint32(len(file))), rest...)
		file = append(file, name...)
	}
	addIndexes := func() {
		out[relocIndexBlock] = le.AppendUint32(out[relocIndexBlock], uint32(len(out[relocBlock])/relocSize))
		out[auxIndexBlock] = le.AppendUint32(out[auxIndexBlock], uint32(len(out[auxBlock])/auxSize))
		out[dataIndexBlock] = le.AppendUint32(out[dataIndexBlock], uint32(len(out[dataBlock])))
	}
	for block, size := range recordSizes {
		for record := range slices.Chunk(o.block(block), size) {
			addRecord(block, o.stringAt(record), record[stringSize:])
		}
	}
	for _, s := range symbols {
		for _, ref := range s.references() {
			if t := o.target(ref); t != nil {
				le.PutUint32(ref, listRefs[t.list])
				le.PutUint32(ref[4:], t.index)
			}
		}
	}
	addIndexes()
	for _, s := range symbols {
		addRecord(s.list, s.name, s.attributes[:])
		if hashSizes[s.list] > 0 {
			out[hashBlocks[s.list]] = append(out[hashBlocks[s.list]], s.hash...)
		}
		if s.list != missingSymbols {
			out[relocBlock], out[auxBlock], out[dataBlock] = append(out[relocBlock], s.relocs...), append(out[auxBlock], s.aux...), append(out[dataBlock], s.data...)
			addIndexes()
		}
	}
	out[refFlagBlock] = o.block(refFlagBlock) // these are of other packages' symbols

	copy(file, o.file[:preambleSize])
	for b, block := range out {
		le.PutUint32(file[preambleSize+4*b:], uint32(len(file)))
		file = append(file, block...)
	}
	return file
}
