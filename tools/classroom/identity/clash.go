package identity

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/locale"
)

// separate takes out of one student's files those that may be someone else's.
func (c classes) separate(group []*match) {
	if group[0].apart {
		return
	}
	// One file speaks for all that are like it, of which a folder may have thousands.
	kind := func(m *match) string {
		return fmt.Sprint(m.account(), m.Assignment, m.Along, m.Answered, m.who, m.firm, m.Stated, m.Class)
	}
	var samples []*match
	for _, same := range groupBy(group, kind) {
		samples = append(samples, same[0])
	}
	slices.SortFunc(samples, func(a, b *match) int { return slices.Compare(a.Path, b.Path) })
	rivals := map[string]*match{}
	// These are the first runs in which the name, and the number, may have been two students'.
	nameShared, numberShared := math.MaxInt, math.MaxInt
	for _, a := range samples {
		rival := c.rival(a, samples)
		if rival == nil {
			continue
		}
		if rivals[kind(a)] = rival; a.Answered && a.firm && a.listed == nil {
			numberShared = min(numberShared, a.Run)
		} else if a.Answered && a.byName() {
			nameShared = min(nameShared, a.Run)
		}
	}
	onCanvasAlone := strings.HasPrefix(group[0].key, "name:") && !slices.ContainsFunc(group, func(m *match) bool { return m.Claim.Site != Canvas })
	for _, m := range group {
		switch rival := rivals[kind(m)]; {
		case len(rivals) == 0:
		case onCanvasAlone:
			m.key = "account:" + m.account() // Canvas tells namesakes apart all term
		case rival != nil:
			m.keepApart(sameOrAnother(rival))
		case m.byName() && nameShared < math.MaxInt && (m.listed == nil || m.Run >= nameShared):
			m.keepApart(severalCalled(m.who.Name))
		case m.Run >= numberShared:
			m.keepApart(locale.F("several students may have put %s on their work", "可能有多位学生在作业上写了 %s", m.who.Number))
		}
	}
}

// rival returns a file beside which a cannot keep its student, or nil.
func (c classes) rival(a *match, others []*match) *match {
	for _, b := range others {
		if a != b && c.clash(a, b) && !stands(a, b) {
			return b
		}
	}
	for _, b := range a.precedents {
		if a.account() != b.account() && compete(a, b) || c.differ(a.File, b.File) {
			return b
		}
	}
	return nil
}

// stands reports whether a keeps its student even if it clashes with b: it has
// the firmer evidence, or an earlier run has marked it.
func stands(a, b *match) bool {
	switch {
	case a.firm != b.firm:
		return a.firm
	case a.unexplained() != b.unexplained():
		return b.unexplained()
	}
	return a.Run < b.Run && a.listed != nil
}

// clash reports whether two files that point to one student may be from two.
func (c classes) clash(a, b *match) bool {
	x, y := a.Claim, b.Claim
	otherNumbers := a.who.Number != "" && b.who.Number != "" && !sameNumber(a.who.Number, b.who.Number)
	switch {
	case a.account() == b.account():
		// Namesakes give their files the same name.
		return otherNumbers || x.Site == "" && a.isLocal() && c.differ(a.File, b.File)
	case a.listed != nil && a.firm && b.firm:
		// The letters in M2023001 and D2023001 cannot both be one student's initials.
		return x.Site == "" && y.Site == "" && !isDigits(x.Number) && !isDigits(y.Number) && x.Number != "" && y.Number != "" && !sameNumber(x.Number, y.Number)
	case otherNumbers, a.listed == nil && (a.who.Disagrees(b.who) || a.Stated.Disagrees(b.Stated)):
		return true
	case (a.isLocal() || b.isLocal()) && c.differ(a.File, b.File):
		return true
	case a.firm && b.firm:
		// With no roster's word for it, the number may be a course's or a class's.
		signed := sameNumber(a.Stated.Number, a.who.Number) && sameNumber(b.Stated.Number, a.who.Number)
		return compete(a, b) && !signed && x.contrasts(y)
	case x.Site != "" && x.Site == y.Site && (!x.Patterned || x.Account != y.Account):
		return compete(a, b) || x.Site.hasLastingAccounts()
	}
	return compete(a, b) && !areAttempts(a, b)
}

// compete reports whether two files were handed in for the same work, so that only one could count.
func compete(a, b *match) bool {
	return a.Assignment == b.Assignment && a.Along == b.Along && (!a.Along || a.Run == b.Run)
}

// areAttempts reports whether two files that compete, and that do not both have a
// number in their paths, are surely one student's. A mistake here would drop a mark.
func areAttempts(a, b *match) bool {
	x, y := a.Claim, b.Claim
	switch {
	case x.Relayed != y.Relayed, x.contrasts(y):
		return false
	case !a.firm && a.unexplained() || !b.firm && b.unexplained():
		// A copy keeps its signature when a friend takes it. Only a file that was changed in place is surely the same.
		return x.Scope == y.Scope && slices.Equal(a.Path[1:], b.Path[1:]) && x.Unit == y.Unit && !a.byName()
	case !a.byName() && !b.byName():
		return x.Name == "" || y.Name == "" || compareNames(x.Name, y.Name) == alike
	case a.listed == nil:
		return false
	}
	// A name that the roster has once is one student's, unless it comes from two folders that may be two classes.
	ordinary := func(m *match) bool { return !m.firm && m.Claim.Site == "" && !m.Claim.Late && len(m.Path) > 1 }
	mayBeClasses := ordinary(a) && ordinary(b) || isClassFolder(x.Scope) && isClassFolder(y.Scope)
	return x.Scope == y.Scope || !mayBeClasses
}

// byName reports whether nothing but a name ties the file to its student.
func (m *match) byName() bool { return m.who.Number == "" && !m.firm }

// isLocal reports whether what ties the file to its student may be someone else's in another class.
func (m *match) isLocal() bool {
	return m.byName() || m.listed == nil && m.who.Number != "" && len(m.who.Number) <= shortNumber
}

// byUnlistedNumber reports whether a number that is on no roster does.
func (m *match) byUnlistedNumber() bool {
	return m.listed == nil && strings.HasPrefix(m.key, "number:")
}

// unexplained reports whether the path does not bear out whose the file is taken to be.
func (m *match) unexplained() bool {
	c := m.Claim
	if c.Name == "" {
		return !m.firm && c.Site == "" && c.Number == "" && c.Inner == Person{}
	}
	return compareNames(c.Name, m.who.Name) != alike
}

// contrasts reports whether each of two names that students chose has a word or a number that
// the other lacks, as CS101-1 and CS101-2 have. Dates and the marks of a version do not count, nor the 1 of lab1 if only one has such.
func (c Claim) contrasts(d Claim) bool {
	if c.Site != "" || d.Site != "" || c.Patterned || d.Patterned {
		return false
	}
	oneName := SameName(c.Name, d.Name) || soundAlike(c.Name, d.Name)
	balance := map[string]int{}
	bothCount := workNumber().MatchString(fold(c.Login)) && workNumber().MatchString(fold(d.Login))
	for i, own := range []Claim{c, d} {
		text := versionWord().ReplaceAllString(dividedDate().ReplaceAllString(fold(own.Login), " "), " ")
		if !bothCount {
			text = workNumber().ReplaceAllString(text, " ")
		}
		for _, word := range token().FindAllString(text, -1) {
			if isDigits(word) && !date().MatchString(word) {
				balance[numberKey(word)] += 1 - 2*i
			}
		}
		for _, word := range words(own.Name) {
			if !oneName && !isDigits(word) {
				balance[word] += 1 - 2*i
			}
		}
	}
	counts := append(slices.Collect(maps.Values(balance)), 0)
	return slices.Min(counts) < 0 && slices.Max(counts) > 0
}
