package wasmfile

import (
	"testing"
)

func TestNearSegmentsAreJoined(t *testing.T) {
	const other = "\x01\x02xy"
	// There is data at 64, at 67, and at 8192.
	module := moduleHeader + other + "\x0b\x18\x03" + "\x00\x41\xc0\x00\x0b\x01a" + "\x00\x41\xc3\x00\x0b\x02bc" + "\x00\x41\x80\xc0\x00\x0b\x01d" + other
	want := moduleHeader + other + "\x0b\x14\x02" + "\x00\x41\xc0\x00\x0b\x05a\x00\x00bc" + "\x00\x41\x80\xc0\x00\x0b\x01d" + other
	if got, err := JoinSegments([]byte(module)); string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	for length := len(moduleHeader+other) + 1; length < len(module)-len(other); length++ {
		if _, err := JoinSegments([]byte(module[:length])); err == nil {
			t.Errorf("it took the first %d bytes for a module", length)
		}
	}
}
