package author

import (
	"maps"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/locale"
)

// Lint returns what is wrong with a chapter or stale in it. It runs no cell.
func Lint(ch *course.Chapter) ([]Finding, error) {
	all, err := readFiles(ch)
	if err != nil {
		return nil, err
	}
	var found findings
	for name, file := range all.inOrder {
		found = slices.Concat(found, damage(name, file), lintMarkdown(file, ch.FS))
	}
	l, key := all[lessonEN], &lesson.Key{}
	if all[keyEN] != nil {
		key = all[keyEN].Key()
	}
	code, err := lintCode(l, key)
	if err != nil {
		return nil, err
	}
	if all[reportEN] != nil {
		found = append(found, lintReport(l, all[reportEN].Report())...)
	}
	stale, err := lintStale(ch, all)
	return slices.Concat(found, lintLesson(ch, l), lintQuestions(l, key), code, stale), err
}

func damage(name string, file *lesson.Lesson) (found findings) {
	problems := file.Problems
	if isKey(name) {
		problems = file.Key().Problems
	} else if isReport(name) {
		problems = file.Report().Problems
	}
	for _, p := range problems {
		found.add(file, p.Line, p.Message)
	}
	return found
}

func lintLesson(ch *course.Chapter, l *lesson.Lesson) (found findings) {
	if l.Chapter != ch.ID || l.Format == 0 {
		found.add(l, 1, locale.F("the front matter must say `chapter: %s` and `format: %d`", "文件头中必须写明 `chapter: %s` 和 `format: %d`", ch.ID, lesson.Format))
	}
	if l.Title == "" {
		found.add(l, 0, locale.F("there is no heading to serve as the title", "缺少用作章名的标题"))
	}
	known := []string{lesson.TagExercise, lesson.TagOptional, lesson.TagLong, lesson.TagSlow, lesson.TagPredict}
	for _, c := range l.Cells {
		if !c.Named() {
			found.add(l, c.Line-1, locale.F("this cell needs an id, by which learners' edits follow a revision", "此单元格需要一个 id，修订课文时要靠它保留学习者的改动"))
		}
		for _, tag := range c.Tags {
			if !slices.Contains(known, tag) {
				found.add(l, c.Line-1, locale.Of(course.Unknown(locale.F("tag", "标签"), tag, known)))
			}
		}
	}
	return found
}

func lintQuestions(l *lesson.Lesson, key *lesson.Key) (found findings) {
	for _, q := range l.Questions {
		lacks := func(missing bool, what locale.Text) {
			if missing {
				found.add(l, q.Line, locale.F("question %s lacks %v", "问题 %s 缺少%v", q.ID, what))
			}
		}
		lacks(len(q.Hints) == 0 && !l.Assesses(q), locale.F("a hint, or assessed=true in its marker", "提示（考核题请在其标记中写上 assessed=true）"))
		lacks(q.Points <= 0 && !q.Optional, locale.F("points", "分值"))
		e := key.Entry(q.ID)
		if lacks(e == nil, locale.F("a key in answers.md", "答案（应写在 answers.md 中）")); e == nil {
			continue
		}
		switch q.Kind {
		case lesson.Code:
			lacks(e.Solution == nil, locale.F("a solution", "参考答案代码"))
			lacks(e.Check == nil, locale.F("a check", "检查代码"))
			lacks(q.Cell != nil && !script.MarksGap(q.Cell.Source), locale.F("a TODO in its starter", "初始代码中的 TODO 标记"))
			lacks(q.Cell != nil && e.Solution != nil && lesson.SameCode(q.Cell.Source, e.Solution.Source),
				locale.F("a gap: its starter is the solution", "待填写的部分：初始代码与参考答案相同"))
			for _, m := range e.Mistakes {
				lacks(m.Cell == nil || m.Message == "", locale.F("the code or the message of its mistake %s", "常见错误 %s 的代码或反馈", m.ID))
			}
		case lesson.Choice:
			lacks(e.Right() == nil, locale.F("a right option", "正确选项"))
			lacks(q.Ticked() != nil, locale.F("empty boxes: an option is already ticked", "空白的选项框：已有选项被勾选"))
			for _, o := range q.Options {
				lacks(!l.Assesses(q) && !slices.ContainsFunc(e.Options, func(v lesson.Verdict) bool { return v.ID == o.ID && v.Feedback != "" }),
					locale.F("feedback for option %s", "选项 %s 的反馈", o.ID))
			}
			for _, v := range e.Options {
				lacks(!slices.ContainsFunc(q.Options, func(o lesson.Option) bool { return o.ID == v.ID }),
					locale.F("the key's option %s", "答案文件中列出的选项 %s", v.ID))
			}
		case lesson.Written:
			lacks(!slices.ContainsFunc(strings.Split(e.Worked, "\n"), func(line string) bool { return line != "" && line[0] != '#' }), locale.F("a model answer", "参考答案"))
			lacks(e.Rubric == "", locale.F("a rubric", "评分要点"))
		default:
			lacks(true, locale.F("a known kind: code, choice or written", "有效的题型：code、choice 或 written"))
		}
	}
	for _, e := range key.Entries {
		if l.Question(e.ID) == nil {
			found.add(key.File, e.Line, locale.Of(course.Unknown(locale.F("question", "问题"), e.ID, l.QuestionIDs())))
		}
	}
	return found
}

// lintCode type-checks every cell where it would stand: the starter, each
// answer in the key and the check, all below the solved cells above them.
func lintCode(l *lesson.Lesson, key *lesson.Key) (found findings, err error) {
	solved, err := script.New(l, l).Solved(key)
	if err != nil {
		return nil, err
	}
	add := func(p *program.Program, c program.Cell, file *lesson.Lesson, written *lesson.Cell) {
		if f := p.Add(c).Failure; f != nil && written != nil {
			found.add(file, written.Line+max(f.Line-1, 0), locale.F("cell %s does not compile: %v", "单元格 %s 无法通过编译：%v", written.ID, f.Message))
		}
	}
	p := program.New()
	for i, c := range solved.Code() {
		q := l.ExerciseAt(c.ID)
		if solved.Solution(q) == nil {
			add(p, c, l, l.Cell(c.ID))
			continue
		}
		e := key.Entry(q.ID)
		add(p.Prefix(i), script.Typed(q.ID, q.Cell.Source, nil).Cell, l, q.Cell)
		for _, other := range otherAnswers(e) {
			add(p.Prefix(i), script.Typed(other.ID, other.Source, nil).Cell, key.File, other)
		}
		if add(p, c, key.File, e.Solution); e.Check == nil {
			continue
		}
		checked := p.Prefix(i + 1)
		add(checked, solved.Check(q, 0).Cell, key.File, e.Check)
		if name := sharedVariable(checked, i); name != "" {
			found.add(key.File, e.Check.Line, locale.F("the check judges by the lesson's variable %s, which the solution uses too, so an answer could change it: pass it as an argument, or let a function make it afresh",
				"检查依据课文中的变量 %s 作出判断，而参考解答也用到它，作答因此可以改动它：请把它作为参数传入，或用函数每次重新生成", name))
		}
	}
	return found, nil
}

// otherAnswers returns the right and wrong answers that an entry has besides its solution.
func otherAnswers(e *lesson.Entry) []*lesson.Cell {
	others := append(slices.Clone(e.Alternatives), e.Hardcoded)
	for _, m := range e.Mistakes {
		others = append(others, m.Cell)
	}
	return slices.DeleteFunc(others, func(c *lesson.Cell) bool { return c == nil })
}

// sharedVariable returns a variable through which the answer at an index could fool the check that follows it.
func sharedVariable(p *program.Program, answer int) string {
	units := p.Units()[answer:]
	if !units[0].OK() || !units[1].OK() {
		return ""
	}
	// Values are compared outside the worker, with those that the unchanged variable gave.
	judges := slices.ContainsFunc(units[1].Records(), func(name string) bool {
		return !slices.Contains([]string{"Pinned", "Seeded", "Input", "ReadOnly", "Value", "Within"}, name)
	})
	if shared := p.SharedVariables(units[1], units[0]); judges && shared != nil {
		return shared[0]
	}
	return ""
}

func lintStale(ch *course.Chapter, all files) (found findings, err error) {
	last, err := readStamp(ch)
	if err != nil {
		return nil, err
	}
	book, err := readPhrasebook(ch)
	if err != nil {
		return nil, err
	}
	found = book.lint(all)
	unsynced := map[string]bool{}
	for _, p := range all.pairs() {
		record, behind := p.translations(last.Translated[p.name])
		found = slices.Concat(found, p.compareOutlines(), behind)
		copied, err := copyCode(p.en, p.zh, book)
		if err != nil {
			return nil, err
		}
		unsynced[p.name] = copied.Text() != p.zh.Text() || !maps.Equal(record, last.Translated[p.name])
	}
	for name, file := range all.inOrder {
		if unsynced[name] || last.Files[name] != cellsDigest(file) {
			found.add(file, 0, locale.F("has changed since it was synced: run `labbook author sync`", "自上次同步后已有改动：请运行 `labbook author sync`"))
		}
	}
	if last.otherData(ch) {
		found.add(all[lessonEN], 0, staleData())
	}
	for _, pair := range [][2]string{{keyEN, keyZH}, {reportEN, reportZH}} {
		if all[lessonZH] != nil && all[pair[0]] != nil && all[pair[1]] == nil {
			// A report can be made from the lesson alone, so its lack is only a note.
			found = append(found, Finding{File: all[pair[0]].Name, Note: isReport(pair[1]),
				Message: locale.F("the lesson is in Chinese too, but there is no %s", "课文已有中文版，但缺少 %s", pair[1])})
		}
	}
	stale, err := last.staleLong(ch.With(all), locale.English)
	if err != nil {
		return nil, err
	}
	for _, id := range stale {
		found.add(all[lessonEN], all[lessonEN].Cell(id).Line-1, staleOutput(id))
	}
	if all[lessonZH] == nil || !book.exists || unsynced[lessonZH] || unsynced[keyZH] {
		return found, nil
	}
	staleZH, err := last.staleLong(ch.With(all), locale.Chinese)
	for _, id := range staleZH {
		if !slices.Contains(stale, id) {
			found.add(all[lessonZH], all[lessonZH].Cell(id).Line-1, staleOutput(id))
		}
	}
	isStale := func(id string) bool { return slices.Contains(stale, id) || slices.Contains(staleZH, id) }
	return append(found, book.lintOutputs(all[lessonEN], all[lessonZH], isStale)...), err
}

func staleData() locale.Text {
	return locale.F("the chapter's data files have changed since it was synced: run `labbook author sync`", "本章的数据文件自上次同步后已有改动：请运行 `labbook author sync`")
}

func staleOutput(id string) locale.Text {
	return locale.F("the output of the long cell %s is missing or stale: run `labbook author sync` with --cell %[1]s, or --long",
		"耗时单元格 %s 的输出缺失或已过期：请运行 `labbook author sync` 并加上 --cell %[1]s 或 --long", id)
}
