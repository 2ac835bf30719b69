package event

import (
	"encoding/hex"
	"strings"
)

// Place is a position in a cell as its author wrote it.
type Place struct {
	Cell   string // the cell's id
	Line   int    // from 1 at the cell's first line of code; 0 if unknown
	Column int    // in bytes from 1; 0 if unknown
}

const cellSuffix = ".cell"

// FileOf is the file name under which a cell's code is compiled. It is safe in
// a //line directive and a stack trace whatever the id holds.
func FileOf(cell string) string { return hex.EncodeToString([]byte(cell)) + cellSuffix }

// PlaceIn maps a line of translated code back to its cell, if it is in one.
func PlaceIn(file string, line int) (Place, bool) {
	name, ok := strings.CutSuffix(file[strings.LastIndexAny(file, `/\`)+1:], cellSuffix)
	id, err := hex.DecodeString(name)
	if !ok || err != nil {
		return Place{}, false
	}
	return Place{Cell: string(id), Line: line}, true
}
