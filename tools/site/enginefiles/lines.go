package enginefiles

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// Go's runtime has a record of each function, which points at tables that give a value for each of its instructions.
// The types are pcHeader and functab in runtime/symtab.go, and _func in runtime/runtime2.go. These are their offsets.
const (
	headerMagic                                = "\xf1\xff\xff\xff\x00\x00"
	headerCount, headerTables, headerFunctions = 8, 56, 64
	headerSize                                 = 72

	recordStack, recordFile, recordLine = 16, 20, 24
	recordOthers, recordFirstLine       = 28, 36
	recordSize                          = 44 // which the other tables' offsets follow
)

// dropLines clears a program's tables of file names and line numbers, which the linker has no flag to leave out.
// They are a twentieth of it once zipped. A traceback then names only its functions.
func dropLines(program []byte) error {
	for rest := program; ; rest = rest[1:] {
		at := bytes.Index(rest, []byte(headerMagic))
		if at < 0 {
			return errors.New("labbook does not know this Go's table of functions: use Go 1.26 or 1.27")
		}
		rest = rest[at:]
		tables, records := functionsAt(rest)
		if len(records) == 0 {
			continue
		}
		// Functions share equal tables, whatever they are for, so all goes but what is still pointed at.
		kept := make([]byte, len(tables))
		for _, record := range records {
			keepTable(kept, tables, number(record, recordStack))
			for i := recordSize; i < len(record); i += 4 {
				keepTable(kept, tables, number(record, i))
			}
			for _, field := range []int{recordFile, recordLine, recordFirstLine} {
				clear(record[field:][:4])
			}
		}
		copy(tables, kept)
		return nil
	}
}

// functionsAt returns nothing unless b starts with a header, and each record is where that leads.
func functionsAt(b []byte) (tables []byte, records [][]byte) {
	if len(b) < headerSize {
		return nil, nil
	}
	count, from, to := number(b, headerCount), number(b, headerTables), number(b, headerFunctions)
	if from > to || to+8*count > len(b) {
		return nil, nil
	}
	tables, index := b[from:to], b[to:]
	for i := range count {
		entry, at := number(index, 8*i), number(index, 8*i+4)
		if at+recordSize > len(index) || number(index, at) != entry {
			return nil, nil
		}
		end := at + recordSize + 4*number(index, at+recordOthers)
		if end > len(index) {
			return nil, nil
		}
		records = append(records, index[at:end])
	}
	return tables, records
}

// keepTable copies the table at an offset, where 0 means none. It is pairs of numbers,
// and ends where any pair but the first would start with 0.
func keepTable(to, from []byte, start int) {
	for at := start; start > 0 && (at == start || from[at] != 0); {
		for range 2 {
			_, length := binary.Uvarint(from[at:])
			at += copy(to[at:], from[at:at+length])
		}
	}
}

func number(b []byte, at int) int { return int(binary.LittleEndian.Uint32(b[at:])) }
