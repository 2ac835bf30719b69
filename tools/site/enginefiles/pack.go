package enginefiles

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
)

// The format of a module is at https://webassembly.github.io/spec/core/binary/modules.html.
const (
	moduleHeader = "\x00asm\x01\x00\x00\x00"
	dataSection  = 11
	// A segment starts with its memory, 0, and then the instructions i32.const ADDRESS and end.
	segmentStart = "\x00\x41"
	end          = 0x0b
)

// maxGap is the longest run of zeros that is written out to join two segments.
const maxGap = 4096

var errNotGo = errors.New("it is not a module of WebAssembly as Go's linker writes them")

// PackModule gzips a module that Go has linked. The linker leaves out short runs of zeros by cutting the data
// into 100,000 segments, which zip worse than the zeros and slow every start. So they are joined first.
func PackModule(module []byte) ([]byte, error) {
	rest, ok := bytes.CutPrefix(module, []byte(moduleHeader))
	packed := []byte(moduleHeader)
	for ok && len(rest) > 0 {
		id := rest[0]
		var section []byte
		if section, rest, ok = cutSized(rest[1:]); ok && id == dataSection {
			section, ok = joinSegments(section)
		}
		packed = appendSized(append(packed, id), section)
	}
	if !ok {
		return nil, errNotGo
	}
	return Gzip(packed), nil
}

func joinSegments(section []byte) ([]byte, bool) {
	type segment struct {
		address int
		data    []byte
	}
	var joined []segment
	count, rest, ok := cutNumber(section)
	for range count {
		var address int
		var data []byte
		if rest, ok = bytes.CutPrefix(rest, []byte(segmentStart)); !ok {
			return nil, false
		}
		// An address is signed, but never negative.
		if address, rest, ok = cutNumber(rest); !ok || len(rest) == 0 || rest[0] != end {
			return nil, false
		}
		if data, rest, ok = cutSized(rest[1:]); !ok {
			return nil, false
		}
		if len(joined) > 0 {
			last := &joined[len(joined)-1]
			if gap := address - last.address - len(last.data); 0 <= gap && gap <= maxGap {
				last.data = append(append(last.data, make([]byte, gap)...), data...)
				continue
			}
		}
		joined = append(joined, segment{address, bytes.Clone(data)})
	}
	section = binary.AppendUvarint(nil, uint64(len(joined)))
	for _, s := range joined {
		section = appendSized(append(appendAddress(append(section, segmentStart...), s.address), end), s.data)
	}
	return section, ok && len(rest) == 0
}

// appendAddress writes a signed number, whose last byte must leave the sign bit clear.
func appendAddress(to []byte, address int) []byte {
	for ; address >= 0x40; address >>= 7 {
		to = append(to, byte(address)|0x80)
	}
	return append(to, byte(address))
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

// Gzip compresses a file. Not every host would, and some take no file as large as the compiler is unzipped.
func Gzip(data []byte) []byte {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, 8) // the level is valid; 9 takes far longer to save a thousandth
	_, _ = w.Write(data)                    // a Buffer takes every write
	_ = w.Close()
	return packed.Bytes()
}
