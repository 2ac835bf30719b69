package course

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/locale"
)

// Chapter is a lesson with its key, goldens and figures. Each file is read
// once, when it is first asked for. It is safe for concurrent use.
type Chapter struct {
	Name   string // its folder, such as "01-perceptron"
	ID     string // Name without the number
	Number int    // -1 if it has none
	FS     fs.FS  // its folder
	Dir    string // that folder on disk; "" if it is built in
	File   string // the Markdown file that it was found by, if it was

	Goldens   fs.FS  // nil for a lone file
	GoldenDir string // Goldens on disk; "" if it is built in

	Unrecognised error // why a lone file is no copy of a chapter

	alone     *lesson.Lesson
	dataOwner *Chapter  // whose data files a lone file reads
	read      *sync.Map // file name -> *lesson.Lesson
}

func newChapter(name string, files, goldens fs.FS) *Chapter {
	ch := &Chapter{Name: name, ID: name, Number: -1, FS: files, Goldens: goldens, read: new(sync.Map)}
	if digits, id, ok := strings.Cut(name, "-"); ok {
		if n, err := strconv.Atoi(digits); err == nil {
			ch.Number, ch.ID = n, id
		}
	}
	return ch
}

// onDisk returns the chapter in dir. Its goldens are in dir/golden, except in
// labbook's own repository, which keeps them under testdata.
func onDisk(dir string) *Chapter {
	name := filepath.Base(dir)
	if abs, err := filepath.Abs(dir); err == nil {
		name = filepath.Base(abs)
	}
	goldens := filepath.Join(dir, "golden")
	repository := filepath.Join(dir, "..", "..", "testdata", "golden")
	if _, err := os.Stat(filepath.Join(repository, "embed.go")); err == nil {
		goldens = filepath.Join(repository, name)
	}
	ch := newChapter(name, os.DirFS(dir), os.DirFS(goldens))
	ch.Dir, ch.GoldenDir = dir, goldens
	return ch
}

// Alone reports whether the chapter is a lone file, with no key or goldens.
func (ch *Chapter) Alone() bool { return ch.alone != nil }

// Lesson returns the chapter as its author wrote it, in English if it has no
// version in lang.
func (ch *Chapter) Lesson(lang locale.Lang) (*lesson.Lesson, error) {
	if ch.Alone() {
		return ch.alone, nil
	}
	return ch.translated("README", lang)
}

// WithoutNumber returns a title without the chapter's number, in either language, that it opens with.
func (ch *Chapter) WithoutNumber(title string) string {
	for _, number := range []string{"%d. ", "%d．", "第 %d 章"} {
		title = strings.TrimPrefix(title, fmt.Sprintf(number, ch.Number))
	}
	return strings.TrimSpace(title)
}

// Versions returns the lesson in each language, leaving out any that cannot be read.
func (ch *Chapter) Versions() (versions []*lesson.Lesson) {
	for _, lang := range []locale.Lang{locale.English, locale.Chinese} {
		if l, err := ch.Lesson(lang); err == nil && !slices.Contains(versions, l) {
			versions = append(versions, l)
		}
	}
	return versions
}

// With returns the chapter as it would be with these Markdown files, by name, in place of its own.
func (ch *Chapter) With(files map[string]*lesson.Lesson) *Chapter {
	draft := *ch
	draft.read = new(sync.Map)
	for name, file := range files {
		draft.read.Store(name, file)
	}
	return &draft
}

// Key returns the answer key, in English if it has no version in lang. It is
// nil, with no error, if the chapter has none.
func (ch *Chapter) Key(lang locale.Lang) (*lesson.Key, error) {
	if ch.Alone() {
		return nil, nil
	}
	file, err := ch.translated("answers", lang)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return file.Key(), nil
}

// Report returns what the author wrote for the lab report, in the language of
// Lesson(lang). It is nil, with no error, if there is nothing in that language.
func (ch *Chapter) Report(lang locale.Lang) (*lesson.Report, error) {
	if ch.Alone() {
		return nil, nil
	}
	name := "report.md"
	if _, err := ch.file("README.zh.md"); lang == locale.Chinese && err == nil {
		name = "report.zh.md"
	}
	file, err := ch.file(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return file.Report(), nil
}

func (ch *Chapter) translated(stem string, lang locale.Lang) (*lesson.Lesson, error) {
	if lang == locale.Chinese {
		if l, err := ch.file(stem + ".zh.md"); !errors.Is(err, fs.ErrNotExist) {
			return l, err
		}
	}
	return ch.file(stem + ".md")
}

func (ch *Chapter) file(name string) (*lesson.Lesson, error) {
	if l, ok := ch.read.Load(name); ok {
		return l.(*lesson.Lesson), nil
	}
	data, err := fs.ReadFile(ch.FS, name)
	if err != nil {
		return nil, err
	}
	shown := path.Join("chapters", ch.Name, name)
	if ch.Dir != "" {
		shown = filepath.Join(ch.Dir, name)
	}
	l, err := lesson.Parse(shown, data)
	if err == nil {
		if strings.HasPrefix(name, "README") {
			l.KnowVersions(ch.Versions)
		}
		ch.read.Store(name, l)
	}
	return l, err
}
