package gradebook

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/labbook/labbook/kernel/course/grade"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/classroom/identity"
	"github.com/labbook/labbook/tools/classroom/record"
	"github.com/labbook/labbook/tools/classroom/roster"
	"github.com/labbook/labbook/tools/classroom/sheet"
)

func (f *Folder) csvLines(name string, titles ...string) []line {
	// What cannot be read has no lines, and is kept among the edited sheets.
	text, _ := sheet.Decode(f.read[name], encoding.Nop)
	grid, _ := sheet.ReadCSV(text)
	all, _ := lines(name, []sheet.Grid{grid}, false, titles...)
	return all
}

// rebuild makes the record of a folder that has sheets but no record, as those
// of the first release have. The teacher's marks are then read like any edit.
func (f *Folder) rebuild() error {
	rows := f.csvLines(GradesCSV, "student", "chapter", "status", "file")
	if rows == nil {
		rows, _, _ = f.table(GradesXLSX, "student", "chapter", "status", "file") // ReadEdits reports its faults
	}
	written, _, err := f.table(WrittenXLSX, markTitles...)
	if err != nil || rows == nil {
		return err
	}
	journal, err := record.OpenJournal(f.dir)
	if err != nil {
		return err
	}
	defer journal.Close()
	var files []*record.File
	var absent []roster.Student
	labels := map[*record.File]line{}
	for _, l := range rows {
		name := l.cell("chapter")
		if f.Chapters[name] == nil && name != "" {
			f.Chapters[name] = &record.Chapter{Name: name, Title: locale.Same(name), Blank: blankReport(l, journal, written)}
		}
		if file := f.fileOf(l, written); file != nil {
			files, labels[file] = append(files, file), l
		} else if s := (roster.Student{Number: l.cell("student_id"), Name: l.cell("student_name")}); s.Label() == l.cell("student") && !slices.Contains(absent, s) {
			absent = append(absent, s)
		}
	}
	var downloads [][]*identity.File
	for i, file := range files {
		if j := slices.IndexFunc(downloads, func(d []*identity.File) bool { return d[0].Path[0] == file.Path[0] }); j >= 0 {
			downloads[j] = append(downloads[j], &files[i].File)
		} else {
			downloads = append(downloads, []*identity.File{&files[i].File})
		}
	}
	identity.Read(downloads, nil, nil, nil, "")
	for file, l := range labels {
		file.Assignment, file.Settled = l.cell("chapter"), l.cell("student_id") != ""
		identity.Relabel(&file.File, strings.TrimPrefix(l.cell("student"), "'"))
	}
	f.Add(files)
	f.Absent = absent
	return nil
}

// blankReport takes a chapter's questions from any report of it in the journal.
// Without one, the sheets tell the questions but not what each is worth.
func blankReport(l line, journal *record.Journal, written []line) *grade.Report {
	name := l.cell("chapter")
	most, _ := parseMark(l.cell("max_score"))
	writtenMax, _ := parseMark(l.cell("max_written"))
	blank := &grade.Report{Chapter: name, Max: most, WrittenMax: writtenMax}
	for _, m := range journal.Latest(name).Marks {
		blank.Marks = append(blank.Marks, grade.Mark{ID: m.ID, Number: m.Number, Title: m.Title, Kind: m.Kind, Optional: m.Optional, Points: m.Points, Status: grade.Unanswered})
	}
	if blank.Marks != nil {
		return blank
	}
	for _, title := range l.titles {
		id := strings.TrimPrefix(title, name+"/")
		if strings.Contains(id, "/") || slices.Contains(fixedColumns, title) || record.IsSum("("+title+")") {
			continue
		}
		m := grade.Mark{ID: id, Title: locale.Same(id), Kind: lesson.Code, Points: most, Status: grade.Unanswered}
		if i := slices.IndexFunc(written, func(w line) bool { return w.cell("chapter") == name && w.cell("question") == id }); i >= 0 {
			m.Kind = lesson.Written
			m.Points, _ = parseMark(written[i].cell("max"))
		}
		blank.Marks = append(blank.Marks, m)
	}
	return blank
}

// fileOf returns what a line of the gradebook shows to have been handed in, or nil.
func (f *Folder) fileOf(l line, written []line) *record.File {
	student, chapter := strings.TrimPrefix(l.cell("student"), "'"), l.cell("chapter")
	file := &record.File{Answers: lesson.Answers{}, Page: path.Base(l.cell("feedback"))}
	if l.cell("file") == "" {
		listed := f.csvLines(FilesCSV, "file", "student")
		i := slices.IndexFunc(listed, func(w line) bool { return w.cell("student") == l.cell("student") })
		if i < 0 || l.cell("status") != string(record.Unreadable) {
			return nil
		}
		_, why, _ := strings.Cut(strings.Replace(listed[i].cell("result"), "：", ": ", 1), ": ")
		file.Path, file.Problem = strings.Split(listed[i].cell("file"), "/"), locale.Same(why)
		return file
	}
	file.Path, file.Chapter, file.Answered = strings.Split(strings.TrimPrefix(l.cell("file"), "'"), "/"), chapter, true
	file.PageTotal, _ = parseMark(l.cell("total"))
	for _, w := range written {
		if w.cell("chapter") == chapter && w.cell("student") == student && w.cell("answer") != "" {
			file.Answers[w.cell("question")] = lesson.Answer{Text: w.cell("answer")}
		}
	}
	if f.Chapters[chapter] == nil {
		return nil
	}
	report := *f.Chapters[chapter].Blank
	report.Marks, file.Report = slices.Clone(report.Marks), &report
	for i := range report.Marks {
		m := &report.Marks[i]
		score, known := parseMark(cmp.Or(l.cell(chapter+"/"+m.ID), l.cell(m.ID)))
		switch _, answered := file.Answers[m.ID]; {
		case m.Kind == lesson.Written && answered:
			m.Status = grade.Answered
		case m.Kind == lesson.Written:
		case !known:
			m.Status = grade.NotMarked
		case score > 0:
			m.Status, m.Score = grade.Passed, score
		case !m.Optional:
			m.Status = grade.Failed
		}
	}
	return file
}
