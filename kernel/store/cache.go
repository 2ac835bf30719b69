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

// room is the free space that the compiler, MNIST and a few builds take.
const room = 160 << 20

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
	if usable && hasRoom(usual) {
		return usual
	}
	for _, parent := range spareParents() {
		// A folder that is short of room is left only for one that is not.
		if usable && !hasRoom(parent) {
			continue
		}
		if root := privateFolder(parent); root != "" && allowed(root) && isWritable(root) {
			return root
		}
	}
	return usual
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
// Its name ends at random, so that nobody can keep the user out by taking the name first.
func privateFolder(parent string) string {
	parent, err := filepath.EvalSymlinks(parent)
	if err != nil || !filepath.IsAbs(parent) {
		return ""
	}
	const prefix = "labbook-cache-"
	entries, _ := os.ReadDir(parent) // one that cannot be listed may still be written to
	for _, entry := range entries {
		if dir := filepath.Join(parent, entry.Name()); strings.HasPrefix(entry.Name(), prefix) && isPrivate(dir) {
			return dir
		}
	}
	dir := filepath.Join(parent, prefix+rand.Text()[:10])
	if makePrivate(dir) != nil {
		return ""
	}
	if !isPrivate(dir) {
		_ = os.Remove(dir) // it is empty
		return ""
	}
	return dir
}
