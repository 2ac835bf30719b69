// Package author is for those who write chapters. It scaffolds them, keeps the
// generated parts of their files in step with the code, finds their faults,
// and makes the students' edition.
package author

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/locale"
)

// Finding is something wrong in a chapter.
type Finding struct {
	File    string
	Line    int // 0 if it is about the whole file
	Message locale.Text
	Note    bool // the chapter works as it is, and could be better
}

// Text words the finding as a compiler would, so that editors can jump to it.
func (f Finding) Text() locale.Text {
	if f.Line == 0 {
		return locale.F("%s: %v", "%s: %v", f.File, f.Message)
	}
	return locale.F("%s:%d: %v", "%s:%d: %v", f.File, f.Line, f.Message)
}

func errBuiltIn() error {
	return locale.F("the built-in chapters cannot be written to: name a course's folder with --course",
		"内置章节不可写入：请用 --course 指定课程目录")
}

type findings []Finding

func (f *findings) add(file *lesson.Lesson, line int, message locale.Text) {
	*f = append(*f, Finding{File: file.Name, Line: line, Message: message})
}

// The files of a chapter.
const (
	lessonEN = "README.md"
	lessonZH = "README.zh.md"
	keyEN    = "answers.md"
	keyZH    = "answers.zh.md"
	reportEN = "report.md"
	reportZH = "report.zh.md"
)

var fileNames = []string{lessonEN, lessonZH, keyEN, keyZH, reportEN, reportZH}

// MarkdownFiles lists the names of the Markdown files that a chapter's folder may have.
func MarkdownFiles() []string { return slices.Clone(fileNames) }

func isKey(name string) bool { return name == keyEN || name == keyZH }

func isReport(name string) bool { return name == reportEN || name == reportZH }

// files are those of a chapter's Markdown files that exist, by name.
type files map[string]*lesson.Lesson

// inOrder yields the files that exist, the lessons first.
func (all files) inOrder(yield func(name string, file *lesson.Lesson) bool) {
	for _, name := range fileNames {
		if all[name] != nil && !yield(name, all[name]) {
			return
		}
	}
}

// A pair is an English file and its translation.
type pair struct {
	name   string // of the translation
	en, zh *lesson.Lesson
}

// pairs returns the files that exist in both languages.
func (all files) pairs() []pair {
	both := []pair{{lessonZH, all[lessonEN], all[lessonZH]}, {keyZH, all[keyEN], all[keyZH]}, {reportZH, all[reportEN], all[reportZH]}}
	return slices.DeleteFunc(both, func(p pair) bool { return p.en == nil || p.zh == nil })
}

func readFiles(ch *course.Chapter) (files, error) {
	if ch.Alone() {
		return nil, locale.F("%s is a single file and not a chapter, which is a folder with a README.md and an answers.md; `labbook author new` makes one",
			"%s 只是单个文件，不是一章；一章是包含 README.md 和 answers.md 的目录，可用 `labbook author new` 创建", ch.File)
	}
	found := files{}
	for _, name := range fileNames {
		data, err := fs.ReadFile(ch.FS, name)
		if errors.Is(err, fs.ErrNotExist) && name != lessonEN {
			continue
		} else if err != nil {
			return nil, err
		}
		if found[name], err = lesson.Parse(pathOf(ch, name), data); err != nil {
			return nil, err
		}
	}
	return found, nil
}

func pathOf(ch *course.Chapter, name string) string {
	return filepath.Join(cmp.Or(ch.Dir, filepath.Join("chapters", ch.Name)), name)
}
