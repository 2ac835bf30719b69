package record

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/labbook/labbook/tools/classroom/identity"
)

// Add takes in the files of one run. One that the record has already, even under
// another name, keeps its ID, and with that all that the teacher decided about it.
func (r *Record) Add(files []*File) {
	r.Runs++
	identity.Continue(r.Visible(), visible(files), r.Runs)
	read := map[string]map[string]bool{} // the assignments in each download
	for _, f := range files {
		if read[f.Source] == nil {
			read[f.Source] = map[string]bool{}
		}
		read[f.Source][f.Assignment] = true
	}
	balance := map[string]int{} // of a folder's files in this run against half of its earlier ones
	for _, f := range files {
		balance[f.Claim.Scope+f.Chapter] += 2
	}
	for _, f := range r.Files {
		balance[f.Claim.Scope+f.Chapter]--
	}
	// A file has left its place if its download is gone, or came again, here or elsewhere.
	left := func(old *File) bool {
		_, err := os.Stat(old.Source)
		return read[old.Source] != nil || err != nil || balance[old.Claim.Scope+old.Chapter] > 0
	}
	always := func(_, _ *File) bool { return true }
	released := func(old, _ *File) bool { return old.Digest == "" }
	renamed := func(old, f *File) bool {
		return (f.Chapter != "" || f.Assignment == old.Assignment && r.decidedOn(old)) && (left(old) || old.Claim.Agrees(f.Claim.Person)) && mayBeRenamed(old, f)
	}
	inner := func(f *File) string { return f.Chapter + "/" + strings.Join(f.Path[1:], "/") }
	p := pairing{old: slices.Clone(r.Files), fresh: slices.Clone(files), marks: r.Marks}
	again := releasedAgain(r.Files, files)
	p.pair(func(f *File) string { return f.Source + f.Name() + f.Digest + f.Chapter }, always)
	// With another --chapter or --course, a graded copy may not be recognised, or the reverse.
	p.pair(func(f *File) string { return f.Source + f.Name() + f.Digest }, always)
	p.pair(func(f *File) string { return f.Name() + f.Chapter }, released)
	p.pair(func(f *File) string { return f.Claim.Scope + inner(f) }, released)
	p.pair(func(f *File) string { return f.Claim.Scope + inner(f) + f.Digest }, func(old, _ *File) bool { return left(old) })
	p.pair(func(f *File) string { return fmt.Sprint(f.Digest, f.Chapter, f.Modified.UnixNano()) }, renamed)
	p.pair(func(f *File) string { return f.Digest + f.Chapter }, renamed)
	p.pairReleased(again)

	unwanted := map[*File]bool{}
	for _, old := range p.old {
		if read[old.Source][old.Assignment] || read[old.Source] != nil && old.Assignment == "" || again[old] {
			old.Gone = true
			unwanted[old] = old.Chapter == "" && !r.decidedOn(old)
		}
	}
	r.Files = slices.DeleteFunc(r.Files, func(f *File) bool { return unwanted[f] })
	r.noteAlong(p.fresh)
	for _, f := range p.fresh {
		r.LastID++
		f.ID, f.Run = r.LastID, r.Runs
		r.Files = append(r.Files, f)
	}
}

// decidedOn reports whether a mark or another file of the student's is tied to a file.
func (r *Record) decidedOn(f *File) bool {
	return slices.ContainsFunc(r.Marks, func(m *Mark) bool { return m.File == f.ID }) || slices.ContainsFunc(r.Files, func(g *File) bool { return g.With == f.ID })
}

// Visible returns the files so far, but for hidden and system files.
func (r *Record) Visible() []*identity.File { return visible(r.Files) }

func visible(files []*File) (list []*identity.File) {
	for _, f := range files {
		if !f.Hidden {
			list = append(list, &f.File)
		}
	}
	return list
}

// mayBeRenamed tells a file that was renamed from another student's copy of it.
func mayBeRenamed(old, f *File) bool {
	a, b := old.Claim, f.Claim
	if a.Site != "" && a.Site == b.Site && a.Account != b.Account || !a.MayShareClass(b) {
		return false
	}
	// Renaming keeps a file's time. Some zips give none.
	sameTime := old.Modified.Equal(f.Modified) && f.Modified.Year() > 1980
	return !a.Disagrees(b.Person) || sameTime
}

// A pairing holds the files that have yet to be recognised as each other.
type pairing struct {
	old, fresh []*File
	marks      []*Mark
}

// pair joins an old file and a fresh one if no others have their key.
func (p *pairing) pair(key func(*File) string, may func(old, f *File) bool) {
	olds, fresh := map[string][]*File{}, map[string][]*File{}
	for _, f := range p.fresh {
		fresh[key(f)] = append(fresh[key(f)], f)
	}
	for _, f := range p.old {
		if same := fresh[key(f)]; len(same) == 1 && may(f, same[0]) {
			olds[key(f)] = append(olds[key(f)], f)
		}
	}
	paired := map[*File]bool{}
	for k, same := range olds {
		if len(same) == 1 {
			p.restamp(same[0], fresh[k][0])
			same[0].update(fresh[k][0])
			paired[same[0]], paired[fresh[k][0]] = true, true
		}
	}
	p.old = slices.DeleteFunc(p.old, func(f *File) bool { return paired[f] })
	p.fresh = slices.DeleteFunc(p.fresh, func(f *File) bool { return paired[f] })
}

func (old *File) update(f *File) {
	if f.Chapter == "" && old.Chapter != "" {
		old.Gone = false
		return
	}
	f.ID, f.Run, f.To, f.With, f.Ignored = old.ID, old.Run, old.To, old.With, old.Ignored
	f.Settled = old.Settled && f.Claim.Unit == old.Claim.Unit
	if f.Chapter == old.Chapter {
		f.Report, f.Fingerprint, f.Along, f.Due = old.Report, old.Fingerprint, old.Along, old.Due
	}
	*old = *f
}
