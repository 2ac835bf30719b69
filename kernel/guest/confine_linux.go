package guest

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"syscall"
	"unsafe"
)

// These are the same on all the processors of sysSeccomp. A test holds them to golang.org/x/sys/unix,
// which is not imported because the linker would read its 4 MB at every build.
const (
	prSetNoNewPrivs        = 38
	seccompSetModeFilter   = 1
	seccompFilterFlagTSync = 1
	openPath               = 0x200000

	sysLandlockCreateRuleset = 444
	sysLandlockAddRule       = 445
	sysLandlockRestrictSelf  = 446
	landlockRulePathBeneath  = 1
	landlockReadFile         = 1 << 2
	// landlockFirstRights are those of Landlock's first version; seccomp refuses the calls behind the later ones.
	landlockFirstRights = 1<<13 - 1
)

// sysSeccomp returns the number of that system call, on the processors for which the parent can write a filter.
func sysSeccomp() uintptr {
	return map[string]uintptr{"amd64": 317, "arm64": 277, "386": 354, "arm": 383}[runtime.GOARCH]
}

// pathBeneath is Landlock's rule for a folder.
type pathBeneath struct {
	allowed uint64
	folder  int32
}

// confine sets the resource limits, Landlock and seccomp. A kernel that lacks
// one of the last two is no error: the import allowlist still stands.
func confine(s Setup) error {
	// RLIMIT_AS would count the address space that Go only reserves.
	for resource, limit := range map[int]uint64{syscall.RLIMIT_DATA: uint64(s.Memory), syscall.RLIMIT_CORE: 0, syscall.RLIMIT_FSIZE: 0, syscall.RLIMIT_NOFILE: 32} {
		// EPERM means that a lower limit is in force already.
		if err := syscall.Setrlimit(resource, &syscall.Rlimit{Cur: limit, Max: limit}); err != nil && !errors.Is(err, os.ErrPermission) {
			return fmt.Errorf("resource limit %d: %w", resource, err)
		}
	}
	if err := everyThread(syscall.SYS_PRCTL, prSetNoNewPrivs, 1); err != nil {
		return fmt.Errorf("no_new_privs: %w", err)
	}
	if err := readOnly(s.DataDir); err != nil {
		return fmt.Errorf("landlock: %w", err)
	}
	if len(s.Filter) == 0 {
		return nil
	}
	filter := syscall.SockFprog{Len: uint16(len(s.Filter)), Filter: (*syscall.SockFilter)(unsafe.Pointer(&s.Filter[0]))}
	_, _, errno := syscall.Syscall(sysSeccomp(), seccompSetModeFilter, seccompFilterFlagTSync, uintptr(unsafe.Pointer(&filter)))
	if errno != 0 && errno != syscall.ENOSYS && errno != syscall.EINVAL {
		return fmt.Errorf("seccomp: %w", errno)
	}
	return nil
}

// readOnly leaves the process nothing of the file system but to read files in
// dir. It calls the kernel itself because go-landlock would bring in cgo.
func readOnly(dir string) error {
	ruleset := uint64(landlockFirstRights)
	fd, _, errno := syscall.Syscall(sysLandlockCreateRuleset, uintptr(unsafe.Pointer(&ruleset)), unsafe.Sizeof(ruleset), 0)
	if errno != 0 {
		return nil // not in this kernel, or not in this container
	}
	defer syscall.Close(int(fd))
	if folder, err := syscall.Open(dir, openPath|syscall.O_CLOEXEC, 0); err == nil {
		defer syscall.Close(folder)
		rule := pathBeneath{landlockReadFile, int32(folder)}
		if _, _, errno := syscall.Syscall6(sysLandlockAddRule, fd, landlockRulePathBeneath, uintptr(unsafe.Pointer(&rule)), 0, 0, 0); errno != 0 {
			return errno
		}
	}
	return everyThread(sysLandlockRestrictSelf, fd, 0)
}

// everyThread makes a system call that affects only the calling thread.
func everyThread(trap, a, b uintptr) error {
	_, _, errno := syscall.AllThreadsSyscall6(trap, a, b, 0, 0, 0, 0)
	if errno == syscall.ENOTSUP {
		// Go cannot reach all threads if it is linked with the C library.
		// Only the interpreter can be, and its cells start no goroutines, so
		// it is enough to keep this goroutine on this thread.
		runtime.LockOSThread()
		_, _, errno = syscall.Syscall6(trap, a, b, 0, 0, 0, 0)
	}
	if errno != 0 {
		return errno
	}
	return nil
}
