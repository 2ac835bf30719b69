package identity

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/labbook/labbook/kernel/lazy"
)

// namesSomeone reports whether a claim is more than some words that may be a name.
func (r *reader) namesSomeone(c Claim) bool {
	return c.Site != "" || c.Number != "" || r.lists(c) || r.only("login", fold(c.Login)) != nil
}

// mayBeDate reports whether a name is only a number such as 20230101, which is a student's as often as a day's.
func (r *reader) mayBeDate(c Claim) bool {
	return r.isDate(c.Number) && c.Name == ""
}

func (r *reader) namesChild(n node) bool {
	return slices.ContainsFunc(r.claims(n.children()), func(c Claim) bool { return r.namesSomeone(c) && c.Site != Canvas })
}

// A sighting is someone whom a name or a copy inside a folder points to.
type sighting struct {
	Person
	account string
	inner   Person // if it was a name, and not a copy
}

// people returns the different students who are named under n.
func (r *reader) people(n node) (found []sighting) {
	add := func(s sighting) {
		if listed := r.byName(s.Name); s.Number == "" && len(listed) == 1 {
			s.Number = listed[0].Number
		}
		i := slices.IndexFunc(found, func(t sighting) bool {
			return !s.Disagrees(t.Person) && (s.account == "" || t.account == "" || s.account == t.account)
		})
		if i < 0 {
			found = append(found, s)
			return
		}
		t := &found[i]
		t.Number, t.Name, t.account, t.inner = cmp.Or(t.Number, s.Number), cmp.Or(t.Name, s.Name), cmp.Or(t.account, s.account), cmp.Or(t.inner, s.inner)
	}
	var visit func(n node)
	visit = func(n node) {
		children := n.children()
		for i, c := range r.claims(children) {
			// Three are as many as any question about a folder needs.
			if len(found) >= 3 {
				return
			}
			// Figures and data files have numbers in their names that are nobody's.
			child := children[i]
			if !r.namesSomeone(c) || c.Site == "" && commonestChapter(child.files) == "" && !r.lists(c) {
				if visit(child); len(child.children()) == 0 && child.files[0].Stated != (Person{}) {
					add(sighting{Person: child.files[0].Stated})
				}
				continue
			}
			if r.mayBeDate(c) {
				continue
			}
			s := sighting{Person: c.Person, account: c.Account}
			if c.Site == "" {
				s.inner = c.Person
			}
			if s.Number != "" && r.byName(s.Name) == nil {
				s.Name = "" // the words beside a number may be anything
			}
			add(s)
		}
	}
	visit(n)
	return found
}

// holdsSeveral reports whether n, whose name claims c, is a folder of students
// rather than one student's, and whether that is sure. With alone, nothing lies beside it.
func (r *reader) holdsSeveral(n node, c Claim, alone bool) (several, sure bool) {
	children := n.children()
	if len(children) == 0 {
		return false, true
	}
	people := len(r.people(n))
	switch {
	case c.Site != "" && !alone:
		return people >= 3, true
	case people >= 2:
		return true, true
	}
	claims := r.claims(children)
	if r.namesSomeone(c) && (c.Name != "" || c.Site != "" || r.byNumbers(c.Numbers) != nil) && !r.isClassName(c) {
		return c.Site == "" && (r.holdsClassmates(c, alone, children, claims) || r.holdsStrangers(n, c, alone)), false
	}
	if slices.ContainsFunc(claims, func(c Claim) bool { return c.Site != "" && c.Site != Canvas }) {
		return true, true
	}
	group := r.isClassName(c)
	if r.repeats(children, claims, group || alone && n.depth == 0) {
		return true, group || alone
	}
	// One student's work in a folder such as late, or a class inside a wrapping folder.
	for i, child := range children {
		inner, _ := r.holdsSeveral(child, claims[i], alone && len(children) == 1)
		if inner && (group || len(children) == 1 && alone || len(child.copies()) > 1) || group && claims[i].Person != (Person{}) {
			return true, group || alone
		}
	}
	return r.holdsStrangers(n, c, alone), false
}

// holdsStrangers reports whether n has copies of a chapter that nothing shows to be one student's, such as 01-sums.md
// and 01-sums(1).md. They are attempts if the folder is surely a student's, but three of one name may be a monitor's.
func (r *reader) holdsStrangers(n node, c Claim, alone bool) bool {
	owned := r.lists(c) || c.Number != "" && !alone && !r.mayBeDate(c)
	formats, names, first := map[string]int{}, map[string]int{}, map[string]*File{}
	repeated, thrice := false, false
	for _, f := range n.copies() {
		owned = owned || c.Agrees(f.Stated)
		inside := fold(strings.Join(f.Path[n.depth+1:], "/"))
		if versionWord().MatchString(inside) || r.parse(stem(path.Base(inside))).Agrees(c.Person) {
			continue
		}
		// A student's copy, notebook and reports are in different formats, and signed alike.
		format, name := f.Chapter+exportFormat().FindString(inside), f.Chapter+counters().ReplaceAllString(inside, "$1")
		if other := first[f.Chapter]; other == nil {
			first[f.Chapter] = f
		} else if other.Stated != f.Stated {
			repeated = true
		}
		formats[format]++
		names[name]++
		repeated, thrice = repeated || formats[format] > 1, thrice || names[name] > 2
	}
	return thrice || repeated && !owned
}

var (
	counters     = lazy.Regexp(`(?: ?\(\d+\)|[ _-]\d{1,2})([./])`)
	exportFormat = lazy.Regexp(`\.(?:ipynb|html|docx)$`)
)

// holdsClassmates reports whether the copies in a student's folder are called
// after several people: three, or the student and one more. Two are enough if the folder
// is nobody's on the roster, and it is the whole download or they look like Chinese names.
func (r *reader) holdsClassmates(owner Claim, alone bool, children []node, claims []Claim) bool {
	unlisted := !r.lists(owner)
	names, own := census[string]{}, false // by chapter
	for i, child := range children {
		copies, name := child.copies(), squash(claims[i].Name)
		if len(copies) == 0 || len(name) < 2 {
			continue
		}
		if compareNames(name, owner.Name) == alike {
			name, own = "", true
		}
		names.add(copies[0].Chapter, name)
	}
	for _, found := range names {
		chinese := !slices.ContainsFunc(slices.Collect(maps.Keys(found)), func(name string) bool { return !isHan(name) || utf8.RuneCountInString(name) > longestName })
		if len(found) >= 3 || len(found) == 2 && (own || unlisted && (alone || chinese)) {
			return true
		}
	}
	return false
}

// isClassName reports whether a folder's name is that of a class or a piece of work, and of nobody.
func (r *reader) isClassName(c Claim) bool {
	if c.Site != "" || !isGroupName(c.Unit) || r.lists(c) {
		return false
	}
	last := words(c.Unit)[len(words(c.Unit))-1]
	return len(squash(c.Name)) <= 1 && c.Number == "" || isHan(last) && groupWord().MatchString(last) && (c.Number == "" || len(words(c.Name)) == 0) && !hanNoise().MatchString(last)
}

// repeats reports whether two children hold a copy of the same chapter, and are
// not called as one student calls two versions.
func (r *reader) repeats(children []node, claims []Claim, group bool) bool {
	holders := map[string]int{} // by chapter
	for i, child := range children {
		for _, f := range child.copies() {
			j, seen := holders[f.Chapter]
			if !seen || claims[j].Person == (Person{}) && !group {
				holders[f.Chapter] = i
			}
			if !seen || j == i {
				continue
			}
			a, b := claims[i], claims[j]
			if group && a.Unit != b.Unit || a.Name != "" && b.Name != "" && !SameName(a.Name, b.Name) ||
				a.Number != "" && b.Number != "" && a.Number != b.Number {
				return true
			}
		}
	}
	return false
}
