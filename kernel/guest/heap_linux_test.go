package guest

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"unsafe"
)

var allocated []byte

// The advice would be lost if Go mapped the memory afresh, or took other memory first.
func TestLaterAllocationsMayHaveHugePages(t *testing.T) {
	if _, err := os.Stat("/sys/kernel/mm/transparent_hugepage"); err != nil {
		t.Skip("this kernel has no transparent huge pages")
	}
	preferHugePages()
	allocated = make([]byte, 16<<20)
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
			return
		}
	}
	t.Error("the heap is not marked for huge pages")
}
