package author

import (
	"fmt"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/lazy"
	"github.com/labbook/labbook/kernel/locale"
)

// tableRule is the line below a table's header, as Sync writes it.
var tableRule = lazy.Regexp(`(?m)^\|(?: :?-+:? \|)+$`)

// lintReport compares the text for the lab report with its lesson. A report is
// made whatever that text lacks or has to spare, so those findings are notes.
func lintReport(l *lesson.Lesson, r *lesson.Report) (found findings) {
	note := func(line int, message locale.Text) {
		found = append(found, Finding{File: r.File.Name, Line: line, Message: message, Note: true})
	}
	for _, c := range r.File.Cells {
		if original := l.Cell(c.ID); original == nil {
			note(c.Line-1, locale.Of(course.Unknown(locale.F("cell", "单元格"), c.ID, l.CellIDs())))
		} else if original.Has(lesson.TagExercise) || c.Source != "" {
			note(c.Line-1, locale.F("the method lists a cell of the lesson, and no exercise, by an empty fence with its id",
				"“实验内容”中应当用带 id 的空代码块列出课文的单元格，且不能列出练习"))
		}
	}
	ids := resultIDs(l)
	listed, last := map[string]bool{}, -1
	for _, item := range r.Items {
		at := slices.Index(ids, item.ID)
		switch c := l.Cell(item.ID); {
		case at < 0:
			note(item.Line, locale.Of(course.Unknown(locale.F("question or cell", "问题或单元格"), item.ID, ids)))
			continue
		case at <= last:
			note(item.Line, locale.F("%s is listed twice, or out of the lesson's order", "%s 重复列出，或与课文中的顺序不符", item.ID))
		case l.Question(item.ID) != nil && (item.Omitted || item.Heading.Line != 0):
			note(item.Line, locale.F("question %s is always in the report, under its own title", "问题 %s 总会以它自己的标题出现在报告中", item.ID))
		case c != nil && c.Output != "" && !item.Omitted:
			tables := len(tableRule().FindAllString(c.Output, -1))
			if n := tables + len(figureLink().FindAllString(c.Output, -1)); len(item.Captions) != n && len(item.Captions)+tables > 0 {
				note(item.Line, locale.F("%s shows %d figures and tables, and has %d captions", "%s 显示 %d 个图表，却有 %d 条图表标题", item.ID, n, len(item.Captions)))
			}
		}
		listed[item.ID], last = true, at
	}
	missing := slices.DeleteFunc(ids, func(id string) bool { return listed[id] || l.Question(id) == nil && l.Cell(id).Output == "" })
	if len(missing) > 0 && r.Problems == nil {
		note(0, locale.F("the results do not list %s", "“实验结果”中没有列出 %s", strings.Join(missing, ", ")))
	}
	return found
}

// resultIDs returns the ids of a lesson's questions and cells, with each question before the cells inside it.
func resultIDs(l *lesson.Lesson) (ids []string) {
	var walk func(blocks []lesson.Block)
	walk = func(blocks []lesson.Block) {
		for _, block := range blocks {
			switch b := block.(type) {
			case *lesson.Cell:
				ids = append(ids, b.ID)
			case *lesson.Question:
				ids = append(ids, b.ID)
				walk(slices.Concat(b.Prompt, b.After))
			}
		}
	}
	walk(l.Blocks)
	return ids
}

// reportSections returns the aims, the method and the results, as pieces to translate.
func reportSections(r *lesson.Report) []section {
	all := []section{{"aims", r.Aims, 1}, {"method", "", 1}, {"results", "", 1}}
	for _, block := range slices.Backward(r.Method) {
		if p, ok := block.(*lesson.Prose); ok {
			all[1].text, all[1].line = p.Text+all[1].text, p.Line
		}
	}
	for _, item := range slices.Backward(r.Items) {
		all[2].text, all[2].line = item.Section.Text+item.Heading.Text+item.Text+strings.Join(item.Captions, "")+all[2].text, item.Line
	}
	return all
}

// reportOutline lists what the two languages of a report's text must both have.
func reportOutline(r *lesson.Report) (parts []string) {
	for _, c := range r.File.Cells {
		parts = append(parts, fmt.Sprintf("go id=%q", c.ID))
	}
	parts = append(parts, fmt.Sprintf("$$ (formulas=%d)", strings.Count(r.File.Text(), "$$")/2))
	section := 0
	for _, item := range r.Items {
		parts = append(parts, fmt.Sprintf("`%s` (###=%t ####=%t text=%t captions=%d omitted=%t)",
			item.ID, item.Section.Line != section, item.Heading.Line != 0, item.Text != "", len(item.Captions), item.Omitted))
		section = item.Section.Line
	}
	return parts
}
