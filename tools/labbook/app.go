package main

import (
	"fmt"
	"io"
	"time"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/workspace"
)

// globals are the flags that every command takes.
type globals struct {
	Lang      locale.Lang `enum:"en,zh" default:"en" placeholder:"en|zh" help:"Language (default: from the locale)." zh:"语言（默认跟随系统区域设置）。"`
	Workspace string      `default:"labbook-work" env:"LABBOOK_WORKSPACE" placeholder:"DIR" help:"Folder for your answers, figures and data (default: ./labbook-work)." zh:"存放答案、图和数据的目录（默认为 ./labbook-work）。"`
	Course    string      `env:"LABBOOK_COURSE" placeholder:"DIR" help:"A teacher's own chapters, in place of the built-in ones." zh:"使用教师自编的章节，而不是内置章节。"`

	TimeLimit   time.Duration `placeholder:"TIME" help:"Longest that a cell may run, such as 30s or 5m." zh:"单元格的最长运行时间，如 30s、5m。"`
	MemoryLimit byteSize      `placeholder:"SIZE" help:"Most memory that cells may use, such as 4GB." zh:"单元格可用的最大内存，如 4GB。"`
	StackLimit  byteSize      `placeholder:"SIZE" help:"Deepest that a call stack may grow, such as 512MB." zh:"调用栈的最大容量，如 512MB。"`
	OutputLimit byteSize      `placeholder:"SIZE" help:"Most that a cell may print, such as 10MB." zh:"单元格的最大输出量，如 10MB。"`

	Version versionFlag `help:"Show the version." zh:"显示版本。"`
	Help    helpFlag    `short:"h" help:"Show help." zh:"显示帮助。"`
}

// Validate refuses a time limit that no cell could meet.
func (g *globals) Validate() error {
	if g.TimeLimit < 0 {
		return locale.F("--time-limit must not be negative", "--time-limit 不能为负数")
	}
	return nil
}

// app is what a command works with: the global flags and the output streams.
type app struct {
	globals
	stdout, stderr io.Writer
}

// say prints a line of the command's result in the user's language.
func (a *app) say(en, zh string, args ...any) {
	_, _ = fmt.Fprintln(a.stdout, locale.F(en, zh, args...).In(a.Lang))
}

// note prints a line that is no part of the result, so that pipes stay clean.
func (a *app) note(en, zh string, args ...any) {
	_, _ = fmt.Fprintln(a.stderr, locale.F(en, zh, args...).In(a.Lang))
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
