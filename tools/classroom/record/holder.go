package record

import (
	"cmp"
	"slices"
	"strings"

	"github.com/labbook/labbook/tools/classroom/identity"
)

// A Holder is the student to whom a mark was given, as they were known then. Keys and labels
// change whenever lines join or split, so it also has what lasts: their files, and the roster's word.
type Holder struct {
	identity.Person
	Listed bool  `json:"listed,omitempty"`
	Files  []int `json:"files,omitempty"`
}

// holders finds whose each mark is now.
type holders struct {
	students []*identity.Student
	filesOf  func(*identity.Student) []*File
	byKey    map[string]*identity.Student
	byFile   map[int]*identity.Student
}

func (r *Record) holders(students []*identity.Student) holders {
	h := holders{students, r.FilesOf(), map[string]*identity.Student{}, map[int]*identity.Student{}}
	for _, s := range students {
		h.byKey[s.Key] = s
		for _, f := range h.filesOf(s) {
			h.byFile[f.ID] = s
		}
	}
	return h
}

// hold notes who a mark's student is. Their figures and data would add nothing to their copies.
func (m *Mark) hold(s *identity.Student, files []*File) {
	m.student, m.Key, m.Holder = s, s.Key, &Holder{Person: s.Person, Listed: s.Listed != nil}
	for i, f := range files {
		if f.Chapter != "" || i == 0 {
			m.Holder.Files = append(m.Holder.Files, f.ID)
		}
	}
}

// find sets a mark's student, or nil. A mark with no file keeps its first
// Holder, so that it returns to its line when a join is undone.
func (h holders) find(m *Mark) {
	switch m.divided = false; {
	case h.byFile[m.File] != nil:
		m.student = h.byFile[m.File]
	case m.Holder != nil:
		m.student, m.divided = h.successor(m.Key, m.Holder)
	default:
		m.student = cmp.Or(h.byKey[m.Key], h.called(m.Student))
	}
	if key := m.Key; m.student != nil && (h.byFile[m.File] != nil || m.Holder == nil || key == "") {
		// A key from before holders may be that of a line which has since joined another.
		if m.hold(m.student, h.filesOf(m.student)); m.File == 0 && key != "" && key != m.Key {
			m.Key, m.Holder.Listed = key, false
		}
	}
}

// successor returns who a holder has become, and whether their files are now those of several students.
func (h holders) successor(key string, was *Holder) (_ *identity.Student, divided bool) {
	var heirs []*identity.Student
	share := map[*identity.Student]int{}
	for _, id := range was.Files {
		if s := h.byFile[id]; s != nil {
			heirs = append(heirs, s)
			share[s]++
		}
	}
	keyed := h.byKey[key]
	if was.Listed {
		// Someone on a roster is who they are whatever becomes of their files, but a new roster may correct their number or name.
		if keyed != nil && !keyed.Disagrees(was.Person) {
			return keyed, false
		}
		named := identity.Find(h.students, was.Name)
		// A namesake's number differs too, so another number needs more: the old one has passed to someone else.
		if len(named) == 1 && (keyed != nil || !named[0].Disagrees(was.Person)) {
			return named[0], false
		} else if named != nil {
			keyed = nil
		}
	}
	if heirs == nil || share[keyed] > 0 {
		return keyed, len(share) > 1
	}
	return slices.MaxFunc(heirs, func(a, b *identity.Student) int { return share[a] - share[b] }), len(share) > 1
}

// called also knows the label that a student had from a file, before a pattern, a roster or a join gave another.
func (h holders) called(label string) *identity.Student {
	found := identity.Find(h.students, label)
	if found == nil {
		found = slices.DeleteFunc(slices.Clone(h.students), func(s *identity.Student) bool {
			return !slices.ContainsFunc(s.Files, func(f *identity.File) bool {
				// The label of a namesake has their folder before it.
				folder, own, nested := strings.Cut(label, "/")
				return f.Claim.Label == label || f.Claim.Unit == label || nested && f.Claim.Label == own && slices.Contains(f.Path, folder)
			})
		})
	}
	if len(found) != 1 {
		return nil
	}
	return found[0]
}
