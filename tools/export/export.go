// Package export writes a chapter, with the learner's work, in the forms that
// other tools take: a lab report, a Jupyter notebook and a Go module.
package export

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render"
	"github.com/labbook/labbook/kernel/render/terminal"
	"github.com/labbook/labbook/kernel/store"
)

// Work is a chapter as the learner has it, and what its cells showed.
type Work struct {
	*script.Script
	Chapter  *course.Chapter
	Outcomes []script.Outcome

	// Original is the copy before the learner touched it, which tells their
	// prose from the author's. If it is nil, all the prose is the author's.
	Original *lesson.Lesson
	// Dir is the folder of the copy, where the learner's pictures are.
	Dir string
	// Pinned are earlier runs that a report shows after their cell's output.
	Pinned []workspace.Run
}

// WorkOf returns the work in a copy, whose script is s, in the copy's language.
func WorkOf(c *workspace.Copy, s *script.Script, outcomes []script.Outcome) Work {
	return Work{Script: s, Chapter: c.Chapter, Outcomes: outcomes, Original: c.Original, Dir: filepath.Dir(c.Path)}
}

// AddKept adds the runs that the learner pinned, and gives each cell that did
// not run now the output of its last run, if its code is still the same.
func (w *Work) AddKept(space workspace.Workspace) (err error) {
	outcomes := make([]script.Outcome, len(w.Lesson.Cells))
	for i, c := range w.Lesson.Cells {
		o := w.outcome(c.ID)
		if o.ID = c.ID; o.Status == "" || o.Status == script.Skipped || o.Status == script.Waiting {
			if run, ok := space.LastRun(w.Chapter, c.ID); ok && w.Repeats(run) {
				o = script.Outcome{ID: c.ID, Status: script.Ran, Events: run.Events}
			}
		}
		outcomes[i] = o
	}
	w.Outcomes = outcomes
	w.Pinned, err = space.Pinned(w.Chapter)
	return err
}

func (w Work) outcome(id string) script.Outcome {
	if i := slices.IndexFunc(w.Outcomes, func(o script.Outcome) bool { return o.ID == id }); i >= 0 {
		return w.Outcomes[i]
	}
	return script.Outcome{}
}

// failure words a cell's failure without the path of the learner's file.
func (w Work) failure(f *event.Failure) string {
	return terminal.Terminal{Lang: w.Lang}.Failure(f, func(id string) (render.Source, bool) {
		source, ok := w.Source(id)
		return render.Source{Code: source.Code}, ok
	})
}

// WriteFolder makes a new folder with the given files, by slash path. It
// appears whole or not at all, and never replaces one that holds anything.
func WriteFolder(dir string, files map[string][]byte) error {
	dir = filepath.Clean(dir)
	if err := CheckFolder(dir); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return err
	}
	draft, err := os.MkdirTemp(filepath.Dir(dir), ".labbook-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	for name, data := range files {
		file := filepath.Join(draft, "new", filepath.FromSlash(name))
		if err := cmp.Or(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, data, 0o644)); err != nil {
			return err
		}
	}
	if err := os.Remove(dir); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return locale.F("cannot replace the empty folder %s (%v): name a new one", "无法替换空目录 %s（%v）：请另选一个新目录", dir, err)
	}
	return store.Rename(filepath.Join(draft, "new"), dir)
}

// CheckFolder returns an error if WriteFolder would refuse dir.
func CheckFolder(dir string) error {
	if entries, err := os.ReadDir(dir); len(entries) > 0 || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return locale.F("%s already exists, and nothing is overwritten: remove it, or name a new folder",
			"%s 已存在，不会被覆盖：请先删除它，或另选一个新目录", dir)
	}
	return nil
}
