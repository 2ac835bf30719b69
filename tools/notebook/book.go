package notebook

import (
	"context"
	"os"
	"time"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render"
)

// The book has its figures only as pictures. To overlay its curves or pin its result, its
// code is run with the learner's answers and none of their other changes, and that run is kept.

// bookScript returns the book with the learner's answers, and the code that a cell needs there, itself last.
func (d *openChapter) bookScript(id string) (*script.Script, []workspace.Source, error) {
	book := d.copy.Original
	if book.Cell(id) == nil || d.chapter.Alone() {
		return nil, nil, locale.F("the book has no cell %.100q", "书中没有单元格 %.100q", id)
	}
	answered, err := book.With(lesson.Work{Answers: d.copy.Work(book).Answers})
	if err != nil {
		return nil, nil, err
	}
	s := script.New(answered, book)
	s.Lang = d.copy.Lang
	s.AskFor(func(string) bool { return true })
	var basis []workspace.Source
	for _, needed := range append(s.Analysis().Needs(id), id) {
		basis = append(basis, workspace.Source{ID: needed, Code: s.Cell(needed).Source})
	}
	return s, basis, nil
}

// runBook returns when the run has finished or has been stopped.
func (d *openChapter) runBook(ctx context.Context, id string) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	d.mu.Lock()
	defer d.mu.Unlock()
	if err := d.hasCell(id); err != nil || d.bookRuns[id] != nil {
		return err
	}
	s, basis, err := d.bookScript(id)
	if err != nil {
		return err
	}
	// What the book's code saves must not replace the learner's files.
	dir, err := os.MkdirTemp("", "labbook-book-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }() // the system clears what is left there
	d.bookRuns[id] = cancel

	d.mu.Unlock()
	in := session.New(session.Options{Platform: d.Platform, Engine: session.Auto, Workspace: dir, Data: d.chapter.Data(), Limits: d.Limits})
	in.Set(s.Cells)
	o := s.Run(ctx, in, id, nil)
	in.Close()
	d.mu.Lock()

	delete(d.bookRuns, id)
	switch {
	case ctx.Err() != nil:
	case o.Status == script.Ran:
		err := d.Workspace.KeepBookRun(d.chapter, workspace.Run{Cell: id, Time: time.Now(), Code: basis, Events: render.Settle(o.Events)})
		d.kept[id] = len(d.Workspace.RunNames(d.chapter)[id])
		d.changed()
		return err
	case o.Failure != nil:
		return locale.F("The book's code failed with your answers: %v", "书中的代码用你的答案运行时出错：%v", o.Failure.Message)
	default:
		return locale.F("The book's code did not run: %v", "书中的代码没有运行：%v", o.Note)
	}
	return nil
}

// stopBook ends the book's run of a cell, or of all if id is "".
func (d *openChapter) stopBook(id string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for cell, cancel := range d.bookRuns {
		if id == "" || id == cell {
			cancel()
		}
	}
}

// lacksBookRun reports whether the book has the cell, and it has not been run with the answers as they are now.
func (d *openChapter) lacksBookRun(id string, kept []workspace.RunName) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	_, basis, err := d.bookScript(id)
	if err != nil || len(kept) == 0 || kept[0].Number != workspace.BookRun {
		return err == nil
	}
	r, err := d.Workspace.ReadRun(d.chapter, kept[0])
	return err != nil || len(workspace.Changes(r.Code, basis)) > 0
}
