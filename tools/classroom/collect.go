package classroom

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"golang.org/x/sync/errgroup"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/classroom/archive"
	"github.com/labbook/labbook/tools/classroom/identity"
	"github.com/labbook/labbook/tools/classroom/record"
	"github.com/labbook/labbook/tools/classroom/roster"
)

// encodingNamed returns nil for no name.
func encodingNamed(name string) (encoding.Encoding, error) {
	if name == "" {
		return nil, nil
	}
	e, err := htmlindex.Get(name)
	if err != nil {
		return nil, locale.F("%q is not a known encoding; try utf-8, gb18030, big5 or shift_jis",
			"无法识别编码 %q；可以试试 utf-8、gb18030、big5 或 shift_jis", name)
	}
	return e, nil
}

// enrol adds this run's rosters to the record, as one.
func (o Options) enrol(r *record.Record) (notes []locale.Text, err error) {
	from, err := encodingNamed(cmp.Or(o.RosterEncoding, "utf-8"))
	if err != nil {
		return nil, err
	}
	var all []roster.Student
	for _, path := range o.Rosters {
		students, more, err := roster.Read(path, from)
		if err != nil {
			return nil, err
		}
		all, notes = append(all, students...), append(notes, more...)
	}
	if all != nil {
		r.Enrol(all)
	}
	return notes, nil
}

// collect adds the files of each path to the record, and returns the chapters that they are for.
func (o Options) collect(ctx context.Context, r *record.Record) ([]*course.Chapter, error) {
	pattern, err1 := identity.CompilePattern(o.Pattern)
	listed, err2 := r.Roster()
	c, err3 := o.newReader()
	if err := cmp.Or(err1, err2, err3); err != nil {
		return nil, err
	}
	var files []*record.File
	var downloads [][]*identity.File
	var sources []string
	for _, path := range o.Paths {
		source, err := filepath.Abs(path)
		if err != nil {
			return nil, err
		} else if slices.Contains(sources, source) {
			continue
		}
		found, err := c.download(ctx, path, source)
		if err != nil {
			return nil, err
		}
		var visible []*identity.File
		for _, f := range found {
			if !f.Hidden {
				visible = append(visible, &f.File)
			}
		}
		files, downloads, sources = append(files, found...), append(downloads, visible), append(sources, source)
	}
	topics, lessons := c.topics(files)
	identity.Read(downloads, r.Visible(), listed, topics, lessons)
	all := slices.Concat(downloads...)
	var given []*course.Chapter
	for _, ch := range o.Course.Chapters {
		if c.only != nil && ch.Name == c.only.Name || slices.ContainsFunc(files, func(f *record.File) bool { return f.Chapter == ch.Name }) {
			given = append(given, ch)
		}
	}
	for _, f := range files {
		f.Hidden = f.Hidden || identity.SitesOwn(&f.File, all)
		if len(given) == 1 {
			f.Assignment = given[0].Name
		}
		if pattern != nil && !f.Hidden && !pattern.Apply(&f.File) {
			f.Notes = append(f.Notes, locale.F("--pattern does not match %s", "--pattern 与 %s 不匹配", f.Name()))
		}
	}
	r.Add(files)
	return given, nil
}

func (o Options) newReader() (*reader, error) {
	c := &reader{course: o.Course, walk: archive.Options{Limit: sizeLimit}, blanks: map[edition]func() (*lesson.Lesson, error){}}
	var errs [3]error
	c.walk.Names, errs[0] = encodingNamed(cmp.Or(o.ZipEncoding, "gb18030"))
	c.encoding, errs[1] = encodingNamed(o.Encoding)
	if o.Chapter != "" {
		c.only, errs[2] = o.Course.Find(o.Chapter)
	} else if len(o.Course.Chapters) == 1 {
		c.only = o.Course.Chapters[0]
	}
	c.walk.Skip, _ = os.Stat(o.Out) // it may lie among the submissions
	return c, cmp.Or(errs[:]...)
}

// download reads one argument. Its files are parsed on all processors.
func (c *reader) download(ctx context.Context, path, source string) ([]*record.File, error) {
	if info, err := os.Stat(path); err == nil && c.walk.Skip != nil && os.SameFile(info, c.walk.Skip) {
		return nil, locale.F("--out %s is also where the submissions are: choose another folder", "--out %s 同时也是存放作业的目录：请另选一个目录", path)
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	var slots []*[]*record.File
	err := archive.Walk(ctx, path, c.walk, func(e archive.Entry) {
		slot := new([]*record.File)
		slots = append(slots, slot)
		group.Go(func() error { *slot = c.read(e, source); return nil })
	})
	_ = group.Wait() // a file's faults are its own
	var files []*record.File
	for _, slot := range slots {
		files = append(files, *slot...)
	}
	return files, err
}

// topics returns what students may call the work that they handed in, and the text of its lessons.
func (c *reader) topics(files []*record.File) (names []string, lessons string) {
	for _, ch := range c.course.Chapters {
		if names = append(names, ch.ID); slices.ContainsFunc(files, func(f *record.File) bool { return f.Chapter == ch.Name }) {
			names = append(names, titleOf(ch).EN, titleOf(ch).ZH)
			for _, lang := range []locale.Lang{locale.English, locale.Chinese} {
				if l, err := ch.Lesson(lang); err == nil {
					lessons += l.Text()
				}
			}
		}
	}
	return names, lessons
}
