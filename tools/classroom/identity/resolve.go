package identity

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/labbook/labbook/tools/classroom/roster"
)

// Resolve returns everyone who has a file or is on the roster, in order of label.
// It sets the Doubt of each file that the teacher should decide on.
func Resolve(files []*File, students []roster.Student) []*Student {
	d := newDirectory(students)
	d.learnShortNumbers(files)
	matches := d.resolve(files, nil)
	// Files that follow a decision no longer cast doubt on others.
	leaders := followers(matches)
	d.followIdentifiers(matches, leaders)
	// A file cannot follow one that the teacher has tied to it.
	for _, f := range files {
		if slices.Contains(ties(f, leaders), f) {
			delete(leaders, f)
		}
	}
	if len(leaders) > 0 {
		matches = d.resolve(files, leaders)
	}
	return d.gather(matches)
}

// resolve gives each file the student of its leader, if it has one.
func (d *directory) resolve(files []*File, leaders map[*File]*File) []*match {
	stated := statements(files)
	var all, open, decided []*match
	for _, f := range files {
		all = append(all, d.match(f, cmp.Or(f.Stated, stated[f.account()])))
	}
	d.accountFor(all)
	for _, m := range all {
		if m.Assigned() {
			decided = append(decided, d.obey(m))
		} else if leaders[m.File] == nil {
			open = append(open, m)
		}
	}
	joinByDigits(slices.Concat(open, decided))
	joinByName(open, decided)
	classes := d.findClasses(slices.Concat(open, decided))
	for _, group := range byKey(open) {
		classes.separate(group)
	}
	follow(all, leaders)
	doubtSplits(all)
	d.doubtNumbers(all)
	return all
}

func groupBy[T any](items []T, key func(T) string) map[string][]T {
	groups := map[string][]T{}
	for _, item := range items {
		groups[key(item)] = append(groups[key(item)], item)
	}
	return groups
}

// byKey gathers each student's files.
func byKey(matches []*match) map[string][]*match {
	return groupBy(matches, func(m *match) string { return m.key })
}

// only returns a new list of the items that are of a kind.
func only[T any](items []T, is func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !is(item) })
}

// statements returns what each account's copies say of themselves, where they
// agree. It then holds for the account's other files too.
func statements(files []*File) map[string]Person {
	stated := map[string]Person{}
	for account, own := range groupBy(files, (*File).account) {
		var p Person
		for _, f := range own {
			if p.Disagrees(f.Stated) || f.Stated.Disagrees(f.Claim.Person) {
				p = Person{}
				break
			}
			p = Person{cmp.Or(p.Number, f.Stated.Number), cmp.Or(p.Name, f.Stated.Name)}
		}
		stated[account] = p
	}
	return stated
}

func (d *directory) gather(matches []*match) []*Student {
	keyed := map[string]*Student{}
	for s, key := range d.keys {
		keyed[key] = &Student{Key: key, Person: Person{s.Number, s.Name}, Listed: s, Label: s.Label()}
	}
	for key, own := range byKey(matches) {
		s := cmp.Or(keyed[key], &Student{Key: key})
		var named []*match
		for _, m := range own {
			s.Files, s.Name = append(s.Files, m.File), cmp.Or(s.Name, m.shownName())
			// A number that is in doubt must not be taken from the gradebook for its owner's.
			if !strings.HasPrefix(key, "account:") {
				s.Number = cmp.Or(s.Number, m.who.Number)
			}
			if (!m.Assigned() && !m.follows && m.precedents == nil || m.confirmed) && (m.Claim.Person != Person{} || m.Claim.Site != "" || m.apart) {
				named = append(named, m)
			}
		}
		// A name that the teacher has tied to a bare number is the only one that it has.
		if i := slices.IndexFunc(own, func(m *match) bool { return m.Claim.Name != "" && m.Claim.Number == "" }); i >= 0 && s.Listed == nil && s.Number != "" && own[i].Assigned() {
			s.Name = cmp.Or(s.Name, own[i].Claim.Name)
		}
		s.ByName = s.Listed == nil && joinedByName(own)
		// A label stays through the term, so no later file replaces the roster's.
		first := slices.MinFunc(own, func(a, b *match) int { return a.Run - b.Run }).Run
		if s.Listed != nil {
			named = slices.DeleteFunc(named, func(m *match) bool { return m.Run > first })
		}
		if len(named) > 0 {
			s.Label = slices.MinFunc(named, func(a, b *match) int { return cmp.Or(a.Run-b.Run, len(a.Claim.Label)-len(b.Claim.Label)) }).Claim.Label
		}
		s.Label, keyed[key] = cmp.Or(strings.TrimSpace(s.Label), own[0].To, s.label(), own[0].Claim.Label), s
	}
	students := slices.SortedFunc(maps.Values(keyed), func(a, b *Student) int { return strings.Compare(a.Key, b.Key) })
	distinguish(students)
	slices.SortFunc(students, ByLabel)
	return students
}

// distinguish puts the folder before a label that several have, and failing that a number after it.
func distinguish(students []*Student) {
	for _, same := range groupBy(students, func(s *Student) string { return s.Label }) {
		for _, s := range same {
			if len(same) == 1 || len(s.Files) == 0 {
				continue
			}
			path := s.Files[0].Path
			if i := slices.IndexFunc(path, func(part string) bool { return strings.HasPrefix(part, s.Files[0].Claim.Unit) }); i > 0 {
				s.Label = path[i-1] + "/" + s.Label
			}
		}
	}
	taken := map[string]bool{}
	for _, s := range students {
		for n, label := 2, s.Label; taken[s.Label]; n++ {
			s.Label = label + " #" + strconv.Itoa(n)
		}
		taken[s.Label] = true
	}
}
