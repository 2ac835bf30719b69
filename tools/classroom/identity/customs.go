package identity

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// classWide is how many must have a word, a number or a shape for it to be the class's custom.
const classWide = 3

// A census holds, for each value, who has it.
type census[Value comparable] map[Value]map[string]bool

func (c census[Value]) add(v Value, who string) {
	if c[v] == nil {
		c[v] = map[string]bool{}
	}
	c[v][who] = true
}

// A use is a number or a shape in the names for one assignment.
type use struct{ assignment, text string }

// customs is what the names that students chose show when they are taken together.
type customs struct {
	words            census[string] // beside their own whole names, or inside their folders
	handed, numbered census[string] // by assignment: everyone, and those whom a number in the name places
	shapes, numbers  census[use]
	dated            map[use]bool    // the shapes that hold a date, and the numbers that stand beside another student's name
	usual            map[string]bool // the assignments for which most names have one shape
}

func (d *directory) findCustoms(matches []*match) customs {
	c := customs{census[string]{}, census[string]{}, census[string]{}, census[use]{}, census[use]{}, map[use]bool{}, map[string]bool{}}
	for _, m := range matches {
		who, shape := cmp.Or(m.key, m.who.Name), use{m.Assignment, m.shape()}
		for _, word := range m.inside {
			c.words.add(word, who)
		}
		if m.Claim.Site != "" {
			continue
		}
		for _, word := range m.others {
			if m.how == wholly {
				c.words.add(word, who)
			}
		}
		for _, number := range m.Claim.Numbers {
			at, named := use{m.Assignment, number}, d.byName(m.chosen)
			if m.Answered {
				c.numbers.add(at, m.Claim.Scope+m.Claim.Unit)
			}
			c.dated[at] = c.dated[at] || named != nil && !slices.Contains(named, d.byNumber(number))
		}
		if c.handed.add(m.Assignment, who); m.listed == nil {
			c.dated[shape] = c.dated[shape] || date().MatchString(m.Claim.Number) && m.Claim.Name == ""
		} else if c.shapes.add(shape, who); m.firm {
			c.numbered.add(m.Assignment, who)
		}
	}
	for shape, users := range c.shapes {
		if len(users) >= classWide && 2*len(users) > len(c.handed[shape.assignment]) {
			c.usual[shape.assignment] = true
		}
	}
	return c
}

// shape is a chosen name without what differs from student to student: lab1-2023001-Ann is "lab 0 0000000 name".
func (m *match) shape() string {
	parts, name := token().FindAllString(versionWord().ReplaceAllString(fold(m.Claim.Login), " "), -1), words(m.Claim.Name)
	for i, part := range parts {
		if isDigits(part) {
			parts[i] = fmt.Sprintf("%0*d", len(part), 0)
		} else if slices.ContainsFunc(name, func(word string) bool { return strings.Contains(part, word) }) {
			parts[i] = "name"
		}
	}
	return strings.Join(slices.Compact(parts), " ")
}

// shows reports whether the number that alone places a file is shown to be a student's. One that is long and
// no date needs no showing. The others must stand as the class's numbers do, and not be on many files.
func (c customs) shows(m *match) bool {
	number, shape := use{m.Assignment, m.listed.Number}, use{m.Assignment, m.shape()}
	short, dated := len(number.text) <= shortNumber && isDigits(number.text), date().MatchString(number.text)
	fellows, many := len(c.shapes[shape]) > 1, len(c.numbers[number]) >= classWide
	switch {
	case m.who.Number == "" || !short && !dated || numberKey(m.Claim.Login) == numberKey(number.text):
		return true
	case c.dated[number] || many && (short && dated || !fellows):
		return false
	case fellows:
		return true
	case !short:
		return !c.dated[shape]
	}
	// Where each student names a file in their own way, four digits that are no year are as good as the others'.
	return len(number.text) == shortNumber && !dated && !c.usual[m.Assignment] && len(c.numbered[m.Assignment]) > 1
}

// shortNumber is the length of the numbers that may be a student's, or a date's or a class's.
const shortNumber = 4

// learnShortNumbers lets the class show what a roster would: that its numbers are short. Most chosen names then have
// one, which comes with no other name. A date or a class's number comes with several, and a name with several dates.
func (d *directory) learnShortNumbers(files []*File) {
	if len(d.lengths) > 0 {
		return
	}
	d.lengths[shortNumber] = true
	chosen := only(files, func(f *File) bool { return f.Chapter != "" && f.Claim.Site == "" })
	names, numbers, uses := census[string]{}, census[string]{}, map[[2]string]int{}
	for _, f := range chosen {
		if own := d.studentNumbers(f.Claim); len(own) == 1 && cmp.Or(f.Claim.Number, own[0]) == own[0] && isDigits(own[0]) && own[0][0] != '0' {
			others, _ := d.personal(f.Claim, f.Claim.Name, nil)
			name := strings.Join(slices.Sorted(slices.Values(others)), " ")
			if uses[[2]string{own[0], name}]++; name != "" {
				names.add(own[0], name)
				numbers.add(name, own[0])
			}
		}
	}
	placed, students := 0, map[string]bool{}
	for use, n := range uses {
		if len(names[use[0]]) <= 1 && len(numbers[use[1]]) <= 1 {
			placed, students[use[0]] = placed+n, true
		}
	}
	if len(students) < 2 || 2*placed <= len(chosen) {
		clear(d.lengths)
	}
}
