package identity

import (
	"slices"
	"strconv"
	"strings"

	"github.com/labbook/labbook/tools/classroom/pinyin"
	"github.com/labbook/labbook/tools/classroom/roster"
)

// A directory looks students up in a roster, which may be empty.
type directory struct {
	students []roster.Student
	index    map[[2]string][]*roster.Student // by the kind of key, and the key
	keys     map[*roster.Student]string
	lengths  map[int]bool // of the student numbers
}

func newDirectory(students []roster.Student) *directory {
	d := &directory{students, map[[2]string][]*roster.Student{}, map[*roster.Student]string{}, map[int]bool{}}
	namesakes := map[string]int{}
	for i := range students {
		s := &students[i]
		add := func(kind string, keys ...string) {
			for _, key := range keys {
				if at := [2]string{kind, key}; key != "" && !slices.Contains(d.index[at], s) {
					d.index[at] = append(d.index[at], s)
				}
			}
		}
		user, _, _ := strings.Cut(s.Email, "@")
		add("number", squash(s.Number))
		add("start", s.Number[:min(4, len(s.Number))], s.Number[:min(2, len(s.Number))])
		add("unpadded", numberKey(s.Number))
		add("name", spellings(s.Name)...)
		add("pinyin", pinyin.Spellings(squash(s.Name))...)
		add("word", words(s.Name)...)
		add("login", fold(s.Login), fold(s.Email), fold(user))
		add(string(Canvas), s.Canvas)
		add(string(Moodle), s.Moodle)
		if d.keys[s] = "number:" + squash(s.Number); s.Number == "" {
			namesakes[s.Name+s.Login+s.Email]++
			d.keys[s] = "listed:" + s.Name + s.Login + s.Email + "/" + strconv.Itoa(namesakes[s.Name+s.Login+s.Email])
		} else {
			d.lengths[len(squash(s.Number))] = true
		}
	}
	return d
}

func (d *directory) find(kind, key string) []*roster.Student { return d.index[[2]string{kind, key}] }

// only returns the student who alone has a key, or nil.
func (d *directory) only(kind, key string) *roster.Student {
	if found := d.find(kind, key); len(found) == 1 {
		return found[0]
	}
	return nil
}

func (d *directory) byNumber(number string) *roster.Student {
	if s := d.only("number", squash(number)); s != nil {
		return s
	}
	// 007 is not the seventh on a list: only an id of some length may have lost its zeros.
	if key := numberKey(number); len(key) >= 3 {
		return d.only("unpadded", key)
	}
	return nil
}

// byNumbers returns the students whom any of the numbers names.
func (d *directory) byNumbers(numbers []string) (found []*roster.Student) {
	for _, number := range numbers {
		if s := d.byNumber(number); s != nil && !slices.Contains(found, s) {
			found = append(found, s)
		}
	}
	return found
}

// lists reports whether the roster has a number or the name that a claim gives.
func (d *directory) lists(c Claim) bool {
	return d.byNumbers(c.Numbers) != nil || d.byName(c.Name) != nil
}

// isDate reports whether a number reads as a date, and is nobody's on the roster.
func (d *directory) isDate(number string) bool {
	return date().MatchString(number) && d.byNumber(number) == nil
}

// byName returns everyone of that name. Other words may stand beside a Chinese name.
func (d *directory) byName(name string) (found []*roster.Student) {
	plain := slices.DeleteFunc(words(name), isDigits)
	// The roster may run together what a site gives with the family name last.
	for _, spelling := range append([]string{squash(name)}, spellings(strings.Join(plain, " "))...) {
		for _, s := range d.find("name", spelling) {
			if dividedAlike(s.Name, name) || dividedAlike(s.Name, strings.Join(plain, " ")) {
				found = append(found, s)
			}
		}
		if found != nil {
			return found
		}
	}
	for _, word := range plain {
		if isHan(word) {
			found = append(found, d.find("name", word)...)
		}
	}
	return found
}

const longestName = 4 // in words or Chinese characters

// othersIn returns the students whom a file's name mentions, but for those who have its owner's name. A name may stand anywhere in it.
func (d *directory) othersIn(name, owner string) []*roster.Student {
	if isHan(owner) {
		name = strings.ReplaceAll(name, squash(owner), " 0 ")
	}
	found := d.byName(name)
	for rest := wordOrCharacter().FindAllString(fold(name), -1); len(rest) > 1; rest = rest[1:] {
		for n := 2; n <= min(longestName, len(rest)); n++ {
			if part := strings.Join(rest[:n], " "); !isDigits(rest[0]) && !isDigits(rest[n-1]) {
				found = append(found, only(d.find("name", squash(part)), func(other *roster.Student) bool {
					return dividedAlike(other.Name, part) && (isHan(part) || compareNames(part, owner) != alike)
				})...)
			}
		}
	}
	return slices.Compact(slices.DeleteFunc(found, func(other *roster.Student) bool { return SameName(other.Name, owner) }))
}

// bySound returns everyone whose name may be written so in pinyin. Many names sound
// alike, so that is enough to doubt a number, and not enough to place a file.
func (d *directory) bySound(name string) []*roster.Student {
	return d.find("pinyin", strings.Join(slices.DeleteFunc(words(name), isDigits), ""))
}

// fits reports whether name may be that of s, and is not somebody else's.
func (d *directory) fits(s *roster.Student, name string) bool {
	if others := d.byName(name); others != nil {
		return slices.Contains(others, s)
	}
	others := d.bySound(name)
	return compareNames(name, s.Name) != different && (others == nil || slices.Contains(others, s)) || d.only("login", fold(name)) == s
}
