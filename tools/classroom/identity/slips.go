package identity

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/locale"
)

// joinByDigits lets a user name such as s2023001 be the number 2023001 without a roster,
// unless the digits come after other letters too, as in M2023001 and D2023001.
func joinByDigits(matches []*match) {
	for digits, same := range groupBy(only(matches, (*match).byUnlistedNumber), func(m *match) string { return digitsIn(m.who.Number) }) {
		keys := byKey(same)
		for _, m := range same {
			if len(keys) == 2 && keys["number:"+digits] != nil && sameNumber(m.who.Number, digits) {
				m.key = "number:" + digits
			}
		}
	}
}

// doubtSwaps finds a file that only its number places, where two digits may have changed places: it competes with
// another of that student's, and the number that they would make is of one of the few who have handed in nothing.
func (d *directory) doubtSwaps(matches []*match) {
	matches = only(matches, func(m *match) bool { return m.listed != nil && m.Answered })
	handed := census[string]{}
	for _, m := range matches {
		handed.add(m.Assignment, m.key)
	}
	for _, own := range byKey(matches) {
		for _, m := range own {
			if m.Assigned() || m.how != unmentioned || m.stated != (Person{}) || m.Claim.Site != "" || 4*len(handed[m.Assignment]) < 3*len(d.students) ||
				!slices.ContainsFunc(own, func(other *match) bool { return compete(m, other) && other.Claim.Login != m.Claim.Login }) {
				continue
			}
			number := m.listed.Number
			for i := 1; i < len(number); i++ {
				if s := d.byNumber(number[:i-1] + number[i:i+1] + number[i-1:i] + number[i+1:]); s != nil && !handed[m.Assignment][d.keys[s]] {
					m.query(locale.F("%s has handed in another copy, and %s none: two digits may have changed places",
						"%s 另有一份作业，而 %s 没有提交：学号中可能有两位数字写反了", m.listed.Label(), s.Label()))
				}
			}
		}
	}
}

// doubtSplits finds the students off the roster who may be one: they have a name in
// common, and never hand in the same chapter. A slip in a number would otherwise split a student's marks unseen.
func doubtSplits(matches []*match) {
	matches = only(matches, func(m *match) bool { return m.listed == nil && !m.apart })
	slices.SortStableFunc(matches, func(a, b *match) int { return a.Run - b.Run })
	files := byKey(matches)
	var names []string
	for _, m := range matches {
		names = append(names, m.plainName())
	}
	nameOf, holders := commonSpelling(slices.Clone(names)), census[string]{}
	for i, m := range matches {
		holders.add(nameOf(names[i]), m.key)
	}
	delete(holders, "")
	for _, shared := range slices.Sorted(maps.Keys(holders)) {
		keys := slices.Sorted(maps.Keys(holders[shared]))
		// The others are asked about: a number comes before a mere name, and then the one that came first.
		slices.SortStableFunc(keys, func(a, b string) int {
			x, y := files[a][0], files[b][0]
			return cmp.Or(min(len(y.who.Number), 1)-min(len(x.who.Number), 1), x.Run-y.Run)
		})
		for _, key := range keys[1:] {
			if first, later := files[keys[0]], files[key]; !toldApart(first, later) {
				for _, m := range later {
					m.query(sameOrAnother(first[0]))
				}
			}
		}
	}
}

// toldApart reports whether the teacher, a site, a class or work on one chapter shows two students to be two.
func toldApart(first, later []*match) bool {
	return slices.ContainsFunc(later, func(b *match) bool {
		return b.Assigned() || slices.ContainsFunc(first, func(a *match) bool {
			return compete(a, b) || nameOtherClasses(a.File, b.File) || a.Claim.Site.hasLastingAccounts() && a.Claim.Site == b.Claim.Site
		})
	})
}

// plainName leaves out a seat's or a class's number, and the words that are nobody.
// A word of the lesson is left out only if a whole name remains, since Ann Green is not Ann.
func (m *match) plainName() string {
	all := slices.DeleteFunc(words(m.who.Name), func(word string) bool { return isDigits(word) || plainWord().MatchString(word) })
	if rest := only(all, func(word string) bool { return !m.Claim.isOrdinary(word) }); len(rest) > 1 {
		all = rest
	}
	return strings.Join(all, " ")
}
