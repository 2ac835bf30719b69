package record

import (
	"slices"

	"github.com/labbook/labbook/tools/classroom/identity"
)

// MostNamed is how many other lines are worth naming beside one. MayBeOne finds more than that if there are more, but not all.
const MostNamed = 3

// A line is a student off the roster, and what they handed in.
type line struct {
	*identity.Student
	letters string
	handed  []*Chapter
}

// Alike holds, for each student off the roster, the others who may be the same student, the likeliest first.
type Alike map[*identity.Student][]*identity.Student

// MayBeOne finds the students off the roster whom nothing tells apart.
// They never hand in the same chapter and disagree in nothing, as when a number came alone one week and a name the next.
func MayBeOne(rows []*Row) Alike {
	lines, others := unlistedLines(rows), Alike{}
	for i, a := range lines {
		for _, b := range lines[:i] {
			if slices.ContainsFunc(a.handed, func(ch *Chapter) bool { return slices.Contains(b.handed, ch) }) {
				continue
			}
			// Comparing names is slow, so pairs that can add nothing are passed over first.
			mayBeNamesakes := a.letters != "" && a.letters == b.letters
			// Two students with numbers a digit apart may well have missed a week each, but hardly more.
			slip := identity.SlipBetween(a.Number, b.Number)
			mistyped := slip == identity.Swap || slip == identity.WrongDigit && len(a.handed)+len(b.handed) > 2
			twoNumbers := len(a.Number) == len(b.Number) && a.Number != b.Number && !mistyped
			x, y := a.Student, b.Student
			if !mayBeNamesakes && (twoNumbers || min(len(others[x]), len(others[y])) > MostNamed) {
				continue
			}
			// A number of another length may be a telephone's, and one beside the same name a slip.
			p := a.Person
			if len(a.Number) != len(b.Number) || mistyped || identity.SameName(a.Name, b.Name) {
				p.Number = ""
			}
			if p.Agrees(b.Person) {
				others[x], others[y] = slices.Insert(others[x], 0, y), slices.Insert(others[y], 0, x)
			} else if !p.Disagrees(b.Person) {
				others[x], others[y] = append(others[x], y), append(others[y], x)
			}
		}
	}
	return others
}

func unlistedLines(rows []*Row) (lines []*line) {
	of := map[*identity.Student]*line{}
	for _, row := range rows {
		if s := row.Student; row.File != nil && s.Listed == nil && !s.Undecided() {
			if of[s] == nil {
				of[s] = &line{Student: s, letters: identity.Letters(s.Name)}
				lines = append(lines, of[s])
			}
			of[s].handed = append(of[s].handed, row.Chapter)
		}
	}
	return lines
}
