package workspace

import (
	"archive/zip"
	"bytes"
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/locale"
)

// Replace puts data in a file of the workspace, and backs up what was there.
func (w Workspace) Replace(path string, data []byte) error {
	return w.locked(func() error {
		if old, err := os.ReadFile(path); err == nil && !bytes.Equal(old, data) {
			if _, err := w.backup(path, old); err != nil {
				return err
			}
		}
		return write(path, data)
	})
}

// Import takes in a copy of ch that was made elsewhere. The work that was here
// is merged into it, as it is when an editor saves over it.
func (w Workspace) Import(ch *course.Chapter, data []byte) (*Copy, error) {
	// The ledger must know all that is here, or the merge would not put it back.
	_, _ = w.Load(ch, locale.English) // a copy that cannot be read is backed up all the same
	if err := w.Replace(w.Path(ch), data); err != nil {
		return nil, err
	}
	c, err := w.Load(ch, locale.English)
	if err != nil || !c.Outdated {
		return c, err
	}
	started, err := w.Start(ch, c.Lang)
	return started.Copy, err
}

// ProjectPath returns where a file of that name would be, if the name is one of a learner's own notebooks.
func (w Workspace) ProjectPath(name string) (path string, ok bool) {
	return filepath.Join(w.Dir, name), strings.HasPrefix(name, projectPrefix) && filepath.Ext(name) == ".md" && filepath.Base(name) == name
}

// ArchiveFolder is the one folder in an archive of the workspace.
const ArchiveFolder = "labbook-work"

// Archive returns the whole workspace as a zip.
func (w Workspace) Archive() ([]byte, error) {
	var packed bytes.Buffer
	z := zip.NewWriter(&packed)
	files := os.DirFS(w.Dir)
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if name == "." && !exists(w.Dir) {
			return nil
		} else if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err1 := fs.ReadFile(files, name)
		info, err2 := entry.Info()
		if err := cmp.Or(err1, err2); err != nil {
			return err
		}
		f, err := z.CreateHeader(&zip.FileHeader{Name: path.Join(ArchiveFolder, name), Method: zip.Deflate, Modified: info.ModTime()})
		if err == nil {
			_, err = f.Write(data)
		}
		return err
	})
	err = cmp.Or(err, z.Close())
	return packed.Bytes(), err
}

// ReadArchive returns the files of the workspace that a zip holds, by slash path. It returns none if data is anything else.
func ReadArchive(data []byte) (map[string][]byte, error) {
	const most = 512 << 20
	z, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, locale.F("it is damaged, or is not a zip", "文件已损坏，或不是 zip 压缩包")
	}
	files, room := map[string][]byte{}, uint64(most)
	for _, f := range z.File {
		name, inside := strings.CutPrefix(f.Name, ArchiveFolder+"/")
		if _, err := filepath.Localize(name); err != nil || !inside || !f.Mode().IsRegular() {
			continue
		}
		if f.UncompressedSize64 > room { // package zip reads no more than a file states
			return nil, locale.F("it holds more than %d MB", "其中的内容超过了 %d MB", most>>20)
		}
		room -= f.UncompressedSize64
		if files[name], err = fs.ReadFile(z, f.Name); err != nil {
			return nil, locale.F("it is damaged (%v)", "文件已损坏（%v）", err)
		}
	}
	return files, nil
}

// AddMissing writes those of an archive's files that are not here. It returns
// the names of those that are here with other contents, which it leaves alone.
func (w Workspace) AddMissing(files map[string][]byte) (differing []string, err error) {
	err = w.locked(func() error {
		for _, name := range slices.Sorted(maps.Keys(files)) {
			path := filepath.Join(w.Dir, filepath.FromSlash(name))
			if !exists(path) {
				if err := write(path, files[name]); err != nil {
					return err
				}
			} else if old, err := os.ReadFile(path); err != nil || !bytes.Equal(old, files[name]) {
				differing = append(differing, name)
			}
		}
		return nil
	})
	return differing, err
}
