package identity

import (
	"cmp"
	"slices"
	"strings"
)

// A bearer is a file that shows some student to have a name.
type bearer struct {
	*match
	since int // it speaks for accounts that came in this run or later
}

// joinByName settles the open files of which only a name is known. Each goes to the one
// student who is known to have that name, by the roster, a number or the teacher's word.
func joinByName(open, decided []*match) {
	var names []string
	for _, m := range slices.Concat(open, decided) {
		names = append(names, m.who.Name, m.Claim.Name, m.Stated.Name)
	}
	nameOf := commonSpelling(names)
	bearers, came := map[string][]bearer{}, map[string]int{}
	add := func(name string, m *match, since int) {
		if name != "" {
			bearers[nameOf(name)] = append(bearers[nameOf(name)], bearer{m, since})
		}
	}
	for _, m := range decided {
		// A file that was moved to someone of another name says nothing of either name.
		if name := cmp.Or(m.Claim.Name, m.Stated.Name); (m.To != "" || m.confirmed) && compareNames(name, m.who.Name) != different {
			add(name, m, m.Run+1)
		}
	}
	var named []*match
	for _, m := range open {
		came[m.account()] = min(cmp.Or(came[m.account()], m.Run), m.Run)
		if m.key == "" || m.listed != nil && m.byName() {
			named = append(named, m)
		} else if m.byUnlistedNumber() {
			add(m.who.Name, m, 0)
		}
	}
	slices.SortStableFunc(named, func(a, b *match) int { return came[a.account()] - came[b.account()] })
	for _, m := range named {
		run := came[m.account()]
		known := only(bearers[nameOf(m.who.Name)], func(b bearer) bool {
			// What the roster has placed stays, if the namesake came later.
			return b.since <= run && (m.listed == nil || b.Run <= run)
		})
		switch {
		case len(known) == 0 && m.listed == nil:
			m.key = "name:" + nameOf(m.who.Name)
			add(m.who.Name, &match{File: m.File, key: m.key}, run+1)
		case slices.ContainsFunc(known, func(b bearer) bool { return b.key != cmp.Or(m.key, known[0].key) }):
			m.keepApart(severalCalled(m.who.Name))
		case m.listed == nil:
			m.key, m.listed = known[0].key, known[0].listed
			for _, b := range known {
				if b.Assigned() && !b.InDoubt() {
					m.clearDoubt()
					m.precedents = append(m.precedents, b.match)
				}
			}
		}
	}
}

// joinedByName reports whether one student's copies have no number, lasting account or decision in common.
func joinedByName(own []*match) bool {
	ties, chapters := map[string]bool{}, map[string]bool{}
	for _, m := range own {
		work := cmp.Or(m.Due, m.Assignment)
		switch {
		case m.Chapter == "" || m.follows || m.ToFile != nil && !m.confirmed:
			continue
		case m.who.Number != "" || m.To != "":
			ties[m.key] = true
		case m.Claim.Site.hasLastingAccounts():
			ties[m.account()] = true
		default:
			ties[m.account()+work] = true
		}
		chapters[work] = true
	}
	return len(ties) > 1 && len(chapters) > 1
}

// commonSpelling returns a function that gives one text for all the ways in which the files write a name.
func commonSpelling(all []string) func(name string) string {
	// "doejane" is a spelling of "Jane Doe", but not the other way round, so the names with most words go first.
	slices.Sort(all)
	all = slices.Compact(all)
	slices.SortStableFunc(all, func(a, b string) int { return len(words(b)) - len(words(a)) })
	common := map[string]string{}
	first := map[string][]string{} // by spelling, the names that were the first of their kind
	for _, name := range all {
		if i := slices.IndexFunc(first[squash(name)], func(other string) bool { return dividedAlike(name, other) }); i >= 0 {
			common[name] = common[first[squash(name)][i]]
			continue
		}
		common[name] = strings.Join(words(name), " ")
		for _, spelling := range spellings(name) {
			first[spelling] = append(first[spelling], name)
		}
	}
	return func(name string) string { return common[name] }
}
