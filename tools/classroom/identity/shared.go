package identity

import (
	"slices"
	"strings"
	"unicode"

	"github.com/labbook/labbook/kernel/lazy"
)

// sharedWords finds what in the names of a folder is nobody's own, such as a course's
// code or a date. That tells none of them apart, and makes no two of them one student's.
func (r *reader) sharedWords(units []string) map[string]bool {
	users, distinct, claims := map[string]map[string]bool{}, map[string]bool{}, make([]Claim, len(units))
	for i, unit := range units {
		c := r.parse(unit)
		// A short number stays in the name too, unless the layout shows what it is.
		name := strings.Join(slices.DeleteFunc(words(c.Name), func(word string) bool { return slices.Contains(c.Numbers, word) }), "")
		who := strings.Join(c.Numbers, " ") + " " + name
		claims[i], distinct[who] = c, true
		for _, word := range append(words(c.Name), c.Numbers...) {
			if users[word] == nil {
				users[word] = map[string]bool{}
			}
			// A number that stands alone in one name, and beside a name in another, is one student's.
			if name != "" || len(c.Numbers) > 1 {
				users[word][who] = true
			}
		}
	}
	shared, odd := map[string]bool{}, r.oddNumbers(claims)
	for word, who := range users {
		most := len(who) >= 3 && 2*len(who) > len(distinct)
		short := len(word) <= 5 && strings.ContainsFunc(word, unicode.IsDigit)
		// A year on many files is a year, even if it is someone's number too.
		listed := r.byName(word) != nil || r.byNumber(word) != nil && (len(who) < classWide || !short && !date().MatchString(word))
		shared[word] = (odd[word] || most || len(who) >= 2 && (short || date().MatchString(word))) && !listed
	}
	return shared
}

var courseCode = lazy.Regexp(`^[A-Za-z]{2,4}\d{5}$`)

// oddNumbers returns the numbers that have no fellow of their length, in the folder or among those known, and
// look like a course's code, or are on several files and look like a date or unlike the class's numbers.
func (r *reader) oddNumbers(claims []Claim) map[string]bool {
	if !slices.ContainsFunc(claims, func(c Claim) bool { return c.Number != "" }) {
		return nil
	}
	numbers, files := slices.Clone(r.known), map[string]int{}
	for _, c := range claims {
		numbers = append(numbers, digitsIn(c.Number))
		files[c.Number]++
	}
	ofLength, hasUsual := map[int]int{}, false
	for _, number := range slices.Compact(slices.Sorted(slices.Values(numbers))) {
		ofLength[len(number)]++
		hasUsual = hasUsual || ofLength[len(number)] > 1
	}
	odd := map[string]bool{}
	for _, c := range claims {
		alone := c.Number != "" && ofLength[len(digitsIn(c.Number))] == 1 && r.byNumbers(c.Numbers) == nil
		bare, repeated := c.Name == "", files[c.Number] > 1
		if alone && (bare && courseCode().MatchString(c.Number) || repeated && (hasUsual || bare && date().MatchString(c.Number))) {
			odd[c.Number] = true
		}
	}
	return odd
}

func digitsIn(number string) string {
	return strings.Join(strings.FieldsFunc(number, func(r rune) bool { return !unicode.IsDigit(r) }), "")
}
