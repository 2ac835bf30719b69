// Package record is what a marks folder remembers of a term: each file that came,
// its answers and report, the rosters, and all that the teacher has decided.
// Every sheet and page in the folder is made from it, and none is needed to keep it.
package record

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/labbook/labbook/kernel/course/grade"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/store"
	"github.com/labbook/labbook/tools/classroom/identity"
	"github.com/labbook/labbook/tools/classroom/roster"
)

const (
	// Dir is the folder, inside the marks folder, of the files that are not for the teacher to open.
	Dir = ".labbook"

	fileName = "record.json"
	format   = 2
)

// A Record is a term so far.
type Record struct {
	Format   int                 `json:"format"`
	Runs     int                 `json:"runs"`
	LastID   int                 `json:"last_id"`
	Files    []*File             `json:"files"`
	Chapters map[string]*Chapter `json:"chapters"`
	Rosters  [][]roster.Student  `json:"rosters,omitempty"`
	Marks    []*Mark             `json:"marks,omitempty"` // the latest last

	// Absent are those whom the first release's gradebook had from a roster alone. They stand until a roster is given.
	Absent []roster.Student `json:"absent,omitempty"`
	// Seen holds what was last read from each cell that the teacher has changed.
	Seen map[string]string `json:"seen"`
}

// A File is something that was handed in. A report with several chapters is a File for each.
type File struct {
	identity.File
	ID       int       `json:"id"`
	Source   string    `json:"source"` // the absolute path of the download
	Digest   string    `json:"digest"` // of its bytes; "" if the first release graded it
	Modified time.Time `json:"modified"`

	Hidden  bool        `json:"hidden,omitempty"`
	Empty   bool        `json:"empty,omitempty"`  // a folder with no files
	Gone    bool        `json:"gone,omitempty"`   // its download was given again without it
	Problem locale.Text `json:"problem,omitzero"` // why it has no chapter

	Answers     lesson.Answers `json:"answers,omitempty"`
	Notes       []locale.Text  `json:"notes,omitempty"`
	Report      *grade.Report  `json:"report,omitempty"`
	Fingerprint string         `json:"fingerprint,omitempty"` // of all that decided the report

	With    int  `json:"with,omitempty"`    // the ID of ToFile
	Ignored bool `json:"ignored,omitempty"` // by the teacher

	// The first release kept no code, so its feedback page stands for as long as the total on it is right.
	Page      string  `json:"page,omitempty"`
	PageTotal float64 `json:"page_total,omitempty"`

	Fate locale.Text `json:"-"` // what became of it
}

// A Chapter is what the sheets and pages need of one, so that a later run can do without its course.
type Chapter struct {
	Name      string        `json:"name"` // "" stands for work of which no chapter is known
	Title     locale.Text   `json:"title"`
	Blank     *grade.Report `json:"blank"` // with nothing answered
	Rubrics   []Rubric      `json:"rubrics,omitempty"`
	Partial   bool          `json:"partial,omitempty"`   // a code question earns its share of the cases passed
	Worksheet [][]string    `json:"worksheet,omitempty"` // Moodle's, to be filled in
}

// A Rubric says how to mark a written question.
type Rubric struct {
	Question     string
	Model, Marks locale.Text
}

// New returns the record of a term that has not begun.
func New() *Record {
	return &Record{Format: format, Chapters: map[string]*Chapter{}, Seen: map[string]string{}}
}

// Open reads the record in a marks folder. It is nil if the folder has none.
func Open(dir string) (*Record, error) {
	path := filepath.Join(dir, Dir, fileName)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	r := New()
	if err == nil {
		err = json.Unmarshal(data, r)
	}
	if r.Format > format {
		return nil, locale.F("a newer labbook has written %s: upgrade this one", "%s 由更新版本的 labbook 写入：请先升级", dir)
	} else if err != nil {
		return nil, locale.F("cannot read the term's record %s (%v): restore it from a backup, or move it away to rebuild it from the sheets",
			"无法读取本学期的记录 %s（%v）：请从备份恢复，或把它移走，由各表格重建", path, err)
	}
	// Format 1 was written before every part of a file's name had to be accounted for.
	for _, f := range r.Files {
		if r.Format == 1 {
			identity.Settle(&f.File)
		}
	}
	r.Format = format
	return r, nil
}

// Save replaces the record in one step.
func (r *Record) Save(dir string) error {
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return store.WriteFile(filepath.Join(dir, Dir, fileName), data)
}

// File returns the file with an ID, or nil.
func (r *Record) File(id int) *File {
	if i, found := slices.BinarySearchFunc(r.Files, id, func(f *File, id int) int { return f.ID - id }); found {
		return r.Files[i]
	}
	return nil
}

// Roster returns the students on all the rosters.
func (r *Record) Roster() ([]roster.Student, error) {
	return roster.Distinct(append(slices.Concat(r.Rosters...), r.Absent...))
}

// Enrol adds a roster. It replaces any that has mostly the same students, and stands beside those of other classes.
func (r *Record) Enrol(students []roster.Student) {
	r.Absent = nil
	r.Rosters = append(slices.DeleteFunc(r.Rosters, func(old []roster.Student) bool {
		numbers, names := map[string]identity.Person{}, map[string]string{}
		for _, s := range old {
			numbers[s.Number], names[s.Name] = identity.Person{Number: s.Number, Name: s.Name}, s.Number
		}
		common := 0
		for _, s := range students {
			number, named := names[s.Name]
			// Two classes may both number their students from 1.
			holder := numbers[s.Number]
			if holder.Number != "" && !holder.Disagrees(identity.Person{Name: s.Name}) || named && (number == "" || s.Number == "" || len(old) > 2) ||
				s.Number == "" && slices.ContainsFunc(old, func(t roster.Student) bool { return identity.SameName(s.Name, t.Name) }) {
				common++
			}
		}
		return 2*common > min(len(old), len(students)) && 2*len(students) >= len(old)
	}), students)
}

// Students decides whose each file is.
func (r *Record) Students() ([]*identity.Student, error) {
	listed, err := r.Roster()
	var files []*identity.File
	for _, f := range r.Files {
		if f.ToFile, f.Doubt, f.Likely = nil, (locale.Text{}), ""; r.File(f.With) != nil {
			f.ToFile = &r.File(f.With).File
		}
		if !f.Hidden && !f.Ignored {
			f.Typed = typedIn(f.Answers)
			files = append(files, &f.File)
		}
	}
	return identity.Resolve(files, listed), err
}

func typedIn(answers lesson.Answers) (typed []string) {
	for _, a := range answers {
		if text := cmp.Or(a.Code, a.Text); text != "" {
			typed = append(typed, text)
		}
	}
	return typed
}

// Unlisted reports whether the term has a roster, and a student who is in no doubt is not on it.
func (r *Record) Unlisted(s *identity.Student) bool {
	return len(r.Rosters) > 0 && s.Listed == nil && !s.Undecided()
}

// FilesOf returns a function that gives each student's files.
func (r *Record) FilesOf() func(*identity.Student) []*File {
	of := map[*identity.File]*File{}
	for _, f := range r.Files {
		of[&f.File] = f
	}
	return func(s *identity.Student) (files []*File) {
		for _, f := range s.Files {
			files = append(files, of[f])
		}
		return files
	}
}
