// Package store says where labbook caches things, and writes files so that a
// crash leaves either the old content or the new.
package store

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/labbook/labbook/kernel/locale"
)

const (
	// room is the space that the compiler, MNIST and a few builds take.
	room = 160 << 20
	// leastFree is what a cache that already holds the rest needs for its builds.
	leastFree = 24 << 20
)

// roots has the cache that was chosen for each set of circumstances. A choice
// must last, since a worker can read only the folder that it was started with.
var roots sync.Map

// CacheDir returns the named folder of labbook's cache, creating it if need be.
//
// The cache is LABBOOK_CACHE, or else in the user's cache folder. If that cannot be written to or
// is full, it is a temporary folder that only this user can reach. A caller that has found
// some of these folders unfit gives them as refused, and gets the next.
func CacheDir(name string, refused ...string) (string, error) {
	usual, err := usualRoot()
	key := fmt.Sprint(usual, spareParents(), refused)
	known, _ := roots.Load(key)
	root, _ := known.(string)
	// Once a cleaner has removed a temporary folder, anyone may take its name.
	if root == "" || root != usual && !isPrivate(root) {
		root = chooseRoot(usual, func(root string) bool { return !slices.Contains(refused, filepath.Join(root, name)) })
		roots.Store(key, root)
	}
	if root == "" {
		return "", locale.F("no cache folder (%v): set LABBOOK_CACHE to a folder you can write to",
			"找不到缓存目录（%v）：请把 LABBOOK_CACHE 设为一个可写的目录", cmp.Or(err, os.ErrPermission))
	}
	dir := filepath.Join(root, name)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", locale.F("cannot make the cache folder (%v): set LABBOOK_CACHE to a folder you can write to",
			"无法创建缓存目录（%v）：请把 LABBOOK_CACHE 设为一个可写的目录", err)
	}
	return dir, nil
}

func usualRoot() (string, error) {
	if root := os.Getenv("LABBOOK_CACHE"); root != "" {
		return filepath.Abs(root)
	}
	user, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	return filepath.Abs(filepath.Join(user, "labbook"))
}

// chooseRoot returns "" if there is nothing to try. With no good choice it
// returns the usual folder, whose errors are those that the user can mend.
func chooseRoot(usual string, allowed func(root string) bool) string {
	if usual != "" && !allowed(usual) {
		usual = ""
	}
	if len(spareParents()) == 0 {
		return usual
	}
	usable := usual != "" && isWritable(usual)
	// A folder that is short of room is used only if all are.
	for _, suits := range []func(dir string) bool{hasRoom, func(string) bool { return true }} {
		if usable && suits(usual) {
			return usual
		}
		for _, parent := range spareParents() {
			if root := privateFolder(parent); root != "" && allowed(root) && suits(root) && isWritable(root) {
				return root
			}
		}
	}
	return usual
}

func hasRoom(root string) bool { return isEnough(freeSpace(root), root) }

// isEnough counts what a cache holds already, or filling it would drive the next labbook away.
func isEnough(free uint64, root string) bool {
	if free < leastFree || free >= room {
		return free >= room
	}
	_ = filepath.Walk(root, func(_ string, info os.FileInfo, err error) error {
		if err == nil { // what cannot be read counts for nothing
			free += uint64(info.Size())
		}
		return nil
	})
	return free >= room
}

// isWritable tries it, since permissions say nothing of mounts and quotas.
func isWritable(dir string) bool {
	if os.MkdirAll(dir, 0o700) != nil {
		return false
	}
	f, err := os.CreateTemp(dir, "trial-")
	if err != nil {
		return false
	}
	_, err = f.Write(make([]byte, 4<<10))
	return errors.Join(err, f.Close(), Remove(f.Name())) == nil
}

// privateFolder finds or makes this user's folder in a parent that others may share, or returns "".
// Every labbook must come to the same one, or each would fill a folder of its own.
func privateFolder(parent string) string {
	parent, err := filepath.EvalSymlinks(parent)
	if err != nil || !filepath.IsAbs(parent) {
		return ""
	}
	prefix := fmt.Sprint("labbook-cache-", max(0, os.Geteuid())) // Windows has no such number
	if dir := filepath.Join(parent, prefix); claim(dir) {
		return dir
	}
	// Nobody can keep the user out by taking that name first. But a random one is found again only by listing.
	entries, err := os.ReadDir(parent)
	if err != nil {
		return ""
	}
	for _, entry := range entries {
		if dir := filepath.Join(parent, entry.Name()); strings.HasPrefix(entry.Name(), prefix+"-") && isPrivate(dir) {
			return dir
		}
	}
	if dir := filepath.Join(parent, prefix+"-"+rand.Text()[:10]); claim(dir) {
		return dir
	}
	return ""
}

// claim makes a folder unless it exists, and reports whether it is private.
func claim(dir string) bool {
	made := makePrivate(dir) == nil
	private := isPrivate(dir)
	if made && !private {
		_ = os.Remove(dir) // it is empty
	}
	return private
}
