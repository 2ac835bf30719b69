package wasmfile

import (
	"bytes"
	"encoding/binary"
)

// A segment starts with its memory, 0, and then the instructions i32.const ADDRESS and end.
const segmentStart = "\x00" + constant32

// maxGap is the longest run of zeros that is written out to join two segments.
const maxGap = 4096

// JoinSegments returns a module with its data in few pieces. The linker leaves out short runs of zeros
// by cutting the data into 100,000 segments, which zip worse than the zeros and slow every start.
func JoinSegments(module []byte) ([]byte, error) {
	return withSection(module, dataSection, joinSegments)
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
		if address, rest, ok = cutNumber(rest); !ok || len(rest) == 0 || rest[0] != end[0] {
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
		section = appendSized(append(appendSigned(append(section, segmentStart...), s.address), end...), s.data)
	}
	return section, ok && len(rest) == 0
}
