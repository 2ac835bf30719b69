package identity

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/labbook/labbook/tools/classroom/pinyin"
)

// plainLetters are the letters that have no accent to take off.
var plainLetters = strings.NewReplacer("ß", "ss", "ø", "o", "ł", "l", "đ", "d", "æ", "ae", "œ", "oe", "ı", "i", "'", "", "’", "")

// fold takes away case, accents and width, which sites and people keep or drop as they please.
func fold(text string) string {
	return plainLetters.Replace(strings.Map(func(r rune) rune {
		if 0x300 <= r && r <= 0x36f {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text)))
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

func isHan(word string) bool {
	return strings.ContainsFunc(word, func(r rune) bool { return unicode.Is(unicode.Han, r) })
}

func isDigits(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

func words(text string) []string {
	return strings.FieldsFunc(fold(text), func(r rune) bool { return !isWordRune(r) })
}

// squash lets "Doe, Jane" meet Canvas's "doejane".
func squash(text string) string { return strings.Join(words(text), "") }

// spellings returns a name squashed, with each of its words first in turn.
func spellings(name string) (list []string) {
	w := words(name)
	for i := range w {
		if spelling := strings.Join(slices.Concat(w[i:], w[:i]), ""); !slices.Contains(list, spelling) {
			list = append(list, spelling)
		}
	}
	return list
}

// SameName reports whether two names differ at most in which comes first, in case and in accents.
func SameName(a, b string) bool {
	return (slices.Contains(spellings(a), squash(b)) || slices.Contains(spellings(b), squash(a))) && dividedAlike(a, b)
}

// Letters returns a name's letters in order of their codes. Names that SameName accepts have the same.
func Letters(name string) string {
	return string(slices.Sorted(slices.Values([]rune(squash(name)))))
}

// soundAlike reports whether one name is the other in pinyin.
func soundAlike(a, b string) bool {
	if isHan(b) {
		a, b = b, a
	}
	return isHan(a) && b != "" && !isHan(b) && slices.Contains(pinyin.Spellings(squash(a)), squash(b))
}

// dividedAlike lets words be run together, as in Xiao Ming and Xiaoming, but tells Li Nan from Lin An.
func dividedAlike(a, b string) bool {
	within := func(parts, wholes []string) bool {
		return !slices.ContainsFunc(parts, func(part string) bool {
			return !slices.ContainsFunc(wholes, func(whole string) bool { return strings.Contains(whole, part) })
		})
	}
	return within(words(a), words(b)) || within(words(b), words(a))
}

// numberKey leaves out the zeros that a spreadsheet drops.
func numberKey(number string) string { return strings.TrimLeft(squash(number), "0") }

// sameNumber also lets the user name s2023001 be the number 2023001.
func sameNumber(a, b string) bool {
	x, y := numberKey(a), numberKey(b)
	return squash(a) != "" && (x == y || len(x) > shortNumber && isDigits(x) && x == strings.TrimLeftFunc(y, unicode.IsLetter) ||
		len(y) > shortNumber && isDigits(y) && y == strings.TrimLeftFunc(x, unicode.IsLetter))
}

type verdict int

const (
	unknown verdict = iota // one is missing, or they are in different scripts
	alike
	different
)

// compareNames is more lenient than SameName: it is for checking other evidence, not for matching.
func compareNames(a, b string) verdict {
	if SameName(a, b) || soundAlike(a, b) {
		return alike
	}
	result := unknown
	for _, han := range []bool{true, false} {
		other := func(word string) bool { return isHan(word) != han || isDigits(word) || len(word) < 2 }
		x, y := slices.DeleteFunc(words(a), other), slices.DeleteFunc(words(b), other)
		switch {
		case len(x) == 0 || len(y) == 0:
		case isPartOf(x, y, han) || isPartOf(y, x, han):
			return alike
		default:
			result = different
		}
	}
	return result
}

func isPartOf(part, whole []string, han bool) bool {
	joined := strings.Join(whole, "")
	if han {
		// A Chinese name is one word, which may stand among others. One more character makes another name, as in 王伟 and 王伟东.
		return slices.ContainsFunc(part, func(name string) bool {
			longer := func(word string) bool { return strings.Contains(word, name) && len(word) == len(name)+len("一") }
			return len(name) > len("一") && strings.Contains(joined, name) && !slices.ContainsFunc(whole, longer)
		})
	}
	if first, last := part[0], part[len(part)-1]; joined == first[:1]+last || joined == last+first[:1] || joined == last+first {
		return true
	}
	return !slices.ContainsFunc(part, func(word string) bool {
		return !slices.Contains(whole, word) && (len(whole) > 1 || !strings.Contains(joined, word))
	})
}

// Agrees reports whether p and q have a number or a name in common, and nothing against it.
func (p Person) Agrees(q Person) bool {
	return !p.Disagrees(q) && (sameNumber(p.Number, q.Number) || compareNames(p.Name, q.Name) == alike)
}

// Disagrees reports whether p and q cannot be the same person.
func (p Person) Disagrees(q Person) bool {
	return p.Number != "" && q.Number != "" && !sameNumber(p.Number, q.Number) || compareNames(p.Name, q.Name) == different
}
