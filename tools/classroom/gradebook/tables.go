package gradebook

import (
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/classroom/identity"
	"github.com/labbook/labbook/tools/classroom/record"
	"github.com/labbook/labbook/tools/classroom/sheet"
)

// FeedbackDir holds each row's page.
const FeedbackDir = "feedback"

// asWritten is a hidden sheet that holds what labbook wrote on the first.
const asWritten = "as written"

// A writer makes the tables of one run.
type writer struct {
	*record.Record
	chapters [][]*record.Row
	lang     locale.Lang
}

func (w writer) join(notes []locale.Text) string {
	return locale.Join(locale.Same(" | "), notes...).In(w.lang)
}

// named leaves out the rows of work whose chapter is not known.
func (w writer) named() [][]*record.Row {
	return slices.DeleteFunc(slices.Clone(w.chapters), func(rows []*record.Row) bool { return rows[0].Chapter.Name == "" })
}

// withCopy adds the hidden sheet, whose last column is each line's stamp.
func (w writer) withCopy(s sheet.Sheet, anchors []int) []sheet.Sheet {
	copied := sheet.Table{append(slices.Clip(s.Table[0]), stampColumn)}
	for i, line := range s.Table[1:] {
		copied = append(copied, append(slices.Clip(line), w.stamp(anchors[i], sheet.Text(line[0]), sheet.Text(line[1]))))
	}
	return []sheet.Sheet{s, {Name: asWritten, Table: copied, Hidden: true}}
}

func (w writer) grades() []sheet.Sheet {
	header := []any{"student", "chapter", "status", "score", "max_score"}
	after := []any{"written", "max_written", "total", "max_total", "optional", "student_id", "student_name", "file", "feedback", "notes"}
	column := map[[2]string]int{} // by chapter and question
	for _, rows := range w.chapters {
		name := rows[0].Chapter.Name
		for _, m := range rows[0].Chapter.Blank.Marks {
			column[[2]string{name, m.ID}] = len(header)
			if len(w.named()) > 1 || slices.Contains(header, any(m.ID)) || slices.Contains(after, any(m.ID)) {
				m.ID = name + "/" + m.ID
			}
			header = append(header, m.ID)
		}
	}
	t := sheet.Table{append(slices.Clip(header), after...)}
	var anchors []int
	for _, r := range slices.Concat(w.chapters...) {
		line, sums, blank, file := make([]any, len(header)), r.Sums(), r.Chapter.Blank, ""
		copy(line, []any{r.Student.Label, r.Chapter.Name, string(r.Status()), sums.Score, blank.Max})
		for _, m := range r.Report().Marks {
			if score, known := r.Score(m); known && column[[2]string{r.Chapter.Name, m.ID}] > 0 {
				line[column[[2]string{r.Chapter.Name, m.ID}]] = score
			}
		}
		if r.File != nil {
			file = r.File.Name()
		}
		t = append(t, append(line, sums.Written, blank.WrittenMax, sums.Total, blank.Max+blank.WrittenMax, sums.Optional,
			r.Student.Number, r.Student.Name, file, FeedbackDir+"/"+r.Page, w.join(r.Notes())))
		anchors = append(anchors, r.Anchor())
	}
	return w.withCopy(sheet.Sheet{Name: "grades", Table: t, Widths: []float64{26, 16, 12}}, anchors)
}

// term has a line for each student and a column for each chapter.
func (w writer) term(others record.Alike) []sheet.Sheet {
	chapters := w.named()
	t, most, widths := sheet.Titled("student", "student_id", "student_name"), 0.0, []float64{26, 14, 20}
	for _, rows := range chapters {
		worth, _ := rows[0].Chapter.Max(record.Total)
		t[0], most, widths = append(t[0], rows[0].Chapter.Name), most+worth, append(widths, 16)
	}
	t[0] = append(t[0], "total", "max_total", "notes")
	rowsOf := map[*identity.Student][]*record.Row{}
	var students []*identity.Student
	for _, r := range slices.Concat(w.chapters...) {
		if rowsOf[r.Student] = append(rowsOf[r.Student], r); len(rowsOf[r.Student]) == 1 {
			students = append(students, r.Student)
		}
	}
	slices.SortFunc(students, identity.ByLabel)
	anchors := make([]int, len(students))
	for i, s := range students {
		line, total := append([]any{s.Label, s.Number, s.Name}, make([]any, len(chapters))...), 0.0
		var notes []locale.Text
		if w.Unlisted(s) {
			notes = append(notes, locale.F("not on the roster", "不在名单中"))
		}
		if s.ByName {
			notes = append(notes, locale.F("joined by name alone", "仅凭姓名合并"))
		}
		if others[s] != nil {
			notes = append(notes, locale.F("may be the same student as %s", "可能与 %s 是同一位学生", strings.Join(identity.FirstLabels(others[s], record.MostNamed), " / ")))
		}
		for _, r := range rowsOf[s] {
			sums := r.Sums()
			if j := slices.Index(t[0][3:], any(r.Chapter.Name)); j >= 0 && r.HasMark() {
				line[3+j], total = sums.Total, total+sums.Total
			}
			switch {
			case slices.ContainsFunc(r.Files, func(f *record.File) bool { return f.InDoubt() }):
				notes = append(notes, locale.F("%s: needs a decision", "%s：需要你来判定", r.Chapter.Name))
			case r.HasReminder():
				notes = append(notes, locale.F("%s: look at your mark again", "%s：请复核你给的分数", r.Chapter.Name))
			case r.Status() != record.Graded:
				notes = append(notes, locale.F("%s: %v", "%s：%v", r.Chapter.Name, r.Status().Label()))
			case sums.Pending > 0:
				notes = append(notes, locale.F("%s: written answers to mark", "%s：简答题待评阅", r.Chapter.Name))
			}
			anchors[i] = max(anchors[i], r.Anchor())
		}
		t = append(t, append(line, total, most, w.join(notes)))
	}
	return w.withCopy(sheet.Sheet{Name: "term", Table: t, Widths: append(widths, 8, 10, 60), Typed: []int{1}}, anchors)
}

// files has a line for each of the record's files, in their order.
func (w writer) files() sheet.Table {
	owners := map[*record.File]string{}
	for _, r := range slices.Concat(w.chapters...) {
		for _, f := range r.Files {
			owners[f] = r.Student.Label
		}
	}
	t := sheet.Titled("file", "student", "chapter", "result")
	for _, f := range w.Files {
		result := []locale.Text{f.Fate}
		if f.InDoubt() {
			result = append(result, locale.F("needs a decision: %v", "需要你来判定：%v", f.Doubt))
		}
		if f.Gone {
			result = append(result, locale.F("from an earlier run", "来自此前的运行"))
		}
		t = append(t, []any{f.Name(), owners[f], f.Chapter, w.join(result)})
	}
	return t
}
