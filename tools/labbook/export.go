package main

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/store"
	"github.com/labbook/labbook/tools/export"
	"github.com/labbook/labbook/tools/export/enclosure"
)

type exportCmd struct {
	Chapter []string `arg:"" help:"A chapter's number or name, or the path of a Markdown file. A lab report may have several." zh:"章的序号或名称，也可以是 Markdown 文件的路径。一份实验报告可以包含多章。"`
	To      string   `required:"" enum:"md,docx,html,ipynb,go" help:"Your copy, a lab report for Word or a browser, a Jupyter notebook or a Go module." zh:"导出为作答文件、Word 或网页形式的实验报告、Jupyter 笔记本或 Go 模块。"`
	Output  string   `required:"" short:"o" placeholder:"PATH" help:"The file to write; for go, a new folder." zh:"要写入的文件；导出为 go 时是一个新目录。"`
	cellFlags
	Name      string `help:"Your name, for the file that you hand in (default: as in your copy)." zh:"写入所提交文件的姓名（默认取自副本）。"`
	StudentID string `placeholder:"ID" help:"Your student number, likewise." zh:"写入所提交文件的学号（默认同上）。"`
	Class     string `help:"Your class, likewise." zh:"写入所提交文件的班级（默认同上）。"`
}

func (c *exportCmd) isReport() bool {
	return c.To == string(export.HTML) || c.To == string(export.Word)
}

func (c *exportCmd) Run(a *app) error {
	if len(c.Chapter) > 1 && !c.isReport() {
		return locale.F("--to %s takes one chapter; only a lab report, as docx or html, can have several",
			"--to %s 一次只能导出一章；只有 docx 或 html 格式的实验报告可以包含多章", c.To)
	}
	works, err := c.load(a)
	if err != nil {
		return err
	}
	var data []byte
	switch work := &works[0]; c.To {
	case "go":
		return c.module(a, *work)
	case "md":
		// Handing in runs nothing, so that no broken cell can stand in its way.
		if data = work.Bytes(); work.FromNotebook() {
			data = []byte(work.Text())
		}
	case "ipynb":
		if err = c.run(a, work); err == nil {
			data, err = export.Notebook(*work)
		}
	default:
		data, err = c.report(a, works)
	}
	if err != nil {
		return err
	}
	return c.write(a, data)
}

// load reads every chapter before any is run, so that a slip in the last costs no wait.
func (c *exportCmd) load(a *app) (works []export.Work, err error) {
	seen := map[string]bool{}
	for _, name := range c.Chapter {
		mine, err := a.load(name)
		if err != nil {
			return nil, err
		} else if seen[mine.Path] {
			continue
		}
		seen[mine.Path] = true
		if err := c.checkOutput(mine); err != nil {
			return nil, err
		}
		a.warnOf(mine)
		if !mine.Exists && !c.Solutions {
			a.note(locale.F("You have no copy of %s, so this export holds no answers to it.", "你还没有 %s 的副本，因此导出的内容不含这一章的答案。", mine.Chapter.Name))
		}
		s, err := script.OfCopy(mine, c.options())
		if err != nil {
			return nil, err
		}
		work := export.WorkOf(mine, s, nil)
		// A teacher's grade reads these details from whatever is handed in.
		own := cmp.Or(work.Student, a.workspace().Student())
		if work.Lesson, err = work.SetStudent(lesson.Student{Name: cmp.Or(c.Name, own.Name), Number: cmp.Or(c.StudentID, own.Number), Class: cmp.Or(c.Class, own.Class)}); err != nil {
			return nil, err
		}
		works = append(works, work)
	}
	return works, nil
}

func (c *exportCmd) run(a *app, work *export.Work) (err error) {
	options := a.sessionOptions(c.Engine, false)
	options.Data = work.Chapter.Data()
	if work.Outcomes, err = a.console().Collect(work.Script, options); err != nil {
		return err
	}
	if err := work.AddKept(a.workspace()); err != nil {
		return err
	}
	if count := countOf(work.Outcomes); count[script.Ran] < len(work.Outcomes) {
		a.note(tally(count))
		if count[script.Skipped] > 0 {
			a.note(locale.F("Add --long to include the long cells.", "加上 --long 可包含耗时单元格的结果。"))
		}
	}
	return nil
}

func (c *exportCmd) report(a *app, works []export.Work) (data []byte, err error) {
	for i := range works {
		work := &works[i]
		if err := c.run(a, work); err != nil {
			return nil, err
		}
		for _, gap := range work.Gaps() {
			if len(works) > 1 {
				gap = locale.F("%s: %v", "%s：%v", work.Chapter.Name, gap)
			}
			if !c.Solutions {
				a.note(gap)
			}
		}
	}
	return export.Report(export.Format(c.To), time.Now(), works...)
}

// checkOutput refuses a bad path before any time is spent on running cells.
func (c *exportCmd) checkOutput(mine *workspace.Copy) error {
	if c.To == "go" {
		return export.CheckFolder(c.Output)
	}
	if isDir(c.Output) {
		return locale.F("%s is a folder: name a file, such as %s", "%s 是目录：请指定文件名，如 %s", c.Output, filepath.Join(c.Output, mine.Chapter.Name+"."+c.To))
	}
	if sameFile(c.Output, mine.Path) || sameFile(c.Output, mine.Chapter.File) {
		return locale.F("%s is the file being exported: choose another name", "%s 正是要导出的文件：请另选一个文件名", c.Output)
	}
	return nil
}

// write keeps a backup of any file that it replaces, an earlier HTML report
// aside. One for Word may have been edited since.
func (c *exportCmd) write(a *app, data []byte) error {
	if info, err := os.Stat(c.Output); err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(c.Output, data, 0o644) // a pipe or a device, which renaming would destroy
	}
	old, err := os.ReadFile(c.Output)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return locale.F("cannot write %s: %v", "无法写入 %s：%v", c.Output, err)
	}
	if len(old) > 0 && !bytes.Equal(old, data) && !bytes.Contains(old[:min(len(old), 200)], []byte(enclosure.Generator)) {
		backup, err := a.workspace().Backup(c.Output, old)
		if err != nil {
			return err
		}
		a.note(locale.F("The old %s is now %s", "原有的 %s 已备份到 %s", c.Output, backup))
	}
	if err := store.WriteFile(c.Output, data); err != nil {
		return locale.F("cannot write %s: %v", "无法写入 %s：%v", c.Output, err)
	}
	a.say(locale.F("Wrote %s", "已写入 %s", c.Output))
	return nil
}

func (c *exportCmd) module(a *app, work export.Work) error {
	files, left, err := export.Module(work)
	if err != nil {
		return err
	}
	if len(left) > 0 {
		a.note(locale.F("Left out, as they are long (--long includes them), unanswered or broken, or need a cell that is: %s",
			"以下单元格未包含在内，因为它们耗时较长（加上 --long 可包含）、未作答、无法编译，或依赖这样的单元格：%s", strings.Join(left, ", ")))
	}
	if err := export.WriteFolder(c.Output, files); err != nil {
		return err
	}
	a.say(locale.F("Wrote %s. Run it with: go run -C %s .", "已写入 %s。运行方法：go run -C %s .", c.Output, quote(c.Output)))
	return nil
}
