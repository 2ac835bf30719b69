package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

// weighChapter reports the most memory that labbook and its workers hold
// together while a chapter runs from top to bottom.
func (b *bench) weighChapter(number string, limit float64) error {
	if runtime.GOOS != "linux" {
		fmt.Println("\nPeak memory is measured on Linux only.")
		return nil
	}
	cmd := b.command("run", number, "--solutions", "--json")
	if err := cmd.Start(); err != nil {
		return err
	}
	done := make(chan error, 1)
	go func() { done <- cmd.Wait() }()
	var peak, withTools float64
	for tick := time.Tick(20 * time.Millisecond); ; {
		select {
		case <-tick:
			own, tools := memoryOf(fmt.Sprint(cmd.Process.Pid))
			peak, withTools = max(peak, own), max(withTools, own+tools)
		case err := <-done:
			if err != nil {
				return fmt.Errorf("chapter %s: %w", number, err)
			}
			fmt.Printf("\nPeak memory for chapter %s: %.0f MB (target %.0f MB%s), or %.0f MB counting the Go compiler and linker.\n",
				number, peak/1e6, limit/1e6, missed(peak > limit), withTools/1e6)
			return nil
		}
	}
}

// memoryOf adds up the bytes of a process and its descendants, with those of
// the Go toolchain apart. A page that several share is divided among them.
// Processes come and go meanwhile, and one that cannot be read counts as 0.
func memoryOf(pid string) (own, tools float64) {
	read := func(path string) string {
		data, _ := os.ReadFile(path)
		return string(data)
	}
	var kilobytes float64
	_, rest, _ := strings.Cut(read("/proc/"+pid+"/smaps_rollup"), "\nPss:")
	_, _ = fmt.Sscan(rest, &kilobytes)
	own = 1024 * kilobytes
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		for child := range strings.FieldsSeq(read(list)) {
			o, t := memoryOf(child)
			own, tools = own+o, tools+t
		}
	}
	switch strings.TrimSpace(read("/proc/" + pid + "/comm")) {
	case "go", "compile", "link":
		return 0, own + tools
	}
	return own, tools
}
