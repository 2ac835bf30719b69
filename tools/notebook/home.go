package notebook

import (
	"context"
	"path/filepath"
	"time"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/locale"
)

// heading names a chapter.
type heading struct {
	Name    string `json:"name"`
	Number  int    `json:"number"` // -1 if it has none
	Title   string `json:"title"`  // without the number
	Summary string `json:"summary"`
	Minutes int    `json:"minutes"`
}

func headingOf(ch *course.Chapter, lang locale.Lang) heading {
	h := heading{Name: ch.Name, Number: ch.Number, Title: ch.ID}
	// A chapter that cannot be read says why on its own page.
	if l, err := ch.Lesson(lang); err == nil && l.Title != "" {
		h.Title, h.Summary, h.Minutes = ch.WithoutNumber(l.Title), l.Summary, l.Minutes
	}
	return h
}

// standing is how one question stands, as its dot shows it.
type standing string

const (
	untouched standing = "untouched"
	answered  standing = "answered"
	passed    standing = "passed"
	failed    standing = "failed"
)

func standingOf(s workspace.Status) standing {
	switch {
	case !s.Answered:
		return untouched
	case s.Done:
		return passed
	case s.Mark != nil:
		return failed
	}
	return answered
}

// entry is a chapter's line in the table of contents.
type entry struct {
	heading
	Standings []standing `json:"standings"` // of the questions that count
	Done      int        `json:"done"`
	Changed   time.Time  `json:"changed,omitzero"`
	Conflicts int        `json:"conflicts"`
	Trouble   string     `json:"trouble,omitempty"`
}

type contents struct {
	BuiltIn   bool      `json:"builtIn"`
	Name      string    `json:"name"` // of a teacher's folder
	Workspace string    `json:"workspace"`
	Chapters  []entry   `json:"chapters"`
	Projects  []heading `json:"projects"`
}

func (s *Notebook) serveHome(ctx context.Context, page socket) {
	for r := range page.requests {
		switch {
		case s.answerAny(ctx, page, r):
		case r.Op == "contents":
			page.reply(r, s.contents(known(r.Lang)), nil)
		default:
			page.reply(r, nil, unknownRequest(r))
		}
	}
}

func (s *Notebook) contents(lang locale.Lang) contents {
	c := contents{BuiltIn: s.Course.Dir == "", Name: filepath.Base(absolute(s.Course.Dir)), Workspace: absolute(s.Workspace.Dir), Projects: []heading{}}
	for _, ch := range s.Course.Chapters {
		c.Chapters = append(c.Chapters, s.entry(ch, lang))
	}
	for _, ch := range s.projects() {
		c.Projects = append(c.Projects, headingOf(ch, lang))
	}
	return c
}

func (s *Notebook) entry(ch *course.Chapter, lang locale.Lang) entry {
	e := entry{heading: headingOf(ch, lang), Standings: []standing{}}
	c, err := s.Workspace.Load(ch, lang)
	var p workspace.Progress
	if err == nil {
		p, err = s.Workspace.Progress(c)
	}
	if err != nil {
		e.Trouble = locale.Of(err).In(lang)
		return e
	}
	e.Done, e.Changed, e.Conflicts = p.Done, p.Changed, len(c.Conflicts)
	for _, q := range c.Original.Questions {
		if !q.Optional {
			e.Standings = append(e.Standings, standingOf(p.Questions[q.ID]))
		}
	}
	return e
}

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}
