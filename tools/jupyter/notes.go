package jupyter

import (
	"fmt"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render"
)

// label names a cell as Jupyter's reader can find it, which is not by its id.
func (n *notebook) label(id string) string {
	if count := n.counts[id]; count > 0 {
		return fmt.Sprintf("In[%d]", count)
	}
	if i := n.script.Index(id); i >= 0 {
		first, _, _ := strings.Cut(strings.TrimSpace(n.script.Cells[i].Source), "\n")
		return "“" + render.Shorten(first, 40) + "”"
	}
	return id
}

// labelled returns f with labels in place of ids.
func (n *notebook) labelled(f *event.Failure) *event.Failure {
	problems, callers := f.Problems(), slices.Clone(f.Callers)
	for i, p := range problems {
		problems[i].Cell, problems[i].Message = n.label(p.Cell), p.Naming(n.label)
	}
	for i := range callers {
		callers[i].Cell = n.label(callers[i].Cell)
	}
	return &event.Failure{Cause: f.Cause, Problem: problems[0], More: problems[1:], Callers: callers}
}

// waitNote says why a cell did not run, and what to do about it in Jupyter.
func (n *notebook) waitNote(id string, result session.Result) locale.Text {
	switch wait, other := n.script.WaitOf(result), n.label(result.WaitsFor); {
	case wait.Reason == script.ForFailure:
		return locale.F("Not run: it needs cell %s, which failed. Put that cell right and run it, then run this one again.",
			"未运行：它要用到单元格 %s，而那个单元格出错了。请先改正并运行它，再重新运行本单元格。", other)
	case wait.Reason == script.ForStop:
		return locale.F("Not run: it needs cell %s, which was interrupted. Run that cell to its end, then run this one again.",
			"未运行：它要用到单元格 %s，而那个单元格被中断了。请先把它运行完，再重新运行本单元格。", other)
	case wait.Cell == id:
		return locale.F("This exercise is not answered yet. Write your code in this cell, and run it again.", "这道练习尚未作答。请在本单元格中写下代码，再重新运行。")
	default:
		return locale.F("Not run: it needs your answer to the exercise in cell %s. Answer and run that cell, then run this one again.",
			"未运行：它要用到单元格 %s 中练习的答案。请先作答并运行那个单元格，再重新运行本单元格。", other)
	}
}

// orderNote says what order was assumed, if another could have changed what a cell showed. Sure is the cells
// that came with it in one command. A lesson's own cells are taken to be where their author put them.
func (n *notebook) orderNote(id string, sure []string) locale.Text {
	all := make([]string, len(n.script.Cells))
	for i, c := range n.script.Cells {
		all[i] = c.ID
	}
	if n.inLessonOrder(all) {
		return locale.Text{}
	}
	needs := n.session.Needs(id)
	needsOthers := slices.ContainsFunc(needs, func(other string) bool { return !slices.Contains(sure, other) })
	if !needsOthers {
		return locale.Text{}
	}
	// A cell outside a command may also be one that is no longer there.
	rivals := n.rivals(id, needs)
	involved := slices.DeleteFunc(all, func(other string) bool { return other != id && !rivals[other] && !slices.Contains(needs, other) })
	if len(sure) == 1 && len(rivals) == 0 || n.inLessonOrder(involved) {
		return locale.Text{}
	}
	at := slices.Index(involved, id)
	order := locale.F("after %v", " %v 之后", n.labels(involved[:at]))
	if below := involved[at+1:]; len(below) > 0 {
		order = locale.F("%v and before %v", "%v、%v 之前", order, n.labels(below))
	}
	return locale.F("This result assumes that the cell comes %v. Jupyter tells a kernel the order only when you Run All Cells.",
		"这个结果假定本单元格位于%v。只有“运行所有单元格”时，内核才能得知单元格的实际顺序。", order)
}

func (n *notebook) labels(ids []string) locale.Text {
	const most = 6
	var labels []locale.Text
	for _, id := range ids[:min(len(ids), most)] {
		labels = append(labels, locale.Same(n.label(id)))
	}
	if len(ids) > most {
		labels = append(labels, locale.Same("…"))
	}
	return locale.Join(locale.F(", ", "、"), labels...)
}

// rivals returns the cells whose place matters to a cell: those that may change a
// variable that it or its needs use, and those that declare one of their names again.
func (n *notebook) rivals(id string, needs []string) map[string]bool {
	// The session has made sure that those which compile are not too costly to check.
	n.analysis.Set(slices.DeleteFunc(n.script.Code(), func(c program.Cell) bool { return n.session.Diagnose(c.ID) != nil }))
	variables, declarers := map[string]bool{}, map[string][]string{}
	for _, c := range n.script.Cells {
		for _, name := range program.Declares(c.Source) {
			name, _, _ = strings.Cut(name, ".") // a method counts as its type
			if name != "_" && c.ID != id && !slices.Contains(declarers[name], c.ID) {
				declarers[name] = append(declarers[name], c.ID)
			}
		}
	}
	rivals := map[string]bool{}
	for _, ids := range declarers {
		if len(ids) > 1 && slices.ContainsFunc(ids, func(other string) bool { return slices.Contains(needs, other) }) {
			for _, other := range ids {
				rivals[other] = true
			}
		}
	}
	for _, u := range n.analysis.Units() {
		if u.ID == id || slices.Contains(needs, u.ID) {
			for variable := range u.Effects() {
				variables[variable] = variables[variable] || u.ID != id || !u.Owns(variable)
			}
		}
	}
	for _, u := range n.analysis.Units() {
		for variable, writes := range u.Effects() {
			if writes && variables[variable] && u.ID != id && !u.Owns(variable) {
				rivals[u.ID] = true
			}
		}
	}
	return rivals
}

// inLessonOrder reports whether the cells are all of one chapter, and in its order.
func (n *notebook) inLessonOrder(ids []string) bool {
	return slices.ContainsFunc(n.data.chapters, func(ch *course.Chapter) bool {
		return slices.ContainsFunc(ch.Versions(), func(l *lesson.Lesson) bool {
			rest := ids
			for _, c := range l.Cells {
				if len(rest) > 0 && rest[0] == c.ID {
					rest = rest[1:]
				}
			}
			return len(rest) == 0
		})
	})
}
