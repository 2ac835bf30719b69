package classroom

import (
	"maps"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/classroom/gradebook"
	"github.com/labbook/labbook/tools/classroom/identity"
	"github.com/labbook/labbook/tools/classroom/record"
)

// Summary is how the term stands after a run.
type Summary struct {
	Decisions []locale.Text // one for each file of which it is not sure whose it is
	Changes   []locale.Text // one for each total that an earlier run had otherwise, by no edit of the teacher's
	Notes     []locale.Text
	Rows      map[record.Status]int
	Flagged   int // rows with a note
	Reused    int // submissions whose marks an earlier run had made
	Unmarked  int // written answers that wait for the teacher
}

// A standing is the totals of the rows that have a copy.
type standing struct {
	byStudent map[[2]string]float64 // and chapter
	byFile    map[int]float64       // for students who come to be known otherwise
}

func totals(r *record.Record) (standing, error) {
	students, err := r.Students()
	s := standing{map[[2]string]float64{}, map[int]float64{}}
	for _, row := range slices.Concat(r.Rows(students)...) {
		if row.File != nil {
			total := row.Sums().Total
			s.byStudent[[2]string{row.Student.Key, row.Chapter.Name}], s.byFile[row.File.ID] = total, total
		}
	}
	return s, err
}

// compare finds the marks that the teacher may have given out already, and that no longer stand.
func (s *Summary) compare(before standing, rows []*record.Row) {
	for _, row := range rows {
		old, had := before.byStudent[[2]string{row.Student.Key, row.Chapter.Name}]
		for _, f := range row.Files {
			if !had {
				old, had = before.byFile[f.ID]
			}
		}
		if had && old != row.Sums().Total {
			s.Changes = append(s.Changes, locale.F("%s in %s: from %v to %v", "%s 的 %s：由 %v 变为 %v", row.Student.Label, row.Chapter.Name, old, row.Sums().Total))
		}
	}
}

// follows reports whether f came along with a copy that is in doubt too, so that one decision settles both.
func follows(f *record.File, s *identity.Student) bool {
	return f.Along && slices.ContainsFunc(s.Files, func(g *identity.File) bool { return g.Chapter == f.Due && g.Run == f.Run && g.InDoubt() })
}

// noteLines names the lines of the term sheet that may not each be one student of the class.
func (s *Summary) noteLines(r *record.Record, rows []*record.Row, others record.Alike) {
	if count, list := studentsOf(rows, func(row *record.Row) bool { return r.Unlisted(row.Student) }); count > 0 {
		s.Notes = append(s.Notes, locale.F("lines of the term sheet that are for nobody on the roster: %d (%s). If one is a listed student's, say so in %s",
			"学期总表中有 %d 行不在名单中（%s）。如果其中有名单上学生的作业，请在 %s 中指明", count, list, gradebook.FilesXLSX))
	}
	if count, list := studentsOf(rows, func(row *record.Row) bool { return row.Student.ByName }); count > 0 {
		s.Notes = append(s.Notes, locale.F("lines of the term sheet that are joined by name alone, as its column notes says: %d (%s). Two students of one name may share such a line: give --roster to rule that out",
			"学期总表中有 %d 行是仅凭姓名合并的，已在 notes 列注明（%s）。同名的两位学生可能被并为一行：用 --roster 提供名单即可排除", count, list))
	}
	if count, list := studentsOf(rows, func(row *record.Row) bool { return others[row.Student] != nil }); count > 0 {
		s.Notes = append(s.Notes, locale.F("lines of the term sheet that may be the same student as another, since the two never hand in the same chapter: %d (%s). Before you sign, give --roster, or join two by typing one's number or student into the other's student_id in %s",
			"学期总表中有 %d 行可能与另一行是同一位学生，因为两行从未提交过同一章（%s）。签字之前，请用 --roster 提供名单，或在 %s 中把一行的学号或 student 填入另一行的 student_id 列，将两行合并", count, list, gradebook.TermXLSX))
	}
	if count, list := studentsOf(rows, (*record.Row).HasReminder); count > 0 {
		s.Notes = append(s.Notes, locale.F("students who have a mark of yours to look at again: %d (%s). The column note of %s or %s says why",
			"有 %d 位学生的分数需要你复核（%s），原因见 %s 或 %s 的 note 列", count, list, gradebook.WrittenXLSX, gradebook.OverridesXLSX))
	}
}

// studentsOf counts the students who have a row of a kind, and lists the first of them.
func studentsOf(rows []*record.Row, is func(*record.Row) bool) (count int, list string) {
	const most = 20
	found := map[*identity.Student]bool{}
	for _, row := range rows {
		if is(row) {
			found[row.Student] = true
		}
	}
	students := slices.SortedFunc(maps.Keys(found), identity.ByLabel)
	return len(students), strings.Join(identity.FirstLabels(students, most), ", ")
}

func (s *Summary) count(r *record.Record, rows []*record.Row) {
	for _, row := range rows {
		s.Rows[row.Status()]++
		s.Flagged += min(len(row.Notes()), 1)
		s.Unmarked += row.Sums().Pending
		// A student's figures and data would only repeat what is said of their copy.
		for _, f := range row.Files {
			if f.InDoubt() && !follows(f, row.Student) && (f.Chapter != "" || row.File == nil && f == row.Files[0]) {
				s.Decisions = append(s.Decisions, locale.F("%s: %v", "%s：%v", f.Name(), f.Doubt))
			}
		}
	}
	for _, m := range gradebook.Waiting(r) {
		if r.LeftOut(m) {
			s.Notes = append(s.Notes, locale.F("your mark for %q in %q is kept but not counted: it was for %s, which you have left out",
				"你给 %q 的 %q 的分数已保留但未计入：它针对的是 %s，而该文件已按你的要求忽略", m.Student, m.Question, r.File(m.File).Name()))
			continue
		}
		s.Notes = append(s.Notes, locale.F("your mark for %q in %q of %q is kept but not counted: no one student, question and chapter are called so",
			"你给 %[1]q 的分数（%[3]q 的 %[2]q）已保留但未计入：找不到与此对应的唯一的学生、问题和章节", m.Student, m.Question, m.Chapter))
	}
}
