//go:build !linux

package guest

import (
	"fmt"
	"os"
	"runtime"
	"runtime/metrics"
	"time"
)

// confine has no sandbox to offer here. It watches for what Linux's kernel
// would enforce: the memory limit, and ending with the parent.
func confine(s Setup) error {
	go func() {
		if runtime.GOOS == "windows" {
			if parent, err := os.FindProcess(s.Parent); err == nil {
				_, _ = parent.Wait()
			}
			os.Exit(0)
		}
		for os.Getppid() == s.Parent {
			time.Sleep(100 * time.Millisecond)
		}
		os.Exit(0)
	}()
	go func() {
		heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
		for range time.Tick(20 * time.Millisecond) {
			if metrics.Read(heap); heap[0].Value.Uint64() > uint64(s.Memory) {
				fmt.Fprintln(os.Stderr, "fatal error: out of memory")
				os.Exit(2)
			}
		}
	}()
	return nil
}
