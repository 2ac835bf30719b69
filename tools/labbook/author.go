package main

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/engine/native"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/author"
)

type authorCmd struct {
	New       authorNewCmd       `cmd:"" help:"Add a chapter to the course in --course (default: ./course)." zh:"在 --course 指定的课程（默认为 ./course）中新建一章。"`
	Lint      authorLintCmd      `cmd:"" help:"Find what is missing, broken or stale in chapters, running nothing." zh:"检查章节中缺失、有误或已过期的内容，不运行代码。"`
	Sync      authorSyncCmd      `cmd:"" help:"Write outputs, figures and pinned values, and copy the code into the Chinese files." zh:"写入输出、图和固定用例的期望值，并把代码复制到中文文件。"`
	Translate authorTranslateCmd `cmd:"" help:"List the cells' comments and strings in code.zh.txt, for you to put into Chinese." zh:"把单元格中的注释和字符串列入 code.zh.txt，供你译成中文。"`
	Test      authorTestCmd      `cmd:"" help:"Run the key's answers, and mutants of the right ones, against the checks." zh:"用答案文件中的各份作答，以及正确作答的变异体，来测试检查代码。"`
	Release   authorReleaseCmd   `cmd:"" help:"Make the students' edition, without the solutions, or a Gradescope autograder." zh:"生成不含参考答案的学生版，或 Gradescope 自动评分包。"`
}

// chapterArgs name any number of chapters.
type chapterArgs struct {
	Chapter []string `arg:"" optional:"" help:"Numbers, names or folders (default: the whole course)." zh:"章的序号、名称或目录（默认为整门课程）。"`
}

func (args chapterArgs) find(a *app) ([]*course.Chapter, error) {
	// In labbook's own repository, the files on disk are the ones to work on.
	if _, err := os.Stat(filepath.Join("chapters", "embed.go")); err == nil && a.Course == "" {
		a.Course = "chapters"
	}
	all, err := a.course()
	if err != nil {
		return nil, err
	} else if len(args.Chapter) == 0 {
		return all.Chapters, nil
	}
	chapters := make([]*course.Chapter, len(args.Chapter))
	for i, arg := range args.Chapter {
		if chapters[i], err = all.Find(arg); err != nil {
			return nil, err
		}
	}
	return chapters, nil
}

func (a *app) sayFindings(found []author.Finding) error {
	for _, f := range found {
		a.say(f.Text())
	}
	if slices.ContainsFunc(found, func(f author.Finding) bool { return !f.Note }) {
		return exitStatus(statusFailed)
	}
	return nil
}

type authorLintCmd struct {
	chapterArgs
}

func (c *authorLintCmd) Run(a *app) error {
	chapters, err := c.find(a)
	if err != nil {
		return err
	}
	var result error
	for _, ch := range chapters {
		found, err := author.Lint(ch)
		if err != nil {
			return err
		}
		if result = cmp.Or(a.sayFindings(found), result); len(found) == 0 {
			a.say(locale.F("%s: nothing wrong", "%s：未发现错误", ch.Name))
		}
	}
	return result
}

type authorSyncCmd struct {
	chapterArgs
	Long       bool     `help:"Run the long cells too; otherwise they keep their outputs." zh:"同时运行耗时单元格；否则保留它们原有的输出。"`
	Cell       []string `placeholder:"ID,..." help:"Run these long cells too." zh:"同时运行指定的耗时单元格。"`
	Translated bool     `help:"Vouch that the Chinese prose still matches English that has changed." zh:"确认英文虽有改动，现有的中文译文仍然适用。"`
}

func (c *authorSyncCmd) Run(a *app) error {
	chapters, err := c.find(a)
	if err != nil {
		return err
	}
	var result error
	for _, ch := range chapters {
		changed, stale, err := author.Sync(context.Background(), ch, author.SyncOptions{
			Long: c.Long, Cells: c.Cell, Translated: c.Translated,
			Run: func(s *script.Script, workspace string, data fs.FS) ([]script.Outcome, error) {
				return a.console().Collect(s, session.Options{Platform: native.Platform, Workspace: workspace, Data: data, Limits: a.limits()})
			},
		})
		if err != nil {
			return err
		}
		for _, path := range changed {
			a.say(locale.F("updated %s", "已更新 %s", path))
		}
		if result = cmp.Or(a.sayFindings(stale), result); len(changed)+len(stale) == 0 {
			a.say(locale.F("%s: up to date", "%s：已是最新", ch.Name))
		}
	}
	return result
}
