package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/labbook/labbook/kernel/engine/native"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render"
	"github.com/labbook/labbook/kernel/render/terminal"
	"github.com/labbook/labbook/tools/classroom"
	"github.com/labbook/labbook/tools/classroom/gradebook"
	"github.com/labbook/labbook/tools/classroom/page"
	"github.com/labbook/labbook/tools/classroom/record"
	"github.com/labbook/labbook/tools/classroom/site"
)

type gradeCmd struct {
	Path []string `arg:"" optional:"" help:"Files, folders or archives of submissions. With none, only your edits to the sheets are taken in." zh:"作业所在的文件、目录或压缩包。不指定时，只读入你在各表格中的改动。"`
	Out  string   `required:"" short:"o" placeholder:"DIR" help:"The term's marks folder, for the gradebook and the feedback." zh:"本学期的成绩目录，存放成绩册和反馈。"`

	Chapter        string   `help:"Grade only this chapter (default: whichever each file is a copy of)." zh:"只评这一章（默认按各文件的内容识别）。"`
	Roster         []string `sep:"none" placeholder:"FILE" help:"A CSV or xlsx list of the class, which the folder remembers. May be repeated." zh:"CSV 或 xlsx 格式的班级名单，成绩目录会记住它。可多次指定。"`
	Worksheet      string   `placeholder:"FILE" help:"Moodle's grading worksheet for the chapter, to be filled in." zh:"本章在 Moodle 中的评分工作表，由 labbook 填入成绩。"`
	RosterEncoding string   `placeholder:"NAME" help:"The roster's encoding, such as gbk (default: utf-8)." zh:"名单的编码，如 gbk（默认为 utf-8）。"`
	Encoding       string   `placeholder:"NAME" help:"The encoding of those copies that are not Unicode, such as gbk." zh:"不是 Unicode 的那些作答文件的编码，如 gbk。"`
	Pattern        string   `placeholder:"REGEXP" help:"Finds the student in a file's path, by groups named id, name or student." zh:"用名为 id、name 或 student 的分组，从文件路径中提取学生。"`
	ZipEncoding    string   `placeholder:"NAME" help:"The encoding of file names that are not UTF-8 (default: gb18030)." zh:"不是 UTF-8 的文件名的编码（默认为 gb18030）。"`
	PartialCredit  *bool    `help:"Give a code question its share of the cases passed. The folder remembers it; undo with --partial-credit=false." zh:"代码题按通过用例的比例给分。成绩目录会记住这一选择；用 --partial-credit=false 撤销。"`
	Secret         string   `env:"LABBOOK_SECRET" placeholder:"TEXT" help:"Gives each student their own random cases, the same on every run." zh:"为每位学生生成各自的随机用例，重新评分时保持不变。"`

	Format    string        `enum:"gradebook,gradescope" default:"gradebook" help:"gradescope marks one submission and writes only results.json." zh:"gradescope 表示只评一份作业，只写出 results.json。"`
	Metadata  string        `placeholder:"FILE" help:"Gradescope's submission_metadata.json, which names the student for --secret." zh:"Gradescope 的 submission_metadata.json，供 --secret 识别学生。"`
	TotalTime time.Duration `placeholder:"TIME" env:"LABBOOK_TOTAL_TIME" help:"With gradescope, when to stop marking (default: 9m)." zh:"用于 gradescope：评分的总时限（默认为 9m）。"`
}

func (c *gradeCmd) Run(a *app) error {
	all, err := a.course()
	if err != nil && c.Format == "gradescope" {
		return cmp.Or(classroom.NoResults(c.Out, a.Lang, err), err)
	} else if err != nil {
		return err
	}
	o := classroom.Options{
		Course: all, Paths: c.Path, Out: c.Out, Lang: a.Lang, Limits: a.limits(), Chapter: c.Chapter, Pattern: c.Pattern,
		Rosters: c.Roster, Worksheet: c.Worksheet, RosterEncoding: c.RosterEncoding, ZipEncoding: c.ZipEncoding, Encoding: c.Encoding,
		Secret: c.Secret, Partial: c.PartialCredit,
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// Gradescope shows this output to the teacher, and not to students.
	if warning := classroom.GuardWarning(); warning != (locale.Text{}) {
		a.note(warning)
	}
	if c.Format == "gradescope" {
		return classroom.Gradescope(ctx, o, c.Metadata, cmp.Or(c.TotalTime, classroom.GradescopeTime))
	}
	a.console().AnnounceFirstBuild()
	if err := native.Platform.Compiler.Warm(ctx); err != nil && ctx.Err() == nil {
		return locale.F("a class's marks must come from the Go compiler, but %v", "全班评分必须使用 Go 编译器，但%v", err)
	}
	o.Progress = a.gradingProgress()
	summary, err := classroom.Grade(ctx, o)
	if ctx.Err() != nil && summary == nil {
		a.note(locale.F("\nStopped. The gradebook is as it was; the same command goes on from here.", "\n已中止。成绩册保持原样；再次运行同一命令即可继续。"))
		return exitStatus(statusInterrupted)
	} else if summary == nil {
		return err
	}
	return cmp.Or(err, c.sum(a, summary))
}

// gradingProgress redraws a bar on a terminal. Elsewhere it writes a line at
// the start, at the end, and every two seconds between.
func (a *app) gradingProgress() func(done, total int) {
	live := terminal.Is(a.stderr)
	screen := terminal.New(a.stderr, a.Lang)
	var last time.Time
	return func(done, total int) {
		if live {
			_, _ = fmt.Fprint(a.stderr, "\r", screen.Progress(&event.Progress{Label: locale.F("Marking", "正在评分").In(a.Lang), Done: done, Total: total}))
			if done == total {
				_, _ = fmt.Fprintln(a.stderr)
			}
		} else if done == total || time.Since(last) > 2*time.Second {
			last = time.Now()
			a.note(locale.F("marked %d of %d", "已评 %d/%d", done, total))
		}
	}
}

func (c *gradeCmd) sum(a *app, s *classroom.Summary) error {
	at := func(name string) string { return filepath.Join(c.Out, name) }
	list := func(texts []locale.Text) {
		const most = 20
		for _, text := range texts[:min(len(texts), most)] {
			a.say(locale.F("  %v", "  %v", text.Map(render.Clean)))
		}
		if len(texts) > most {
			a.say(locale.F("  and %d more", "  另有 %d 条", len(texts)-most))
		}
	}
	if len(s.Decisions) > 0 {
		a.say(locale.F("Files that need a decision: %d", "需要你来判定归属的文件：%d", len(s.Decisions)))
		list(s.Decisions)
		a.say(locale.F("Say whose each is in the column %s of %s, then run this command again.\n",
			"请在 %[2]s 的 %[1]s 列填写各文件属于谁，然后再次运行本命令。\n", gradebook.AssignColumn, at(gradebook.FilesXLSX)))
	}
	for _, status := range []record.Status{record.Graded, record.Incomplete, record.Unreadable, record.Missing} {
		if n := s.Rows[status]; n > 0 {
			a.say(locale.F("%v: %d", "%v：%d", status.Label(), n))
		}
	}
	if s.Reused > 0 {
		a.say(locale.F("unchanged since an earlier run: %d", "沿用此前的评分结果：%d", s.Reused))
	}
	if s.Flagged > 0 {
		a.say(locale.F("rows with a note to look at: %d", "有提示、需要留意的记录：%d", s.Flagged))
	}
	if len(s.Changes) > 0 {
		a.say(locale.F("\nTotals that this run has changed: %d", "\n本次运行改变的总分：%d", len(s.Changes)))
		list(s.Changes)
	}
	if len(s.Notes) > 0 {
		a.say(locale.F("\nPlease note:", "\n请留意："))
		list(s.Notes)
	}
	a.say(locale.F("\nGradebook:  %s and %s\nThe term:   %s\nThe class:  %s\nFeedback:   %s\nTo upload:  %s", "\n成绩册：  %s 和 %s\n学期总表：%s\n班级概况：%s\n学生反馈：%s\n上传文件：%s",
		at(gradebook.GradesCSV), at(gradebook.GradesXLSX), at(gradebook.TermXLSX), at(page.ClassFile), at(gradebook.FeedbackDir), at(site.Dir)))
	if s.Rows[record.Graded]+s.Rows[record.Incomplete] == 0 {
		a.note(locale.F("\nNo file is a copy of a chapter; %s says why. For your own chapters, add --course DIR.",
			"\n没有一个文件是某一章的副本，原因见 %s。如果是自编的章节，请加上 --course DIR。", at(gradebook.FilesCSV)))
	}
	if s.Unmarked > 0 {
		a.say(locale.F("\nWritten answers to mark: %d. Fill in the column mark of %s, then run this command again.",
			"\n有 %d 份简答题作答待评阅：请填写 %s 的 mark 列，然后再次运行本命令。", s.Unmarked, at(gradebook.WrittenXLSX)))
	}
	if s.Rows[record.Incomplete] > 0 {
		return locale.F("some answers could not be marked; the column notes says why", "部分作答未能评分，原因见 notes 列")
	}
	return nil
}
