package compiler

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// ProductDir is the folder, beside the libraries, of compiled cells and executables.
const ProductDir = "products"

const (
	maxProducts = 256 << 20
	// inUse is how long after its last use a product may still be wanted by a running labbook.
	inUse = 10 * time.Minute
	// maxVersions is how many versions of labbook or Go keep their libraries.
	maxVersions = 3
	// draftPrefix starts the name of a folder of libraries that is still being filled.
	draftPrefix = "draft-"
	// abandoned is the age at which a draft must be that of a labbook which was killed.
	abandoned = time.Hour
)

// trim keeps the cache from growing without end, at most once a minute. What
// cannot be removed now can be next time, so it reports nothing.
func trim(dir string) {
	stamp := filepath.Join(dir, "trimmed")
	if info, err := os.Stat(stamp); err == nil && time.Since(info.ModTime()) < time.Minute {
		return
	}
	_ = os.Remove(stamp) // making it anew also marks dir as in use
	_ = os.WriteFile(stamp, nil, 0o644)
	removeAbandoned(filepath.Dir(dir))
	for i, other := range slices.DeleteFunc(newestFirst(filepath.Dir(dir)), isDraft) {
		if i >= maxVersions && time.Since(other.ModTime()) > inUse {
			_ = os.RemoveAll(filepath.Join(filepath.Dir(dir), other.Name()))
		}
	}
	var total int64
	for _, product := range newestFirst(filepath.Join(dir, ProductDir)) {
		total += product.Size()
		if (total > maxProducts || product.IsDir()) && time.Since(product.ModTime()) > inUse {
			_ = os.RemoveAll(filepath.Join(dir, ProductDir, product.Name()))
		}
	}
}

func isDraft(info fs.FileInfo) bool { return strings.HasPrefix(info.Name(), draftPrefix) }

func removeAbandoned(root string) {
	for _, info := range newestFirst(root) {
		if isDraft(info) && time.Since(info.ModTime()) > abandoned {
			_ = os.RemoveAll(filepath.Join(root, info.Name()))
		}
	}
}

func newestFirst(dir string) []fs.FileInfo {
	entries, _ := os.ReadDir(dir)
	var infos []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			infos = append(infos, info)
		}
	}
	slices.SortFunc(infos, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	return infos
}
