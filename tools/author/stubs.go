package author

import (
	"slices"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/store"
)

// Translate gives a chapter's phrasebook an empty entry for each comment and
// string that lacks one. It returns the file, and how many entries are empty.
func Translate(ch *course.Chapter) (path string, empty int, err error) {
	if ch.Dir == "" {
		return "", 0, errBuiltIn()
	}
	all, err := readFiles(ch)
	if err != nil {
		return "", 0, err
	} else if all[lessonZH] == nil {
		return "", 0, locale.F("%s has no %s: copy %s to that name, and translate its prose", "%s 中没有 %s：请把 %s 复制为这个文件，再翻译其中的文字", ch.Dir, lessonZH, lessonEN)
	}
	b, err := readPhrasebook(ch)
	if err != nil {
		return "", 0, err
	} else if len(b.faults) > 0 {
		return "", 0, b.faults[0].Text()
	}
	b.arrange(uses(all))
	for _, t := range b.entries {
		if t.zh == "" {
			empty++
		}
	}
	return b.path, empty, store.WriteFile(b.path, b.bytes())
}

// arrange adds the missing entries, and puts all in the order of their first use.
func (b *phrasebook) arrange(all []use) {
	var next []*translation
	for _, u := range all {
		if b.find(u.cell, u.en) == nil && inEnglish(u.en) {
			b.entries = append(b.entries, &translation{cell: u.cell, en: u.en})
		}
		// The entry that cells share must stay the first of its phrase.
		for _, t := range []*translation{b.find("", u.en), b.find(u.cell, u.en)} {
			if t != nil && !slices.Contains(next, t) {
				next = append(next, t)
			}
		}
	}
	// A translation whose English has changed is kept, for the author to reuse.
	for _, t := range b.entries {
		if t.zh != "" && !slices.Contains(next, t) {
			next = append(next, t)
		}
	}
	b.entries = next
}
