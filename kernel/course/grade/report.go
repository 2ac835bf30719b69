// Package grade turns a learner's answers into marks and feedback.
//
// Answers are laid by id into the teacher's own copy of the chapter, so that
// nothing else in a learner's file counts. Checks run in a worker and only
// record; all comparing is done here, out of the answers' reach.
package grade

import (
	"strings"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// Status is how a question stands.
type Status string

// The statuses of a Mark.
const (
	Passed     Status = "passed"
	Failed     Status = "failed"
	Unanswered Status = "unanswered"
	// Waiting needs an earlier answer that is missing or wrong, and there is
	// no solution at hand to stand in for it.
	Waiting Status = "waiting"
	// NotMarked is no fault of the answer's: there is no compiler, say.
	NotMarked Status = "not-marked"
	// Answered is a written answer, which a person marks, or a Hidden one.
	Answered Status = "answered"
)

// Label names the status for a reader.
func (s Status) Label() locale.Text {
	return map[Status]locale.Text{
		Passed:     locale.F("passed", "通过"),
		Failed:     locale.F("failed", "未通过"),
		Unanswered: locale.F("unanswered", "未作答"),
		Waiting:    locale.F("waiting", "等待前面的问题"),
		NotMarked:  locale.F("not marked", "未评分"),
		Answered:   locale.F("answered", "已作答"),
	}[s]
}

// Mark is the result for one question. Show Message, then Detail, then Failure.
type Mark struct {
	ID       string      `json:"id"`
	Number   string      `json:"number,omitempty"`
	Title    locale.Text `json:"title"`
	Kind     lesson.Kind `json:"kind"`
	Optional bool        `json:"optional,omitempty"`
	Hidden   bool        `json:"hidden,omitempty"` // only the teacher's edition can mark it
	Status   Status      `json:"status"`
	Score    float64     `json:"score"`
	Points   float64     `json:"points"`
	// Cases is zero unless the question is code and its check began to run.
	Cases Cases `json:"cases,omitzero"`

	// Message is Markdown from labbook or the key, never from the learner.
	Message locale.Text `json:"message,omitzero"`
	// Detail is plain lines for a fixed-width font: the case, its input, what
	// came out and what was expected. It may hold the learner's text.
	Detail locale.Text `json:"detail,omitzero"`
	// Failure is the compile error, panic or limit that ended the check. Its
	// places are in the learner's answers, whose cell ids are the questions';
	// Line is 0 if none of them is at fault.
	Failure *event.Failure `json:"failure,omitempty"`

	Insight  Insight `json:"insight,omitempty"`
	Mistake  string  `json:"mistake,omitempty"` // a known mistake's id, or the wrong set of ticks
	WaitsFor string  `json:"waits_for,omitempty"`
	Withheld string  `json:"withheld,omitempty"` // the data set or variable that the answer should not have used
	// Edited is the cells of the learner's copy, outside the answers, that may make a run differ from the check. Message says so.
	Edited []string `json:"edited,omitempty"`
}

// Cases counts the pinned and seeded cases of a check. Those after a panic or
// a limit did not run, and count as failed. A failed mark never has them all.
type Cases struct {
	Passed int `json:"passed"`
	Total  int `json:"total"`
}

// Heading is the title, with a word on being optional unless it has one.
func (m Mark) Heading() locale.Text {
	title := m.Title
	if m.Optional && !strings.Contains(title.EN, "(optional)") {
		title.EN += " (optional)"
	}
	if m.Optional && !strings.Contains(title.ZH, "（选做）") {
		title.ZH += "（选做）"
	}
	return title
}

// Counts reports whether the mark is part of the total.
func (m Mark) Counts() bool { return !m.Optional && m.Kind != lesson.Written }

// Report is the marks for one learner and chapter, in the chapter's order.
type Report struct {
	Chapter string `json:"chapter"`
	Marks   []Mark `json:"marks"`
	// Score and Max leave out optional and written questions.
	Score float64 `json:"score"`
	Max   float64 `json:"max_score"`
	// WrittenMax is what the written questions are worth, optional ones aside.
	WrittenMax float64 `json:"written_max"`
	// HiddenMax is the same for the Hidden questions, which Max leaves out.
	HiddenMax float64 `json:"hidden_max,omitempty"`
}

// Passed reports whether every question that counts has passed or, if it is Hidden, is answered.
func (r *Report) Passed() bool {
	for _, m := range r.Marks {
		if m.Counts() && m.Status != Passed && m.Status != Answered {
			return false
		}
	}
	return true
}

// Mark returns the mark for a question, or nil.
func (r *Report) Mark(id string) *Mark {
	for i := range r.Marks {
		if r.Marks[i].ID == id {
			return &r.Marks[i]
		}
	}
	return nil
}

func (r *Report) add(m Mark) {
	if m.Status == Passed {
		m.Score = m.Points
	}
	if m.Counts() && m.Hidden {
		r.HiddenMax += m.Points
	} else if m.Counts() {
		r.Score, r.Max = r.Score+m.Score, r.Max+m.Points
	} else if !m.Optional {
		r.WrittenMax += m.Points
	}
	r.Marks = append(r.Marks, m)
}

// Progress returns the marks that a workspace remembers: those that passed or failed.
func (r *Report) Progress() map[string]workspace.Mark {
	marks := map[string]workspace.Mark{}
	for _, m := range r.Marks {
		if m.Status == Passed || m.Status == Failed {
			marks[m.ID] = workspace.Mark{Passed: m.Status == Passed, Score: m.Score, Message: m.Message, Detail: m.Detail, Failure: m.Failure}
		}
	}
	return marks
}
