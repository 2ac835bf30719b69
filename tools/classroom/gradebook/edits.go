package gradebook

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/classroom/identity"
	"github.com/labbook/labbook/tools/classroom/record"
	"github.com/labbook/labbook/tools/classroom/sheet"
)

// A reader takes the teacher's edits, against the rows as the last run left them.
type reader struct {
	*Folder
	students []*identity.Student
	rows     []*record.Row
	typed    map[target]typed
	moved    map[*record.File]bool // the files that the teacher has just decided on
}

// A target is one question of one student's work.
type target struct {
	chapter, question, student string
	file                       int
}

// typed is a mark, and the line that it was read from.
type typed struct {
	*record.Mark
	where locale.Text
}

// ReadEdits takes into the record whatever the teacher has typed into the sheets.
func (f *Folder) ReadEdits() error {
	students, err := f.Students()
	if err != nil {
		return err
	}
	r := reader{f, students, slices.Concat(f.Rows(students)...), map[target]typed{}, map[*record.File]bool{}}
	for _, step := range []func() error{r.readOverrides, r.readWritten, r.readGrades, r.readTerm, r.readAssignments} {
		if err := step(); err != nil {
			return err
		}
	}
	if len(f.untouched) > 0 {
		f.Notes = append(f.Notes, locale.F("an older copy of a sheet lacks %d edits that were read before, the first at %v. They stand: to take one back, use the sheet as this run writes it",
			"表格的旧副本中缺少此前读入的 %d 处改动，第一处在 %v。这些改动仍然有效；如需撤销，请在本次生成的表格中操作", len(f.untouched), f.untouched[0]))
	}
	return nil
}

// studentOf returns the student who has a file, or else is called so, or nil.
func (r *reader) studentOf(file int, label string) *identity.Student {
	found := identity.Find(r.students, label)
	if f := r.File(file); f != nil {
		found = slices.DeleteFunc(slices.Clone(r.students), func(s *identity.Student) bool { return !slices.Contains(s.Files, &f.File) })
	}
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

func (r *reader) rowOf(chapter string, s *identity.Student) *record.Row {
	for _, row := range r.rows {
		if row.Student == s && row.Chapter.Name == chapter {
			return row
		}
	}
	return nil
}

// chapterNamed takes a chapter's number or its name without the number, as commands do.
func (r *reader) chapterNamed(text string) string {
	names := slices.Sorted(maps.Keys(r.Chapters))
	for _, name := range names {
		number, id, _ := strings.Cut(name, "-")
		a, errA := strconv.Atoi(number)
		b, errB := strconv.Atoi(text)
		if strings.EqualFold(text, name) || errA == nil && (strings.EqualFold(text, id) || errB == nil && a == b) || text == "" && len(names) == 1 {
			return name
		}
	}
	return text
}

// draft returns the mark that a target has now, ready to be changed. If nobody
// is called so, the mark waits under the name as typed.
func (r *reader) draft(t target) *record.Mark {
	m := &record.Mark{Chapter: r.chapterNamed(t.chapter), Question: cmp.Or(t.question, record.Total), Student: t.student}
	if ch := r.Chapters[m.Chapter]; record.IsSum("("+m.Question+")") && (ch == nil || ch.Blank.Mark(m.Question) == nil) {
		m.Question = "(" + m.Question + ")"
	}
	row := r.rowOf(m.Chapter, r.studentOf(t.file, t.student))
	if row != nil {
		row.Attach(m)
		if old := row.Marks[m.Question]; old != nil {
			m.Value, m.Comment = old.Value, old.Comment
		}
	}
	// The sheet may show an earlier attempt than the one that now counts.
	if f := r.File(t.file); f != nil && f.Assignment == m.Chapter {
		m.File, m.Version = f.ID, record.Version(f.Answers, m.Question)
	} else if f != nil && row == nil {
		m.Holder = &record.Holder{Files: []int{f.ID}} // a student who is in doubt has no row for a chapter that they lack
	}
	return m
}

// setValue puts a typed mark into m. A blank cell takes the mark back.
func (r *reader) setValue(m *record.Mark, cell string, where locale.Text) error {
	if m.Value = nil; cell == "" {
		return nil
	}
	value, ok := parseMark(cell)
	if ch := r.Chapters[m.Chapter]; ch != nil {
		if most, has := ch.Max(m.Question); has && (!ok || value < 0 || value > most+1e-9) {
			return locale.F("%v: the mark %q is not a number from 0 to %v; correct it and run again", "%v：分数 %q 不是 0 到 %v 之间的数，请改正后重新运行", where, cell, most)
		}
	}
	if !ok || value < 0 {
		return locale.F("%v: the mark %q is not a number of 0 or more; correct it and run again", "%v：分数 %q 不是非负数，请改正后重新运行", where, cell)
	}
	m.Value = &value
	return nil
}

// keep records a mark, unless another line has just given a different one.
func (r *reader) keep(m *record.Mark, where locale.Text) error {
	t := target{m.Chapter, m.Question, m.Key, m.File}
	if m.File == 0 && m.Key == "" {
		t.student = m.Student
	}
	if other, twice := r.typed[t]; twice {
		if other.Value != nil && m.Value != nil && *other.Value != *m.Value {
			return locale.F("%v gives %s %s for %s, but %v gives %s: keep one of them and run again", "%[1]v 给 %[2]s 的 %[4]s 打了 %[3]s 分，而 %[5]v 打的是 %[6]s 分：请只保留一处，然后重新运行",
				where, m.Student, sheet.Number(*m.Value), m.Question, other.where, sheet.Number(*other.Value))
		}
		m.Value, m.Comment = cmp.Or(m.Value, other.Value), cmp.Or(m.Comment, other.Comment)
	}
	r.typed[t] = typed{m, where}
	r.Set(m)
	return nil
}
