package author

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/locale"
)

// copyCode gives the translation's cells the English file's code in the
// phrasebook's words, and its fences and question markers the English attributes.
func copyCode(en, zh *lesson.Lesson, book *phrasebook) (*lesson.Lesson, error) {
	from, to := strings.Split(en.Text(), "\n"), strings.Split(zh.Text(), "\n")
	sources := map[string]string{}
	for _, c := range zh.Cells {
		if original := en.Cell(c.ID); original != nil {
			sources[c.ID] = book.chinese(original)
			// The fence keeps its own backticks, which its closing line must match.
			ticks, _, _ := strings.Cut(to[c.Line-2], "go")
			if _, attributes, ok := strings.Cut(from[original.Line-2], "go"); ok && ticks != to[c.Line-2] {
				to[c.Line-2] = ticks + "go" + attributes
			}
		}
	}
	for _, q := range zh.Questions {
		if original := en.Question(q.ID); original != nil && isMarker(to[q.Line-1]) && isMarker(from[original.Line-1]) {
			to[q.Line-1] = from[original.Line-1]
		}
	}
	relabelled, err := lesson.Parse(zh.Name, []byte(strings.Join(to, "\n")))
	if err != nil {
		return nil, err
	}
	return relabelled.SetSources(sources)
}

// A section is prose that is translated as a piece. It is named after the
// cell, question or key that it leads up to or belongs to.
type section struct {
	name, text string
	line       int
}

func sections(name string, l *lesson.Lesson) []section {
	if isKey(name) {
		return keySections(l.Key())
	} else if isReport(name) {
		return reportSections(l.Report())
	}
	var all []section
	open := section{text: l.Summary, line: 1}
	for _, block := range l.Blocks {
		switch b := block.(type) {
		case *lesson.Prose:
			open.text, open.line = open.text+b.Text, cmp.Or(open.line, b.Line)
			continue
		case *lesson.Cell:
			all = append(all, section{"before " + b.ID, open.text, open.line})
		case *lesson.Question:
			all = append(all, section{"before " + b.ID, open.text, open.line}, section{"question " + b.ID, questionText(b), b.Line})
		}
		open = section{}
	}
	all = append(all, section{"end", open.text, open.line})
	return slices.DeleteFunc(all, func(s section) bool { return s.text == "" })
}

func questionText(q *lesson.Question) (text string) {
	for _, block := range slices.Concat(q.Prompt, q.After) {
		if p, ok := block.(*lesson.Prose); ok {
			text += p.Text
		}
	}
	for _, o := range q.Options {
		text += o.Text
	}
	for _, h := range q.Hints {
		text += h.Text
	}
	return text
}

func keySections(key *lesson.Key) (all []section) {
	for _, e := range key.Entries {
		text := e.Worked + e.Rubric
		if e.Solution != nil {
			text = strings.Replace(text, e.Solution.Source, "", 1)
		}
		for _, m := range e.Mistakes {
			text += m.Message
		}
		for _, o := range e.Options {
			text += o.Feedback
		}
		all = append(all, section{"key " + e.ID, text, e.Line})
	}
	return all
}

// wording ignores how lines are wrapped.
func (s section) wording() string { return digest(strings.Join(strings.Fields(s.text), "")) }

// translations returns the record of which English each Chinese section was
// written for. Where the English has changed and the Chinese has not, the old
// record stands and there is a finding.
func (p pair) translations(old map[string]string) (record map[string]string, found findings) {
	record = map[string]string{}
	chinese := map[string]section{}
	for _, s := range sections(p.name, p.zh) {
		chinese[s.name] = s
	}
	for _, s := range sections(p.name, p.en) {
		translated, ok := chinese[s.name]
		wasEN, wasZH, _ := strings.Cut(old[s.name], " ")
		switch record[s.name] = s.wording() + " " + translated.wording(); {
		case !ok:
			found.add(p.en, s.line, locale.F("this prose (%s) has no counterpart in %s", "这段文字（%s）在 %s 中没有对应的译文", s.name, filepath.Base(p.zh.Name)))
		case wasEN != s.wording() && wasZH == translated.wording():
			record[s.name] = old[s.name]
			found.add(p.zh, translated.line, locale.F("the English at %s:%d has changed and this Chinese has not: update it, or sync with --translated if it still holds",
				"%s:%d 处的英文已修改，而此处的中文未变：请更新译文；若译文仍然适用，请在同步时加上 --translated", filepath.Base(p.en.Name), s.line))
		}
	}
	return record, found
}

// outline lists what a file and its translation must both have, in order. A
// Chinese key needs no code but the solutions, since checks use the English.
func outline(name string, l *lesson.Lesson) (parts []string) {
	if isReport(name) {
		return reportOutline(l.Report())
	} else if !isKey(name) {
		for _, c := range l.Cells {
			parts = append(parts, fmt.Sprintf("go id=%q", c.ID))
		}
		for _, q := range l.Questions {
			parts = append(parts, fmt.Sprintf("question id=%q (options=%d hints=%d)", q.ID, len(q.Options), len(q.Hints)))
		}
		return parts
	}
	for _, e := range l.Key().Entries {
		parts = append(parts, fmt.Sprintf("key id=%q (solution=%t rubric=%t)", e.ID, e.Solution != nil, e.Rubric != ""))
		for _, m := range e.Mistakes {
			parts = append(parts, fmt.Sprintf("mistake id=%q (%s)", m.ID, e.ID))
		}
		for _, o := range e.Options {
			parts = append(parts, fmt.Sprintf("option id=%q correct=%t (%s)", o.ID, o.Correct, e.ID))
		}
	}
	return parts
}

func (p pair) compareOutlines() (found findings) {
	want, got := outline(p.name, p.en), outline(p.name, p.zh)
	for _, part := range want {
		if !slices.Contains(got, part) {
			found.add(p.zh, 0, locale.F("lacks the English file's %s (for a cell, an empty fence will do: sync fills it)",
				"缺少英文文件中的 %s（单元格只需写一个空代码块，同步时会自动填入）", part))
		}
	}
	for _, part := range got {
		if !slices.Contains(want, part) {
			found.add(p.zh, 0, locale.F("has %s, and the English file has not", "含有 %s，而英文文件中没有", part))
		}
	}
	if found == nil && !slices.Equal(want, got) {
		found.add(p.zh, 0, locale.F("has its cells or questions in another order than the English file", "单元格或问题的顺序与英文文件不同"))
	}
	return found
}
