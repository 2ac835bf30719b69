// Package workspace keeps the learner's files: one Markdown copy of each
// chapter, backups of it, and what is remembered between runs.
//
// The command line, the browser and the learner's editor share these files, so
// every write is atomic and is refused if the file changed since it was read.
// What an editor saves is merged with labbook's own edits, field by field.
// Reading makes no workspace and no copy.
//
//	01-name.md            the copy, which is also what is handed in
//	backups/              the copy as it was before a reset or a revision
//	figures/              pictures that the copies' prose shows
//	output/01-name/       figures that cells drew
//	.labbook/             hints opened, marks, earlier versions and runs, and the text each copy began as
package workspace

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/store"
)

// Workspace is a folder of the learner's files, which need not exist yet.
type Workspace struct {
	Dir string

	known *lesson.Lesson // see Knowing
}

// Knowing returns w for a caller that has c, which may be nil. It reads the file as ever, but does not parse it if it is still c.
func (w Workspace) Knowing(c *Copy) Workspace {
	if c != nil {
		w.known = c.Lesson
	}
	return w
}

// Path returns where the learner's copy of ch is, or would be. A chapter that
// was named by a file of the learner's has that file as its copy.
func (w Workspace) Path(ch *course.Chapter) string {
	if isOwnFile(ch) {
		return ch.File
	}
	return filepath.Join(w.Dir, ch.Name+".md")
}

func isOwnFile(ch *course.Chapter) bool {
	authors := filepath.Dir(ch.File) == ch.Dir && strings.HasPrefix(filepath.Base(ch.File), "README.")
	return ch.Alone() || ch.File != "" && !authors
}

// SaveFigure stores a figure that a cell drew, and returns its path.
func (w Workspace) SaveFigure(ch *course.Chapter, name string, svg []byte) (string, error) {
	path := filepath.Join(w.Dir, "output", ch.Name, name+".svg")
	return path, writeIfChanged(path, svg)
}

// Backup keeps data under a new name in the backups folder, and returns its
// path. The name is that of file, with the time added.
func (w Workspace) Backup(file string, data []byte) (path string, err error) {
	err = w.locked(func() error {
		path, err = w.backup(file, data)
		return err
	})
	return path, err
}

func (w Workspace) backup(file string, data []byte) (string, error) {
	ext := filepath.Ext(file)
	stem := filepath.Join(w.Dir, "backups", strings.TrimSuffix(filepath.Base(file), ext)+time.Now().Format("-20060102-150405"))
	path := stem + ext
	for n := 2; exists(path); n++ {
		path = fmt.Sprintf("%s-%d%s", stem, n, ext)
	}
	return path, write(path, data)
}

// holds reports whether c's file is the one that this workspace keeps under its chapter's name.
func (w Workspace) holds(c *Copy) bool {
	mine, err1 := os.Stat(filepath.Join(w.Dir, c.Chapter.Name+".md"))
	given, err2 := os.Stat(c.Path)
	return err1 == nil && err2 == nil && os.SameFile(mine, given)
}

func (w Workspace) private(name ...string) string {
	return filepath.Join(w.Dir, ".labbook", filepath.Join(name...))
}

// locked runs f while no other labbook, or goroutine, is writing here.
func (w Workspace) locked(f func() error) error {
	if err := os.MkdirAll(w.private(), 0o755); err != nil {
		return unwritable(w.Dir, err)
	}
	unlock, err := lock(w.private("lock"))
	if err != nil {
		return unwritable(w.Dir, err)
	}
	return cmp.Or(f(), unlock())
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func write(path string, data []byte) error {
	if err := store.WriteFile(path, data); err != nil {
		return unwritable(path, err)
	}
	return nil
}

func writeIfChanged(path string, data []byte) error {
	if old, err := os.ReadFile(path); err == nil && string(old) == string(data) {
		return nil
	}
	return write(path, data)
}

// readJSON returns the zero value for a file that is missing or damaged. No
// such file holds the only copy of a current answer, so work goes on without it.
func readJSON[T any](path string) (value T) {
	if data, err := os.ReadFile(path); err != nil || json.Unmarshal(data, &value) != nil {
		return *new(T)
	}
	return value
}

func writeJSON(path string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return writeIfChanged(path, data)
}

func unwritable(path string, err error) error {
	if explained, ok := errors.AsType[locale.Text](err); ok {
		return explained
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return locale.F("cannot write to %s (%v): make it writable, or choose another folder with --workspace",
		"无法写入 %s（%v）：请确认有写入权限，或用 --workspace 另选一个目录", path, err)
}

// maxPicture is the size in bytes of the largest picture that ReadPicture returns.
const maxPicture = 8 << 20

// ReadPicture returns a picture of the learner's by its slash path, or nil. It never leaves the workspace.
func (w Workspace) ReadPicture(name string) []byte {
	root, err := os.OpenRoot(w.Dir)
	if err != nil {
		return nil
	}
	defer root.Close()
	if info, err := root.Stat(name); err != nil || !course.IsPicture(name) || !info.Mode().IsRegular() || info.Size() > maxPicture {
		return nil
	}
	data, _ := root.ReadFile(name)
	return data
}
