package workspace

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync"

	"github.com/labbook/labbook/kernel/engine/analysis"
	"github.com/labbook/labbook/kernel/engine/program"

	"github.com/labbook/labbook/kernel/event"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/locale"
)

// stateFormat is the version of the files that hold a state.
const stateFormat = 1

// state is what is remembered of a chapter besides its copy.
type state struct {
	Format int                 `json:"format"`
	Hints  map[string]int      `json:"hints"`
	Marks  map[string]lastMark `json:"marks"`
}

// Mark is the outcome of checking an answer, or the learner's own mark for a
// written one.
type Mark struct {
	Passed bool    `json:"passed"`
	Score  float64 `json:"score"`

	// These explain it, as in the grader's own Mark.
	Message locale.Text    `json:"message,omitzero"`
	Detail  locale.Text    `json:"detail,omitzero"`
	Failure *event.Failure `json:"failure,omitempty"`
	// Code is the answer whose lines Failure counts. Record sets it.
	Code string `json:"code,omitempty"`
}

// lastMark counts only while the answer that earned it is unchanged.
type lastMark struct {
	Mark
	Fingerprint string `json:"fingerprint,omitempty"`
	// Words is the first release's fingerprint, which took no notice of line
	// breaks. It is replaced as soon as the answer that it stands for is seen.
	Words string `json:"answer,omitempty"`
}

// fingerprint changes with an answer's meaning, and not with its layout.
func fingerprint(a lesson.Answer) string {
	return digest(fmt.Appendf(nil, "%q %q %q", lesson.CodeWords(a.Code), strings.Fields(a.Text), a.Ticked))
}

func words(a lesson.Answer) string {
	return digest([]byte(strings.Join(strings.Fields(a.Code+a.Text), " ") + strings.Join(a.Ticked, ",")))
}

// upgrade ties the first release's marks to c's answers, and reports whether there were any.
// Code that no longer compiles has had its lines joined or split since it passed.
func (s state) upgrade(c *Copy) (changed bool) {
	answers := sync.OnceValue(func() lesson.Answers { return c.Work(c.Original).Answers })
	code := sync.OnceValue(func() *analysis.Notebook { return analyse(c.Lesson) })
	for id, last := range s.Marks {
		if last.Words == "" {
			continue
		}
		if answer, ok := answers()[id]; ok {
			upgraded := lastMark{Mark: last.Mark}
			if last.Words == words(answer) && (answer.Code == "" || !last.Passed || code().Diagnose(id) == nil) {
				upgraded.Fingerprint = fingerprint(answer)
			}
			s.Marks[id], changed = upgraded, true
		}
	}
	return changed
}

// analyse is for the first release's marks only. All else gets its cells from package script, which imports this one.
func analyse(l *lesson.Lesson) *analysis.Notebook {
	cells := make([]program.Cell, len(l.Cells))
	for i, c := range l.Cells {
		cells[i] = program.Cell{ID: c.ID, Source: c.Source}
	}
	return analysis.New(cells...)
}

// upgradeMarks is called before c is edited. w must be locked.
func (w Workspace) upgradeMarks(c *Copy) error {
	// Marks that cannot be read must not keep an answer from being saved.
	if s, err := w.readState(c.Chapter); err == nil && s.upgrade(c) {
		return w.writeState(c.Chapter, s)
	}
	return nil
}

func (w Workspace) statePath(ch *course.Chapter) string { return w.private(ch.Name + ".json") }

func (w Workspace) readState(ch *course.Chapter) (state, error) {
	var s state
	path := w.statePath(ch)
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return s, err
	}
	// Answers are not kept here, so a damaged file costs one more check.
	damaged := json.Unmarshal(data, &s) != nil
	if s.Format > stateFormat {
		return s, locale.F("%s was written by a newer labbook: install that one, or delete this file (your answers are in your copy)",
			"%s 由更新版本的 labbook 写入：请安装新版，或删除此文件（答案在你的副本中，不受影响）", path)
	}
	if damaged || s.Hints == nil || s.Marks == nil {
		s = state{Hints: map[string]int{}, Marks: map[string]lastMark{}}
	}
	s.Format = stateFormat
	return s, nil
}

func (w Workspace) changeState(ch *course.Chapter, change func(state)) error {
	return w.locked(func() error {
		s, err := w.readState(ch)
		if err != nil {
			return err
		}
		change(s)
		return w.writeState(ch, s)
	})
}

func (w Workspace) writeState(ch *course.Chapter, s state) error {
	data, err := json.MarshalIndent(s, "", "\t")
	if err != nil {
		return err
	}
	return writeIfChanged(w.statePath(ch), append(data, '\n'))
}

// OpenHint opens the next of q's hints, if any is left, and returns how many
// are open now.
func (w Workspace) OpenHint(ch *course.Chapter, q *lesson.Question) (open int, err error) {
	err = w.changeState(ch, func(s state) {
		open = min(max(s.Hints[q.ID], 0)+1, len(q.Hints))
		s.Hints[q.ID] = open
	})
	return open, err
}

// Record remembers marks, by question id, for the answers that c holds. It
// does nothing for a file from outside the workspace.
func (w Workspace) Record(c *Copy, marks map[string]Mark) error {
	if !c.Exists || !w.holds(c) {
		return nil
	}
	answers := c.Work(c.Original).Answers
	return w.changeState(c.Chapter, func(s state) {
		for id, mark := range marks {
			if answer, ok := answers[id]; ok {
				if mark.Failure != nil {
					mark.Code = answer.Code
				}
				s.Marks[id] = lastMark{Mark: mark, Fingerprint: fingerprint(answer)}
			}
		}
	})
}
