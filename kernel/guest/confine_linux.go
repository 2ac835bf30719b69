package guest

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// confine sets the resource limits, Landlock and seccomp. A kernel that lacks
// one of the last two is no error: the import allowlist still stands.
func confine(s Setup) error {
	// RLIMIT_AS would count the address space that Go only reserves.
	for resource, limit := range map[int]uint64{unix.RLIMIT_DATA: uint64(s.Memory), unix.RLIMIT_CORE: 0, unix.RLIMIT_FSIZE: 0, unix.RLIMIT_NOFILE: 32} {
		// EPERM means that a lower limit is in force already.
		if err := unix.Setrlimit(resource, &unix.Rlimit{Cur: limit, Max: limit}); err != nil && !errors.Is(err, os.ErrPermission) {
			return fmt.Errorf("resource limit %d: %w", resource, err)
		}
	}
	if err := everyThread(unix.SYS_PRCTL, unix.PR_SET_NO_NEW_PRIVS, 1); err != nil {
		return fmt.Errorf("no_new_privs: %w", err)
	}
	if err := readOnly(s.DataDir); err != nil {
		return fmt.Errorf("landlock: %w", err)
	}
	if len(s.Filter) == 0 {
		return nil
	}
	filter := unix.SockFprog{Len: uint16(len(s.Filter)), Filter: (*unix.SockFilter)(unsafe.Pointer(&s.Filter[0]))}
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_TSYNC, uintptr(unsafe.Pointer(&filter)))
	if errno != 0 && errno != unix.ENOSYS && errno != unix.EINVAL {
		return fmt.Errorf("seccomp: %w", errno)
	}
	return nil
}

// readOnly leaves the process nothing of the file system but to read files in
// dir. It calls the kernel itself because go-landlock would bring in cgo.
func readOnly(dir string) error {
	// The rights of Landlock's first version; seccomp refuses the calls behind the later ones.
	ruleset := unix.LandlockRulesetAttr{Handled_access_fs: unix.LANDLOCK_ACCESS_FS_MAKE_SYM<<1 - 1}
	fd, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&ruleset)), unsafe.Sizeof(ruleset), 0)
	if errno != 0 {
		return nil // not in this kernel, or not in this container
	}
	defer unix.Close(int(fd))
	if folder, err := unix.Open(dir, unix.O_PATH|unix.O_CLOEXEC, 0); err == nil {
		defer unix.Close(folder)
		rule := unix.LandlockPathBeneathAttr{Allowed_access: unix.LANDLOCK_ACCESS_FS_READ_FILE, Parent_fd: int32(folder)}
		if _, _, errno := unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE, fd, unix.LANDLOCK_RULE_PATH_BENEATH, uintptr(unsafe.Pointer(&rule)), 0, 0, 0); errno != 0 {
			return errno
		}
	}
	return everyThread(unix.SYS_LANDLOCK_RESTRICT_SELF, fd, 0)
}

// everyThread makes a system call that affects only the calling thread.
func everyThread(trap, a, b uintptr) error {
	_, _, errno := syscall.AllThreadsSyscall6(trap, a, b, 0, 0, 0, 0)
	if errno == syscall.ENOTSUP {
		// Go cannot reach all threads if it is linked with the C library.
		// Only the interpreter can be, and its cells start no goroutines, so
		// it is enough to keep this goroutine on this thread.
		runtime.LockOSThread()
		_, _, errno = unix.Syscall6(trap, a, b, 0, 0, 0, 0)
	}
	if errno != 0 {
		return errno
	}
	return nil
}
