package identity

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/labbook/labbook/tools/classroom/roster"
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

// A Slip is how one number may have been typed for another.
type Slip int

// Numbers are often given out in order, so a wrong digit is weaker evidence than a swap.
const (
	NoSlip Slip = iota
	WrongDigit
	Swap // of two digits side by side
)

// SlipBetween returns the one slip that makes either number the other.
func SlipBetween(a, b string) Slip {
	if len(a) != len(b) || a == b {
		return NoSlip
	}
	for a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	switch {
	case a[1:] == b[1:]:
		return WrongDigit
	case a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:]:
		return Swap
	}
	return NoSlip
}

// doubtNumbers finds the copies that only a number places, and that may be someone else's. Either the student has another copy, and
// one of the few who have none is a slip away; or a word beside the number passed as the lessons', but may be a name, such as 高斯.
func (d *directory) doubtNumbers(matches []*match) {
	matches = only(matches, func(m *match) bool { return m.listed != nil && m.Answered })
	handed, users, authors := census[string]{}, census[string]{}, census[string]{}
	for _, m := range matches {
		handed.add(m.Assignment, m.key)
		for _, word := range m.Claim.Ordinary {
			users.add(word, m.key)
		}
		for _, answer := range m.Typed {
			authors.add(answer, m.key)
		}
	}
	for _, own := range byKey(matches) {
		for _, m := range only(own, func(m *match) bool { return m.isAnonymous() && !m.Assigned() }) {
			rivals := only(own, func(other *match) bool { return other != m && compete(m, other) })
			// A second version under much the same name, or with much the same answers, is what one student would hand in.
			contested := m.Claim.Numbers != nil && slices.ContainsFunc(rivals, func(other *match) bool {
				return (other.chosen != m.chosen || !other.isAnonymous()) && !areVersions(m, other, authors)
			})
			words, _ := d.personal(Claim{Person: m.Claim.Person, Login: m.Claim.Login}, m.chosen, m.listed)
			names := only(words, func(word string) bool {
				return m.Claim.isOrdinary(word) && len(users[word]) < classWide && (contested && m.writesAsName(word) || isLikeChineseName(word))
			})
			if len(rivals) == 0 && len(names) == 0 {
				continue
			}
			switch absent, slip := d.nearestAbsent(m.listed, handed[m.Assignment]); {
			case slip == Swap && slices.ContainsFunc(rivals, func(other *match) bool { return other.Claim.Login != m.Claim.Login }):
				m.query(mistyped(m.listed, absent))
			case len(names) > 0:
				m.ask(alsoHas(m.listed, strings.Join(names, ", ")))
			case slip != NoSlip && contested:
				m.ask(mistyped(m.listed, absent))
			}
		}
	}
}

// areVersions reports whether one copy keeps at least half of the other's typed answers, among them one that no other student gives.
func areVersions(a, b *match, authors census[string]) bool {
	kept := only(a.Typed, func(answer string) bool { return slices.Contains(b.Typed, answer) })
	return 2*len(kept) >= min(len(a.Typed), len(b.Typed)) && slices.ContainsFunc(kept, func(answer string) bool { return len(authors[answer]) == 1 })
}

// writesAsName reports whether the file's name has a word with a capital, as Green is and the "again" of 2023001-again is not.
func (m *match) writesAsName(word string) bool {
	return slices.ContainsFunc(token().FindAllString(m.chosen, -1), func(written string) bool {
		return fold(written) == word && written != strings.ToLower(written)
	})
}

// isAnonymous reports whether no name, signature or site bears out whose a file is.
func (m *match) isAnonymous() bool {
	return m.how == unmentioned && m.stated == Person{} && m.Claim.Site == ""
}

// nearestAbsent returns who most likely typed the number of s for their own, if few have handed in nothing.
func (d *directory) nearestAbsent(s *roster.Student, handed map[string]bool) (absent *roster.Student, likeliest Slip) {
	if 4*len(handed) < 3*len(d.students) {
		return nil, NoSlip
	}
	for i := range d.students {
		other := &d.students[i]
		if slip := SlipBetween(s.Number, other.Number); slip > likeliest && !handed[d.keys[other]] {
			absent, likeliest = other, slip
		}
	}
	return absent, likeliest
}

// doubtSplits finds the students off the roster who may be one: they have a name in common, and
// never hand in the same chapter in the same way. A slip in a number would otherwise split a student's marks unseen.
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
	hasFile := func(is func(*match) bool) func(key string) int {
		return func(key string) int { return min(len(only(files[key], is)), 1) }
	}
	numbered, answered := hasFile(func(m *match) bool { return m.who.Number != "" }), hasFile((*match).Assigned)
	for _, shared := range slices.Sorted(maps.Keys(holders)) {
		keys := slices.Sorted(maps.Keys(holders[shared]))
		// The others are asked about: a number comes before a mere name, then the one that came first, and then a site's.
		// Where either might be asked about, it stays the one that the teacher has answered for, whose key that may have changed.
		slices.SortStableFunc(keys, func(a, b string) int {
			x, y := files[a][0], files[b][0]
			return cmp.Or(numbered(b)-numbered(a), x.Run-y.Run, answered(a)-answered(b), cmp.Compare(y.Claim.Site, x.Claim.Site))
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
// One student may hand in a chapter both on a site and by e-mail.
func toldApart(first, later []*match) bool {
	return slices.ContainsFunc(later, func(b *match) bool {
		return b.Assigned() || slices.ContainsFunc(first, func(a *match) bool {
			return nameOtherClasses(a.File, b.File) || a.Claim.Site == b.Claim.Site && (compete(a, b) || a.Claim.Site.hasLastingAccounts())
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
