// Package course finds chapters: the built-in ones, those in a teacher's
// folder, or a single Markdown file.
package course

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/labbook/labbook/chapters"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/testdata/golden"
)

// Course is a list of chapters.
type Course struct {
	Chapters []*Chapter // in order of number
	Dir      string     // "" for the built-in course
}

// Open returns the course in dir, or the built-in one if dir is "". A chapter
// is a folder that holds a README.md.
func Open(dir string) (*Course, error) {
	root := fs.FS(chapters.FS)
	if dir != "" {
		root = os.DirFS(dir)
	}
	lessons, err := fs.Glob(root, "*/README.md")
	if err != nil {
		return nil, err
	}
	if dir != "" && len(lessons) == 0 {
		return nil, locale.F("%s holds no chapters: a course is a folder of folders such as 01-name, each with a README.md",
			"%s 中没有章节：课程目录下应有 01-name 这样的子目录，每个子目录内有 README.md", dir)
	}
	c := &Course{Dir: dir}
	for _, file := range lessons {
		name := strings.TrimSuffix(file, "/README.md")
		if dir != "" {
			c.Chapters = append(c.Chapters, onDisk(filepath.Join(dir, name)))
			continue
		}
		files, err1 := fs.Sub(root, name)
		goldens, err2 := fs.Sub(golden.FS, name)
		if err := errors.Join(err1, err2); err != nil {
			return nil, err
		}
		c.Chapters = append(c.Chapters, newChapter(name, files, goldens))
	}
	slices.SortStableFunc(c.Chapters, func(a, b *Chapter) int { return a.Number - b.Number })
	return c, nil
}

// Find returns the chapter that arg names: a number, a name, or the path of a
// Markdown file. A file that is a copy of one of the chapters gives that
// chapter with File set; any other file is a chapter of its own.
func (c *Course) Find(arg string) (*Chapter, error) {
	number, notNumber := strconv.Atoi(arg)
	var names []string
	for _, ch := range c.Chapters {
		if notNumber == nil && number == ch.Number && number >= 0 || strings.EqualFold(arg, ch.ID) || strings.EqualFold(arg, ch.Name) {
			return ch, nil
		}
		names = append(names, ch.Name)
	}
	info, err := os.Stat(arg)
	switch {
	case err == nil && info.IsDir():
		return c.fromFile(filepath.Join(arg, "README.md"))
	case err == nil:
		return c.fromFile(arg)
	case filepath.Ext(arg) != "" || strings.ContainsAny(arg, `/\`):
		return nil, locale.F("there is no file %s", "找不到文件 %s", arg)
	}
	return nil, Unknown(locale.F("chapter", "章节"), arg, names)
}

func (c *Course) fromFile(path string) (*Chapter, error) {
	l, err := lesson.ReadFile(path)
	if err != nil {
		return nil, err
	}
	dir, base := filepath.Dir(path), filepath.Base(path)
	if _, err := os.Stat(filepath.Join(dir, "answers.md")); err == nil && (base == "README.md" || base == "README.zh.md") {
		ch := onDisk(dir)
		ch.File = path
		return ch, nil
	}
	known, why := c.Identify(l)
	if known != nil {
		ch := *known
		ch.File = path
		return &ch, nil
	}
	name := strings.TrimSuffix(base, filepath.Ext(base))
	lone := &Chapter{Name: name, ID: name, Number: -1, FS: os.DirFS(dir), Dir: dir, File: path, Unrecognised: why, alone: l}
	if at := slices.IndexFunc(c.Chapters, func(ch *Chapter) bool { return l.Other[DataKey] == ch.ID }); at >= 0 {
		lone.dataOwner = c.Chapters[at]
	}
	return lone, nil
}
