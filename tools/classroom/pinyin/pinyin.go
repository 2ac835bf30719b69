// Package pinyin spells Chinese names in Latin letters. Its table is made from
// github.com/mozillazg/go-pinyin, which would fill a large map each time that labbook starts.
package pinyin

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

//go:generate go run ./generate

// table has a line for each syllable: its letters, a space, and the characters that may be read so.
//
//go:embed table.txt
var table string

var readings = sync.OnceValue(func() map[rune][]string {
	all := map[rune][]string{}
	for line := range strings.Lines(table) {
		if syllable, characters, _ := strings.Cut(strings.TrimSpace(line), " "); syllable != "#" {
			// People type ü as v or as u, and passports have yu.
			typed := slices.Compact([]string{syllable, strings.Replace(syllable, "v", "u", 1), strings.Replace(syllable, "v", "yu", 1)})
			for _, c := range characters {
				all[c] = append(all[c], typed...)
			}
		}
	}
	return all
})

// Syllables returns the ways to read each character of a Chinese name. Other text has none.
func Syllables(name string) (list [][]string) {
	for _, c := range name {
		if c >= '一' && readings()[c] != nil {
			list = append(list, readings()[c])
		}
	}
	return list
}

// Spellings returns each way to read a name of two to four characters, with the family
// name first or last, in lower case and with no spaces or tones. Other text has none.
func Spellings(name string) (list []string) {
	characters := []rune(name)
	if len(characters) < 2 || len(characters) > 4 || characters[0] < '一' {
		return nil
	}
	// A family name has one character or two.
	for family := range min(3, len(characters)) {
		spelt := []string{""}
		for _, c := range slices.Concat(characters[family:], characters[:family]) {
			var longer []string
			for _, start := range spelt {
				for _, syllable := range readings()[c] {
					longer = append(longer, start+syllable)
				}
			}
			spelt = longer
		}
		list = append(list, spelt...)
	}
	return list
}
