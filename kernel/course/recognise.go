package course

import (
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/lazy"
	"github.com/labbook/labbook/kernel/locale"
)

// Recognise returns the chapter that l is a copy of, or nil.
func (c *Course) Recognise(l *lesson.Lesson) *Chapter {
	ch, _ := c.Identify(l)
	return ch
}

// Identify returns the chapter that l is a copy of, or an error that says
// which course it needs. A chapter made from another shares that one's ids, so
// ids count only in a file that has lost its chapter's name, and only where
// its title does not say otherwise.
func (c *Course) Identify(l *lesson.Lesson) (*Chapter, error) {
	var elsewhere []*Chapter
	if builtIn, err := Open(""); err == nil && c.Dir != "" {
		elsewhere = slices.DeleteFunc(builtIn.Chapters, func(ch *Chapter) bool { return named(c.Chapters, ch.ID) != nil })
	}
	if name := claimed(l); name != "" {
		if ch := named(c.Chapters, name); ch != nil {
			return ch, nil
		}
		return nil, c.lacks(name, named(elsewhere, name) != nil)
	}
	has := titles(l)
	alike := sharingIDs(slices.DeleteFunc(slices.Concat(c.Chapters, elsewhere), func(ch *Chapter) bool {
		return len(has) > 0 && !titledAs(ch, has)
	}), l)
	switch {
	case len(alike) == 1 && slices.Contains(elsewhere, alike[0]):
		return nil, c.lacks(alike[0].ID, true)
	case len(alike) == 1:
		return alike[0], nil
	case len(alike) > 1:
		return nil, locale.F("it could be a copy of %s or of %s: start it with the three lines ---, chapter: NAME and ---",
			"它可能是 %s 的作答文件，也可能是 %s 的：请在文件开头加上 ---、chapter: 章名、--- 这三行", alike[0].ID, alike[1].ID)
	}
	return nil, locale.F("it is not a copy of any chapter of the course; a project is for the teacher to read, and a teacher's own chapter needs --course DIR",
		"它不是本课程任何一章的作答文件；自选项目须由教师直接评阅，教师自编的章节需要加上 --course DIR")
}

func (c *Course) lacks(name string, builtIn bool) error {
	switch {
	case builtIn:
		return locale.F("it is a copy of the built-in chapter %s, which the course in %s does not have: it needs the built-in course, so leave out --course",
			"它是内置章节 %s 的作答文件，而 %s 中的课程没有这一章：它需要内置课程，请去掉 --course", name, c.Dir)
	case c.Dir == "":
		return locale.F("it is a copy of %q, which is not a built-in chapter: it needs the teacher's course that has it, so add --course DIR",
			"它是 %q 的作答文件，这不是内置章节：它需要含有这一章的教师自编课程，请加上 --course DIR", name)
	}
	return locale.F("it is a copy of %q, which the course in %s does not have: give the course that has it with --course",
		"它是 %q 的作答文件，而 %s 中的课程没有这一章：请用 --course 指定含有这一章的课程", name, c.Dir)
}

var chapterLine = lazy.Regexp(`(?m)^(?:#+ )?chapter:[ \t]*["']?([\pL\pN_-]+)["']?(?:[ \t]+format:.*)?[ \t]*$`)

// claimed returns the chapter that a file names, even if its front matter is damaged or no longer first.
func claimed(l *lesson.Lesson) string {
	if l.Chapter != "" {
		return l.Chapter
	}
	if m := chapterLine().FindStringSubmatch(l.Text()); m != nil {
		return m[1]
	}
	return ""
}

func named(chapters []*Chapter, name string) *Chapter {
	for _, ch := range chapters {
		if strings.EqualFold(ch.ID, name) || ch.Name == name {
			return ch
		}
	}
	// A folder may have been renamed since its front matter was written.
	for _, ch := range chapters {
		if ch.Dir == "" {
			continue
		}
		if l, err := ch.Lesson(locale.English); err == nil && l.Chapter == name {
			return ch
		}
	}
	return nil
}

// sharingIDs returns the chapters that have the most of the ids in l: over half, and a question's among them.
func sharingIDs(chapters []*Chapter, l *lesson.Lesson) (alike []*Chapter) {
	ids := slices.Concat(l.CellIDs(), l.QuestionIDs())
	most := max(len(ids)/2, 1) + 1
	for _, ch := range chapters {
		original, err := ch.Lesson(locale.English)
		if err != nil {
			continue
		}
		shared, asked := 0, false
		for _, id := range ids {
			question := original.Question(id) != nil
			if asked = asked || question; question || original.Cell(id) != nil {
				shared++
			}
		}
		if asked && shared > most {
			alike, most = nil, shared
		}
		if asked && shared == most {
			alike = append(alike, ch)
		}
	}
	return alike
}

// titles returns the first-level headings outside a file's questions.
func titles(l *lesson.Lesson) (found []string) {
	for _, block := range l.Blocks {
		if p, ok := block.(*lesson.Prose); ok {
			for line := range strings.Lines(p.Text) {
				if title, ok := strings.CutPrefix(line, "# "); ok {
					found = append(found, strings.TrimSpace(title))
				}
			}
		}
	}
	return found
}

func titledAs(ch *Chapter, has []string) bool {
	return slices.ContainsFunc(ch.Versions(), func(version *lesson.Lesson) bool {
		own := titles(version)
		return len(own) > 0 && slices.Contains(has, own[0])
	})
}
