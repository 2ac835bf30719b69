package course

import (
	"compress/gzip"
	"io"

	"github.com/labbook/labbook/chapters"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/locale"
)

// ForStudents reports whether the chapter is a students' edition, whose key
// cannot tell a hard-coded answer from a right one and so must not grade.
func (ch *Chapter) ForStudents() bool {
	key, _ := ch.Key(locale.English) // whoever uses the key reports its error
	return key != nil && key.Released()
}

// Hides reports whether this edition leaves the marking of a question to the teacher.
func (ch *Chapter) Hides(question string) bool {
	if ch.Dir == "" {
		return false
	}
	key, _ := ch.Key(locale.English)
	e := key.Entry(question)
	return e != nil && e.Hidden
}

// EarlierBlank returns the text that a copy of a built-in chapter began as, by the edition in its front matter.
func EarlierBlank(edition string) (*lesson.Lesson, error) {
	f, err := chapters.Editions.Open("editions/" + edition + ".md.gz")
	if err != nil {
		return nil, err
	}
	defer f.Close()
	plain, err := gzip.NewReader(f)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(plain)
	if err != nil {
		return nil, err
	}
	return lesson.Parse(edition+".md", text)
}
