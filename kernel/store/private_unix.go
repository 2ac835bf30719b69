//go:build linux || darwin

package store

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// spareParents lists where a cache may go in place of the usual one. A hardened machine
// forbids programs in its temporary folders, but seldom in the user's runtime folder.
func spareParents() []string {
	parents := []string{"/var/tmp", "/tmp"} // the first outlasts a restart
	if chosen := os.Getenv("TMPDIR"); chosen != "" {
		parents = []string{chosen}
	}
	if runtime := os.Getenv("XDG_RUNTIME_DIR"); runtime != "" {
		parents = append(parents, runtime)
	}
	return parents
}

func makePrivate(dir string) error { return os.Mkdir(dir, 0o700) }

// isPrivate reports whether no other user can change dir, or put another in its place. Its path must have no links.
func isPrivate(dir string) bool {
	me := uint32(os.Geteuid())
	for path := dir; ; path = filepath.Dir(path) {
		info, err := os.Lstat(path)
		if err != nil || !info.IsDir() {
			return false
		}
		owner, mode := info.Sys().(*syscall.Stat_t).Uid, info.Mode()
		switch {
		case path == dir && (owner != me || mode&0o077 != 0):
			return false
		case owner != me && owner != 0, mode&0o022 != 0 && mode&fs.ModeSticky == 0:
			return false
		case path == filepath.Dir(path):
			return true
		}
	}
}

// freeSpace is all the room that is needed if the system cannot tell.
func freeSpace(dir string) uint64 {
	var disk syscall.Statfs_t
	if syscall.Statfs(dir, &disk) != nil || disk.Blocks == 0 {
		return room
	}
	return disk.Bavail * uint64(disk.Bsize)
}
