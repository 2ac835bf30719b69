package classroom

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/encoding"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/classroom/archive"
	"github.com/labbook/labbook/tools/classroom/identity"
	"github.com/labbook/labbook/tools/classroom/record"
	"github.com/labbook/labbook/tools/export/enclosure"
)

// A reader takes the answers out of what was handed in, and keeps nothing else of it.
type reader struct {
	course   *course.Course
	only     *course.Chapter // the chapter to grade, if just one
	walk     archive.Options
	encoding encoding.Encoding

	mu     sync.Mutex
	blanks map[edition]func() (*lesson.Lesson, error)
}

type edition struct {
	chapter *course.Chapter
	lang    locale.Lang
}

const (
	// maxProblems bounds the notes on one copy's damage.
	maxProblems = 12
)

func sizeLimit(name string) int64 {
	switch {
	case enclosure.NamedAsReport(name):
		return enclosure.MaxReport
	case strings.EqualFold(path.Ext(name), ".ipynb"):
		return lesson.MaxNotebook
	}
	return lesson.MaxSize
}

// read returns a File for each copy of a chapter that an entry is or carries,
// whatever it is called, or else one that says why there is none.
func (c *reader) read(e archive.Entry, source string) (files []*record.File) {
	f := record.File{Source: source, Digest: fmt.Sprintf("%.16x", sha256.Sum256(e.Data)), Modified: e.Modified.UTC(), Hidden: e.Hidden, Empty: e.Empty, Problem: e.Problem}
	if f.Path = e.Path; f.Hidden || f.Problem != (locale.Text{}) {
		return []*record.File{&f}
	}
	report, err := enclosure.Open(e.Data)
	if errors.Is(err, enclosure.ErrNotReport) {
		return []*record.File{c.recognise(f, e.Path[len(e.Path)-1], e.Data)}
	}
	if report.Warning != (locale.Text{}) {
		f.Notes = []locale.Text{report.Warning}
	}
	for _, copy := range report.Copies {
		files = append(files, c.recognise(f, copy.Name, []byte(copy.Text)))
	}
	isRefused := func(f *record.File) bool { return f.Chapter == "" }
	if len(files) == 0 {
		f.Problem = locale.Of(cmp.Or(err, enclosure.ErrCopyGone))
		return []*record.File{&f}
	} else if copies := slices.DeleteFunc(slices.Clone(files), isRefused); len(copies) > 0 {
		return copies
	}
	return files[:1]
}

func (c *reader) recognise(f record.File, name string, data []byte) *record.File {
	ch, copy, err := c.identify(name, data)
	var blank *lesson.Lesson
	if err == nil {
		blank, err = c.blank(ch, copy)
	}
	if err != nil {
		f.Problem = locale.Of(err)
		return &f
	}
	// Substrings would keep every student's whole file in memory.
	f.Chapter, f.Answers, f.Notes = ch.Name, lesson.Answers{}, slices.Clone(f.Notes)
	f.Stated = identity.Person{Number: strings.Clone(strings.TrimSpace(copy.Student.Number)), Name: strings.Clone(strings.TrimSpace(copy.Student.Name))}
	f.Class = strings.Clone(copy.Student.Class)
	work := copy.Work(blank)
	for id, a := range work.Answers {
		a.Text, a.Code = strings.Clone(a.Text), strings.Clone(a.Code)
		for i := range a.Ticked {
			a.Ticked[i] = strings.Clone(a.Ticked[i])
		}
		if id != workspace.Reflection {
			f.Answers[id], f.Answered = a, true
		}
	}
	problems := slices.DeleteFunc(work.Problems, func(p lesson.Problem) bool { return p.Question == workspace.Reflection })
	for _, p := range problems[:min(len(problems), maxProblems)] {
		if p.Line > 0 {
			p.Message = locale.F("line %d: %v", "第 %d 行：%v", p.Line, p.Message)
		}
		f.Notes = append(f.Notes, p.Message)
	}
	if len(problems) > maxProblems {
		f.Notes = append(f.Notes, locale.F("and %d more places are damaged: look at the file", "另有 %d 处损坏：请查看原文件", len(problems)-maxProblems))
	}
	return &f
}

func (c *reader) identify(name string, data []byte) (*course.Chapter, *lesson.Lesson, error) {
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, nil, locale.F("the file is empty", "文件是空的")
	}
	copy, err := lesson.ParseAs(name, data, c.encoding)
	if err != nil {
		return nil, nil, notText(name, data, err)
	}
	ch, err := c.course.Identify(copy)
	if err == nil && c.only != nil && ch.Name != c.only.Name {
		err = locale.F("it is a copy of %s, not of %s", "它是 %s 的作答文件，而不是 %s 的", ch.Name, c.only.Name)
	}
	return ch, copy, err
}

// blank returns the text that a copy began as, against which every word of the student's shows.
func (c *reader) blank(ch *course.Chapter, copy *lesson.Lesson) (*lesson.Lesson, error) {
	e := edition{ch, locale.English}
	if copy.Other["lang"] == string(locale.Chinese) {
		e.lang = locale.Chinese
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.blanks[e] == nil {
		c.blanks[e] = sync.OnceValues(func() (*lesson.Lesson, error) { return workspace.Blank(ch, e.lang) })
	}
	return c.blanks[e]()
}

// notText names the usual wrong things to hand in.
func notText(name string, data []byte, err error) error {
	ext := strings.ToLower(path.Ext(name))
	_, notUnicode := errors.AsType[lesson.NotUnicode](err)
	switch {
	case bytes.HasPrefix(data, []byte("%PDF")):
		return locale.F("it is a PDF; the file to hand in is the Markdown copy, or the report as labbook exports it", "它是 PDF 文件；应提交 Markdown 作答文件，或 labbook 导出的实验报告原件")
	case slices.Contains([]string{".doc", ".docx", ".wps", ".xlsx", ".png", ".jpg", ".jpeg"}, ext):
		return locale.F("it is a %s file with no copy inside; the file to hand in is the Markdown copy, or the report as labbook exports it",
			"它是 %s 文件，其中没有作答文件；应提交 Markdown 作答文件，或 labbook 导出的实验报告原件", ext)
	case notUnicode && bytes.IndexByte(data, 0) < 0:
		return locale.F("it is not UTF-8 text; if it was saved as GBK (ANSI on Chinese Windows), grade with --encoding gbk",
			"它不是 UTF-8 文本；如果它是以 GBK（中文 Windows 的 ANSI）保存的，评分时请加上 --encoding gbk")
	}
	return err
}
