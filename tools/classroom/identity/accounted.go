package identity

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/labbook/labbook/kernel/locale"
)

// accountFor lets a file go to a student on the roster only if all the parts of its name that may identify someone are
// accounted for. Each must be that student's or the whole class's, and a number must be shown to be a student's.
func (d *directory) accountFor(matches []*match) {
	if len(d.students) == 0 {
		return
	}
	allowed := census[string]{} // the words inside a folder that the teacher has let pass for its owner
	for _, m := range matches {
		m.others, m.how = d.personal(m.Claim, m.chosen, m.listed)
		if m.listed != nil && m.Chapter != "" {
			m.inside = d.strangersInside(m)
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
			m.keepApart(locale.F("it points to %s, but its name also has %s", "它指向 %s，但文件名中还有 %s", s.Label(), strings.Join(others, ", ")))
		case m.how == unmentioned && !signed && m.Claim.Site == "" && !m.Claim.Patterned && !c.shows(m):
			m.vague = true
			m.keepApart(locale.F("%s may be the number of %s, or a date or a code", "%s 可能是 %s 的学号，也可能是日期或其他编号", s.Number, cmp.Or(s.Name, s.Number)))
		case len(inside) > 0:
			m.suggest(nil, locale.F("it is in the folder of %s, but is called after %s", "它在 %s 的目录中，但文件名中有 %s", s.Label(), strings.Join(inside, ", ")))
		}
	}
}

// otherNumbers returns the student numbers in a name that are not those of m's student.
func (d *directory) otherNumbers(c Claim, m *match) []string {
	own := m.listed.Number
	return slices.DeleteFunc(d.studentNumbers(c), func(number string) bool {
		// A number may have initials before it, or be read in parts.
		return strings.Contains(numberKey(number), numberKey(own)) || strings.Contains(squash(own), squash(number)) ||
			m.how == wholly && date().MatchString(number) && d.byNumber(number) == nil
	})
}

// strangersInside returns what surely names someone else, in the name of a copy inside a student's own
// folder. Most words there mean nothing, so only long numbers and what looks like a Chinese name count.
func (d *directory) strangersInside(m *match) []string {
	name := stem(m.Path[len(m.Path)-1])
	if name == m.Claim.Unit || m.Claim.Patterned || m.Claim.Site != "" && strings.Contains(name, m.Claim.Account) {
		return nil
	}
	c := (&reader{directory: d}).parse(name)
	names, _ := d.personal(c, c.Name, m.listed)
	return slices.Concat(
		slices.DeleteFunc(d.otherNumbers(c, m), func(number string) bool {
			return len(number) <= 4 || date().MatchString(number) && d.byNumber(number) == nil
		}),
		slices.DeleteFunc(names, func(word string) bool {
			return m.listed.Name == "" || !hasFamilyName(word) || utf8.RuneCountInString(word) > 3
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
