package identity

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Continue joins the folders of this run to those of earlier runs. A folder that
// has mostly the same names in it as an earlier one holds the same class, so a name
// in it is the same student. Otherwise the name may be a namesake's.
func Continue(earlier, now []*File, run int) {
	units := func(files []*File) census[string] {
		scopes := census[string]{}
		for _, f := range files {
			scopes.add(f.Claim.Scope, f.Claim.Unit)
		}
		return scopes
	}
	type pair struct {
		old, fresh     string
		common, suffix int
	}
	var pairs []pair
	before, after := units(earlier), units(now)
	for _, old := range slices.Sorted(maps.Keys(before)) {
		for _, fresh := range slices.Sorted(maps.Keys(after)) {
			p := pair{old: old, fresh: fresh, common: inCommon(before[old], after[fresh])}
			if strings.HasSuffix(old, fresh[max(0, strings.LastIndex(fresh, "/")):]) {
				p.suffix = 1
			}
			// One name in common shows nothing if the folders are called after different classes.
			if 2*p.common > min(len(before[old]), len(after[fresh])) && (p.common > 1 || p.suffix > 0 || !isClassFolder(old) || !isClassFolder(fresh)) {
				pairs = append(pairs, p)
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Or(b.common-a.common, b.suffix-a.suffix) })
	chapters := map[string]string{}
	for _, f := range now {
		chapters[f.Claim.Scope] = f.Assignment
	}
	joined, taken := map[string]string{}, map[[2]string]bool{}
	for _, p := range pairs {
		// Two folders of one run with the same chapter are two classes.
		if use := [2]string{p.old, chapters[p.fresh]}; joined[p.fresh] == "" && !taken[use] {
			joined[p.fresh], taken[use] = p.old, true
		}
	}
	for _, f := range now {
		f.Claim.Scope = cmp.Or(joined[f.Claim.Scope], strconv.Itoa(run)+":"+f.Claim.Scope)
	}
}
