// Package identity decides whose each file is, in two steps. Read takes a
// download as a whole, and finds what each file's path claims. Resolve then
// weighs the claims of the whole term against each other and the roster.
//
// Two files are one student's only if the site says so, or they have a number or a name in
// common and nothing disagrees. Whatever is in doubt stays apart, for the teacher to decide.
// Evidence is weaker, and then gives way, in this order:
//
//   - A site's account settles it.
//   - A number that the roster has does, if all else in the name that may identify someone is accounted for.
//   - Any other number does, unless the rest of two names tells them apart.
//   - A name holds within one class, for as long as nothing shows that two have it.
//   - What a copy says of itself places it, but makes it nobody's further attempt.
package identity

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/classroom/roster"
)

// A Site is a course site whose downloads name each student's account.
type Site string

// The sites whose layouts are known.
const (
	Canvas      Site = "canvas"
	CanvasAnon  Site = "canvas-anonymous"
	Moodle      Site = "moodle"
	Blackboard  Site = "blackboard"
	Brightspace Site = "brightspace"
)

// hasLastingAccounts reports whether a site's numbers hold all term, and not for one assignment.
func (s Site) hasLastingAccounts() bool { return s != "" && s != Moodle && s != CanvasAnon }

// A Person is a student number and a name. Either may be empty.
type Person struct {
	Number string `json:"number,omitempty"`
	Name   string `json:"name,omitempty"`
}

func (p Person) label() string { return strings.Trim(p.Number+"-"+p.Name, "-") }

// A Claim is what a file's path says about whose it is.
type Claim struct {
	Person
	Label    string   `json:"label"`
	Numbers  []string `json:"numbers,omitempty"`  // all that a roster might show to be the student number
	Login    string   `json:"login,omitempty"`    // all of the name, in case it is a user name or an address
	Ordinary []string `json:"ordinary,omitempty"` // the words of the name that the lessons use too
	Inner    Person   `json:"inner,omitzero"`     // from the names inside the student's own folder

	Scope string `json:"scope"` // the folder in which no two students have the same Unit
	Unit  string `json:"unit"`  // the student's own file or folder

	Site    Site   `json:"site,omitempty"`
	Account string `json:"account,omitempty"` // the site's own number, which is never a student number
	Attempt int64  `json:"attempt,omitempty"` // a later one is larger; Canvas's is the attachment's id
	Late    bool   `json:"late,omitempty"`

	Patterned bool        `json:"patterned,omitempty"` // the teacher's pattern gave the student
	Relayed   bool        `json:"relayed,omitempty"`   // it lies in another student's folder, such as a class monitor's
	Doubt     locale.Text `json:"doubt,omitzero"`
}

// A File is something that was handed in.
type File struct {
	Path     []string `json:"path"`              // from the download's own name down
	Chapter  string   `json:"chapter,omitempty"` // "" if it is not a copy of one
	Answered bool     `json:"answered,omitempty"`
	Stated   Person   `json:"stated,omitzero"` // by the copy itself
	Class    string   `json:"class,omitempty"` // likewise
	Typed    []string `json:"-"`               // its code and written answers

	Claim      Claim  `json:"claim"`
	Assignment string `json:"assignment,omitempty"` // its chapter, or else that of most files around it
	Run        int    `json:"run"`                  // the run that first saw it
	Along      bool   `json:"along,omitempty"`      // it came beside the student's work on the chapter that its download was for,
	Due        string `json:"due,omitempty"`        // which is this

	// Settled says that an earlier labbook placed the file, by laxer rules. What only the later rules doubt is asked, but moves no mark.
	Settled bool `json:"settled,omitempty"`

	// The teacher may give a file to a student by number or name, or to whoever has another file.
	To     string `json:"to,omitempty"`
	ToFile *File  `json:"-"`

	Doubt  locale.Text `json:"-"` // what Resolve leaves for the teacher to decide
	Likely string      `json:"-"` // whose it then probably is, if the roster suggests one student
	stands bool        // it counts as before in spite of its Doubt, which is weak or is about a Settled file
}

// InDoubt reports whether the teacher should decide whose the file is.
func (f *File) InDoubt() bool { return f.Doubt != locale.Text{} }

// Sure reports whether the file counts as its student's without a decision.
func (f *File) Sure() bool { return !f.InDoubt() || f.stands }

func (f *File) clearDoubt() { f.Doubt, f.Likely, f.stands = locale.Text{}, "", false }

// Name is the file's path, with slashes.
func (f *File) Name() string { return strings.Join(f.Path, "/") }

// Assigned reports whether the teacher has said whose the file is.
func (f *File) Assigned() bool { return f.To != "" || f.ToFile != nil }

// unitDepth is the place in the path of the student's own file or folder.
func (f *File) unitDepth() int {
	return max(0, slices.IndexFunc(f.Path, func(part string) bool { return part == f.Claim.Unit || stem(part) == f.Claim.Unit }))
}

// ownName is the part of the path that the student chose, without the file's extension.
func (f *File) ownName() string {
	if last := len(f.Path) - 1; last < 0 {
		return ""
	} else if f.Claim.Site != "" || f.Claim.Patterned {
		return stem(f.Path[last])
	}
	return stem(strings.Join(f.Path[f.unitDepth():], "/"))
}

// account is the same for the files that the layout itself shows to be one student's.
func (f *File) account() string {
	work := cmp.Or(f.Due, f.Assignment)
	switch c := f.Claim; {
	case c.Patterned:
		return c.Scope + "/" + c.Label + "/" + c.Account
	case c.Site.hasLastingAccounts():
		return string(c.Site) + "/" + c.Account
	case c.Site != "":
		return string(c.Site) + "/" + work + "/" + c.Account + "/" + squash(c.Name)
	case c.Person == Person{}:
		// Anyone may call a file so, in another format or in a later download.
		return fmt.Sprint(c.Scope, "/", f.Path[f.unitDepth()], "/", work, "/", f.Run)
	default:
		return c.Scope + "/" + c.Unit
	}
}

// A Student is whoever some files are from, or someone on the roster.
type Student struct {
	Person
	Key    string          // no two students have the same
	Label  string          // the same holds, and a reader can tell who it is
	Listed *roster.Student // nil if they are not on the roster
	Files  []*File
	// ByName says that only a name joins their work on several chapters, and no roster shows it to be one student's.
	ByName bool
}

// Undecided reports whether nothing but files in doubt shows that there is such a student.
func (s *Student) Undecided() bool {
	return s.Listed == nil && !slices.ContainsFunc(s.Files, (*File).Sure)
}

// Owns reports whether the site's account that handed in f is the student's own.
// It is not if the teacher has moved the file from someone else.
func (s *Student) Owns(f *File) bool {
	return f.Claim.Site != "" && (!f.Assigned() || compareNames(f.Claim.Name, s.Name) != different &&
		(s.Listed == nil || f.Claim.Site != Canvas || cmp.Or(s.Listed.Canvas, f.Claim.Account) == f.Claim.Account))
}

// ByLabel orders students as the sheets list them.
func ByLabel(a, b *Student) int { return strings.Compare(a.Label, b.Label) }

// FirstLabels returns the labels of some students, with an ellipsis for all after the most that are wanted.
func FirstLabels(students []*Student, most int) (labels []string) {
	for i, s := range students {
		if i == most {
			return append(labels, "…")
		}
		labels = append(labels, s.Label)
	}
	return labels
}

// Find returns the students whom a teacher may mean by a label, a number or a name.
func Find(students []*Student, text string) (found []*Student) {
	for _, is := range []func(*Student) bool{
		func(s *Student) bool { return s.Label == text },
		func(s *Student) bool { return s.Listed != nil && s.Listed.Label() == text },
		func(s *Student) bool { return s.Listed != nil && sameNumber(s.Number, text) },
		func(s *Student) bool { return sameNumber(s.Number, text) },
		func(s *Student) bool { return SameName(s.Name, text) || strings.EqualFold(s.Label, text) },
	} {
		for _, s := range students {
			if is(s) {
				found = append(found, s)
			}
		}
		if found != nil {
			break
		}
	}
	return found
}
