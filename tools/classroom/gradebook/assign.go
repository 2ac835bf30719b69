package gradebook

import (
	"cmp"
	"slices"

	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/classroom/identity"
	"github.com/labbook/labbook/tools/classroom/record"
	"github.com/labbook/labbook/tools/classroom/sheet"
)

const (
	// AssignColumn is where the teacher says whose a file is.
	AssignColumn = "assign_to"
	nobody       = "-"
)

// assignments lists the files with those in doubt first.
func (w writer) assignments(files sheet.Table) []sheet.Sheet {
	var doubtful, others sheet.Table
	for i, f := range w.Files {
		student, _ := files[i+1][1].(string)
		to := f.To
		if f.Ignored {
			to = nobody
		} else if f.With != 0 {
			to = student
		}
		line := []any{f.Name(), student, to, f.Likely, f.Chapter, files[i+1][3], w.stamp(f.ID, f.Name(), student, to)}
		if f.InDoubt() {
			doubtful = append(doubtful, line)
		} else if !f.Hidden {
			others = append(others, line)
		}
	}
	t := slices.Concat(sheet.Titled("file", "student", AssignColumn, "likely", "chapter", "result", stampColumn), doubtful, others)
	return []sheet.Sheet{{Name: "files", Table: t, Widths: []float64{60, 24, 24, 24, 16, 70, 28}, Wrap: true, Typed: []int{2}}}
}

func (r *reader) readAssignments() error {
	all, _, err := r.table(FilesXLSX, "file", AssignColumn)
	for _, l := range all {
		s, to := r.parseStamp(l.cell(stampColumn)), l.cell(AssignColumn)
		files := []*record.File{r.File(s.file)}
		if !s.has(0, l.cell("file")) {
			s, files = stamp{}, slices.DeleteFunc(slices.Clone(r.Files), func(f *record.File) bool { return f.Name() != l.cell("file") })
		} else if student := l.cell("student"); s.has(2, to) && !s.has(1, student) && student != "" {
			to = student // typing over the student says the same
		}
		if s.text != "" && (files[0] == nil || !r.changed(s.text, s.has(2, to), to, l.where)) || s.text == "" && to == "" {
			continue
		}
		if len(files) == 0 && !r.rebuilt {
			return locale.F("%v: no file is called %q", "%v：没有名为 %q 的文件", l.where, l.cell("file"))
		}
		for _, f := range files {
			if err := r.assign(f, to); err != nil {
				return locale.F("%v: %v", "%v：%v", l.where, err)
			}
		}
	}
	return err
}

// readNumber gives all the files on a line of the term sheet to the student whom the teacher has typed as its number.
func (r *reader) readNumber(l, was line) error {
	s, to := r.parseStamp(was.cell(stampColumn)), l.cell("student_id")
	if to == "" || s.text == "" || !r.changed(TermXLSX+s.text+"student_id", cellDigest(to) == cellDigest(was.cell("student_id")), to, l.where) {
		return nil
	}
	from := r.studentOf(s.file, was.cell("student"))
	if from == nil || from.Listed != nil {
		r.Notes = append(r.Notes, locale.F("%v: %s is not read, since the roster gives this number: correct the roster, or move files in %s",
			"%v：%s 未被读入，因为该行的学号来自名单：请修改名单，或在 %s 中改判文件", l.where, to, FilesXLSX))
		return nil
	}
	// Later files find a number more surely than a name, so the line that has one stays.
	if found := identity.Find(r.students, to); len(found) == 1 && found[0].Number == "" && found[0].Listed == nil && from.Number != "" {
		from, to = found[0], from.Label
	}
	for _, f := range r.FilesOf()(from) {
		if err := r.assign(f, to); err != nil {
			return locale.F("%v: %v", "%v：%v", l.where, err)
		}
	}
	return nil
}

// assign ties a file to a number where there is one, and else to the student's other work, since labels change.
func (r *reader) assign(f *record.File, to string) error {
	r.untie(f)
	if f.To, f.With, f.Ignored = "", 0, to == nobody; f.Ignored || to == "" {
		return nil
	}
	found := identity.Find(r.students, to)
	if len(found) > 1 {
		return locale.F("%q may be %s or %s: type one of these, or a student number", "%q 可能是 %s，也可能是 %s：请填写其中之一，或填写学号", to, found[0].Label, found[1].Label)
	}
	switch {
	case len(found) == 0:
		f.To = to
	case found[0].Number != "":
		f.To = found[0].Number
	case found[0].Listed != nil:
		f.To = found[0].Listed.Label()
	case slices.Contains(found[0].Files, &f.File) && found[0].Label == to && f.InDoubt():
		f.With = f.ID
	default:
		f.With = cmp.Or(r.anchor(found[0]), r.FilesOf()(found[0])[0]).ID
	}
	return nil
}

// anchor returns a copy that stays with a student and is tied to no other file, or nil.
func (r *reader) anchor(s *identity.Student) *record.File {
	if s == nil {
		return nil
	}
	for _, f := range r.FilesOf()(s) {
		if f.Chapter != "" && !r.moved[f] && (f.With == 0 || f.With == f.ID) {
			return f
		}
	}
	return nil
}

// untie lets a file move alone: those that were tied to it were given to its student, and stay if they have other work.
func (r *reader) untie(f *record.File) {
	r.moved[f] = true
	for _, tied := range r.Files {
		if tied.With == f.ID && tied != f {
			tied.With = cmp.Or(r.anchor(r.studentOf(f.ID, "")), f).ID
		}
	}
}
