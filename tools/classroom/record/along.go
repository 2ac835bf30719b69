package record

import (
	"maps"
	"slices"
)

// noteAlong finds the new copies that are only there because a student handed in their
// whole workspace. They must not replace what was handed in when their chapter was due.
func (r *Record) noteAlong(fresh []*File) {
	type owner struct{ scope, unit string }
	known := map[string]bool{}
	for _, f := range r.Files {
		known[f.Digest] = true
	}
	owners := map[string]map[string]map[owner]bool{} // by download and chapter
	for _, f := range fresh {
		if !f.Answered || known[f.Digest] {
			continue
		}
		if owners[f.Source] == nil {
			owners[f.Source] = map[string]map[owner]bool{}
		}
		if owners[f.Source][f.Chapter] == nil {
			owners[f.Source][f.Chapter] = map[owner]bool{}
		}
		owners[f.Source][f.Chapter][owner{f.Claim.Scope, f.Claim.Unit}] = true
	}
	for source, chapters := range owners {
		due := dueChapter(chapters)
		for _, f := range fresh {
			if f.Source == source && f.Assignment != due && chapters[due][owner{f.Claim.Scope, f.Claim.Unit}] && !r.setTogether(f.Assignment, due) {
				f.Along, f.Due = true, due
			}
		}
	}
}

// setTogether reports whether many handed in the other chapter too when a chapter first came, as they do for an assignment of both.
func (r *Record) setTogether(chapter, other string) bool {
	i := slices.IndexFunc(r.Files, func(f *File) bool { return f.Answered && f.Chapter == chapter })
	count := map[string]int{}
	for _, f := range r.Files {
		if i >= 0 && f.Answered && f.Run == r.Files[i].Run && f.Source == r.Files[i].Source {
			count[f.Chapter]++
		}
	}
	return 2*count[other] > count[chapter]
}

// dueChapter is the last of the chapters on which many have new work.
func dueChapter[Owner comparable](chapters map[string]map[Owner]bool) (due string) {
	most := 0
	for _, owners := range chapters {
		most = max(most, len(owners))
	}
	for _, name := range slices.Sorted(maps.Keys(chapters)) {
		if 2*len(chapters[name]) > most {
			due = name
		}
	}
	return due
}
