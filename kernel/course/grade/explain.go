package grade

import (
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// explain puts an outcome into words.
func (a *attempt) explain(m *Mark, o *outcome) {
	m.Status, m.Cases = o.status, o.cases
	switch t := o.trace; {
	case o.status == Passed:
	case o.status == NotMarked:
		m.Message = o.reason
		if t.Failure != nil && t.Failure.Cause == event.Refused {
			m.Failure = blame(t.Failure, o.own, m.ID)
		}
	case o.status == Waiting && a.lesson.Question(t.WaitsFor) != nil:
		m.WaitsFor = t.WaitsFor
		m.Message = locale.F("This builds on question `%s`: get that one right first.", "这个问题要用到问题 `%s` 的结果，请先做对那个问题。", t.WaitsFor)
	case o.status == Waiting:
		m.WaitsFor = t.WaitsFor
		m.Message = locale.F("The check needs cell `%s`, which does not run with these answers.", "检查需要单元格 `%s`，但它在当前的作答下无法运行。", t.WaitsFor)
	case o.withheld != "":
		m.Withheld, m.Failure = o.withheld, blame(t.Failure, o.own, m.ID)
		m.Insight = Line
		m.Message = locale.F("An answer may use only the data that it is given. What the check judges it by must stay out of its reach, also through helpers, the lesson's functions and variables.",
			"作答只能使用传给它的数据。检查用来评判它的数据不能被它接触到，通过辅助函数、课文中的函数或变量也不行。")
	case o.fault != nil && o.fault.changed != "":
		m.Message = locale.F("Your code changes what it is given, which its caller still needs. Work on a copy.", "代码改动了传入的参数，而调用者还要用到它。请在副本上操作。")
		m.Detail, m.Insight = o.fault.detail(false), Claim
	case o.fault != nil:
		m.Message, m.Insight = a.describe(o)
		m.Detail = o.fault.detail(a.options.HideSeeded && o.fault.in.Seeded)
	default:
		m.Failure = blame(t.Failure, o.own, m.ID)
		m.Message = whyFailed(m.Failure)
		if m.Failure.Line > 0 {
			m.Insight = Line
		}
		if n := len(t.Cases); n > 0 {
			m.Detail = t.Cases[n-1].setting()
		}
	}
	if o.status == Failed && o.passedWith != nil {
		m.Message = locale.F("This passes only together with your own answer to `%s`. It must also pass with the worked answer there, and does not.",
			"这份作答只有配合你自己对 `%s` 的作答才能通过。换用那里的参考解答后它也应当通过，但实际没有。", strings.Join(o.passedWith, "`, `"))
	} else if o.mistake != "" {
		a.nameMistake(m, o)
	}
}

// blame returns f with only the places that are in the learner's own cells,
// for the others would show checks and solutions.
func blame(f *event.Failure, own map[string]bool, question string) *event.Failure {
	blamed := &event.Failure{Cause: f.Cause, Problem: event.Problem{Place: event.Place{Cell: question}, Message: f.Message}}
	var places []event.Place
	for _, p := range slices.Concat([]event.Place{f.Place}, f.Callers) {
		if own[p.Cell] {
			p.Cell = script.AnswerID(p.Cell)
			places = append(places, p)
		}
	}
	if places != nil {
		blamed.Place, blamed.Callers = places[0], places[1:]
	}
	blamed.More = slices.DeleteFunc(slices.Clone(f.More), func(p event.Problem) bool { return !own[p.Cell] })
	return blamed
}

func whyFailed(f *event.Failure) locale.Text {
	switch {
	case f.Cause == event.Compile && f.Line == 0:
		return locale.F("The check cannot call your code. Keep the starter's names, parameters and result types.",
			"检查无法调用你的代码。请保留初始代码中的名称、参数和返回值类型。")
	case f.Cause == event.Compile && len(program.Undefined(f)) > 0:
		return locale.F("Your code does not compile. A check sees the lesson's cells as they came and your answer cells, so put your own helpers in an answer cell.",
			"代码无法编译。检查只使用课文原有的单元格和你的作答单元格，因此自己写的辅助函数请放在作答单元格中。")
	case f.Cause == event.Compile:
		return locale.F("Your code does not compile.", "代码无法编译。")
	case f.Cause == event.Limit:
		return locale.F("The check was stopped at a limit. Does every loop and every recursion come to an end?", "检查因超出限制而中止。每个循环和递归都能结束吗？")
	}
	return locale.F("Your code stopped with an error.", "代码运行时出错。")
}

// whyStopped explains a failure that does not count against the answer.
func (g *Grader) whyStopped(f *event.Failure) locale.Text {
	switch {
	case f.Cause == event.Refused:
		return locale.F("Only the Go compiler can run this answer faithfully, but %v",
			"这份作答只有用 Go 编译器才能准确运行，但%v", g.whyNoCompiler())
	case f.Cause == event.Limit && g.options.Engine == session.Yaegi:
		return locale.F("The interpreter reached a limit (%v). The code may loop for ever, or only need the compiler, but %v",
			"解释器达到了限制（%v）。代码可能陷入了死循环，也可能只是需要编译器，但%v", f.Message, g.whyNoCompiler())
	}
	return locale.F("The check could not be run, through no fault of the answer: %v", "检查未能运行，这与作答无关：%v", f.Message)
}

// whyNoCompiler has the remedy, which for a release is never to install Go.
func (g *Grader) whyNoCompiler() error {
	if err := g.options.Platform.Compiler.Available(); err != nil {
		return err
	}
	return locale.F("this check did not use it: check again", "本次检查没有用到它：请重新检查")
}

func staleGolden(why locale.Text) locale.Text {
	return locale.F("The chapter's pinned values cannot be used (%v). Its author should run `labbook author sync`.",
		"本章固定用例的期望值无法使用（%v）。请章节作者运行 `labbook author sync`。", why)
}
