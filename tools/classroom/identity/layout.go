package identity

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/classroom/archive"
	"github.com/labbook/labbook/tools/classroom/roster"
)

// A reader finds which folders of a download hold a class, and which one student's work.
type reader struct {
	*directory
	vocabulary vocabulary
	topics     map[string]bool // the words of the chapters' names
	known      []string        // the digits of the student numbers on the roster and in earlier runs
	shared     map[string]bool // what the names in the current folder have in common
}

// Read gives each file its Claim and Assignment. Each download is the files of
// one argument, topics are the names and titles of the course's chapters, and lessons is the text of those that came.
func Read(downloads [][]*File, earlier []*File, students []roster.Student, topics []string, lessons string) {
	r := &reader{directory: newDirectory(students), topics: map[string]bool{}, vocabulary: newVocabulary(lessons + " " + strings.Join(topics, " "))}
	for _, s := range students {
		r.known = append(r.known, digitsIn(s.Number))
	}
	for _, f := range earlier {
		r.known = append(r.known, digitsIn(f.Claim.Number))
	}
	r.known = slices.Compact(slices.Sorted(slices.Values(r.known)))
	for _, word := range words(strings.Join(topics, " ")) {
		r.topics[word] = len(word) >= 4 && !isDigits(word) && r.byName(word) == nil
	}
	maps.DeleteFunc(r.topics, func(_ string, is bool) bool { return !is })
	var roots []node
	inside := map[string]int{}
	for _, files := range downloads {
		if len(files) > 0 {
			roots = append(roots, node{files: files})
			for _, child := range roots[len(roots)-1].children() {
				inside[child.name()]++
			}
		}
	}
	all := commonestChapter(slices.Concat(downloads...))
	for i, c := range r.claims(roots) {
		n, children := roots[i], roots[i].children()
		// An argument that holds one copy is a class of one, unless the names inside cannot be a student's.
		nameless := !slices.ContainsFunc(children, func(child node) bool {
			return inside[child.name()] == 1 && (r.parse(child.unit()).Person != Person{} || len(child.children()) > 0 && child.name() != "labbook-work")
		})
		scope := strconv.Itoa(i)
		if len(n.children()) == 0 {
			// Files that are given one by one are as if in one folder, unless two have the same name.
			scope = "files" + strconv.Itoa(len(only(roots[:i], func(m node) bool { return m.name() == n.name() })))
		}
		at := place{scope: scope, assignment: all}
		if several, _ := r.holdsSeveral(n, c, len(roots) == 1); several || !nameless && (!r.namesSomeone(c) || len(roots) == 1 && r.namesChild(n)) {
			r.split(n, at)
		} else {
			r.assign(n, c, at)
		}
	}
}

// A node is a file, folder or archive: the files whose paths agree up to depth.
type node struct {
	files []*File
	depth int
}

func (n node) name() string { return n.files[0].Path[n.depth] }

// unit is the name without a file's extension.
func (n node) unit() string {
	if archive.Is(n.name()) || len(n.files[0].Path) == n.depth+1 && len(n.files) == 1 || len(n.children()) == 0 {
		return stem(n.name())
	}
	return n.name()
}

func (n node) children() (children []node) {
	groups := map[string][]*File{}
	for _, f := range n.files {
		if len(f.Path) > n.depth+1 {
			groups[f.Path[n.depth+1]] = append(groups[f.Path[n.depth+1]], f)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		children = append(children, node{groups[name], n.depth + 1})
	}
	return children
}

// copies returns the files under n that hold answers.
func (n node) copies() []*File {
	return only(n.files, func(f *File) bool { return f.Answered })
}

func commonestChapter(files []*File) (best string) {
	count := map[string]int{}
	for _, f := range files {
		if f.Chapter != "" {
			if count[f.Chapter]++; count[f.Chapter] > count[best] {
				best = f.Chapter
			}
		}
	}
	return best
}

// claims reads the names in one folder.
func (r *reader) claims(children []node) []Claim {
	r.shared = nil
	sites := r.siteClaims(children)
	var units []string
	for i, child := range children {
		if sites[i] == nil {
			units = append(units, child.unit())
		}
	}
	r.shared = r.sharedWords(units)
	defer func() { r.shared = nil }()
	claims := make([]Claim, len(children))
	for i, child := range children {
		if sites[i] != nil {
			claims[i] = *sites[i]
		} else {
			claims[i] = r.parse(child.unit())
		}
	}
	return claims
}

// A place is what the folders around a node say of it.
type place struct {
	scope, assignment string
	late, relayed     bool
	doubt             locale.Text
}

// split makes each child of n a student, unless it holds several in turn.
func (r *reader) split(n node, at place) {
	at.scope += "/" + n.name()
	at.assignment = cmp.Or(commonestChapter(n.files), at.assignment)
	at.late = at.late || lateWord().MatchString(n.name())
	// An archive that could be read only in part has an entry of its own.
	r.assign(node{only(n.files, func(f *File) bool { return len(f.Path) == n.depth+1 }), n.depth}, Claim{Label: n.name(), Unit: n.name()}, at)
	children := n.children()
	for i, c := range r.claims(children) {
		child, inner := children[i], at
		several, sure := r.holdsSeveral(child, c, len(children) == 1)
		if !several {
			r.assign(child, c, at)
			continue
		}
		if inner.relayed = at.relayed || len(children) > 1 && r.namesSomeone(c); !sure {
			inner.doubt = locale.F("%s may hold several students' work, or one student's attempts", "%s 中可能是几位学生的作业，也可能是同一人的多次提交", child.name())
		}
		r.split(child, inner)
	}
}

// assign makes n one student. The outermost name decides, so no name inside
// a student's own folder or archive can pass for another's.
func (r *reader) assign(n node, c Claim, at place) {
	c.Scope, c.Late, c.Relayed = at.scope, c.Late || at.late, at.relayed
	// 05.md is called after its chapter, and a digit after a course's code may count attempts as well as seats.
	if number, _, _ := strings.Cut(commonestChapter(n.files), "-"); isDigits(c.Name) && c.Number == "" && (len(c.Name) == 1 && c.Name != c.Login || numberKey(c.Name) == numberKey(number)) && !r.namesSomeone(c) {
		c.Name = ""
	}
	if len(n.files) > 0 {
		if people := r.people(n); len(people) == 1 {
			c.Inner = people[0].inner
		}
		if !r.namesSomeone(c) || r.mayBeDate(c) {
			c.Doubt = at.doubt
		}
	}
	for _, f := range n.files {
		c.Ordinary = r.vocabulary.among(c.Name + " " + c.Inner.Name + " " + stem(f.Path[len(f.Path)-1]))
		f.Claim, f.Assignment = c, cmp.Or(f.Chapter, commonestChapter(n.files), at.assignment)
	}
}
