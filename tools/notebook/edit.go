package notebook

import (
	"errors"
	"slices"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/locale"
)

// edit changes the file, making it in lang if there is none. d must be locked.
func (d *openChapter) edit(lang locale.Lang, change func(*workspace.Copy) (*lesson.Lesson, error)) error {
	return d.adoptSaved(d.Workspace.Knowing(d.copy).Update(d.chapter, lang, change))
}

// adoptSaved takes up the copy that a change to the workspace has returned, unless that failed.
func (d *openChapter) adoptSaved(c *workspace.Copy, err error) error {
	if err == nil {
		d.adopt(c)
	}
	return err
}

// saved is the outcome of a save.
type saved struct {
	Revision int    `json:"revision"`
	Stored   string `json:"stored"` // what the file now has
	Conflict bool   `json:"conflict,omitempty"`
	Homeless bool   `json:"homeless,omitempty"` // the field has gone, so the text is in the history
	Queued   bool   `json:"queued,omitempty"`   // the cell will run, as was asked
}

// save sets a field, if the file still has the value that the page last saw.
// If it has not, the file stays as it is and the page's version waits for the learner's choice.
func (d *openChapter) save(lang locale.Lang, r request) (saved, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.reload(lang); d.trouble != nil {
		return saved{}, d.trouble
	}
	if _, ok := workspace.Fields(d.copy.Lesson)[r.ID]; !ok {
		return saved{Revision: d.revision, Stored: r.Value, Homeless: true}, d.Workspace.Remember(d.chapter, r.ID, r.Value)
	}
	if r.BackUp {
		if _, err := d.Workspace.Backup(d.copy.Path, d.copy.Bytes()); err != nil {
			return saved{}, err
		}
	}
	var s saved
	var found *workspace.Copy
	err := d.edit(lang, func(c *workspace.Copy) (*lesson.Lesson, error) {
		mine, err := workspace.WithField(c.Lesson, r.ID, r.Value)
		if err != nil {
			return nil, err
		}
		theirs := workspace.Fields(c.Lesson)[r.ID]
		if s.Stored = workspace.Fields(mine)[r.ID]; c.Exists && theirs != s.Stored && !r.follows(c.Lesson) {
			found, s.Stored, s.Conflict = c, theirs, true
			return nil, workspace.ErrConflict
		}
		return mine, nil
	})
	if s.Conflict && errors.Is(err, workspace.ErrConflict) {
		err = d.adoptSaved(d.Workspace.Dispute(found, r.ID, r.Value, r.Earlier))
	}
	s.Revision = d.revision
	return s, err
}

// follows reports whether the field in l is as the page last saw it, or as the page itself has made it.
func (r request) follows(l *lesson.Lesson) bool {
	theirs := workspace.Fields(l)[r.ID]
	if theirs == r.Base || r.Sent == nil {
		return theirs == r.Base
	}
	sent, err := workspace.WithField(l, r.ID, *r.Sent)
	return err == nil && theirs == workspace.Fields(sent)[r.ID]
}

// settle drops a version that was waiting for the learner's choice.
func (d *openChapter) settle(id, text string) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.trouble != nil || !slices.Contains(d.copy.Conflicts[id], text) {
		return d.trouble
	}
	return d.adoptSaved(d.Workspace.Settle(d.copy, id, text))
}

// settleMerge keeps what the last merge put back into the file, or takes it out again.
func (d *openChapter) settleMerge(lang locale.Lang, keep bool) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.reload(lang); d.trouble != nil {
		return d.trouble
	}
	if !keep {
		return d.edit(lang, func(c *workspace.Copy) (*lesson.Lesson, error) { return d.Workspace.Unmerged(c), nil })
	}
	return d.adoptSaved(d.Workspace.AcceptMerge(d.copy))
}

// insert adds a scratch cell after another cell, and returns its id. One that
// was deleted is given its former id, and has that again if it is free.
func (d *openChapter) insert(lang locale.Lang, former, after, source string) (string, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.add(lang, lesson.Scratch{ID: former, Source: source, Place: lesson.Place{After: after}})
}

func (d *openChapter) add(lang locale.Lang, s lesson.Scratch) (id string, err error) {
	err = d.edit(lang, func(c *workspace.Copy) (edited *lesson.Lesson, err error) {
		// The former id is written into the file, so it must be one that the file has had.
		if s.ID != "" {
			history := d.Workspace.History(c)
			if at := slices.IndexFunc(history, func(p workspace.Past) bool { return p.Field == s.ID }); at < 0 {
				s.ID = ""
			} else {
				s.Long = slices.ContainsFunc(history[at].Versions, func(v workspace.Version) bool { return v.Long && v.Text == s.Source })
			}
		}
		edited, id, err = workspace.WithScratch(c.Lesson, s)
		return edited, err
	})
	if err != nil || id == s.ID {
		return id, err
	}
	delete(d.kept, id)
	return id, d.Workspace.ForgetRuns(d.chapter, id)
}

func (d *openChapter) remove(lang locale.Lang, id string) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.edit(lang, func(c *workspace.Copy) (*lesson.Lesson, error) { return c.RemoveCell(id) })
}

func (d *openChapter) history(lang locale.Lang) ([]workspace.Past, error) {
	c, err := d.Workspace.Load(d.chapter, lang)
	if err != nil {
		return nil, err
	}
	return d.Workspace.History(c), nil
}

// repair moves the learner's work by id into a whole copy of today's chapter.
func (d *openChapter) repair(lang locale.Lang) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.reload(lang); d.trouble != nil {
		return d.trouble
	}
	cause := locale.F("Your file is whole again.", "你的文件已修复。")
	if d.copy.Outdated {
		cause = locale.F("This chapter has been revised.", "本章内容已更新。")
	}
	started, err := d.Workspace.Start(d.chapter, d.copy.Lang)
	if err != nil {
		return err
	}
	if started.Backup != "" {
		d.announce(locale.F("%v Your answers were carried over, and the old file is in %s.",
			"%v你的答案已全部保留，旧文件备份在 %s。", cause, absolute(started.Backup)))
	}
	d.adopt(started.Copy)
	return nil
}

// translate moves the learner's work into a copy in lang, so that the code that
// runs and the report are in the language that is being read.
func (d *openChapter) translate(lang locale.Lang) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.reload(lang); d.trouble != nil || d.copy.Lang == lang || d.chapter.Alone() {
		return d.trouble
	}
	started, err := d.Workspace.Start(d.chapter, lang)
	if err != nil {
		return err
	}
	if started.Loose > 0 {
		d.announce(locale.F("Answers that have no place in the translation are now at the end of the chapter.", "在译文中找不到对应位置的答案，已移到本章末尾。"))
	}
	d.adopt(started.Copy)
	return nil
}
