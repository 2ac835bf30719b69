package author

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/grade"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/locale"
)

// Edition returns the files of the students' edition of a course, by slash
// path. It takes only files that a chapter uses, so that an editor's backup of
// a key or the teacher's notes cannot slip in. Of an assessed question, or of
// every question with hideAll, it keeps nothing that tells a right answer.
func Edition(chapters []*course.Chapter, hideAll bool) (map[string][]byte, error) {
	edition := map[string][]byte{}
	for _, ch := range chapters {
		if err := addChapter(edition, ch, hideAll); err != nil {
			return nil, err
		}
	}
	return edition, nil
}

func addChapter(edition map[string][]byte, ch *course.Chapter, hideAll bool) error {
	all, err := readFiles(ch)
	if err != nil {
		return err
	}
	var hidden []string
	for _, q := range all[lessonEN].Questions {
		if hideAll || all[lessonEN].Assesses(q) {
			hidden = append(hidden, q.ID)
		}
	}
	// A file goes to students if the public text names it, or a solution needs it.
	var public, secret string
	var goldens []string
	for name, file := range all {
		if isKey(name) {
			edition[path.Join(ch.Name, name)] = file.Key().ForStudents(hidden...)
		} else if file, err = withoutResults(ch, file, hidden); err == nil {
			edition[path.Join(ch.Name, name)] = file.Bytes()
		} else {
			return err
		}
		public += string(edition[path.Join(ch.Name, name)])
	}
	if all[keyEN] != nil {
		for _, e := range all[keyEN].Key().Entries {
			if e.Solution != nil {
				public += e.Solution.Source + "\n"
			}
			if e.Check != nil && slices.Contains(hidden, e.ID) {
				secret += e.Check.Source + "\n"
			} else if e.Check != nil {
				goldens = append(goldens, e.ID+grade.GoldenSuffix)
			}
		}
	}
	used := slices.DeleteFunc(ch.OwnFiles(), func(name string) bool {
		return !course.Mentions(public, name) && !course.Mentions(public, course.LinkedAs(name)) && (!strings.HasPrefix(name, course.DataFolder) || course.Mentions(secret, name))
	})
	return cmp.Or(addFiles(edition, ch.Name, ch.FS, used), addFiles(edition, path.Join(ch.Name, "golden"), ch.Goldens, goldens))
}

// withoutResults drops the outputs that came from the solution to a hidden question.
func withoutResults(ch *course.Chapter, l *lesson.Lesson, hidden []string) (*lesson.Lesson, error) {
	if hidden == nil {
		return l, nil
	}
	solved, err := script.OfChapter(ch, locale.English, script.Options{Solutions: true})
	if err != nil {
		return nil, err
	}
	isHidden := func(cell string) bool {
		q := solved.ExerciseAt(cell)
		return q != nil && slices.Contains(hidden, q.ID)
	}
	graph, outputs := solved.Analysis(), map[string]string{}
	for _, c := range l.Cells {
		if !slices.ContainsFunc(append(graph.Needs(c.ID), c.ID), isHidden) {
			outputs[c.ID] = c.Output
		}
	}
	return l.SetOutputs(outputs)
}

func errStudents(ch *course.Chapter) error {
	return locale.F("%s is a students' edition, which has no solutions: give the teacher's course", "%s 是学生版，其中没有参考答案：请指定教师的课程目录", ch.Dir)
}

// Releasable returns an error if students could not rely on a chapter's checks.
func Releasable(ch *course.Chapter) error {
	all, err := readFiles(ch)
	if err != nil || all[keyEN] == nil {
		return err
	}
	if ch.ForStudents() {
		return errStudents(ch)
	}
	last, err := readStamp(ch)
	if err != nil {
		return err
	} else if last.otherData(ch) {
		return locale.F("%s: %v", "%s：%v", ch.Name, staleData())
	}
	for name, file := range all.inOrder {
		if len(damage(name, file)) > 0 {
			return locale.F("%s is damaged: run `labbook author lint`", "%s 已损坏：请运行 `labbook author lint`", file.Name)
		} else if last.Files[name] != cellsDigest(file) {
			return locale.F("%s has changed since it was synced: run `labbook author sync`", "%s 自上次同步后已有改动：请运行 `labbook author sync`", file.Name)
		}
	}
	for _, e := range all[keyEN].Key().Entries {
		if _, err := fs.Stat(ch.Goldens, e.ID+grade.GoldenSuffix); e.Check != nil && err != nil {
			return locale.F("question %s of %s has no pinned values: run `labbook author sync --long`",
				"问题 %s（%s）还没有固定用例的期望值：请运行 `labbook author sync --long`", e.ID, ch.Name)
		}
	}
	return nil
}

// addFiles adds the named files to a folder of files.
func addFiles(files map[string][]byte, folder string, from fs.FS, names []string) (err error) {
	for _, name := range names {
		if files[path.Join(folder, name)], err = fs.ReadFile(from, name); err != nil {
			return err
		}
	}
	return nil
}
