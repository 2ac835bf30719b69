package lesson

import (
	"slices"
	"strconv"
	"strings"

	"github.com/labbook/labbook/kernel/locale"
)

// EditionKey is the key of a copy's front matter that names the text which it began as.
const EditionKey = "edition"

// Answer is a learner's answer to one question.
type Answer struct {
	Code   string
	Ticked []string
	Text   string
	Line   int // where it starts in the learner's file
}

// Answers holds the answered questions by id.
type Answers map[string]Answer

// Work is all that a learner has added to a chapter.
type Work struct {
	Student Student
	Answers Answers
	Edited  map[string]string // lesson cells whose code differs, by id
	// OtherEdition says that the copy began as another text, so Edited may hold the author's changes too.
	OtherEdition bool
	Scratch      []Scratch
	Notes        []Note
	Problems     []Problem // damage, and answers that were lost, doubled or out of place
}

// Work returns what this copy adds to chapter, which says what the questions
// are. It tells most if chapter is the very text that the copy began as.
func (l *Lesson) Work(chapter *Lesson) Work {
	r := newReader(l, chapter)
	r.work = Work{Student: l.Student, Answers: Answers{}, Edited: map[string]string{}, Problems: slices.Clone(l.Problems)}
	r.work.OtherEdition = !r.sameEdition && l.Other[EditionKey] != nil
	for _, q := range chapter.Questions {
		r.question(q)
	}
	for _, c := range l.Cells {
		original := chapter.Cell(c.ID)
		if original == nil || r.answering[c] || original.Same(c.Source) {
			continue
		}
		plain := plainSpaces(c.Source)
		if plain != c.Source {
			r.work.Problems = append(r.work.Problems, Problem{Line: c.Line, Message: oddSpaces})
		}
		if !original.Same(plain) {
			r.work.Edited[c.ID] = plain
		}
	}
	r.additions()
	return r.work
}

// question reads the answer to q. If q occurs several times, the last one that holds an answer counts.
func (r *reader) question(q *Question) {
	problems := len(r.work.Problems)
	keep := func(a Answer, ok bool) {
		if ok {
			r.work.Answers[q.ID] = a
		}
	}
	if q.Kind == Code {
		keep(r.code(q))
	} else {
		r.textAnswers(q)
	}
	a, answered := r.work.Answers[q.ID]
	if !r.hasPlaceFor(q) && (q.Points > 0 && !r.predates(q) || answered) && len(r.work.Problems) == problems {
		r.work.Problems = append(r.work.Problems, Problem{a.Line, q.ID, locale.F(
			"question %s is not in the file, or its markers are damaged", "文件中找不到问题 %s，或其标记已损坏", q.ID)})
	}
}

// predates reports whether q is an optional question of which the copy has no trace, as when it was added later.
func (r *reader) predates(q *Question) bool {
	text := r.Text()
	return q.Optional && !strings.Contains(text, strconv.Quote(q.ID)) && !strings.Contains(text, q.Title)
}

func (r *reader) textAnswers(q *Question) {
	read := r.written
	if q.Kind == Choice {
		read = r.choice
	}
	regions := r.regions(q)
	for _, region := range regions {
		a, ok := read(q, region)
		if !ok {
			continue
		}
		// An answer that does not count is still the learner's writing.
		if earlier := r.work.Answers[q.ID]; earlier.Text != "" && earlier.Text != a.Text {
			r.work.Notes = append(r.work.Notes, Note{earlier.Text, Place{After: q.ID, Line: earlier.Line}})
		}
		r.work.Answers[q.ID] = a
	}
	if a, ok := r.work.Answers[q.ID]; ok && len(regions) > 1 {
		r.work.Problems = append(r.work.Problems, Problem{a.Line, q.ID, locale.F(
			"question %s occurs %d times; the last one that holds an answer counts",
			"问题 %s 出现了 %d 次，以最后一处有作答的为准", q.ID, len(regions))})
	}
}

// hasPlaceFor reports whether an editor would find where to put the answer to q.
func (l *Lesson) hasPlaceFor(q *Question) bool {
	if q.Kind == Code {
		return l.Cell(q.CellID()) != nil
	}
	mine := l.Question(q.ID)
	return mine != nil && mine.Kind == q.Kind && (mine.Options != nil || mine.answer != span{})
}

// Unanswered reports whether code leaves an exercise unanswered, by being blank or its starter in any language.
func (q *Question) Unanswered(code string) bool {
	return strings.TrimSpace(code) == "" || q.Cell != nil && q.Cell.Same(plainSpaces(code))
}

// With lays work into this chapter by id. It leaves out answers and edits
// for which the chapter has no place; scratch cells and notes are always kept.
func (l *Lesson) With(w Work) (*Lesson, error) {
	var edits []edit
	for _, q := range l.Questions {
		a, ok := w.Answers[q.ID]
		switch {
		case !ok:
		case q.Cell != nil && a.Code != "":
			edits = append(edits, l.sourceEdit(q.Cell, a.Code))
		case q.Kind == Choice:
			edits = append(edits, tickEdits(q, a.Ticked)...)
		case q.answer != span{} && a.Text != "":
			edits = append(edits, edit{q.answer, enclose("answer", a.Text)})
		}
	}
	for _, c := range l.Cells {
		if source, ok := w.Edited[c.ID]; ok && w.Answers[c.ID].Code == "" {
			edits = append(edits, l.sourceEdit(c, source))
		}
	}
	laid, err := l.apply(append(edits, l.additionEdits(w)...)...)
	if err != nil || w.Student == (Student{}) {
		return laid, err
	}
	return laid.SetStudent(w.Student)
}
