package notebook

import (
	"cmp"
	"slices"

	"github.com/labbook/labbook/kernel/course/grade"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/locale"
)

type progressView struct {
	Questions map[string]standingView `json:"questions"`
	Done      int                     `json:"done"`
	Total     int                     `json:"total"`
	HandIn    handInView              `json:"handIn"`
	Checking  bool                    `json:"checking"` // all the questions at once
	Warming   bool                    `json:"warming"`  // a check is waiting for the compiler's first build
}

type standingView struct {
	Standing standing      `json:"standing"`
	Hints    int           `json:"hints"`
	Score    *float64      `json:"score"`
	Checking bool          `json:"checking"`
	Feedback *feedbackView `json:"feedback"`
}

type feedbackView struct {
	Status   grade.Status `json:"status"`
	Score    float64      `json:"score"`
	Message  string       `json:"message"` // HTML
	Detail   string       `json:"detail"`
	Failure  *failureView `json:"failure"`
	Outdated bool         `json:"outdated"`
}

func (d *openChapter) progress(lang locale.Lang) (progressView, error) {
	p, err := d.Workspace.Progress(d.copy)
	v := progressView{Questions: map[string]standingView{}, Done: p.Done, Total: p.Total, HandIn: d.handIn(p), Checking: d.checks[""] != nil}
	v.Warming = d.warming
	answers := d.copy.Work(d.copy.Original).Answers
	for _, q := range d.copy.Original.Questions {
		status := p.Questions[q.ID]
		s := standingView{Standing: standingOf(status), Hints: status.Hints}
		s.Checking = d.checks[q.ID] != nil || d.checks[""] != nil && q.Kind != lesson.Written
		if status.Mark != nil {
			s.Score = &status.Mark.Score
		}
		if f, ok := d.lastFeedback(q, status, answers[q.ID]); ok {
			s.Feedback = &feedbackView{f.Status, f.Score, proseHTML(d.chapter, f.Message.In(lang)), f.Detail.In(lang), failureOf(f.Failure, f.cells), f.outdated}
		}
		v.Questions[q.ID] = s
	}
	return v, err
}

// dated is feedback, and whether the answer has changed since.
type dated struct {
	feedback
	outdated bool
}

// lastFeedback returns what was last said of a question, in this run of labbook or an earlier one.
func (d *openChapter) lastFeedback(q *lesson.Question, status workspace.Status, answer lesson.Answer) (dated, bool) {
	recent, told := d.feedback[q.ID]
	current, mark := told && sameAnswer(recent.answer, answer), cmp.Or(status.Mark, status.Outdated)
	if current || told && status.Mark == nil {
		return dated{recent, !current}, true
	} else if mark == nil || q.Kind == lesson.Written {
		return dated{}, false
	}
	f := feedback{Mark: grade.Mark{Status: grade.Failed, Score: mark.Score, Message: mark.Message, Detail: mark.Detail, Failure: mark.Failure}}
	if mark.Passed {
		f.Status = grade.Passed
	}
	if mark.Failure != nil {
		// The first cell with an id is the one that a failure quotes.
		f.cells = append([]session.Cell{script.Typed(q.ID, mark.Code, nil)}, d.script().Cells...)
	}
	return dated{f, status.Mark == nil}, true
}

func sameAnswer(a, b lesson.Answer) bool {
	return lesson.SameCode(a.Code, b.Code) && slices.Equal(a.Ticked, b.Ticked)
}
