package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/labbook/labbook/tools/notebook"
)

// folder is files by slash path: the site, or a part of it.
type folder map[string][]byte

// The limits of the hosts that the site is meant for.
const (
	maxFile = 25_000_000
	maxSite = 80_000_000
)

func (f folder) names() []string { return slices.Sorted(maps.Keys(f)) }

func (f folder) size() (total int) {
	for _, data := range f {
		total += len(data)
	}
	return total
}

func (f folder) digest() string {
	sum := sha256.New()
	for _, name := range f.names() {
		fmt.Fprintf(sum, "%q %d ", name, len(f[name]))
		sum.Write(f[name])
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:6])
}

// addStatic adds part in a folder that is named after its contents, so that a
// browser may keep it for ever and never mixes two versions. It returns that folder's path.
func (f folder) addStatic(kind string, part folder) string {
	dir := "static/" + kind + "-" + part.digest()
	for name, data := range part {
		f[dir+"/"+name] = data
	}
	return dir
}

func (f folder) checkLimits() error {
	for _, name := range f.names() {
		if len(f[name]) > maxFile {
			return fmt.Errorf("%s has %d bytes, and some hosts take no file over %d", name, len(f[name]), maxFile)
		}
	}
	if f.size() > maxSite {
		return fmt.Errorf("the site has %d bytes, and may have %d: make the chapters' data files smaller", f.size(), maxSite)
	}
	return nil
}

// checkFolder refuses a folder in which writing could destroy something. Git's own files may be there.
func checkFolder(dir string) error {
	if script, _ := os.ReadFile(filepath.Join(dir, serviceWorker)); bytes.HasPrefix(script, []byte(signature)) {
		return nil
	}
	entries, err := os.ReadDir(dir)
	if slices.ContainsFunc(entries, func(e os.DirEntry) bool { return !strings.HasPrefix(e.Name(), ".") }) {
		return fmt.Errorf("%s holds something other than an earlier site, and nothing is overwritten: name a new folder", dir)
	} else if os.IsNotExist(err) {
		return nil
	}
	return err
}

// write replaces the site's own files and folders in dir, and leaves any others.
func (f folder) write(dir string) error {
	tops := map[string]bool{}
	for _, name := range f.names() {
		top, _, _ := strings.Cut(name, "/")
		tops[top] = true
	}
	for top := range tops {
		if top == serviceWorker {
			continue // it marks the folder as a site's, even if this run is cut short
		}
		if err := os.RemoveAll(filepath.Join(dir, top)); err != nil {
			return err
		}
	}
	for _, name := range slices.Insert(f.names(), 0, serviceWorker) {
		file := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(file, f[name], 0o644); err != nil {
			return err
		}
	}
	return nil
}

// ServeHTTP does no more than the plainest static host: it compresses nothing, and sets only the type and length.
func (f folder) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	data, ok := f[name]
	if !ok {
		http.NotFound(w, r)
		return
	}
	if mediaType := notebook.MediaType(path.Ext(name)); mediaType != "" {
		w.Header().Set("Content-Type", mediaType)
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
}
