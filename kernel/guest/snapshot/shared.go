package snapshot

import (
	"slices"
	"sync"
	"unsafe"
)

var sharedFiles struct {
	sync.Mutex
	byPath map[string][]byte
}

// SharedFile returns the bytes of a file that never changes, such as MNIST's, which must not be written to.
// A snapshot only names the file and does not copy it, since the next worker can open it too.
func SharedFile(path string) ([]byte, error) {
	sharedFiles.Lock()
	defer sharedFiles.Unlock()
	if data, ok := sharedFiles.byPath[path]; ok {
		return data, nil
	}
	data, err := mapFile(path)
	if err != nil {
		return nil, err
	}
	if sharedFiles.byPath == nil {
		sharedFiles.byPath = map[string][]byte{}
	}
	sharedFiles.byPath[path] = slices.Clip(data)
	return sharedFiles.byPath[path], nil
}

// Excerpt is some of the bytes of a shared file.
type Excerpt struct {
	Path       string
	Start, End int
}

// excerptOf returns nil unless b lies in a shared file. Nothing else may be running.
func excerptOf(b block) *Excerpt {
	for path, data := range sharedFiles.byPath {
		if start := uintptr(unsafe.Pointer(unsafe.SliceData(data))); b.size() > 0 && start <= uintptr(b.start) && b.end() <= start+uintptr(len(data)) {
			return &Excerpt{path, int(uintptr(b.start) - start), int(b.end() - start)}
		}
	}
	return nil
}

// start returns where the excerpt is in this process, or nil if the file no longer has it.
func (e *Excerpt) start() unsafe.Pointer {
	data, err := SharedFile(e.Path)
	if err != nil || e.End > len(data) {
		return nil
	}
	return unsafe.Pointer(&data[e.Start])
}
