package record

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/classroom/identity"
	"github.com/labbook/labbook/tools/classroom/sheet"
)

// The sums that can be overridden like a question. No question's id has brackets.
const (
	Score   = "(score)"
	Written = "(written)"
	Total   = "(total)"
)

// A Mark is what the teacher has said of one question. It belongs to the work, so it follows
// the file whatever the student comes to be called. Without a file it follows its Holder.
type Mark struct {
	Chapter  string  `json:"chapter"`
	Question string  `json:"question"`
	File     int     `json:"file,omitempty"`
	Student  string  `json:"student"`          // as the teacher saw or typed it
	Key      string  `json:"key,omitempty"`    // the student's at that time
	Holder   *Holder `json:"holder,omitempty"` // nil until the mark has found a student

	Value   *float64 `json:"value"` // nil leaves the question as it is
	Comment string   `json:"comment,omitempty"`
	Note    string   `json:"note,omitempty"`
	Version string   `json:"version,omitempty"` // of the answer that was marked

	Replaced bool `json:"replaced,omitempty"` // the teacher has since given its student another
	Waited   bool `json:"waited,omitempty"`   // it found its student only later, and so displaces no other

	Applied bool `json:"-"` // it has found its student, or is no longer needed
	student *identity.Student
	divided bool  // its Holder's files are now those of several students
	rival   *Mark // it came with a line that has joined this one, and gives another value
}

// Blank reports whether the mark only takes back an earlier one.
func (m *Mark) Blank() bool { return m.Value == nil && m.Comment == "" && m.Note == "" }

// Version is a digest of the answer to a question, or of all answers for a sum.
func Version(answers lesson.Answers, question string) string {
	ids, text := []string{question}, ""
	if IsSum(question) {
		ids = slices.Sorted(maps.Keys(answers))
	}
	for _, id := range ids {
		if text += answers[id].Text + answers[id].Code; answers[id].Ticked != nil {
			text += fmt.Sprint(answers[id].Ticked)
		}
	}
	return fmt.Sprintf("v%.4x", sha256.Sum256([]byte(text)))
}

// IsSum reports whether a mark's question is Score, Written or Total.
func IsSum(question string) bool {
	return question == Score || question == Written || question == Total
}

// Max returns what a question or a sum is worth, if the chapter has it.
func (ch *Chapter) Max(question string) (most float64, has bool) {
	if m := ch.Blank.Mark(question); m != nil {
		return m.Points, true
	}
	most, has = map[string]float64{Score: ch.Blank.Max, Written: ch.Blank.WrittenMax, Total: ch.Blank.Max + ch.Blank.WrittenMax}[question]
	return most, has
}

// Set records a mark in place of its student's others for the question. Those for another attempt stay, in case that comes to count.
func (r *Record) Set(m *Mark) {
	r.Marks = append(slices.DeleteFunc(r.Marks, func(old *Mark) bool {
		if old.Chapter != m.Chapter || old.Question != m.Question {
			return false
		}
		same := old.student == m.student && (m.student != nil || old.Student == m.Student)
		old.Replaced = old.Replaced || same
		return old.File == 0 && same || old.File != 0 && old.File == m.File
	}), m)
}

// Attach ties a mark to a row.
func (row *Row) Attach(m *Mark) {
	m.hold(row.Student, row.own)
	m.File, m.Version = row.Anchor(), cmp.Or(m.Version, Version(row.Answers(), m.Question))
}

// Anchor is the ID of the file that the row's marks belong to, or 0.
func (row *Row) Anchor() int {
	if row.File != nil {
		return row.File.ID
	} else if len(row.Files) > 0 {
		return row.Files[0].ID
	}
	return 0
}

// applyMarks gives a row its student's marks for the chapter, which come with the latest last.
func (r *Record) applyMarks(row *Row, marks []*Mark) {
	byQuestion := map[string][]*Mark{}
	for _, m := range marks {
		if m.Version == "" {
			m.Waited = true
			row.Attach(m)
		}
		// A mark holds without its file if the student's answer is the same.
		_, has := row.Chapter.Max(m.Question)
		if m.Applied = has && (!r.LeftOut(m) || m.Version == Version(row.Answers(), m.Question)); m.Applied {
			byQuestion[m.Question] = append(byQuestion[m.Question], m)
		}
	}
	for question, same := range byQuestion {
		row.Marks[question] = row.counting(same)
	}
	for _, m := range marks {
		m.Applied = m.Applied || row.Marks[m.Question] != nil
	}
	row.noteMarks()
}

// LeftOut reports whether a mark is for a file that the teacher has left out.
func (r *Record) LeftOut(m *Mark) bool {
	f := r.File(m.File)
	return f != nil && f.Ignored
}

// counting returns the mark for the attempt that counts, or else the latest that was given on this line, or on
// any. Lines that have joined may each bring one, and the teacher has yet to choose between those.
func (row *Row) counting(marks []*Mark) *Mark {
	rank := func(m *Mark) int {
		switch {
		case m.Waited:
			return 0
		case m.File != 0 && m.File == row.Anchor():
			return 2
		case m.Key == row.Student.Key && (m.File == 0 || row.Anchor() != 0):
			return 1
		}
		return 0
	}
	m := *marks[0]
	for _, next := range marks {
		if rank(next) >= rank(&m) {
			m = *next
		}
	}
	for _, other := range marks {
		switch {
		case other.Replaced || other.Student == m.Student || other.Blank():
		case m.Value == nil:
			m.Value, m.Version, m.Comment = other.Value, other.Version, cmp.Or(m.Comment, other.Comment)
		case other.Value != nil && *other.Value != *m.Value:
			m.rival = other
		}
	}
	return &m
}

func (row *Row) noteMarks() {
	for _, id := range slices.Sorted(maps.Keys(row.Marks)) {
		m := row.Marks[id]
		if q := row.Chapter.Blank.Mark(id); m.Value != nil && (q == nil || q.Kind != lesson.Written) {
			row.private = append(row.private, locale.F("%s is overridden", "%s 已由教师改分", id))
		}
		if note := row.Reminder(id); note != (locale.Text{}) {
			row.private = append(row.private, locale.F("%s: %v", "%s：%v", id, note))
		}
	}
	for _, m := range row.Report().Marks {
		if sheet.TooLong(row.Answers()[m.ID].Text) {
			row.private = append(row.private, locale.F("%s is too long for a spreadsheet's cell: read it on the feedback page", "%s 的作答过长，单元格容纳不下：请在反馈页中阅读", m.ID))
		}
	}
}

// Reminder asks the teacher to look at a mark again, or is empty.
func (row *Row) Reminder(question string) locale.Text {
	switch m := row.Marks[question]; {
	case m == nil || m.Blank():
		return locale.Text{}
	case m.rival != nil:
		return locale.F("You also gave %v to %s, who is now on this line. Look again, then clear this note.", "你还给 %[2]s 打过 %[1]v 分，该行现已并入本行。请复核，然后清除本提示。", *m.rival.Value, m.rival.Student)
	case m.divided:
		return locale.F("You gave this to %s, whose files are now on several lines. Look again, then clear this note.", "这是你给 %s 的分数，其文件现已分属多行。请复核，然后清除本提示。", m.Student)
	case m.Note == "" && m.Version != Version(row.Answers(), question):
		return locale.F("The answer has changed since it was marked. Look again, then clear this note.", "评分之后作答有改动，请复核，然后清除本提示。")
	default:
		return locale.Same(m.Note)
	}
}

// HasReminder reports whether any of the row's marks has a Reminder.
func (row *Row) HasReminder() bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(row.Marks)), func(question string) bool { return row.Reminder(question) != locale.Text{} })
}
