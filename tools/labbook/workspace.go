package main

import (
	"os"
	"path/filepath"

	"github.com/labbook/labbook/kernel/store"
)

const workspaceName = "labbook-work"

// defaultWorkspace is labbook-work in the current folder, unless there is none
// and the learner did not choose that folder. A double-click starts labbook
// with no arguments, in a download that will be deleted or replaced. Its
// workspace is then in the home folder, and is remembered for later commands.
func defaultWorkspace(noArguments bool) string {
	here, err := os.Getwd()
	if err != nil {
		return workspaceName
	}
	program, _ := os.Executable() // without it, no folder is the program's
	programDir := filepath.Dir(program)
	doubleClick := noArguments && (sameFile(here, programDir) || within(here, os.TempDir()) || within(here, os.Getenv("SystemRoot")))

	// A workspace that exists comes first.
	if isDir(workspaceName) {
		if doubleClick {
			remember(filepath.Join(here, workspaceName))
		}
		return workspaceName
	}
	if beside := filepath.Join(programDir, workspaceName); noArguments && isDir(beside) {
		return remember(beside)
	}
	if last := rememberedWorkspace(); isDir(last) {
		return last
	}

	// A new one goes where it will last. Some systems start a double-click in the home folder itself.
	home, err := os.UserHomeDir()
	if err == nil && (doubleClick || noArguments && sameFile(here, home) || !writable(here)) {
		return remember(filepath.Join(home, workspaceName))
	}
	return workspaceName
}

// pointerFile names the workspace of the last double-click.
func pointerFile() (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "labbook", "workspace"), err
}

func rememberedWorkspace() string {
	path, err := pointerFile()
	if err != nil {
		return ""
	}
	dir, _ := os.ReadFile(path) // most people have none
	return string(dir)
}

// remember returns dir. If it cannot be noted, the same double-click still finds it.
func remember(dir string) string {
	if path, err := pointerFile(); err == nil {
		_ = store.WriteFile(path, []byte(dir))
	}
	return dir
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// sameFile sees through links, and through Windows's short names.
func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

func within(dir, ancestor string) bool {
	return sameFile(dir, ancestor) || filepath.Dir(dir) != dir && within(filepath.Dir(dir), ancestor)
}

func writable(dir string) bool {
	probe, err := os.MkdirTemp(dir, ".labbook-")
	if err == nil {
		_ = os.Remove(probe)
	}
	return err == nil
}
