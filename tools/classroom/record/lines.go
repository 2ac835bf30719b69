package record

import (
	"slices"

	"github.com/labbook/labbook/tools/classroom/identity"
)

// MayBeOne returns, for each student off the roster, the others whom nothing tells from them, the likeliest first.
// They never hand in the same chapter and disagree in nothing, as when a number came alone one week and a name the next.
func MayBeOne(rows []*Row) map[*identity.Student][]*identity.Student {
	var students []*identity.Student
	handed := map[*identity.Student][]*Chapter{}
	for _, row := range rows {
		if s := row.Student; row.File != nil && s.Listed == nil && !s.Undecided() {
			if handed[s] = append(handed[s], row.Chapter); len(handed[s]) == 1 {
				students = append(students, s)
			}
		}
	}
	others := map[*identity.Student][]*identity.Student{}
	for i, a := range students {
		for _, b := range students[:i] {
			met := slices.ContainsFunc(handed[a], func(ch *Chapter) bool { return slices.Contains(handed[b], ch) })
			if met {
				continue
			}
			// A number of another length may be a telephone's, and one beside the same name a slip.
			p := a.Person
			if len(a.Number) != len(b.Number) || identity.SameName(a.Name, b.Name) {
				p.Number = ""
			}
			if p.Disagrees(b.Person) {
				continue
			} else if p.Agrees(b.Person) {
				others[a], others[b] = slices.Insert(others[a], 0, b), slices.Insert(others[b], 0, a)
			} else {
				others[a], others[b] = append(others[a], b), append(others[b], a)
			}
		}
	}
	return others
}
