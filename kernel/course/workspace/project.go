package workspace

import (
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/labbook/labbook/kernel/locale"
)

// projectPrefix begins the file name of a notebook of the learner's own.
const projectPrefix = "project-"

// Projects returns the paths of the learner's own notebooks.
func (w Workspace) Projects() (paths []string) {
	entries, _ := os.ReadDir(w.Dir) // there may be no workspace yet
	for _, entry := range entries {
		if path, ok := w.ProjectPath(entry.Name()); ok && !entry.IsDir() {
			paths = append(paths, path)
		}
	}
	return paths
}

// AddProject stores a new notebook under a name made from its title, and returns its path.
func (w Workspace) AddProject(title string, data []byte) (path string, err error) {
	const longest = 40
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	name := []rune(strings.Join(words, "-"))
	if len(name) == 0 {
		return "", locale.F("give the notebook a title with a letter or a digit in it", "请为笔记本取一个含有文字或数字的标题")
	}
	path = filepath.Join(w.Dir, projectPrefix+string(name[:min(len(name), longest)])+".md")
	return path, w.locked(func() error {
		if exists(path) {
			return locale.F("%s already exists: choose another title", "%s 已存在：请换一个标题", path)
		}
		return write(path, data)
	})
}
