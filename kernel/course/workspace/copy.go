package workspace

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/locale"
)

// Copy is the learner's copy of a chapter as it was read at one moment.
type Copy struct {
	*lesson.Lesson
	// Original is the copy before the learner touched it, so c.Work(c.Original)
	// is their work.
	Original *lesson.Lesson
	Chapter  *course.Chapter
	Lang     locale.Lang // of its prose
	Path     string
	Exists   bool // false until it is first saved
	Outdated bool // the chapter has been revised since; Start brings the copy up to date
	// Conflicts has, by field, the versions that were typed here and lost to
	// another program's. The file has that program's until the learner chooses.
	Conflicts map[string][]string
	// Restored lists the fields that the last merge put back, until the learner has taken note.
	Restored []string

	guessed bool // Original is today's chapter, the real one being unknown
}

// ErrConflict is returned by Save when the file is no longer as it was read.
var ErrConflict error = locale.F("the file was changed by another program, so this edit was not saved",
	"文件已被其他程序修改，本次改动未保存")

// Revision identifies the copy's content.
func (c *Copy) Revision() string { return digest(c.Bytes()) }

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:8])
}

// Load reads the learner's copy of ch, in whatever language it is. If there is
// none, it returns a fresh one in lang and leaves it unsaved. If an editor has
// saved over edits that it had not read, Load puts them back in the file.
func (w Workspace) Load(ch *course.Chapter, lang locale.Lang) (*Copy, error) {
	c, err := w.read(ch, lang)
	if err != nil || !w.holds(c) {
		return c, err
	}
	l := w.readLedger(ch)
	if l.inform(c); !stampable(c.Lesson) || l.knows(c) {
		return c, nil
	}
	// Work in a folder that cannot be written can still be read.
	reconciled, err := w.Update(ch, lang, func(c *Copy) (*lesson.Lesson, error) { return c.Lesson, nil })
	if err != nil && !l.behind(stampOf(c.Lesson)) {
		return c, nil
	}
	return reconciled, err
}

func (w Workspace) read(ch *course.Chapter, lang locale.Lang) (*Copy, error) {
	c := &Copy{Chapter: ch, Lang: lang, Path: w.Path(ch)}
	file, err := lesson.Reread(c.Path, w.known)
	switch {
	case errors.Is(err, fs.ErrNotExist) && !isOwnFile(ch):
		c.Original, err = Blank(ch, lang)
		c.Lesson = c.Original
		return c, err
	case err != nil:
		return nil, err
	}
	return w.CopyIn(c.Path, file, ch, lang)
}

// CopyIn returns file, which was read from path, as a copy of ch. lang serves if it does not state its own.
func (w Workspace) CopyIn(path string, file *lesson.Lesson, ch *course.Chapter, lang locale.Lang) (c *Copy, err error) {
	c = &Copy{Lesson: file, Exists: true, Chapter: ch, Lang: lang, Path: path}
	if written, ok := file.Other[langKey].(string); ok && (written == "en" || written == "zh") {
		c.Lang = locale.Lang(written)
	}
	if ch.Alone() {
		c.Original = file
		return c, nil
	}
	if c.Original, err = Blank(ch, c.Lang); err != nil {
		return nil, err
	}
	if edition := editionOf(file); edition != editionOf(c.Original) {
		c.Outdated = edition != ""
		original, err := lesson.ReadFile(w.private("originals", edition+".md"))
		if err != nil {
			original, err = course.EarlierBlank(edition)
		}
		if err == nil {
			original.KnowVersions(ch.Versions)
			c.Original = original
		} else {
			c.guessed = true
		}
	}
	return c, nil
}
