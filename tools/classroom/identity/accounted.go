package identity

import (
	"cmp"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/classroom/roster"
)

// accountFor lets a file go to a student on the roster only if all the parts of its name that may identify someone are
// accounted for. Each must be that student's or the whole class's, and a number must be shown to be a student's.
func (d *directory) accountFor(matches []*match) {
	if d.accountForUnlisted(matches); len(d.students) == 0 {
		return
	}
	copies := census[string]{} // of each chapter, in each student's own folder
	for _, m := range matches {
		if m.Answered {
			copies.add(m.account()+m.Chapter, m.Name())
		}
	}
	allowed := census[string]{} // the words inside a folder that the teacher has let pass for its owner
	for _, m := range matches {
		m.others, m.how = d.personal(m.Claim, m.chosen, m.listed)
		if m.listed != nil && m.Chapter != "" {
			m.inside = d.strangersInside(m, len(copies[m.account()+m.Chapter]) > 1)
		}
		for _, word := range m.inside {
			if sameNumber(m.To, m.listed.Number) {
				allowed.add(word, m.key)
			}
		}
	}
	c := d.findCustoms(matches)
	for _, m := range matches {
		s := m.listed
		if s == nil || m.Assigned() {
			continue
		}
		customary := func(word string) bool {
			return len(c.words[word]) >= classWide && d.byName(word) == nil || allowed[word][m.key]
		}
		signed := sameNumber(m.stated.Number, s.Number) || compareNames(m.stated.Name, s.Name) == alike
		others := d.otherNumbers(m.Claim, m)
		// A name that cannot be checked is the student's own if the roster has none, or if their number and their signature agree.
		if !m.firm || m.how != unmentioned || s.Name != "" && !signed {
			others = append(others, slices.DeleteFunc(m.others, customary)...)
		}
		switch inside := slices.DeleteFunc(m.inside, customary); {
		case len(others) > 0:
			m.withhold(alsoHas(s, strings.Join(others, ", ")))
		case m.how == unmentioned && !signed && m.Claim.Site == "" && !m.Claim.Patterned && !c.shows(m):
			m.vague = true
			m.withhold(locale.F("%s may be the number of %s, or a date or a code", "%s 可能是 %s 的学号，也可能是日期或其他编号", s.Number, cmp.Or(s.Name, s.Number)))
		case len(inside) > 0:
			m.query(locale.F("it is in the folder of %s, but is called after %s", "它在 %s 的目录中，但文件名中有 %s", s.Label(), strings.Join(inside, ", ")))
		}
	}
}

// accountForUnlisted makes a roster of the other numbers, each with the first Chinese name that came with
// it. Beside one of them, a classmate's name in pinyin or a partner's would otherwise pass for a way of writing.
func (d *directory) accountForUnlisted(matches []*match) {
	var class []roster.Student
	numbered := byKey(only(matches, (*match).byUnlistedNumber))
	for _, own := range numbered {
		for _, m := range own {
			if names, _ := d.personal(m.Claim, m.who.Name, nil); len(names) == 1 && hasFamilyName(names[0]) {
				class = append(class, roster.Student{Number: m.who.Number, Name: names[0]})
				break
			}
		}
	}
	slices.SortFunc(class, func(a, b roster.Student) int { return strings.Compare(a.Number, b.Number) })
	known := newDirectory(class)
	for s, key := range known.keys {
		for _, m := range numbered[key] {
			others := known.othersIn(m.chosen, s.Name)
			if !known.fits(s, m.chosen) {
				others = append(others, known.bySound(m.chosen)...)
			}
			if len(others) > 0 && !m.Assigned() {
				m.withhold(alsoHas(s, labels(others)))
			}
		}
	}
}

// otherNumbers returns the student numbers in a name that are not those of m's student.
func (d *directory) otherNumbers(c Claim, m *match) []string {
	own := m.listed.Number
	return slices.DeleteFunc(d.studentNumbers(c), func(number string) bool {
		// A number may have initials before it, or be read in parts. Beside a student's whole name and
		// number, one that begins as none on the roster does is a telephone's or a chat account's.
		return strings.Contains(numberKey(number), numberKey(own)) || strings.Contains(squash(own), squash(number)) ||
			m.how == wholly && d.byNumber(number) == nil && (date().MatchString(number) || m.firm && d.find("start", number[:2]) == nil)
	})
}

// strangersInside returns what surely names someone else, in the name of a copy inside a student's own
// folder. Most words there mean nothing, so only long numbers and what looks like a Chinese name count. If the copy is
// contested, and may displace another, so do the words of the roster's names, and any two that are not about the work.
func (d *directory) strangersInside(m *match, contested bool) []string {
	name := stem(m.Path[len(m.Path)-1])
	if name == m.Claim.Unit || m.Claim.Patterned || m.Claim.Site != "" && strings.Contains(name, m.Claim.Account) {
		return nil
	}
	c := (&reader{directory: d}).parse(name)
	c.Ordinary = m.Claim.Ordinary
	names, _ := d.personal(c, c.Name, m.listed)
	several := len(names) > 1
	return slices.Concat(
		slices.DeleteFunc(d.otherNumbers(c, m), func(number string) bool { return len(number) <= shortNumber || d.isDate(number) }),
		slices.DeleteFunc(names, func(word string) bool {
			chinese := isLikeChineseName(word) || d.find("pinyin", word) != nil
			latin := !isHan(word) && (several || d.find("word", word) != nil || d.find("word", word[1:]) != nil)
			return m.listed.Name == "" || !chinese && (!contested || !latin)
		}))
}

// identifiers is the same for two chosen names that identify in the same way, as 2023001-Tom-lab1 and
// tom_2023001 do. It is empty for a name alone, which namesakes share, and for a name that identifies nobody.
func (d *directory) identifiers(m *match) string {
	names, _ := d.personal(m.Claim, m.chosen, nil)
	numbers := d.studentNumbers(m.Claim)
	onlyAName := len(names) == 0 || d.find("name", strings.Join(names, "")) != nil || d.bySound(m.chosen) != nil || d.othersIn(m.chosen, "") == nil
	if len(numbers) == 0 && onlyAName {
		return ""
	}
	return strings.Join(slices.Sorted(slices.Values(append(names, numbers...))), " ")
}
