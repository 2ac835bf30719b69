package main

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"

	"github.com/labbook/labbook/chapters"
	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/grade"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render/figure"
	"github.com/labbook/labbook/tools/author"
	"github.com/labbook/labbook/tools/export"
	"github.com/labbook/labbook/tools/notebook"
)

// Where the browser's file system has things. The built-in course's two folders
// are those that packages chapters and golden read there.
const (
	workspaceDir    = "/labbook-work"
	builtInChapters = "/built-in/chapters"
	builtInGoldens  = "/built-in/golden"
	teachersCourses = "/course"
	outlinesDir     = "/outlines"
)

// courseChoice says which course a site is of.
type courseChoice struct {
	dir  string // "" for the built-in one
	hide bool
}

// content is the part of a site that comes from its course.
type content struct {
	dir      string // the course in the browser's file system; "" for the built-in one
	chapters []chapterContent
	home     book
	editions folder // the built-in chapters' earlier blank copies
}

type chapterContent struct {
	name     string
	book     book
	files    folder // what labbook reads, by path in the browser's file system
	pictures folder // what the text shows, by path in the chapter's folder
}

func readCourse(ctx context.Context, choice courseChoice) (content, error) {
	c, err := course.Open(choice.dir)
	if err != nil {
		return content{}, err
	}
	scratch, err := os.MkdirTemp("", "labbook-site-")
	if err != nil {
		return content{}, err
	}
	defer os.RemoveAll(scratch)
	var all content
	if choice != (courseChoice{}) {
		// From here on only the students' edition is read, so nothing of the key can reach the site.
		dir, err := filepath.Abs(cmp.Or(choice.dir, "labbook"))
		if err != nil {
			return all, err
		}
		all.dir = path.Join(teachersCourses, filepath.Base(dir))
		if c, err = studentsEdition(c, choice.hide, filepath.Join(scratch, "course", filepath.Base(dir))); err != nil {
			return all, err
		}
	}
	if all.dir == "" {
		all.editions = editions()
	}
	reader := newReader(c, filepath.Join(scratch, "work"))
	if all.home, err = reader.book(ctx, ""); err != nil {
		return all, err
	}
	for _, ch := range c.Chapters {
		part := chapterContent{name: ch.Name, pictures: folder{}}
		dir, goldens := path.Join(builtInChapters, ch.Name), path.Join(builtInGoldens, ch.Name)
		if all.dir != "" {
			dir, goldens = path.Join(all.dir, ch.Name), path.Join(all.dir, ch.Name, "golden")
		}
		if part.files, err = filesOf(ch, dir, goldens); err != nil {
			return all, err
		}
		for _, name := range ch.OwnFiles() {
			if data := part.files[path.Join(dir, name)]; path.Ext(name) == ".svg" {
				part.pictures[name] = figure.Themed(data)
			} else if course.IsPicture(name) {
				part.pictures[name] = data
			}
		}
		if part.book, err = reader.book(ctx, ch.Name); err != nil {
			return all, err
		}
		text, _ := ch.Lesson(locale.English) // the reader has read it
		part.files[path.Join(outlinesDir, ch.Name)] = asJSON(notebook.OutlineOf(text))
		all.chapters = append(all.chapters, part)
	}
	return all, nil
}

// studentsEdition writes into dir what `labbook author release` would, and opens it.
func studentsEdition(c *course.Course, hide bool, dir string) (*course.Course, error) {
	edition := folder{}
	for _, ch := range c.Chapters {
		files, err := editionOf(ch, hide)
		if err != nil {
			return nil, err
		}
		maps.Copy(edition, files)
	}
	if err := export.WriteFolder(dir, edition); err != nil {
		return nil, err
	}
	return course.Open(dir)
}

func editionOf(ch *course.Chapter, hide bool) (folder, error) {
	if ch.ForStudents() && !hide {
		return filesOf(ch, ch.Name, path.Join(ch.Name, "golden"))
	}
	if err := author.Releasable(ch); err != nil {
		return nil, err
	}
	return author.Edition([]*course.Chapter{ch}, hide)
}

// filesOf returns the files of a chapter that a learner's labbook reads, as if its two folders were at the given paths.
func filesOf(ch *course.Chapter, dir, goldens string) (folder, error) {
	files := folder{}
	take := func(from fs.FS, dir, name string) error {
		data, err := fs.ReadFile(from, name)
		if os.IsNotExist(err) {
			return nil // a chapter needs no translation and no key
		}
		files[path.Join(dir, name)] = data
		return err
	}
	for _, name := range append(ch.OwnFiles(), author.MarkdownFiles()...) {
		if err := take(ch.FS, dir, name); err != nil {
			return nil, err
		}
	}
	pinned, _ := fs.Glob(ch.Goldens, "*"+grade.GoldenSuffix) // the pattern is valid
	for _, name := range pinned {
		if err := take(ch.Goldens, goldens, name); err != nil {
			return nil, err
		}
	}
	return files, nil
}

func editions() folder {
	files := folder{}
	names, _ := fs.Glob(chapters.Editions, "editions/*") // embedded files are always there
	for _, name := range names {
		files[path.Join(builtInChapters, name)], _ = fs.ReadFile(chapters.Editions, name)
	}
	return files
}
