//go:build unix

package snapshot

import (
	"os"
	"runtime"
	"syscall"
)

// mapFile returns a file's bytes, read-only, for the life of the process.
// All workers share the pages, and the garbage collector does not count them.
// The cache is only ever replaced by renaming, which leaves a mapping whole.
func mapFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	data, err := syscall.Mmap(int(f.Fd()), 0, int(info.Size()), syscall.PROT_READ, syscall.MAP_SHARED)
	// Pages come in faster in order than at random, as a shuffled epoch would ask for them.
	var touched byte
	for i := 0; i < len(data); i += os.Getpagesize() {
		touched += data[i]
	}
	runtime.KeepAlive(touched)
	return data, err
}
