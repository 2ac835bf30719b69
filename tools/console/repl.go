package console

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/peterh/liner"

	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render/terminal"
)

// REPL runs what is typed as cells below the script's own.
func (r *Runner) REPL() error {
	var pending string // the earlier lines of an unfinished entry
	in := bufio.NewReader(os.Stdin)
	read := func(bool) (string, error) { return r.readLine(in) }
	interactive := terminal.Is(os.Stdin) && terminal.Is(r.out)
	if interactive {
		r.Note(locale.F("Type Go. Tab completes, Ctrl-C stops what is running, Ctrl-D quits, :help says more.",
			"请输入 Go 代码。Tab 补全，Ctrl-C 中断运行，Ctrl-D 退出，:help 查看说明。"))
		r.warm()
		complete := func(before string) program.Completions {
			return r.Script.Complete(r.Session, pending+before, len(pending+before))
		}
		p := newPrompt(complete, func() int { return len(pending) })
		defer p.close()
		read = p.read
	}
	for n := 1; ; {
		line, err := read(pending != "")
		entry := pending + line
		switch word := strings.TrimSpace(entry); {
		case errors.Is(err, liner.ErrPromptAborted):
			pending = ""
			continue
		case err != nil && !errors.Is(err, io.EOF):
			return err
		case word == ":quit" || word == ":q" || word == "exit" || word == "quit" || word == "" && err != nil:
			r.print(when(interactive && err != nil, "\n"))
			return nil
		case word == "":
		case strings.HasPrefix(word, ":"):
			r.Prose(replHelp.In(r.term.Lang))
		case err == nil && program.Unfinished(entry):
			pending = entry + "\n"
			continue
		default:
			if err := r.evaluate(fmt.Sprintf("in-%d", n), entry); err != nil {
				return err
			}
			n++
		}
		pending = ""
	}
}

var replHelp = locale.F("Each entry is a cell: declarations and statements in any mix, and a last bare expression is shown. "+
	"`fmt`, `math`, `rand`, `mat`, `lab` and the other allowed packages need no import.\n\n"+
	"- An entry goes on over several lines while a bracket is open; Ctrl-C drops it.\n"+
	"- Tab completes a name, and twice lists the choices. Up, Down and Ctrl-R search the history.\n"+
	"- An entry that fails leaves no trace. `:quit` or Ctrl-D ends the session.",
	"每次输入都是一个单元格：声明和语句可以混写，末尾单独的表达式会显示其值。"+
		"`fmt`、`math`、`rand`、`mat`、`lab` 等允许使用的包无须导入。\n\n"+
		"- 括号未闭合时可以继续输入下一行；按 Ctrl-C 放弃本次输入。\n"+
		"- 按 Tab 补全名字，连按两次列出所有候选。上、下方向键和 Ctrl-R 用于查找历史记录。\n"+
		"- 运行失败的输入不会留下任何影响。输入 `:quit` 或按 Ctrl-D 退出。")

// evaluate runs an entry, and keeps it only if it ran: a failed declaration
// would otherwise hide an earlier good one.
func (r *Runner) evaluate(id, code string) error {
	r.forgetInterrupts()
	r.Script.Append(id, code)
	r.Use(r.Script)
	o, quit := r.Run(id, Bare)
	if o.Status != script.Ran {
		r.Script.Remove(id)
	}
	return quit
}
