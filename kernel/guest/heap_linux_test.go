package guest

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"unsafe"
)

// The advice would be lost if Go mapped the memory afresh, or took other memory first.
func TestLaterAllocationsMayHaveHugePagesUnlessTheLimitIsLow(t *testing.T) {
	if _, err := os.Stat("/sys/kernel/mm/transparent_hugepage"); err != nil {
		t.Skip("this kernel has no transparent huge pages")
	}
	for _, limit := range []int64{576 << 20, 2 << 30} {
		preferHugePages(limit)
		if got := allocatesHugePages(t); got != (limit == 2<<30) {
			t.Errorf("under a limit of %d MB, marked for huge pages: %v", limit>>20, got)
		}
	}
}

// kept stops one allocation from taking the place of another.
var kept [][]byte

func allocatesHugePages(t *testing.T) bool {
	allocated := make([]byte, 16<<20)
	kept = append(kept, allocated)
	address := uintptr(unsafe.Pointer(&allocated[len(allocated)/2]))
	mappings, err := os.ReadFile("/proc/self/smaps")
	if err != nil {
		t.Fatal(err)
	}
	inside := false
	for line := range strings.Lines(string(mappings)) {
		var start, end uintptr
		if n, _ := fmt.Sscanf(line, "%x-%x", &start, &end); n == 2 {
			inside = start <= address && address < end
		} else if inside && strings.HasPrefix(line, "VmFlags:") && strings.Contains(line, " hg") {
			return true
		}
	}
	return false
}
