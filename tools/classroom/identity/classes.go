package identity

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/lazy"
)

// classes holds who has work in each folder, or in each set of folders that hold one class.
// A name is one student's only within a class.
type classes map[string]*class

type class struct{ members map[string]bool }

const (
	rosterScope = "" // the roster is a class too
	// Two classes may well have a name in common, but hardly so many.
	namesInCommon = 3
)

func (d *directory) findClasses(matches []*match) classes {
	c := classes{rosterScope: {map[string]bool{}}}
	for _, key := range d.keys {
		c[rosterScope].members[key] = true
	}
	for _, m := range matches {
		// Late work may be from any class.
		if scope := m.Claim.Scope; !m.Claim.Late && !m.apart {
			c[scope] = cmp.Or(c[scope], &class{map[string]bool{}})
			c[scope].members[m.key] = true
		}
	}
	var found []*class
	for _, scope := range slices.Sorted(maps.Keys(c)) {
		own := c[scope]
		found = append(slices.DeleteFunc(found, func(other *class) bool {
			same := inCommon(own.members, other.members) >= namesInCommon
			if same {
				maps.Copy(own.members, other.members)
				for scope := range c {
					if c[scope] == other {
						c[scope] = own
					}
				}
			}
			return same
		}), own)
	}
	return c
}

func inCommon(a, b map[string]bool) (n int) {
	for member := range a {
		if b[member] {
			n++
		}
	}
	return n
}

// overlaps reports whether most of the smaller class are in the other.
func (c *class) overlaps(other *class) bool {
	return c == other || 2*inCommon(c.members, other.members) > min(len(c.members), len(other.members))
}

// nameOtherClasses reports whether two files' copies or folders say that they are from different classes.
func nameOtherClasses(f, g *File) bool {
	a, b := f.Claim.Scope, g.Claim.Scope
	return otherClass(f.Class, g.Class) || otherSubject(f.Class, g.Class) || isClassFolder(a) && isClassFolder(b) && otherClass(path.Base(a), path.Base(b))
}

// differ reports whether two files come from different classes: they say so, or their folders have few students in common.
func (c classes) differ(f, g *File) bool {
	if nameOtherClasses(f, g) {
		return true
	}
	x, y, listed := c[f.Claim.Scope], c[g.Claim.Scope], c[rosterScope]
	if f.Claim.Late || g.Claim.Late || x == nil || y == nil {
		return false
	}
	return !x.overlaps(y) && (!x.overlaps(listed) || !y.overlaps(listed))
}

var (
	classFolder = lazy.Regexp(`(?i)(?:(?:class|section|group)[ _-]?(?:\d+|[a-z])|班)(?:\.[a-z0-9.]+)?$`)
	classNumber = lazy.Regexp(`(\d+|\b[a-z]\b)[\pP\pZ]*(?:班|$|\.[a-z7])`)
	hanDigits   = strings.NewReplacer("一", "1", "二", "2", "三", "3", "四", "4", "五", "5", "六", "6", "七", "7", "八", "8", "九", "9")
)

func isClassFolder(scope string) bool { return classFolder().MatchString(scope) }

// otherClass compares only the number or letter at the end, since people write one class in many ways.
func otherClass(a, b string) bool {
	x, y := classNumber().FindStringSubmatch(hanDigits.Replace(fold(a))), classNumber().FindStringSubmatch(hanDigits.Replace(fold(b)))
	return x != nil && y != nil && !strings.HasSuffix(x[1], strings.TrimLeft(y[1], "0")) && !strings.HasSuffix(y[1], strings.TrimLeft(x[1], "0"))
}

// otherSubject tells 软件2301 from 计科2301. However a subject is shortened, some character of it stays.
func otherSubject(a, b string) bool {
	subject := func(class string) string {
		return strings.Map(func(r rune) rune {
			if !isHan(string(r)) || strings.ContainsRune("班级届年〇零十", r) {
				return -1
			}
			return r
		}, hanDigits.Replace(class))
	}
	x, y := subject(a), subject(b)
	return x != "" && y != "" && !strings.ContainsAny(x, y)
}

// MayShareClass reports whether two claims are not from folders called after different classes.
func (c Claim) MayShareClass(d Claim) bool {
	return c.Scope == d.Scope || !isClassFolder(c.Scope) || !isClassFolder(d.Scope) || path.Base(c.Scope) == path.Base(d.Scope)
}
