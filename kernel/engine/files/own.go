package files

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/labbook/labbook/kernel/event"
)

// Where a learner cannot open the workspace as a folder, as in a browser, these
// manage the files that cells may read, under the same rules for names and sizes.

// Own is a file of the workspace that cells may read.
type Own struct {
	Name string `json:"name"`
	Size int64  `json:"size"`
}

// ListOwn returns the files that cells may read, in order of name.
func ListOwn(workspace string) (found []Own) {
	_ = fs.WalkDir(os.DirFS(workspace), ".", func(name string, entry fs.DirEntry, err error) error { // there may be no workspace yet
		if err != nil || name == "." {
			return nil
		}
		_, refused := allowed(name)
		if entry.IsDir() && refused != nil {
			return fs.SkipDir
		}
		if info, err := entry.Info(); err == nil && refused == nil && info.Mode().IsRegular() {
			found = append(found, Own{name, info.Size()})
		}
		return nil
	})
	return found
}

// AddOwn puts a file where cells may read it, in place of any with that name.
func AddOwn(workspace, name string, data []byte) error {
	return withName(name, func(name string) error {
		if len(data) > event.MaxFile {
			return tooLarge()
		}
		return folder(workspace).save(name, data)
	})
}

// ReadOwn returns a file's bytes as they are stored.
func ReadOwn(workspace, name string) (data []byte, err error) {
	err = withName(name, func(name string) (err error) {
		data, err = folder(workspace).load(name)
		return err
	})
	return data, err
}

// RemoveOwn deletes a file that cells may read.
func RemoveOwn(workspace, name string) error {
	return withName(name, func(name string) error { return os.Remove(filepath.Join(workspace, name)) })
}

func withName(name string, use func(clean string) error) error {
	clean, err := allowed(name)
	if err == nil {
		err = use(clean)
	}
	return inFile(name, err)
}
