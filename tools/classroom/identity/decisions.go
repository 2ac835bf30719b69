package identity

import (
	"cmp"
	"slices"
	"strings"
)

// obey gives a file to whom the teacher has said.
func (d *directory) obey(m *match) *match {
	if m.clearDoubt(); m.To == "" {
		// Its line had no number, so one that no roster bears out must not draw others to it.
		if m.confirmed = m.ToFile == m.File; !m.firm || m.listed == nil {
			m.key, m.listed = "account:"+m.account(), nil
		}
		return m
	}
	to := d.match(&File{Claim: (&reader{directory: d}).parse(m.To)}, Person{})
	if m.confirmed = sameNumber(m.who.Number, to.who.Number); m.confirmed {
		to.who.Name = cmp.Or(to.who.Name, m.who.Name)
	}
	if m.who, m.key, m.listed = to.who, to.key, to.listed; to.listed != nil {
		m.who.Name = cmp.Or(to.listed.Name, m.who.Name)
	} else if to.apart || to.key == "" {
		m.key, m.Doubt = "name:"+strings.Join(words(m.To), " "), to.Doubt
	}
	return m
}

// follow gives each file the student of the one that its ties end at.
func follow(matches []*match, leaders map[*File]*File) {
	of := map[*File]*match{}
	for _, m := range matches {
		of[m.File] = m
	}
	for _, m := range matches {
		for _, f := range ties(m.File, leaders) {
			if to := of[f]; to != nil {
				m.who, m.key, m.listed = to.who, to.key, to.listed
			}
		}
		if m.follows = leaders[m.File] != nil; m.follows {
			m.clearDoubt()
		}
	}
}

// ties returns the file that f is tied to, by the teacher or as its leader, then the one that this is tied to, and so on.
func ties(f *File, leaders map[*File]*File) (chain []*File) {
	for f = cmp.Or(f.ToFile, leaders[f]); f != nil && !slices.Contains(chain, f); f = cmp.Or(f.ToFile, leaders[f]) {
		chain = append(chain, f)
	}
	return chain
}

// followers returns, for each file that nothing ties to the roster, a file of its account that the
// teacher has decided on. That must have said whose the account is, and not moved one file out of it.
func followers(matches []*match) map[*File]*File {
	leaders := map[*File]*File{}
	for _, own := range groupBy(matches, (*match).account) {
		i := slices.IndexFunc(own, (*match).Assigned)
		if i < 0 {
			continue
		}
		leader := own[i]
		divided := slices.ContainsFunc(own, func(m *match) bool {
			return m.key != leader.key && (m.Assigned() || m.Chapter != "" && !m.Along && m.Run <= leader.Run)
		})
		hasOther := slices.ContainsFunc(matches, func(m *match) bool {
			return m.key == leader.key && !m.Assigned() && m.Claim.Site == leader.Claim.Site && m.account() != leader.account()
		})
		for _, m := range own {
			if !divided && !hasOther && !m.Assigned() && m.listed == nil && !m.vague &&
				!m.Stated.Disagrees(leader.who) && compareNames(m.Claim.Name, leader.who.Name) != different {
				leaders[m.File] = leader.File
			}
		}
	}
	return leaders
}

// followIdentifiers adds to the leaders, for each file in doubt, one that the teacher has decided on and whose name identifies
// in the same way. A decision on 2023001-Tom then lasts for the term, unless a file would displace another that came with it.
func (d *directory) followIdentifiers(matches []*match, leaders map[*File]*File) {
	matches = only(matches, func(m *match) bool { return m.Claim.Site == "" })
	students := byKey(matches)
	for identifiers, same := range groupBy(only(matches, func(m *match) bool { return m.Assigned() || m.InDoubt() }), d.identifiers) {
		i := slices.IndexFunc(same, (*match).Assigned)
		if identifiers == "" || i < 0 || slices.ContainsFunc(same, func(m *match) bool { return m.Assigned() && m.key != same[i].key }) {
			continue
		}
		leader := same[i]
		for _, m := range same {
			displaces := slices.ContainsFunc(slices.Concat(same, students[leader.key]), func(other *match) bool {
				return other.Run == m.Run && other.Answered && compete(m, other) && other.account() != m.account() && (m.vague || other.Claim.Label != m.Claim.Label)
			})
			// A number that may be a year says nothing of who writes it, unless it is their own.
			anyones := m.vague && leader.listed != d.byNumber(m.who.Number)
			if !m.Assigned() && !displaces && !anyones && (m.Stated == leader.Stated || !m.Stated.Disagrees(leader.who)) {
				leaders[m.File] = leader.File
			}
		}
	}
}
