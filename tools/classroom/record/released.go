package record

import (
	"maps"
	"slices"
	"strings"
)

// The first release kept neither a file's digest nor its code. All that its sheets show of a copy is the written answers.

// writing is a copy's written answers, without what a spreadsheet may change in them.
func (f *File) writing() string {
	var parts []string
	for _, id := range slices.Sorted(maps.Keys(f.Answers)) {
		if text := strings.Fields(f.Answers[id].Text); len(text) > 0 {
			parts = append(append(parts, id), text...)
		}
	}
	return strings.Join(parts, " ")
}

// releasedAgain returns the copies of the first release whose downloads have come again: most
// of the copies in such a download are among the fresh files, by their names or by their writing.
func releasedAgain(old, fresh []*File) map[*File]bool {
	came := map[string]int{}
	for _, f := range fresh {
		came[f.Chapter+"/"+f.Name()]++
		came[f.Chapter+" "+f.writing()] += min(len(f.writing()), 1)
	}
	old = slices.DeleteFunc(slices.Clone(old), func(f *File) bool { return f.Digest != "" || f.Chapter == "" })
	balance := map[[2]string]int{}
	for _, f := range old {
		download, text := [2]string{f.Path[0], f.Chapter}, f.Chapter+" "+f.writing()
		if came[text] > 0 || came[f.Chapter+"/"+f.Name()] > 0 {
			came[text]--
			balance[download]++
		} else {
			balance[download]--
		}
	}
	again := map[*File]bool{}
	for _, f := range old {
		again[f] = balance[[2]string{f.Path[0], f.Chapter}] > 0
	}
	return again
}

// pairReleased recognises the first release's copies under new names. One that has the same
// writing is the same if its name agrees, or if it has taken the place of the old one in its download.
func (p *pairing) pairReleased(again map[*File]bool) {
	if len(again) == 0 {
		return
	}
	agrees := func(old, f *File) bool {
		return old.Digest == "" && old.Chapter != "" && old.Claim.Agrees(f.Claim.Person) && mayBeRenamed(old, f) && (again[old] || old.Claim.Number != "")
	}
	p.pair(func(f *File) string { return f.Chapter + f.writing() + f.Claim.Number }, agrees)
	p.pair(func(f *File) string { return f.Chapter + f.writing() + strings.ToLower(f.Claim.Name) }, agrees)
	p.pair(func(f *File) string { return f.Chapter + f.writing() }, func(old, f *File) bool {
		return agrees(old, f) || again[old] && old.writing() != "" && (old.Claim.Site == "" || old.Claim.Site != f.Claim.Site)
	})
}

// restamp ties the marks for a copy of the first release to its code, which comes to be known only now.
func (p *pairing) restamp(old, f *File) {
	if old.Digest != "" || f.Chapter != old.Chapter {
		return
	}
	for _, m := range p.marks {
		if m.File != old.ID || m.Version != Version(old.Answers, m.Question) {
			continue
		}
		if IsSum(m.Question) && old.writing() == f.writing() || !IsSum(m.Question) && slices.Equal(strings.Fields(old.Answers[m.Question].Text), strings.Fields(f.Answers[m.Question].Text)) {
			m.Version = Version(f.Answers, m.Question)
		}
	}
}
