package store

import (
	"os"
	"strings"
	"sync"
	"unsafe"

	"golang.org/x/sys/windows"
)

// spareParents lists where a cache may go in place of the usual one.
func spareParents() []string { return []string{os.TempDir()} }

// onlyMine describes a folder that this user owns, and that takes no one's rights from its parent.
var onlyMine = sync.OnceValues(func() (*windows.SECURITY_DESCRIPTOR, error) {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return nil, err
	}
	return windows.SecurityDescriptorFromString(strings.ReplaceAll("O:MED:P(A;OICI;FA;;;ME)", "ME", user.User.Sid.String()))
})

func makePrivate(dir string) error {
	rights, err := onlyMine()
	if err != nil {
		return err
	}
	path, err := windows.UTF16PtrFromString(dir)
	if err != nil {
		return err
	}
	attributes := windows.SecurityAttributes{SecurityDescriptor: rights}
	attributes.Length = uint32(unsafe.Sizeof(attributes))
	return windows.CreateDirectory(path, &attributes)
}

// pinned has the private folders, open. Until they are closed, nobody can move them or a folder above.
var pinned sync.Map

// isPrivate reports whether no other user can change dir, or put another in its place.
// Only its owner can have given others rights to a folder that makePrivate made.
func isPrivate(dir string) bool {
	if _, ok := pinned.Load(dir); ok {
		return true
	}
	f, err := os.Open(dir)
	if err != nil {
		return false
	}
	if info, err := os.Lstat(dir); err != nil || info.Mode().Type() != os.ModeDir || !isMine(f) {
		f.Close()
		return false
	}
	pinned.Store(dir, f)
	return true
}

func isMine(f *os.File) bool {
	mine, err := onlyMine()
	if err != nil {
		return false
	}
	found, err := windows.GetSecurityInfo(windows.Handle(f.Fd()), windows.SE_FILE_OBJECT, windows.OWNER_SECURITY_INFORMATION)
	if err != nil {
		return false
	}
	me, _, _ := mine.Owner()
	owner, _, err := found.Owner()
	return err == nil && owner != nil && owner.Equals(me)
}

// freeSpace is all the room that is needed if the system cannot tell. It takes account of the user's quota.
func freeSpace(dir string) (free uint64) {
	path, err := windows.UTF16PtrFromString(dir)
	if err != nil || windows.GetDiskFreeSpaceEx(path, &free, nil, nil) != nil {
		return room
	}
	return free
}
