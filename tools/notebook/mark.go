package notebook

import (
	"context"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/grade"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/locale"
)

// marking is an open chapter's checks, and what the last ones said.
type marking struct {
	checks   map[string]context.CancelFunc // under way, by question; "" is all of them
	feedback map[string]feedback           // what the workspace does not remember, such as that an answer is missing
	marked   int                           // counts the changes to these, and to the hints that are open
	warming  bool                          // the checks are waiting for the compiler
}

// feedback is a mark with what earned it.
type feedback struct {
	grade.Mark
	answer lesson.Answer
	cells  []session.Cell
}

type score struct {
	Score float64 `json:"score"`
	Max   float64 `json:"max"`
}

// check marks one question, or all if id is "". It returns nil if it was stopped.
func (d *openChapter) check(ctx context.Context, id string) (*score, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.trouble != nil || d.checks[id] != nil {
		return nil, d.trouble
	}
	c, cells := d.copy, d.script().Cells
	work := c.Work(c.Original)
	d.checks[id] = cancel
	d.noteWarming()
	d.remarked()
	defer d.remarked()
	defer delete(d.checks, id)

	d.mu.Unlock()
	report, err := d.grade(ctx, work, id)
	d.mu.Lock()
	if ctx.Err() != nil {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	marks := report.Progress()
	err = d.Workspace.Record(c, marks)
	for _, m := range report.Marks {
		if _, lasting := marks[m.ID]; m.Kind == lesson.Written || lasting && err == nil {
			delete(d.feedback, m.ID)
		} else {
			d.feedback[m.ID] = feedback{m, work.Answers[m.ID], cells}
		}
	}
	return &score{report.Score, report.Max}, err
}

// stopCheck ends the checks that are marking a question.
func (d *openChapter) stopCheck(id string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for checked, cancel := range d.checks {
		if checked == id || checked == "" {
			cancel()
		}
	}
}

func (d *openChapter) grade(ctx context.Context, work lesson.Work, id string) (*grade.Report, error) {
	grader, err := grade.New(d.chapter, grade.Options{Platform: d.Platform, Engine: session.Auto, Limits: d.Limits})
	if err != nil {
		return nil, err
	}
	if id == "" {
		return grader.CheckWork(ctx, work)
	}
	return grader.CheckWork(ctx, work, id)
}

// noteWarming keeps a check that is slow in itself from being put down to the compiler.
func (d *openChapter) noteWarming() {
	if warming := len(d.checks) > 0 && d.Platform.Compiler.Cold(); warming != d.warming {
		d.warming = warming
		d.remarked()
	}
}

func (d *openChapter) remarked() {
	d.marked++
	d.changed()
}

// about does something to a question's record.
func (d *openChapter) about(id string, do func(*lesson.Question) error) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.trouble != nil {
		return d.trouble
	}
	q := d.copy.Original.Question(id)
	if q == nil {
		return course.Unknown(locale.F("question", "问题"), id, d.copy.Original.QuestionIDs())
	}
	defer d.remarked()
	return do(q)
}

func (d *openChapter) hint(id string) error {
	return d.about(id, func(q *lesson.Question) error {
		_, err := d.Workspace.OpenHint(d.chapter, q)
		return err
	})
}

// selfMark records the learner's own mark for a written answer.
func (d *openChapter) selfMark(id string, score float64) error {
	return d.about(id, func(q *lesson.Question) error {
		if q.Kind != lesson.Written || score < 0 || score > q.Points {
			return locale.F("you can mark only a written answer, and with no more than its points", "只能给简答题自评，且不能超过该问题的分值")
		}
		if _, ok := d.copy.Work(d.copy.Original).Answers[id]; !ok {
			return locale.F("Write your answer first, then mark it.", "请先作答，再给自己打分。")
		}
		return d.Workspace.Record(d.copy, map[string]workspace.Mark{id: {Passed: score == q.Points, Score: score}})
	})
}

type keyView struct {
	Worked string `json:"worked"`
	Rubric string `json:"rubric"`
}

func (d *openChapter) key(lang locale.Lang, id string) (keyView, error) {
	key, err := d.chapter.Key(lang)
	if err != nil {
		return keyView{}, err
	}
	if key == nil || key.Entry(id) == nil {
		return keyView{}, locale.F("this edition has no worked answer to that question", "此版本不含这个问题的参考答案")
	}
	return keyView{proseHTML(d.chapter, lesson.WithoutHeading(key.Entry(id).Worked)), proseHTML(d.chapter, key.Entry(id).Rubric)}, nil
}
