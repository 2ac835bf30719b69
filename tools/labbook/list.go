package main

import (
	"strconv"
	"strings"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render"
)

type listCmd struct{}

// standing is a chapter and how far the learner has come in it.
type standing struct {
	*workspace.Copy
	workspace.Progress
}

func (*listCmd) Run(a *app) error {
	c, err := a.course()
	if err != nil {
		return err
	}
	table := &event.Table{Header: strings.Split(locale.F("Name|Chapter|Minutes|Progress", "名称|章|分钟|进度").In(a.Lang), "|")}
	var next *standing
	for _, ch := range c.Chapters {
		original, err := ch.Lesson(a.Lang)
		if err != nil {
			return err
		}
		row := []string{ch.ID, original.Title, "", ""}
		if original.Minutes > 0 {
			row[2] = strconv.Itoa(original.Minutes)
		}
		s, err := a.standing(ch)
		if err != nil {
			// One damaged copy should not hide the rest of the course.
			a.note(locale.Of(err))
			row[3] = locale.F("cannot be read", "无法读取").In(a.Lang)
		} else if row[3] = s.describe().In(a.Lang); s.unfinished() && (next == nil || s.Changed.After(next.Changed)) {
			next = &s
		}
		table.Rows = append(table.Rows, row)
	}
	a.say(locale.F("%s\n%v", "%s\n%v", render.TableText(table), a.whatNext(next)))
	return nil
}

func (a *app) standing(ch *course.Chapter) (s standing, err error) {
	if s.Copy, err = a.workspace().Load(ch, a.Lang); err == nil {
		s.Progress, err = a.workspace().Progress(s.Copy)
	}
	return s, err
}

func (s standing) unfinished() bool { return !s.Exists || s.Done < s.Total }

func (s standing) describe() locale.Text {
	switch {
	case !s.Exists:
		return locale.F("not started", "未开始")
	case s.Answered > s.Done:
		return locale.F("%d of %d done, %d to check or fix", "已完成 %d/%d，%d 个问题待检查或修改", s.Done, s.Total, s.Answered-s.Done)
	}
	return locale.F("%d of %d done", "已完成 %d/%d", s.Done, s.Total)
}

func (a *app) whatNext(s *standing) locale.Text {
	if s == nil {
		return locale.F("Nothing is left to answer. For a lab report: %s", "所有问题均已完成。生成实验报告：%s",
			a.command("export", "CHAPTER", "--to", "html", "-o", "report.html"))
	}
	name := nameOf(s.Chapter)
	switch status := s.Questions[s.Next]; {
	case !s.Exists:
		return locale.F("Next: %s", "下一步：%s", a.command("start", name))
	case status.Answered && status.Mark == nil:
		return locale.F("Next: %s", "下一步：%s", a.command("check", name))
	}
	return locale.F("Next: question %s in %s, then %s", "下一步：完成问题 %s（在 %s 中），然后运行 %s", s.Next, s.Path, a.command("check", name))
}
