package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/engine/native"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render"
	"github.com/labbook/labbook/tools/console"
)

// globals are the flags that every command takes.
type globals struct {
	Lang      locale.Lang `enum:"en,zh" default:"en" placeholder:"en|zh" help:"Language (default: from the locale)." zh:"语言（默认跟随系统区域设置）。"`
	Workspace string      `env:"LABBOOK_WORKSPACE" placeholder:"DIR" help:"Folder for your answers, figures and data (default: ./labbook-work, or the one that a double-click opened)." zh:"存放答案、图和数据的目录（默认为 ./labbook-work，或双击启动时打开的那个目录）。"`
	Course    string      `env:"LABBOOK_COURSE" placeholder:"DIR" help:"A teacher's own chapters, in place of the built-in ones." zh:"使用教师自编的章节，而不是内置章节。"`

	TimeLimit   time.Duration `placeholder:"TIME" help:"Longest that a cell may run, such as 30s or 5m." zh:"单元格的最长运行时间，如 30s、5m。"`
	MemoryLimit byteSize      `placeholder:"SIZE" help:"Most memory that cells may use, such as 4GB." zh:"单元格可用的最大内存，如 4GB。"`
	StackLimit  byteSize      `placeholder:"SIZE" help:"Deepest that a call stack may grow, such as 512MB." zh:"调用栈的最大容量，如 512MB。"`
	OutputLimit byteSize      `placeholder:"SIZE" help:"Most that a cell may print, such as 10MB." zh:"单元格的最大输出量，如 10MB。"`

	Version versionFlag `help:"Show the version." zh:"显示版本。"`
	Help    helpFlag    `short:"h" help:"Show help." zh:"显示帮助。"`
}

// Validate refuses settings with which no command could work.
func (g *globals) Validate() error {
	if info, err := os.Stat(cmp.Or(g.Workspace, workspaceName)); err == nil && !info.IsDir() {
		return locale.F("the workspace %s is a file: give a folder with --workspace", "工作区 %s 是一个文件：请用 --workspace 指定目录", cmp.Or(g.Workspace, workspaceName))
	}
	if g.TimeLimit < 0 {
		return locale.F("--time-limit must not be negative", "--time-limit 不能为负数")
	}
	return nil
}

// app is what a command works with: the global flags and the output streams.
type app struct {
	globals
	stdout, stderr io.Writer
	usualWorkspace string // the workspace, if it is the default one
}

// say prints a line of the command's result in the user's language.
func (a *app) say(message locale.Text) {
	_, _ = fmt.Fprintln(a.stdout, render.Clean(message.In(a.Lang)))
}

// note prints a line that is no part of the result, so that pipes stay clean.
func (a *app) note(message locale.Text) {
	_, _ = fmt.Fprintln(a.stderr, render.Clean(message.In(a.Lang)))
}

func (a *app) course() (*course.Course, error) { return course.Open(a.Course) }

func (a *app) workspace() workspace.Workspace { return workspace.Workspace{Dir: a.Workspace} }

// chapter finds the chapter that a CHAPTER argument names.
func (a *app) chapter(arg string) (*course.Chapter, error) {
	c, err := a.course()
	if err != nil {
		return nil, err
	}
	return c.Find(arg)
}

// chapterArg is the first argument of most commands.
type chapterArg struct {
	Chapter string `arg:"" help:"A chapter's number or name, or the path of a Markdown file." zh:"章的序号或名称，也可以是 Markdown 文件的路径。"`
}

// load reads the learner's copy of a chapter, or a fresh one if there is none.
func (a *app) load(arg string) (*workspace.Copy, error) {
	ch, err := a.chapter(arg)
	if err != nil {
		return nil, err
	}
	return a.workspace().Load(ch, a.Lang)
}

// warnOf reports damage in a copy, answers that are out of place, and a revision that it has missed.
func (a *app) warnOf(mine *workspace.Copy) {
	problems := mine.Work(mine.Original).Problems
	a.console().Problems(mine.Name, problems)
	for _, field := range slices.Sorted(maps.Keys(mine.Conflicts)) {
		a.note(locale.F("%s was changed both in labbook and in an editor, and the file has the editor's version. Choose one in the browser; the other is also in %s.",
			"%s 在 labbook 和编辑器中都被修改过，文件中现在是编辑器的版本。请在浏览器中选择保留哪一个；另一个版本也备份在 %s。",
			strings.TrimPrefix(field, workspace.AnswerMark), filepath.Join(a.Workspace, "backups")))
	}
	if len(mine.Restored) > 0 {
		a.note(locale.F("%v If you meant to go back, copy %s over it.", "%v如果你本来就想退回那个版本，请用 %s 覆盖它。",
			mine.MergeNotice(), a.workspace().UnmergedPath(mine.Chapter)))
	}
	if len(problems) > 0 && mine.Exists && !mine.Chapter.Alone() && !mine.FromNotebook() {
		a.note(locale.F("`%s` repairs the file, keeping the answers that it can read and a backup.",
			"运行 `%s` 可修复此文件：能识别的答案会保留，原文件会备份。", a.command("start", nameOf(mine.Chapter))))
	} else if mine.Outdated && !mine.FromNotebook() {
		a.note(locale.F("This chapter has been revised. `%s` brings your copy up to date and keeps your answers.",
			"本章已有修订。运行 `%s` 可更新你的副本，已有的答案会保留。", a.command("start", nameOf(mine.Chapter))))
	}
}

func (a *app) limits() worker.Limits {
	return worker.Limits{Time: a.TimeLimit, Memory: int64(a.MemoryLimit), Stack: int64(a.StackLimit), Output: int64(a.OutputLimit)}
}

func (a *app) console() *console.Console { return console.New(a.stdout, a.stderr, a.Lang) }

// runner starts a session whose figures are saved in the workspace.
func (a *app) runner(s *script.Script, ch *course.Chapter, options session.Options) *console.Runner {
	c := a.console()
	c.SaveFigure = func(name string, svg []byte) (string, error) { return a.workspace().SaveFigure(ch, name, svg) }
	options.Data = ch.Data()
	return c.NewRunner(s, options)
}

func (a *app) sessionOptions(engine session.Engine, editable bool) session.Options {
	return session.Options{Platform: native.Platform, Engine: engine, Workspace: a.Workspace, Limits: a.limits(), Editable: editable}
}

// printJSON prints v on one line.
func (a *app) printJSON(v any) error {
	encoder := json.NewEncoder(a.stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}
