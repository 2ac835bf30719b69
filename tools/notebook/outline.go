package notebook

import (
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
)

// Outline is what a page must know of the book's cells, by id. It is the same in both languages.
type Outline struct {
	Needs       map[string][]string // of those that have an output in the book
	Interactive map[string]bool
}

// OutlineOf type-checks the whole book, which is most of the work of opening a chapter.
func OutlineOf(book *lesson.Lesson) Outline {
	o := Outline{map[string][]string{}, map[string]bool{}}
	checked := script.New(book, book).Analysis()
	for _, c := range book.Cells {
		o.Interactive[c.ID] = checked.Interactive(c.ID)
		if c.Output != "" {
			o.Needs[c.ID] = checked.Needs(c.ID)
		}
	}
	return o
}
