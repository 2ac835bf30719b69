package wasmfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

// An edit changes the first functions that have a given piece of code. A module has no names to find them by.
type edit struct {
	mark     string
	most     int  // functions
	optional bool // there may be none
	change   func(body []byte) []byte
}

// argument is one of those of a Go function of float64s. They lie above the return address, and are followed by the result.
func argument(i int) string { return stackPointer + loadFloat + unsigned(8+8*i) }

// replaceBy returns a change that gives such a function a new result.
func replaceBy(arguments int, result string) func([]byte) []byte {
	return func([]byte) []byte {
		return []byte(list() + stackPointer + result + storeFloat + unsigned(8+8*arguments) + popAddress() + number32(0) + end)
	}
}

// maxMarked is more than the size of any function that is changed.
const maxMarked = 2 << 10

// Adapt returns a module of Go's in which a program does what it does natively: its calls nest as deeply
// as Go's own stack allows, however small the browser's is, min and max are quick, and a cell's math.Exp rounds as on amd64.
func Adapt(module []byte) ([]byte, error) {
	edits := slices.Concat(stackEdits(), extremeEdits(), expEdits(module))
	made := make([]int, len(edits))
	module, err := withSection(module, codeSection, func(section []byte) ([]byte, bool) {
		count, rest, ok := cutNumber(section)
		changed := binary.AppendUvarint(make([]byte, 0, len(section)+1024), uint64(count))
		for ; ok && count > 0; count-- {
			var body []byte
			body, rest, ok = cutSized(rest)
			for i, e := range edits {
				if made[i] < e.most && len(body) < maxMarked && bytes.Contains(body, []byte(e.mark)) {
					body = e.change(body)
					made[i]++
				}
			}
			changed = appendSized(changed, body)
		}
		return changed, ok && len(rest) == 0
	})
	for i, e := range edits {
		if err == nil && made[i] == 0 && !e.optional {
			return nil, errors.New("labbook does not know this Go's runtime for WebAssembly: use Go 1.26 or 1.27")
		}
	}
	return module, err
}
