package guest

import (
	"runtime/debug"
	"syscall"
)

// preferHugePages asks for the first part of the heap in pages of 2 MB, as NumPy does for its arrays. Most cells
// end within milliseconds, and would spend up to a quarter of them getting their memory 4 KB at a time.
//
// The advice holds only for memory that Go has mapped, so this takes some, leaves it untouched and gives it back.
// What is mapped counts against the memory limit whether it is used or not, so a low limit has none to spare.
func preferHugePages(limit int64) {
	const size, lowestLimit = 32 << 20, 2 << 30
	if limit < lowestLimit {
		return
	}
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // a kernel without them keeps to small pages
	// After a mere collection Go would clear these pages before their next use, and so touch them all.
	debug.FreeOSMemory()
}
