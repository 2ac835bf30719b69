package main

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render"
	"github.com/labbook/labbook/kernel/render/terminal"
	"github.com/labbook/labbook/tools/console"
)

// cellFlags say how cells are run, for every command that runs them.
type cellFlags struct {
	Long      bool           `help:"Also run the cells that are tagged long." zh:"同时运行标记为 long 的耗时单元格。"`
	Solutions bool           `help:"Use the reference solutions for the exercises." zh:"练习部分使用参考答案。"`
	Engine    session.Engine `enum:"auto,yaegi,go" default:"auto" help:"Interpret, compile, or choose for each cell (default: auto)." zh:"解释执行、编译执行，或逐个单元格自动选择（默认为 auto）。"`
}

func (f cellFlags) options() script.Options {
	return script.Options{Solutions: f.Solutions, Long: f.Long}
}

type runCmd struct {
	chapterArg
	Step bool   `xor:"form" help:"Go a cell at a time, with the prose; edit cells in your editor." zh:"连同课文逐个单元格运行，并可用编辑器修改单元格。"`
	Cell string `placeholder:"ID" help:"Run this cell only, after those it needs. With --step, start at this cell or question." zh:"只运行此单元格（先运行它所依赖的单元格）；与 --step 同用时从此单元格或问题开始。"`
	cellFlags
	JSON bool `xor:"form" help:"Print one JSON object a cell." zh:"每个单元格输出一个 JSON 对象。"`
}

func (c *runCmd) Run(a *app) error {
	mine, err := a.load(c.Chapter)
	if err != nil {
		return err
	}
	options := c.options()
	// Naming a cell asks for it and all that it needs, however long they take.
	options.Long = c.Long || c.Cell != "" || c.Step
	s, err := script.OfCopy(mine, options)
	if err != nil {
		return err
	}
	ids := s.CellIDs()
	if c.Cell != "" && s.Cell(c.Cell) == nil && (!c.Step || s.Question(c.Cell) == nil) {
		return course.Unknown(locale.F("cell", "单元格"), c.Cell, ids)
	} else if c.Cell != "" {
		ids = []string{c.Cell}
	}
	if len(ids) == 0 && !c.Step {
		return locale.F("%s has no cells: a cell is a fence that opens with ```go id=\"name\"; a bare ```go fence is only an illustration",
			"%s 中没有单元格：单元格是以 ```go id=\"name\" 开头的代码块，只写 ```go 的代码块仅作示意", s.Name)
	}
	style := console.Bare
	if c.JSON {
		style = console.Silent
	} else if len(ids) > 1 && !c.Step {
		style = console.Labelled
		a.console().Title(s.Lesson)
	}
	a.warnOf(mine)
	running := a.sessionOptions(c.Engine, c.Step)
	running.Name, _ = filepath.Abs(mine.Path) // with no name, slow cells are found anew
	r := a.runner(s, mine.Chapter, running)
	defer r.Close()
	if c.Step {
		return c.step(a, r, mine)
	}
	return c.all(a, r, mine, ids, style)
}

func (c *runCmd) all(a *app, r *console.Runner, mine *workspace.Copy, ids []string, style console.Style) error {
	count := map[script.Status]int{}
	for _, id := range ids {
		o, quit := r.Run(id, style)
		count[o.Status]++
		if c.JSON {
			if err := a.printJSON(newCellRecord(o, r.Script, c.Engine, a.Lang)); err != nil {
				return err
			}
		}
		if quit != nil {
			return quit
		}
	}
	if style == console.Labelled {
		a.say(locale.F("\n%v", "\n%v", tally(count)))
		if count[script.Unanswered] > 0 {
			a.say(a.howToAnswer(mine))
		}
	}
	if count[script.Failed] > 0 {
		return exitStatus(statusFailed)
	}
	return nil
}

func (a *app) howToAnswer(mine *workspace.Copy) locale.Text {
	switch {
	case mine.Chapter.Alone():
		return locale.F("An exercise in a file of your own counts as answered once it no longer says TODO.",
			"在你自己的文件中，练习里不再含有 TODO 时即视为已作答。")
	case mine.Exists:
		return locale.F("Answer them in %s, or see the finished lab with --solutions.", "请在 %s 中作答，或加上 --solutions 查看完整的实验结果。", mine.Path)
	}
	return locale.F("To answer them: %s. To see the finished lab, add --solutions.", "开始作答：%s。加上 --solutions 可查看完整的实验结果。",
		a.command("start", nameOf(mine.Chapter)))
}

func countOf(outcomes []script.Outcome) map[script.Status]int {
	count := map[script.Status]int{}
	for _, o := range outcomes {
		count[o.Status]++
	}
	return count
}

func tally(count map[script.Status]int) locale.Text {
	parts := []locale.Text{locale.F("Cells run: %d", "已运行 %d 个单元格", count[script.Ran])}
	add := func(status script.Status, part locale.Text) {
		if count[status] > 0 {
			parts = append(parts, part)
		}
	}
	add(script.Failed, locale.F("failed: %d", "%d 个失败", count[script.Failed]))
	add(script.Skipped, locale.F("skipped: %d", "%d 个跳过", count[script.Skipped]))
	add(script.Waiting, locale.F("waiting: %d", "%d 个在等待", count[script.Waiting]))
	add(script.Unanswered, locale.F("exercises to answer: %d", "%d 道练习未作答", count[script.Unanswered]))
	return locale.F("%v.", "%v。", locale.Join(locale.F("; ", "，"), parts...))
}

// cellRecord is a line of run --json. Programs rely on its names.
type cellRecord struct {
	Cell    string         `json:"cell"`
	Engine  session.Engine `json:"engine"`
	Stdout  string         `json:"stdout"`
	Error   string         `json:"error"`
	Seconds float64        `json:"seconds"`
	Wait    float64        `json:"wait"`
	Status  script.Status  `json:"status"`
	Note    string         `json:"note,omitempty"`
}

func newCellRecord(o script.Outcome, s *script.Script, asked session.Engine, lang locale.Lang) cellRecord {
	if asked == session.Auto {
		asked = session.Yaegi
	}
	record := cellRecord{
		Cell: o.ID, Engine: cmp.Or(o.Engine, asked), Stdout: render.Plain(o.Events),
		Seconds: o.Running.Seconds(), Wait: o.Wait.Seconds(), Status: o.Status, Note: o.Note.In(lang),
	}
	if o.Failure != nil {
		record.Error = strings.TrimSpace(terminal.Terminal{Width: 80, Lang: lang}.Failure(o.Failure, s.Source))
	}
	return record
}

func (c *runCmd) step(a *app, r *console.Runner, mine *workspace.Copy) error {
	return r.Step(console.Lesson{
		Workspace: a.workspace(), Copy: mine, Solutions: c.Solutions, Long: c.Long, Limits: a.limits(),
	}, c.Cell, os.Stdin)
}
