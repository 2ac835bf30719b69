// Package store says where labbook caches things, and writes files so that a
// crash leaves either the old content or the new.
package store

import (
	"os"
	"path/filepath"

	"github.com/labbook/labbook/kernel/locale"
)

// CacheDir returns the named folder of labbook's cache, creating it if need
// be. LABBOOK_CACHE moves the cache out of the user's cache folder.
func CacheDir(name string) (string, error) {
	root := os.Getenv("LABBOOK_CACHE")
	if root == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return "", locale.F("no cache folder (%v): set LABBOOK_CACHE to a folder you can write to",
				"找不到缓存目录（%v）：请把 LABBOOK_CACHE 设为一个可写的目录", err)
		}
		root = filepath.Join(user, "labbook")
	}
	dir, err := filepath.Abs(filepath.Join(root, name))
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", locale.F("cannot make the cache folder (%v): set LABBOOK_CACHE to a folder you can write to",
			"无法创建缓存目录（%v）：请把 LABBOOK_CACHE 设为一个可写的目录", err)
	}
	return dir, nil
}
