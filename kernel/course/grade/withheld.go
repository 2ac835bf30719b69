package grade

import (
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/locale"
)

// withheld returns the resources that an answer may not use: those of its
// check that none of the key's right answers needs. A students' edition has
// no such answers, and reads the list from the golden file.
func (g *Grader) withheld(q *lesson.Question) []string {
	if known, ok := g.withheldBy.Load(q); ok {
		return known.([]string)
	}
	var names []string
	if g.script.Solution(q) == nil {
		if pinned, _ := g.golden(q); pinned != nil { // judge reports any error
			names = pinned[""].withheld
		}
		return names
	}
	above := g.script.Above(q)
	for i, right := range slices.Concat([]*lesson.Cell{g.script.Solution(q)}, g.key.Entry(q.ID).Alternatives) {
		p := above.Prefix(len(above.Units()))
		answer := p.Add(script.Answer(q, right.Source).Cell)
		check := p.Add(g.script.Check(q, 0).Cell)
		if !answer.OK() || !check.OK() {
			continue
		}
		if i == 0 {
			names = p.Private(check, answer)
		}
		used := p.Uses(check, answer)
		if names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(used, name) }); len(names) == 0 {
			break
		}
	}
	g.withheldBy.Store(q, names)
	return names
}

func outOfReach(resource string) locale.Text {
	name, assigned := strings.CutSuffix(resource, program.Assigned)
	switch {
	case name == program.WorkspaceFiles:
		return locale.F("this leads to the workspace's files, which the check uses", "这里会用到工作区中的文件，而这些文件是检查所用的")
	case assigned && !strings.HasPrefix(name, `"`):
		return locale.F("this changes the lesson's variable %s, which the check uses", "这里改动了课文中的变量 %s，而检查要用到它", name)
	}
	return locale.F("this leads to %s, which the answer was not given", "这里会用到 %s，但它并没有传给这份作答", name)
}
