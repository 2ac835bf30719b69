package console

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/grade"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/engine/native"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render"
	"github.com/labbook/labbook/kernel/render/prose"
	"github.com/labbook/labbook/kernel/render/terminal"
)

// Check marks a copy, or only the given questions, and remembers the marks.
func (c *Console) Check(ctx context.Context, w workspace.Workspace, mine *workspace.Copy, limits worker.Limits, only ...string) (*grade.Report, error) {
	work := mine.Work(mine.Original)
	for _, answer := range work.Answers {
		if answer.Code != "" {
			c.WarmCompiler(ctx)
			break
		}
	}
	grader, err := grade.New(mine.Chapter, grade.Options{Platform: native.Platform, Limits: limits})
	if err != nil {
		return nil, err
	}
	report, err := grader.CheckWork(ctx, work, only...)
	if err != nil {
		return nil, err
	}
	if err := w.Record(mine, report.Progress()); err != nil {
		c.Note(locale.F("Your progress was not saved: %v", "进度未能保存：%v", err))
	}
	return report, nil
}

// Report prints each mark with its feedback, and the total.
func (c *Console) Report(report *grade.Report, mine *workspace.Copy) {
	c.print("\n")
	c.marks(report.Marks, mine)
	total := c.pick(locale.F("Score: %g of %g.", "得分：%g/%g。", report.Score, report.Max))
	if report.HiddenMax > 0 {
		total += c.pick(locale.F(" Questions that your teacher marks are worth %g more.", "另有 %g 分的问题在提交后由教师评分。", report.HiddenMax))
	}
	if report.WrittenMax > 0 {
		total += c.pick(locale.F(" Written answers are worth %g more, and a person marks them.", "简答题另有 %g 分，由人工评阅。", report.WrittenMax))
	}
	c.print("\n" + paint(c.term, terminal.Bold, total) + "\n")
}

var looks = map[grade.Status]terminal.Look{grade.Passed: terminal.Green, grade.Answered: terminal.Green, grade.Failed: terminal.Red, grade.Unanswered: terminal.Faint}

func (c *Console) marks(marks []grade.Mark, mine *workspace.Copy) {
	lang := c.term.Lang
	idWidth, statusWidth := 0, 0
	for _, m := range marks {
		idWidth = max(idWidth, render.Width(m.ID))
		statusWidth = max(statusWidth, render.Width(m.Status.Label().In(lang)))
	}
	for _, m := range marks {
		score, title := fmt.Sprintf("%g/%g", m.Score, m.Points), m.Heading().In(lang)
		if m.Kind == lesson.Written || m.Hidden || m.Status == grade.NotMarked || m.Status == grade.Waiting {
			score = fmt.Sprintf("-/%g", m.Points)
		}
		colour := cmp.Or(looks[m.Status], terminal.Yellow)
		line := fmt.Sprintf("%s  %5s  %s  %s", paint(c.term, colour, render.PadRight(m.Status.Label().In(lang), statusWidth)),
			score, render.PadRight(m.ID, idWidth), render.Clean(title))
		c.print(strings.TrimRight(line, " ") + "\n")
		if m.Status != grade.Passed && m.Status != grade.Unanswered || len(marks) == 1 || m.Edited != nil {
			c.feedback(m, mine)
		}
	}
}

func (c *Console) feedback(m grade.Mark, mine *workspace.Copy) {
	const indent = "    "
	narrow := c.term
	narrow.Width -= len(indent)
	text := ""
	if message := m.Message.In(narrow.Lang); message != "" {
		text += strings.TrimRight(prose.Text(narrow, message), "\n") + "\n"
	}
	if detail := m.Detail.In(narrow.Lang); detail != "" {
		text += strings.TrimRight(render.Clean(detail), "\n") + "\n"
	}
	if m.Failure != nil {
		answers := mine.Work(mine.Original).Answers
		text += narrow.Failure(m.Failure, func(id string) (render.Source, bool) {
			answer, ok := answers[id]
			return script.SourceIn(mine.Lesson, answer.Code, answer.Line), ok
		})
	}
	for line := range strings.Lines(text) {
		c.print(strings.TrimRight(indent+line, " \n") + "\n")
	}
	if text != "" {
		c.print("\n")
	}
}

// Hint opens q's next hint, prints all that are open, and returns how many
// are left.
func (c *Console) Hint(w workspace.Workspace, ch *course.Chapter, q *lesson.Question) (left int, err error) {
	if len(q.Hints) == 0 {
		return 0, nil
	}
	open, err := w.OpenHint(ch, q)
	if err != nil {
		return 0, err
	}
	for i, hint := range q.Hints[:open] {
		c.print(paint(c.term, terminal.Bold, c.pick(locale.F("Hint %d of %d", "提示 %d/%d", i+1, len(q.Hints)))) + "\n")
		c.print(strings.TrimRight(prose.Text(c.term, hint.Text), "\n") + "\n\n")
	}
	return len(q.Hints) - open, nil
}
