package record

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/course/grade"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/classroom/identity"
)

// Status is how a row of the gradebook stands.
type Status string

// The statuses of a row.
const (
	Graded     Status = "graded"
	Incomplete Status = "incomplete" // some answer could not be marked, through no fault of its own
	Unreadable Status = "unreadable" // files came, but none is a copy of a chapter
	Missing    Status = "missing"    // nothing came
)

// Label names the status for a reader.
func (s Status) Label() locale.Text {
	return map[Status]locale.Text{
		Graded:     locale.F("graded", "已评分"),
		Incomplete: locale.F("incomplete", "评分不完整"),
		Unreadable: locale.F("unreadable", "无法识别"),
		Missing:    locale.F("missing", "未提交"),
	}[s]
}

// A Row is one student's result for one chapter.
type Row struct {
	Student *identity.Student
	Chapter *Chapter
	Files   []*File          // all that they handed in for it
	File    *File            // the attempt that counts, or nil
	Marks   map[string]*Mark // the teacher's, by question
	Page    string           // the name of its feedback page

	own            []*File // the student's, for every chapter
	notes, private []locale.Text
}

// Rows returns the rows of each chapter, in order of name. Every student has
// one in every chapter, unless it has neither file nor mark and it is in doubt whether they are a student.
func (r *Record) Rows(students []*identity.Student) (chapters [][]*Row) {
	names, answered := map[string]bool{}, map[string]bool{} // the latter by chapter and by download
	for _, f := range r.Files {
		if f.Answered && !f.Ignored {
			answered[f.Chapter], answered[f.Source] = true, true
		}
	}
	for _, f := range r.Files {
		switch {
		case f.Hidden:
			f.Fate = locale.F("ignored: a hidden or system file", "已忽略：隐藏文件或系统文件")
		case f.Ignored:
			f.Fate = locale.F("ignored, as you asked", "已按你的要求忽略")
		case f.Chapter != "" && !answered[f.Chapter] && answered[f.Source]:
			// A workspace that is handed in whole holds every chapter that was ever opened.
			f.Fate = locale.F("not used: nobody has answered anything in this chapter", "未采用：这一章还没有任何人作答")
		default:
			names[f.Assignment] = true
		}
	}
	type place struct {
		student *identity.Student
		chapter string
	}
	h, marks := r.holders(students), map[place][]*Mark{}
	for _, m := range r.Marks {
		// A record from before holders does not say which marks a blank one took back.
		tookBack := m.Holder == nil && m.Blank()
		h.find(m)
		at := place{m.student, m.Chapter}
		for _, old := range marks[at] {
			old.Replaced = old.Replaced || tookBack && old.Question == m.Question
		}
		// A mark has no more use if its student was left out along with its file.
		m.Applied = m.student == nil && r.LeftOut(m)
		marks[at] = append(marks[at], m)
	}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		chapter := cmp.Or(r.Chapters[name], &Chapter{Name: name, Title: locale.F("No chapter recognised", "未识别出任何章节"), Blank: &grade.Report{}})
		var rows []*Row
		for _, s := range students {
			row := &Row{Student: s, Chapter: chapter, Marks: map[string]*Mark{}, own: h.filesOf(s)}
			row.Files = slices.DeleteFunc(slices.Clone(row.own), func(f *File) bool { return f.Assignment != name })
			marked := slices.ContainsFunc(marks[place{s, name}], func(m *Mark) bool { return !m.Blank() })
			if len(row.Files) == 0 && !marked && (s.Undecided() || name == "" && len(names) > 1) {
				continue
			}
			if row.choose(); len(r.Rosters) > 0 && s.Listed == nil {
				row.private = append(row.private, locale.F("not on the roster", "不在名单中"))
			}
			r.applyMarks(row, marks[place{s, name}])
			rows = append(rows, row)
		}
		chapters = append(chapters, rows)
	}
	return chapters
}

// choose takes the attempt that counts, and says what became of the other files.
func (row *Row) choose() {
	var copies []*File
	var unused []locale.Text
	for _, f := range row.Files {
		if doubt := locale.F("needs a decision: %v", "需要你来判定：%v", f.Doubt); f.InDoubt() && !slices.Contains(row.private, doubt) {
			row.private = append(row.private, doubt)
		}
		if f.Chapter != "" {
			copies, f.Fate = append(copies, f), locale.F("not used: another attempt counts", "未采用：以另一次提交为准")
			continue
		}
		if f.Fate = locale.F("not used: %v", "未采用：%v", f.Problem); !f.Empty || len(row.Files) == 1 {
			unused = append(unused, locale.F("%.100s was not used: %v", "未采用 %.100s：%v", f.Path[len(f.Path)-1], f.Problem))
		}
	}
	if row.private = atMost(row.private); copies != nil {
		last := slices.MaxFunc(copies, compareAttempts)
		row.File, last.Fate = last, Graded.Label()
		// A file that was changed in place, or that came again in another download, is not another attempt.
		attempts := map[string]bool{}
		for _, f := range copies {
			if f.Along && !last.Along {
				if f.Run >= last.Run && Version(f.Answers, Total) != Version(last.Answers, Total) {
					f.Fate = locale.F("not used: it came with the work on another chapter", "未采用：它是随另一章的作业一起提交的")
					unused = append(unused, locale.F("%.100s has other answers, but came with the work on another chapter and does not count",
						"%.100s 的作答有所不同，但它是随另一章的作业一起提交的，不予计分", strings.Join(f.Path[min(1, len(f.Path)-1):], "/")))
				}
			} else if f == last || !f.Gone && (f.Run == last.Run || f.Digest != last.Digest && f.Digest != "") {
				attempts[f.Source+f.Name()] = true
			}
		}
		if len(attempts) > 1 {
			row.notes = append(row.notes, locale.F("%d attempts; the last that holds an answer counts, which is %s",
				"共提交 %d 次，以最后一次有作答的为准，即 %s", len(attempts), strings.Join(last.Path[min(1, len(last.Path)-1):], "/")))
		}
		if last.Gone {
			row.private = append(row.private, locale.F("kept from an earlier run: the download no longer has this file", "沿用此前的记录：最新的下载中已没有该文件"))
		}
		if last.Claim.Late {
			row.notes = append(row.notes, locale.F("late", "迟交"))
		}
		row.notes = append(row.notes, last.Notes...)
	}
	row.notes = append(row.notes, atMost(unused)...)
}

// maxNotes bounds the notes of one kind in a row; files.csv lists every file.
const maxNotes = 3

func atMost(notes []locale.Text) []locale.Text {
	if len(notes) <= maxNotes {
		return notes
	}
	return append(slices.Clip(notes[:maxNotes]), locale.F("and %d more like these", "另有 %d 条类似的提示", len(notes)-maxNotes))
}

func compareAttempts(a, b *File) int {
	rank := func(is func(*File) bool) int {
		if is(a) == is(b) {
			return 0
		} else if is(a) {
			return 1
		}
		return -1
	}
	numbered := 0
	if x, y := a.Claim, b.Claim; x.Site == y.Site && (x.Site != "" || x.Scope == y.Scope && a.Source == b.Source) {
		numbered = cmp.Compare(x.Attempt, y.Attempt)
	}
	return cmp.Or(
		rank(func(f *File) bool { return f.Answered }),
		rank((*File).Sure),
		rank(func(f *File) bool { return !f.Along }),
		rank(func(f *File) bool { return !f.Gone }),
		numbered, a.Modified.Compare(b.Modified), a.Run-b.Run,
		rank(func(f *File) bool { return f.Claim.Late }),
		len(a.Name())-len(b.Name()), strings.Compare(a.Name(), b.Name()))
}

// Report is all unanswered if there is no copy, or it is yet to be marked.
func (row *Row) Report() *grade.Report {
	if row.File == nil || row.File.Report == nil {
		return row.Chapter.Blank
	}
	return row.File.Report
}

// Answers are those of the attempt that counts.
func (row *Row) Answers() lesson.Answers {
	if row.File == nil {
		return nil
	}
	return row.File.Answers
}

// Status says how the row stands.
func (row *Row) Status() Status {
	switch {
	case len(row.Files) == 0:
		return Missing
	case row.File == nil:
		return Unreadable
	case row.unmarked() != nil:
		return Incomplete
	}
	return Graded
}

func (row *Row) unmarked() (why []locale.Text) {
	if row.File != nil && row.File.Report == nil {
		return []locale.Text{locale.F("not marked: run again with the --course that has this chapter", "未评分：请用 --course 指定含有本章的课程，再次运行")}
	}
	for _, m := range row.Report().Marks {
		if _, known := row.Score(m); !known && m.Status == grade.NotMarked {
			why = append(why, locale.F("%s is not marked. %v", "%s 未评分。%v", m.ID, m.Message))
		}
	}
	return why
}

// StudentNotes are the notes that the student may read.
func (row *Row) StudentNotes() []locale.Text { return slices.Concat(row.notes, row.unmarked()) }

// Notes also has those that are for the teacher alone, which may name other students.
func (row *Row) Notes() []locale.Text { return slices.Concat(row.private, row.StudentNotes()) }
