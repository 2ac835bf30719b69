package author

import (
	"context"
	"embed"
	"os"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/grade"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/engine/native"
	"github.com/labbook/labbook/kernel/locale"
)

// noFiles is an empty folder.
var noFiles embed.FS

// A pass is a run of the solved chapter in one language.
type pass struct {
	*script.Script
	data     string // a digest of the chapter's data files
	needs    func(id string) []string
	outcomes []script.Outcome
}

func (s *syncer) newPass(lang locale.Lang) (*pass, error) {
	solved, err := script.OfChapter(s.ch.With(s.files), lang, script.Options{Solutions: true})
	if err != nil {
		return nil, err
	}
	return &pass{Script: solved, data: s.next.Data, needs: solved.Analysis().Needs}, nil
}

// code identifies all that decides a cell's output.
func (p *pass) code(id string) longRun { return newLongRun(p.Lesson, id, p.needs(id), p.data) }

// run runs the cells that are not long, and the wanted ones with all that they need.
func (p *pass) run(o SyncOptions, ch *course.Chapter, wanted []string) error {
	for _, id := range wanted {
		wanted = append(wanted, p.needs(id)...)
	}
	p.AskFor(func(id string) bool { return slices.Contains(wanted, id) })
	// What a chapter shows must not depend on the author's own files.
	workspace, err := os.MkdirTemp("", "labbook-sync-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(workspace)
	if p.outcomes, err = o.Run(p.Script, workspace, ch.Data()); err != nil {
		return err
	}
	i := slices.IndexFunc(p.outcomes, func(o script.Outcome) bool { return o.Status == script.Failed })
	if i >= 0 && p.Lang == locale.English && strings.Contains(p.outcomes[i].Failure.Message.EN, workspace) {
		return locale.F("cell %s of %s failed, so nothing was written: a chapter's data files belong in its own folder, %s",
			"单元格 %s（%s）运行失败，未写入任何文件：章节的数据文件应放在它自己的目录 %s 中", p.outcomes[i].ID, ch.Name, ch.Dir)
	} else if i >= 0 && p.Lang == locale.Chinese {
		return locale.F("cell %s of %s failed in Chinese, so nothing was written: if a string is data, keep it with = in %s",
			"单元格 %s（%s）的中文版运行失败，未写入任何文件：如果某个字符串是数据，请在 %s 中用 = 使它保持原样", p.outcomes[i].ID, ch.Name, phraseFile)
	} else if i >= 0 {
		return locale.F("cell %s of %s failed, so nothing was written", "单元格 %s（%s）运行失败，未写入任何文件", p.outcomes[i].ID, ch.Name)
	}
	return nil
}

// run runs the chapter in English, and in Chinese too if that has other strings.
// A long cell runs once if it is the same in both, or if only its Chinese is stale.
func (s *syncer) run(o SyncOptions) (en, zh []script.Outcome, err error) {
	english, err := s.newPass(locale.English)
	if err != nil {
		return nil, nil, err
	}
	asked := o.Cells
	for _, id := range asked {
		if english.Cell(id) == nil {
			return nil, nil, course.Unknown(locale.F("cell", "单元格"), id, english.CellIDs())
		}
	}
	if o.Long {
		asked = english.CellIDs()
	}
	// Lint says what is wrong with a translation that has other cells.
	chinese := english
	sameOutline := !slices.ContainsFunc(s.files.pairs(), func(p pair) bool { return p.compareOutlines() != nil })
	if s.phrases.exists && s.files[lessonZH] != nil && sameOutline {
		if chinese, err = s.newPass(locale.Chinese); err != nil {
			return nil, nil, err
		}
	}
	differs := func(id string) bool { return chinese.code(id).Code != english.code(id).Code }
	inEnglish := slices.DeleteFunc(slices.Clone(asked), func(id string) bool {
		return s.old.Long[id] == english.code(id) && s.old.long(locale.Chinese, id).Code != chinese.code(id).Code && differs(id)
	})
	if err := english.run(o, s.ch, inEnglish); err != nil {
		return nil, nil, err
	}
	if slices.ContainsFunc(english.CellIDs(), differs) {
		// A cell that ran in English only because another needs it is brought up to date too.
		var inChinese []string
		for _, outcome := range english.outcomes {
			if (outcome.Status == script.Ran || slices.Contains(asked, outcome.ID)) && differs(outcome.ID) {
				inChinese = append(inChinese, outcome.ID)
			}
		}
		if err := chinese.run(o, s.ch, inChinese); err != nil {
			return nil, nil, err
		}
		if doubted := s.doubted(english, chinese); doubted != nil {
			if err := english.run(o, s.ch, append(inEnglish, doubted...)); err != nil {
				return nil, nil, err
			}
		}
	}
	zh = slices.Clone(english.outcomes)
	for i, outcome := range english.outcomes {
		id := outcome.ID
		s.note(english, outcome)
		if !differs(id) {
			// The Chinese output is still that of an earlier translation.
			if key := stampKey(locale.Chinese, id); outcome.Status != script.Ran && s.old.Long[key] != (longRun{}) {
				s.next.Long[key], s.next.Ran[key] = s.old.Long[key], s.old.Ran[key]
			}
			continue
		}
		zh[i] = chinese.outcomes[i]
		s.note(chinese, zh[i])
		if c := english.Cell(id); outcome.Status == script.Ran && zh[i].Status == script.Ran && !samePlots(c, outcome.Events, zh[i].Events) {
			return nil, nil, otherNumbers(id)
		}
	}
	return english.outcomes, zh, nil
}

// doubted returns the cells that ran only in Chinese and disagree with their
// stored English output, which another version of the library may have written.
func (s *syncer) doubted(english, chinese *pass) (ids []string) {
	for i, o := range chinese.outcomes {
		if o.Status != script.Ran || english.outcomes[i].Status == script.Ran {
			continue
		}
		c := s.files[lessonEN].Cell(o.ID)
		if output, _ := outputOf(o.ID, o.Events, locale.Chinese, s.picture); !s.phrases.sameNumbers(c, c.Output, output) {
			ids = append(ids, o.ID)
		}
	}
	return ids
}

// note records which code a cell's output now comes from.
func (s *syncer) note(p *pass, o script.Outcome) {
	key, code := stampKey(p.Lang, o.ID), p.code(o.ID)
	s.next.Ran[key] = code.Code
	switch {
	case o.Status != script.Ran:
		s.next.Long[key], s.next.Ran[key] = s.old.long(p.Lang, o.ID), s.old.ran(p.Lang, o.ID)
	case slices.ContainsFunc(append(p.needs(o.ID), o.ID), func(id string) bool { return p.Cell(id).Has(lesson.TagLong) }):
		s.next.Long[key] = code
	}
}

// checkChinese marks the Chinese solutions that have strings of their own, so
// that no translation can cost a learner a mark.
func (s *syncer) checkChinese(ctx context.Context) error {
	if s.files[keyEN] == nil || s.files[keyZH] == nil {
		return nil
	}
	english, chinese := s.files[keyEN].Key().Solutions(), s.files[keyZH].Key().Solutions()
	var reworded []string
	for _, q := range s.files[lessonEN].Questions {
		if zh, ok := chinese[q.ID]; ok && q.Cell != nil && !q.Cell.Has(lesson.TagLong) && tokens(zh.Code) != tokens(english[q.ID].Code) {
			reworded = append(reworded, q.ID)
		}
	}
	if reworded == nil {
		return nil
	}
	// With no pinned values, which may be about to change, the English solution is the reference.
	draft := s.ch.With(s.files)
	draft.Goldens = noFiles
	grader, err := grade.New(draft, grade.Options{Platform: native.Platform})
	if err != nil {
		return err
	}
	report, err := grader.Check(ctx, chinese, reworded...)
	if err != nil {
		return err
	}
	for _, m := range report.Marks {
		if m.Status == grade.Failed {
			return locale.F("the Chinese solution to %s fails its check, so nothing was written: keep the strings that the check sees with = in %s",
				"问题 %s 的中文版参考答案未通过检查，未写入任何文件：请在 %s 中用 = 使检查用到的字符串保持原样", m.ID, phraseFile)
		}
	}
	return nil
}
