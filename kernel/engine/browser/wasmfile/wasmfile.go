// Package wasmfile writes the WebAssembly that Go cannot: changes to the linker's modules, and vector loops.
// The format is at https://webassembly.github.io/spec/core/binary/modules.html.
package wasmfile

import (
	"bytes"
	"encoding/binary"
	"errors"
)

const (
	moduleHeader = "\x00asm\x01\x00\x00\x00"

	typeSection     = 1
	importSection   = 2
	functionSection = 3
	exportSection   = 7
	codeSection     = 10
	dataSection     = 11
)

var errNotGo = errors.New("it is not a module of WebAssembly as Go's linker writes them")

// withSection returns a copy of a module, in which one section has been through change.
func withSection(module []byte, wanted byte, change func(section []byte) ([]byte, bool)) ([]byte, error) {
	rest, ok := bytes.CutPrefix(module, []byte(moduleHeader))
	changed := append(make([]byte, 0, len(module)+1024), moduleHeader...)
	for ok && len(rest) > 0 {
		id := rest[0]
		var section []byte
		if section, rest, ok = cutSized(rest[1:]); ok && id == wanted {
			section, ok = change(section)
		}
		changed = appendSized(append(changed, id), section)
	}
	if !ok {
		return nil, errNotGo
	}
	return changed, nil
}

// appendSigned writes a number that is not negative as a signed one, whose last byte must leave the sign bit clear.
func appendSigned(to []byte, n int) []byte {
	for ; n >= 0x40; n >>= 7 {
		to = append(to, byte(n)|0x80)
	}
	return append(to, byte(n))
}

func cutNumber(b []byte) (number int, rest []byte, ok bool) {
	n, length := binary.Uvarint(b)
	if length <= 0 || n >= 1<<31 {
		return 0, nil, false
	}
	return int(n), b[length:], true
}

func cutSized(b []byte) (content, rest []byte, ok bool) {
	size, rest, ok := cutNumber(b)
	if !ok || size > len(rest) {
		return nil, nil, false
	}
	return rest[:size], rest[size:], true
}

func appendSized(to, content []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(content))), content...)
}
