// Package project starts a notebook of the learner's own from a chapter.
//
// The chapter's definitions are copied in, with the learner's answers, and not
// referred to. The notebook is then one file, whose code a revision of the chapter
// cannot change. Only the chapter's data files are read where they are.
package project

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/locale"
)

// Aim is the id of the question that opens a project. The section after it has the definitions.
const Aim = "project.aim"

// These guide the learner, and are no part of a report.
var (
	leftOut = locale.F("Left out, because they need an answer or a long run, or do not compile: ",
		"以下单元格依赖尚未作答的练习或耗时较长的单元格，或者无法编译，因此没有复制：")
	invitation = locale.F("// All that is defined above can be used here.", "// 上面定义的名称都可以在这里使用。")
)

// WithoutAdvice returns a project's prose or code less the lines with which Start guides the learner.
func WithoutAdvice(text string, lang locale.Lang) string {
	return strings.Join(slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool {
		return line == invitation.In(lang) || strings.HasPrefix(line, leftOut.In(lang))
	}), "\n")
}

// Start writes a new notebook into w, and returns its path.
func Start(w workspace.Workspace, from *workspace.Copy, title string) (path string, err error) {
	title = strings.Join(strings.Fields(title), " ")
	var text strings.Builder
	say := func(t locale.Text) { text.WriteString(t.In(from.Lang) + "\n\n") }
	written := func(id string, prompt locale.Text) {
		fmt.Fprintf(&text, "<!-- question id=%q kind=\"written\" optional=true -->\n\n", id)
		say(prompt)
		text.WriteString("<!-- answer -->\n\n<!-- /answer -->\n\n<!-- /question -->\n\n")
	}
	cell := func(id, source string) {
		text.WriteString(lesson.Fence(fmt.Sprintf(`go id=%q tags=[%q]`, id, lesson.TagScratch), source) + "\n")
	}

	fmt.Fprintf(&text, "---\nformat: %d\nlang: %s\n", lesson.Format, from.Lang)
	if len(from.Chapter.DataFiles()) > 0 {
		fmt.Fprintf(&text, "%s: %q\n", course.DataKey, from.Chapter.ID)
	}
	fmt.Fprintf(&text, "---\n\n# %s\n\n", title)
	written(Aim, locale.F("## Aim\n\nWhat do you want to find out, and how?", "## 实验目的\n\n你想研究什么问题？打算怎样做？"))
	say(locale.F("## Definitions\n\nThese cells were copied from “%s”, with the answers to its exercises.",
		"## 已有的定义\n\n以下单元格连同练习的答案复制自“%s”。", from.Title))
	taken, missing := definitions(from)
	if len(missing) > 0 {
		say(locale.F("%v%s.", "%v%s。", leftOut, strings.Join(missing, ", ")))
	}
	for _, c := range taken {
		if !declaresOnly(c.Source) {
			c.Source = c.Seeded()
		}
		// The ids differ from the chapter's, or the notebook would be taken for a copy of it.
		cell(from.Chapter.ID+"."+c.ID, c.Source)
	}
	say(locale.F("## Experiments", "## 实验过程"))
	cell("scratch-1", invitation.In(from.Lang))
	written("project.results", locale.F("## Results and analysis\n\nWhat did you find, and why?", "## 结果与分析\n\n你得到了什么结果？原因是什么？"))
	written(workspace.Reflection, locale.F("## Reflection\n\nWhat would you try next?", "## 小结与心得体会\n\n下一步还想尝试什么？"))

	l, err := lesson.Parse(title, []byte(strings.TrimSpace(text.String())+"\n"))
	if err == nil {
		l, err = l.SetStudent(from.Student)
	}
	if err != nil {
		return "", err
	}
	return w.AddProject(title, l.Bytes())
}

// definitions returns the cells that declare something, with those that they
// need, and the ids of the declaring cells that could not run.
func definitions(from *workspace.Copy) (taken []program.Cell, missing []string) {
	s := script.Of(from)
	graph, wanted := s.Analysis(), map[string]bool{}
	for _, c := range s.Code() {
		if len(program.Declares(c.Source)) == 0 {
			continue
		}
		needed := append(graph.Needs(c.ID), c.ID)
		if slices.ContainsFunc(needed, func(id string) bool { return s.Held(id) || !graph.Unit(id).OK() }) {
			missing = append(missing, c.ID)
			continue
		}
		for _, id := range needed {
			wanted[id] = true
		}
	}
	return slices.DeleteFunc(s.Code(), func(c program.Cell) bool { return !wanted[c.ID] }), missing
}

// declaresOnly reports whether a cell runs nothing, and so has no use for a seed.
func declaresOnly(source string) bool {
	file, err := parser.ParseFile(token.NewFileSet(), "", "package p\n"+source, parser.SkipObjectResolution)
	return err == nil && !slices.ContainsFunc(file.Decls, func(d ast.Decl) bool {
		group, ok := d.(*ast.GenDecl)
		return ok && group.Tok == token.VAR
	})
}
