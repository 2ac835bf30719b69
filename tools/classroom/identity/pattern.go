package identity

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/labbook/labbook/kernel/locale"
)

// A Pattern is the teacher's own rule for finding the student in a path.
type Pattern struct{ re *regexp.Regexp }

// CompilePattern returns nil for no pattern.
func CompilePattern(pattern string) (*Pattern, error) {
	if pattern == "" {
		return nil, nil
	}
	re, err := regexp.Compile(pattern)
	if err != nil {
		return nil, locale.F("--pattern is not a regular expression: %v", "--pattern 不是合法的正则表达式：%v", err)
	}
	if re.NumSubexp() == 0 {
		return nil, locale.F(`--pattern needs a group for the student, as in 'lab1_(?P<id>\d+)_(?P<name>[^/.]+)'`,
			`--pattern 需要用分组标出学生，例如 'lab1_(?P<id>\d+)_(?P<name>[^/.]+)'`)
	}
	return &Pattern{re}, nil
}

// Apply replaces a file's claim with what the pattern's named groups, or its
// first group, find. It reports whether they found anything.
func (p *Pattern) Apply(f *File) bool {
	m := p.re.FindStringSubmatch(f.Name())
	if m == nil {
		return false
	}
	group := func(name string) string {
		if i := p.re.SubexpIndex(name); i >= 0 {
			return strings.TrimSpace(m[i])
		}
		return ""
	}
	who := Person{Number: group("id"), Name: group("name")}
	label := cmp.Or(group("student"), strings.Trim(who.Name+"_"+who.Number, "_"), m[1])
	if label == "" {
		return false
	}
	c := &f.Claim
	c.Numbers = []string{who.Number}
	if who == (Person{}) {
		who, c.Numbers = readLabel(label)
	}
	if c.Site != "" && c.Site != Blackboard && who.Number == c.Account {
		who.Number, c.Numbers = "", nil
	}
	c.Person, c.Label, c.Login, c.Late = who, label, label, c.Late || group("late") != ""
	c.Patterned, c.Relayed, c.Inner, c.Doubt = true, false, Person{}, locale.Text{}
	if attempt, err := strconv.ParseInt(group("attempt"), 10, 64); err == nil {
		c.Attempt = attempt
	}
	return true
}

// Relabel makes a file claim the label that an earlier gradebook gave it, by a pattern that is no longer known.
func Relabel(f *File, label string) {
	if c := &f.Claim; c.Label != label && !strings.HasSuffix(label, "/"+c.Label) {
		if c.Label, c.Doubt = label, (locale.Text{}); c.Site == "" {
			c.Person, c.Numbers = readLabel(label)
			c.Patterned = true
		}
	}
}

// Settle marks a file that an earlier labbook has placed. That left some words about the work
// in a Chinese name, as in 张三的, which would now differ from the same student's later files.
func Settle(f *File) {
	if f.Settled = true; f.Claim.Site != "" || f.Claim.Patterned {
		return
	}
	now := strings.Fields((&reader{directory: newDirectory(nil)}).parse(f.Claim.Unit).Name)
	name := strings.Fields(f.Claim.Name)
	for i, word := range name {
		if j := slices.IndexFunc(now, func(w string) bool { return len(w) > len("一") && strings.HasPrefix(word, w) }); j >= 0 && isHan(word) && !slices.Contains(now, word) {
			name[i] = now[j]
		}
	}
	f.Claim.Name = strings.Join(name, " ")
}

// readLabel takes what is not a number in a teacher's label for a name, whatever its words.
func readLabel(label string) (who Person, numbers []string) {
	c := (&reader{directory: newDirectory(nil)}).parse(label)
	return Person{c.Number, cmp.Or(c.Name, strings.TrimPrefix(label, c.Number))}, c.Numbers
}
