package identity

import (
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/classroom/pinyin"
	"github.com/labbook/labbook/tools/classroom/roster"
)

// contradicts also knows that two names in different scripts disagree, if the roster has them as different students.
func (d *directory) contradicts(path, stated Person) bool {
	if path.Number != "" && sameNumber(path.Number, stated.Number) {
		s := d.byNumber(path.Number)
		return s != nil && !d.fits(s, stated.Name) && d.byName(stated.Name) != nil
	}
	if s := d.byNumber(path.Number); s != nil && !d.fits(s, stated.Name) {
		return true
	}
	if s := d.byNumber(stated.Number); s != nil && !d.fits(s, path.Name) {
		return true
	}
	a, b := d.byName(path.Name), d.byName(stated.Name)
	return path.Disagrees(stated) || a != nil && b != nil && !slices.Contains(a, b[0])
}

// unrelated reports whether a site's name is in Latin letters, and has not even the family name of the Chinese
// student whom a copy points to. Without that, a borrowed copy would give an account to its lender.
func (d *directory) unrelated(name string, stated Person) bool {
	if s := d.byNumber(stated.Number); s != nil {
		stated.Name = s.Name
	}
	syllables := pinyin.Syllables(stated.Name)
	// A name with a digit is a group's or a user's.
	return name != "" && !isHan(name) && compareNames(name, stated.Name) != alike && digitsIn(name) == "" && syllables != nil && !slices.ContainsFunc(syllables[0], func(sound string) bool {
		return slices.ContainsFunc(words(name), func(word string) bool { return strings.HasPrefix(word, sound) || strings.HasSuffix(word, sound) })
	})
}

// hint doubts a file whose path points to a student on the roster other than the one that it has gone to.
func (d *directory) hint(m *match) {
	c := m.Claim
	if m.listed != nil {
		if others := d.othersIn(m.ownName(), m.listed.Name); len(others) > 0 && m.Chapter != "" {
			m.suggest(others, locale.F("it is taken for %s's, but its name mentions %s", "暂记为 %s 的作业，但文件名中提到了 %s", m.listed.Label(), labels(others)))
		}
		return
	}
	if inside := d.byName(c.Inner.Name); inside != nil && c.Site == "" {
		m.suggest(inside, locale.F("%s is not on the roster, but holds a file called after %s", "%s 不在名单中，但其中有以 %s 命名的文件", c.Label, labels(inside)))
	}
	if named := d.othersIn(c.Name, ""); named != nil && c.Site == "" && m.who.Number == "" {
		m.suggest(named, locale.F("%s is not on the roster, but mentions %s", "%s 不在名单中，但其中提到了 %s", c.Label, labels(named)))
	}
	if named := d.find("word", squash(c.Name)); named != nil && c.Site == "" && m.who.Number == "" && !m.Settled {
		m.suggest(named, locale.F("%s is not on the roster, but is part of the name of %s", "%s 不在名单中，但它是 %s 姓名的一部分", c.Label, labels(named)))
	}
	if alike := d.bySound(m.who.Name); alike != nil {
		m.suggest(alike, locale.F("%s is not on the roster, but may be pinyin for %s", "名单中没有 %s，它可能是 %s 的拼音", m.who.Name, labels(alike)))
	}
}

// suggest puts the file in doubt, unless it is already, with the students whose it may be.
func (m *match) suggest(students []*roster.Student, why locale.Text) {
	if m.InDoubt() {
		return
	}
	if m.Doubt = why; len(students) == 1 {
		m.Likely = students[0].Label()
	}
}

func alsoHas(s *roster.Student, others string) locale.Text {
	return locale.F("it points to %s, but its name also has %s", "它指向 %s，但文件名中还有 %s", s.Label(), others)
}

func mistyped(s, absent *roster.Student) locale.Text {
	return locale.F("%s has handed in another copy, and %s none: the number may be mistyped", "%s 另有一份作业，而 %s 没有提交：学号可能写错了", s.Label(), absent.Label())
}

func sameOrAnother(other *match) locale.Text {
	return locale.F("%s may be from the same student, or from another", "%s 可能来自同一位学生，也可能来自另一位", other.Name())
}

func severalCalled(name string) locale.Text {
	return locale.F("several students may be called %s", "可能有多位学生叫 %s", name)
}

func labels(students []*roster.Student) string {
	var list []string
	for _, s := range students {
		list = append(list, s.Label())
	}
	return strings.Join(list, " / ")
}
