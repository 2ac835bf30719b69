package identity

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/locale"
)

// customs is what the names that students chose show when they are taken together.
type customs struct {
	holders map[[2]string]map[string]bool // by kind and value, whose files have it
}

// classWide is how many must have a word or a shape for it to be the class's custom.
const classWide = 3

func (c customs) count(kind string, value ...any) int {
	return len(c.holders[[2]string{kind, fmt.Sprintf("%q", value)}])
}

func (c customs) note(who, kind string, value ...any) {
	at := [2]string{kind, fmt.Sprintf("%q", value)}
	if c.holders[at] == nil {
		c.holders[at] = map[string]bool{}
	}
	c.holders[at][who] = true
}

// shape is a chosen name without what differs from student to student, as in "lab 1 number name".
func (m *match) shape() string {
	parts := token().FindAllString(versionWord().ReplaceAllString(fold(m.Claim.Login), " "), -1)
	for i, part := range parts {
		if isDigits(part) && len(part) > 2 {
			parts[i] = fmt.Sprint("number", len(part))
		} else if isDigits(part) || slices.ContainsFunc(words(m.Claim.Name), func(word string) bool { return strings.Contains(part, word) }) {
			parts[i] = fmt.Sprint(isDigits(part))
		}
	}
	return strings.Join(slices.Compact(parts), " ")
}

// accountFor keeps each file that goes to a student on the roster only if all the parts of its name that may identify
// someone are accounted for. Each must be that student's, or the whole class's, and a number must be shown to be a student's.
func (d *directory) accountFor(matches []*match) {
	matches = slices.DeleteFunc(slices.Clone(matches), func(m *match) bool { return m.Claim.Site != "" || len(d.students) == 0 })
	c := customs{map[[2]string]map[string]bool{}}
	for _, m := range matches {
		who, shape := cmp.Or(m.key, m.who.Name), m.shape()
		c.note(who, "work", m.Assignment)
		if m.listed != nil {
			c.note(who, "shape", m.Assignment, shape)
		} else if date().MatchString(m.Claim.Number) && m.Claim.Name == "" {
			c.note(who, "dated", m.Assignment, shape)
		}
		for _, number := range m.Claim.Numbers {
			c.note(m.Claim.Scope+m.Claim.Unit, "number", m.Assignment, number)
		}
		if others, how := d.personal(m.Claim, m.chosen, m.listed); how == wholly {
			for _, word := range others {
				c.note(who, "word", word)
			}
		}
	}
	usual := map[string]bool{} // the assignments for which most names have one shape
	for _, m := range matches {
		n := c.count("shape", m.Assignment, m.shape())
		usual[m.Assignment] = usual[m.Assignment] || n >= classWide && 2*n > c.count("work", m.Assignment)
	}
	for _, m := range matches {
		s := m.listed
		if s == nil || m.Assigned() {
			continue
		}
		others, how := d.personal(m.Claim, m.chosen, s)
		signed := sameNumber(m.stated.Number, s.Number) || compareNames(m.stated.Name, s.Name) == alike
		others = slices.DeleteFunc(others, func(word string) bool { return c.count("word", word) >= classWide && d.byName(word) == nil })
		// A name that cannot be checked is the student's own if the roster has none, or if their number and their signature agree.
		if m.firm && how == unmentioned && (s.Name == "" || signed) {
			others = nil
		}
		for _, number := range d.studentNumbers(m.Claim) {
			if !strings.Contains(numberKey(number), numberKey(s.Number)) && !strings.Contains(squash(s.Number), squash(number)) {
				others = append(others, number)
			}
		}
		if len(others) > 0 {
			m.keepApart(locale.F("it points to %s, but its name also has %s", "它指向 %s，但文件名中还有 %s", s.Label(), strings.Join(others, ", ")))
		} else if how == unmentioned && !signed && !m.Claim.Patterned && c.mayBeOther(m, usual[m.Assignment]) {
			m.vague = true
			m.keepApart(locale.F("%s may be the number of %s, or a date or a code", "%s 可能是 %s 的学号，也可能是日期或其他编号", s.Number, cmp.Or(s.Name, s.Number)))
		}
	}
}

// mayBeOther reports whether the number that alone places a file may be no student's. One that is
// short, or reads as a date, must stand as the others' numbers do, and not be on many files.
func (c customs) mayBeOther(m *match, usual bool) bool {
	number := m.listed.Number
	short, dated := len(number) <= 4 && isDigits(number), date().MatchString(number)
	if m.who.Number == "" || !short && !dated || numberKey(m.Claim.Login) == numberKey(number) {
		return false
	}
	fellows := c.count("shape", m.Assignment, m.shape()) - 1
	return c.count("number", m.Assignment, number) >= classWide && (dated || fellows == 0) ||
		fellows == 0 && (short && (dated || usual) || c.count("dated", m.Assignment, m.shape()) > 0)
}

// identifiers is the same for two chosen names that identify in the same way, as 2023001-Tom-lab1 and
// tom_2023001 do. It is empty for a name alone, which namesakes share, and for a name that identifies nobody.
func (d *directory) identifiers(m *match) string {
	names, _ := d.personal(m.Claim, m.chosen, nil)
	numbers := d.studentNumbers(m.Claim)
	if m.Claim.Site != "" || len(numbers) == 0 && (len(names) == 0 || len(names) == 1 && m.Likely == "" || d.find("name", strings.Join(names, "")) != nil || d.bySound(m.chosen) != nil) {
		return ""
	}
	return strings.Join(slices.Sorted(slices.Values(append(names, numbers...))), " ")
}
