package gradebook

import (
	"cmp"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/classroom/record"
	"github.com/labbook/labbook/tools/classroom/sheet"
)

// readGrades takes a changed mark in the gradebook as an override.
func (r *reader) readGrades() error {
	return r.compare(GradesXLSX, []string{"student", "chapter"}, func(was line, title string) (target, bool) {
		t := target{chapter: was.cell("chapter"), question: strings.TrimPrefix(title, was.cell("chapter")+"/")}
		if record.IsSum("(" + title + ")") {
			t.question = "(" + title + ")"
		}
		ch := r.Chapters[t.chapter]
		return t, ch != nil && (record.IsSum(t.question) || ch.Blank.Mark(t.question) != nil && (t.question != title || !slices.Contains(fixedColumns, title)))
	})
}

var fixedColumns = []string{"student", "chapter", "status", "max_score", "max_written", "max_total", "optional", "student_id", "student_name", "file", "feedback", "notes"}

// readTerm takes a changed cell of the term sheet as an override of that chapter's total.
func (r *reader) readTerm() error {
	return r.compare(TermXLSX, []string{"student"}, func(_ line, title string) (target, bool) {
		return target{chapter: title, question: record.Total}, r.Chapters[title] != nil
	})
}

// compare finds the marks on a sheet that differ from its hidden copy.
func (r *reader) compare(name string, keys []string, targetOf func(was line, title string) (target, bool)) error {
	now, grids, err := r.table(name, keys...)
	if err != nil {
		return err
	}
	// A sheet that the teacher has added, such as a scaled copy, is theirs alone.
	if i := slices.IndexFunc(grids, func(g sheet.Grid) bool { return g.Name+".xlsx" == name }); i >= 0 {
		now, _ = lines(r.path(name), grids[i:i+1], false, keys...)
	}
	before, copied := lines("", grids, true, keys...)
	if !copied && r.rebuilt && name == GradesXLSX {
		before = r.csvLines(GradesCSV, keys...) // the first release wrote the same table there
	}
	who := func(l line) string {
		return strings.TrimPrefix(l.cell(keys[0]), "'") + "\x00" + l.cell(keys[len(keys)-1])
	}
	written := map[string]line{}
	for _, l := range before {
		written[who(l)] = l
	}
	for _, l := range now {
		was, ok := written[who(l)]
		if !ok {
			// A line that was copied for someone else leaves the original in place.
			was, ok = relabelled(l, before)
			ok = ok && !slices.ContainsFunc(now, func(other line) bool { return who(other) == who(was) })
		}
		if !ok {
			if student := l.cell("student"); student != "" && before != nil {
				r.Notes = append(r.Notes, locale.F("%v is not read, since labbook wrote no line for %q: give such marks in %s",
					"%v 未被读入，因为原表中没有 %q 这一行：请在 %s 中给分", l.where, student, OverridesXLSX))
			}
			continue
		}
		err := r.compareLine(name, l, was, targetOf)
		if err == nil && name == TermXLSX {
			err = r.readNumber(l, was)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// relabelled finds the line that l was, if the teacher has typed over its student.
func relabelled(l line, before []line) (line, bool) {
	for _, title := range []string{"file", "student_id"} {
		same := slices.DeleteFunc(slices.Clone(before), func(was line) bool {
			return l.cell(title) == "" || was.cell(title) != l.cell(title) || was.cell("chapter") != l.cell("chapter")
		})
		if len(same) == 1 {
			return same[0], true
		}
	}
	return line{}, false
}

func (r *reader) compareLine(name string, l, was line, targetOf func(line, string) (target, bool)) error {
	s := r.parseStamp(was.cell(stampColumn))
	var marks []*record.Mark
	moved := 0.0 // by how much the changes so far move the total
	for _, title := range slices.Concat(slices.DeleteFunc(slices.Clone(was.titles), func(t string) bool { return record.IsSum("(" + t + ")") }), []string{"score", "written", "total"}) {
		t, isMark := targetOf(was, title)
		cell, same := l.cell(title), cellDigest(l.cell(title)) == cellDigest(was.cell(title))
		if name == TermXLSX && title == "total" && !same && cell != "" {
			r.Notes = append(r.Notes, locale.F("%v: the term's total is the sum of the chapters, so %s is not read: change a chapter's mark",
				"%v：学期总分是各章之和，因此 %s 未被读入：请修改某一章的分数", l.where, cell))
		}
		if !isMark || !slices.Contains(l.titles, title) || !r.changed(name+key(was, s)+title, same, cell, l.where) {
			continue
		}
		t.student, t.file = strings.TrimPrefix(was.cell("student"), "'"), s.file
		m := r.draft(t)
		if err := r.setValue(m, cell, l.where); err != nil {
			return err
		}
		value, _ := parseMark(cell)
		old, _ := parseMark(was.cell(title))
		// A sum that the teacher has only kept in step with its parts must go on following them.
		if name == GradesXLSX && record.IsSum(m.Question) && marks != nil && sheet.Number(value-old) == sheet.Number(moved) {
			continue
		}
		marks, moved = append(marks, m), moved+value-old
	}
	comment := cmp.Or(l.cell("comment"), l.cell("评语"))
	if marks == nil && comment != "" && name == GradesXLSX {
		marks = append(marks, r.draft(target{was.cell("chapter"), record.Total, l.cell("student"), s.file}))
	}
	for _, m := range marks {
		m.Comment = cmp.Or(comment, m.Comment)
		if err := r.keep(m, l.where); err != nil {
			return err
		}
	}
	return nil
}

// key tells a line from those of other runs. The first release's lines have no stamp.
func key(was line, s stamp) string { return cmp.Or(s.text, was.cell("student")+was.cell("chapter")) }
