package notebook

import (
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render/prose"
)

// chapterView is a chapter as a page lays it out. It holds nothing that typing
// changes, so it is seldom sent twice.
type chapterView struct {
	heading
	File      string      `json:"file"`
	Workspace string      `json:"workspace"`
	Lang      locale.Lang `json:"lang"` // of the copy
	Project   bool        `json:"project"`
	Blocks    []blockView `json:"blocks"`
	Previous  *heading    `json:"previous"`
	Next      *heading    `json:"next"`
}

// blockView has one field set.
type blockView struct {
	HTML     string        `json:"html,omitempty"`
	Note     string        `json:"note,omitempty"` // HTML of the learner's own prose
	Cell     *cellView     `json:"cell,omitempty"`
	Question *questionView `json:"question,omitempty"`
}

type cellView struct {
	ID          string `json:"id"`
	Original    string `json:"original"`
	Exercise    bool   `json:"exercise"`
	Long        bool   `json:"long"`
	Slow        bool   `json:"slow"`
	Scratch     bool   `json:"scratch"`
	Interactive bool   `json:"interactive"` // running it brings a slider, a player or a pad
	Printed     string `json:"printed"`     // its output in the book, as HTML
	Spoils      bool   `json:"spoils"`      // that output would give away an answer or a prediction
}

type questionView struct {
	ID       string      `json:"id"`
	Type     lesson.Kind `json:"type"`
	Title    string      `json:"title"`
	Points   float64     `json:"points"`
	Optional bool        `json:"optional"`
	Keyed    bool        `json:"keyed"`   // it can be checked
	Worked   bool        `json:"worked"`  // it has a worked answer
	Several  bool        `json:"several"` // more than one option is right

	Prompt  []blockView  `json:"prompt"`
	Cell    *blockView   `json:"cell"`
	Options []optionView `json:"options"`
	Hints   []hintView   `json:"hints"`
	After   []blockView  `json:"after"`
}

type optionView struct {
	ID   string `json:"id"`
	HTML string `json:"html"`
}

type hintView struct {
	Summary string `json:"summary"`
	HTML    string `json:"html"`
}

// viewMaker makes the views of a chapter in one language.
type viewMaker struct {
	course    *course.Course
	chapter   *course.Chapter
	workspace workspace.Workspace
	look
	book  *lesson.Lesson // as its author wrote it, with outputs
	blank *lesson.Lesson
	key   *lesson.Key // nil if there is none
	Outline

	copy         *workspace.Copy
	notes        []lesson.Note
	html, before map[string]string // Markdown rendered for this view, and for the last
}

// view lays out the learner's own file if it is in the reader's language, and
// otherwise the translation with the learner's work in it.
func (t *viewMaker) view(c *workspace.Copy) (chapterView, error) {
	t.copy, t.before, t.html = c, t.html, map[string]string{}
	text, work := c.Lesson, c.Work(c.Original)
	t.notes = work.Notes
	if c.Lang != t.lang && !t.chapter.Alone() {
		var err error
		if text, err = t.blank.With(work); err != nil {
			return chapterView{}, err
		}
	}
	v := chapterView{heading: headingOf(t.chapter, t.lang), File: absolute(c.Path), Lang: c.Lang, Project: t.chapter.Alone(), Blocks: t.blocks(text.Blocks)}
	if v.Project {
		return v, nil
	}
	if at := slices.Index(t.course.Chapters, t.chapter); at > 0 {
		v.Previous = new(headingOf(t.course.Chapters[at-1], t.lang))
	}
	if at := slices.Index(t.course.Chapters, t.chapter) + 1; at < len(t.course.Chapters) {
		v.Next = new(headingOf(t.course.Chapters[at], t.lang))
	}
	return v, nil
}

// blocks leaves out any cell or question that has no place in the file to be saved to.
func (t *viewMaker) blocks(blocks []lesson.Block) []blockView {
	views := []blockView{}
	for _, block := range blocks {
		switch b := block.(type) {
		case *lesson.Prose:
			views = append(views, t.proseAndNotes(b.Text)...)
		case *lesson.Cell:
			if t.copy.Cell(b.ID) != nil {
				views = append(views, blockView{Cell: t.cell(b)})
			}
		case *lesson.Question:
			if mine := t.copy.Question(b.ID); mine != nil && mine.Kind == b.Kind && (b.Kind != lesson.Code || b.Cell != nil && t.copy.Cell(b.Cell.ID) != nil) {
				views = append(views, blockView{Question: t.question(b)})
			} else {
				views = slices.Concat(views, t.blocks(b.Prompt), t.blocks(b.After))
			}
		}
	}
	return views
}

// proseAndNotes sets the learner's own paragraphs as they were typed, and the author's as Markdown.
func (t *viewMaker) proseAndNotes(text string) (views []blockView) {
	typed := func(text string) {
		for _, s := range prose.Sections(text) {
			views = append(views, blockView{HTML: t.prose(s.Heading())})
			if strings.TrimSpace(s.Body) != "" {
				views = append(views, blockView{Note: typedHTML(t.workspace, s.Body)})
			}
		}
	}
	if t.chapter.Alone() {
		typed(text)
		text = ""
	}
	for _, note := range t.notes {
		if before, after, found := strings.Cut("\n"+text+"\n", "\n"+note.Text+"\n"); found {
			views, text = append(views, blockView{HTML: t.prose(before)}), after
			typed(note.Text)
		}
	}
	views = append(views, blockView{HTML: t.prose(text)})
	return slices.DeleteFunc(views, func(v blockView) bool { return v == blockView{} })
}

func (t *viewMaker) cell(c *lesson.Cell) *cellView {
	v := &cellView{ID: c.ID, Exercise: c.Has(lesson.TagExercise), Long: c.Has(lesson.TagLong), Scratch: true}
	printed := t.book.Cell(c.ID)
	if printed == nil {
		return v
	}
	v.Scratch, v.Original, v.Printed = false, printed.Source, t.prose(printed.Output)
	if original := t.copy.Original.Cell(c.ID); original != nil {
		v.Original = original.Source // in the language of the code that the page is editing
	}
	v.Interactive, v.Slow = t.Interactive[c.ID], printed.Has(lesson.TagSlow)
	v.Spoils = v.Exercise || printed.Has(lesson.TagPredict) || slices.ContainsFunc(t.Needs[c.ID], func(id string) bool { return t.book.Cell(id).Has(lesson.TagExercise) })
	return v
}

func (t *viewMaker) question(q *lesson.Question) *questionView {
	v := &questionView{
		ID: q.ID, Type: q.Kind, Title: q.Title, Points: q.Points, Optional: q.Optional,
		Prompt: t.blocks(q.Prompt), Hints: []hintView{}, After: t.blocks(q.After),
	}
	if q.Cell != nil {
		v.Cell = &blockView{Cell: t.cell(q.Cell)}
	}
	for _, o := range q.Options {
		v.Options = append(v.Options, optionView{o.ID, t.prose(o.Text)})
	}
	for _, hint := range q.Hints {
		v.Hints = append(v.Hints, hintView{hint.Summary, t.prose(hint.Text)})
	}
	v.Several = true
	if t.key != nil {
		if e := t.key.Entry(q.ID); e != nil {
			v.Keyed, v.Worked, v.Several = true, e.Worked != "" || e.Rubric != "", len(e.Right()) != 1
		}
	}
	return v
}

// prose is called for the whole chapter after each save, so it remembers.
func (t *viewMaker) prose(markdown string) string {
	html, ok := t.before[markdown]
	if !ok {
		html = proseHTML(t.chapter, markdown)
	}
	t.html[markdown] = html
	return html
}
