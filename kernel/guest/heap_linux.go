package guest

import (
	"runtime"
	"syscall"
)

// preferHugePages asks for the first part of the heap in pages of 2 MB, as NumPy does for its arrays. Most cells
// end within milliseconds, and would spend up to a quarter of them getting their memory 4 KB at a time.
// The advice holds only for memory that Go has mapped, so this takes some, leaves it untouched and gives it back.
func preferHugePages() {
	const size = 32 << 20
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // a kernel without them keeps to small pages
	runtime.GC()
}
