package main

import (
	"context"
	"os"
	"os/signal"
	"slices"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/grade"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/locale"
)

type checkCmd struct {
	Chapter string `arg:"" optional:"" help:"A chapter's number or name, or a Markdown file, Jupyter notebook or lab report (default: every chapter that you have started)." zh:"章的序号或名称，也可以是 Markdown 文件、Jupyter 笔记本或实验报告（默认检查所有已开始的章）。"`
	Watch   bool   `help:"Mark again whenever the file is saved." zh:"每次保存文件后重新检查。"`
	JSON    bool   `help:"Print one JSON object a chapter." zh:"每章输出一个 JSON 对象。"`
}

func (c *checkCmd) Run(a *app) error {
	checkings, err := c.inReport(a)
	var chapters []*course.Chapter
	if err == nil && checkings == nil {
		chapters, err = c.chapters(a)
	}
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if c.Watch {
		return c.watch(ctx, a, chapters)
	}
	for _, ch := range chapters {
		checkings = append(checkings, func(ctx context.Context) (bool, error) { return c.check(ctx, a, ch) })
	}
	var result error
	for i, check := range checkings {
		if i > 0 && !c.JSON {
			a.say(locale.Text{})
		}
		switch passed, err := check(ctx); {
		case ctx.Err() != nil:
			return exitStatus(statusInterrupted)
		case err != nil:
			a.note(locale.F("labbook: %v", "labbook: %v", err))
			fallthrough
		case !passed:
			result = exitStatus(statusFailed)
		}
	}
	return result
}

func (c *checkCmd) chapters(a *app) ([]*course.Chapter, error) {
	if c.Chapter != "" {
		ch, err := a.chapter(c.Chapter)
		return []*course.Chapter{ch}, err
	}
	all, err := a.course()
	if err != nil {
		return nil, err
	}
	started := slices.DeleteFunc(slices.Clone(all.Chapters), func(ch *course.Chapter) bool {
		_, err := os.Stat(a.workspace().Path(ch))
		return err != nil
	})
	if len(started) == 0 {
		return nil, locale.F("%s holds no copy to check: begin with `%s`, or give your folder with --workspace",
			"%s 中没有可检查的副本：请先运行 `%s`，或用 --workspace 指定你的目录", a.Workspace, a.command("start", nameOf(all.Chapters[0])))
	}
	return started, nil
}

func (c *checkCmd) check(ctx context.Context, a *app, ch *course.Chapter) (passed bool, err error) {
	if ch.Alone() {
		return false, uncheckable(ch.File, ch.Unrecognised)
	}
	mine, err := a.workspace().Load(ch, a.Lang)
	if err != nil {
		return false, err
	}
	return c.mark(ctx, a, mine, false)
}

// mark checks a copy. One that is inside a report cannot be edited, so it gets no advice on what to do next.
func (c *checkCmd) mark(ctx context.Context, a *app, mine *workspace.Copy, inReport bool) (passed bool, err error) {
	screen := a.console()
	if !c.JSON {
		screen.Title(mine.Lesson)
	}
	if inReport {
		screen.Problems(mine.Name, mine.Work(mine.Original).Problems)
	} else {
		a.warnOf(mine)
	}
	report, err := screen.Check(ctx, a.workspace(), mine, a.limits())
	if err != nil {
		return false, err
	}
	if c.JSON {
		return report.Passed(), a.printJSON(struct {
			*grade.Report
			File   string `json:"file"`
			Passed bool   `json:"passed"`
		}{report, mine.Name, report.Passed()})
	}
	screen.Report(report, mine)
	if !inReport {
		a.say(a.afterCheck(report, mine))
	}
	return report.Passed(), nil
}

func (a *app) afterCheck(report *grade.Report, mine *workspace.Copy) locale.Text {
	name := nameOf(mine.Chapter)
	if !mine.Exists {
		return locale.F("You have no copy of this chapter yet: %s", "你还没有本章的副本：%s", a.command("start", name))
	}
	for _, m := range report.Marks {
		if m.Counts() && (m.Status == grade.Failed || m.Status == grade.Unanswered) {
			return locale.F("Next: %s. For a hint: %s", "下一个问题：%s。查看提示：%s", m.ID, a.command("hint", name, m.ID))
		}
	}
	for _, m := range report.Marks {
		if !m.Optional && m.Status == grade.Unanswered {
			return locale.F("Next: the written question %s.", "下一个问题：%s（简答）。", m.ID)
		}
	}
	if !report.Passed() {
		return locale.F("Some answers could not be marked: see above.", "部分答案未能评分，原因见上文。")
	}
	return locale.F("Hand in %s. For a lab report: %s", "请提交 %s。生成实验报告：%s", mine.Path,
		a.command("export", name, "--to", "html", "-o", "report.html"))
}
