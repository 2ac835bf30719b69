package workspace

import (
	"archive/zip"
	"bytes"
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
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

// Archive returns the whole workspace as a zip, which holds one folder with the given name.
func (w Workspace) Archive(folder string) ([]byte, error) {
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
		f, err := z.CreateHeader(&zip.FileHeader{Name: path.Join(folder, name), Method: zip.Deflate, Modified: info.ModTime()})
		if err == nil {
			_, err = f.Write(data)
		}
		return err
	})
	err = cmp.Or(err, z.Close())
	return packed.Bytes(), err
}
