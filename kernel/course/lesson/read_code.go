package lesson

import (
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/locale"
)

// code reads the answer to an exercise: the last code that declares what the
// starter declares, by preference in the exercise's own cell.
func (r *reader) code(q *Question) (Answer, bool) {
	regions := r.regions(q)
	pieces := rejoin(r.pieces(q, regions))
	var wanted map[string]bool
	if q.Cell != nil {
		wanted = shapeOf(q.Cell.Source).declared
	}
	answers := func(p *piece) bool { return shares(wanted, p.declared) && !q.Unanswered(p.source) }
	best := last(pieces, func(p *piece) bool { return p.inPlace && answers(p) })
	if best == nil {
		best = last(pieces, answers)
	}
	if best == nil {
		if best = last(r.elsewhere(q, regions, pieces), func(p *piece) bool { return p.functions && answers(p) }); best != nil {
			pieces = append(pieces, best)
		}
	}
	if best == nil {
		best = last(pieces, func(p *piece) bool { return p.inPlace && !q.Unanswered(p.source) })
	}
	if best == nil && len(wanted) == 0 {
		best = last(pieces, func(p *piece) bool { return !p.scratch() && !q.Unanswered(p.source) })
	}
	for _, p := range pieces {
		if q.Unanswered(p.source) && (p.inPlace || p.text != nil) {
			r.take(p)
		}
	}
	if best == nil {
		return Answer{}, false
	}
	whole, rest := complete(best, pieces, wanted)
	if r.take(whole); q.Unanswered(whole.source) {
		return Answer{}, false
	}
	r.explain(q, best, whole)
	for _, p := range rest {
		rival := answers(p) && !p.scratch()
		// As a cell, it would hide the answer from the cells below, or take its id.
		if rival || slices.Contains(p.cells, r.Cell(q.CellID())) {
			if r.take(p); !q.Unanswered(p.source) && !SameCode(p.source, best.source) {
				r.work.Notes = append(r.work.Notes, Note{strings.TrimSpace(Fence("go", p.source)), Place{After: q.ID, Line: r.file.line(p.at)}})
			}
		}
		if rival && !SameCode(p.source, best.source) {
			r.flag(p.at, q, locale.F("this is another answer to %s; the one that counts is at line %d",
				"这是问题 %s 的另一份作答；计分的是第 %d 行的那一份", q.ID, r.file.line(whole.at)))
		}
	}
	return Answer{Code: whole.source, Line: r.file.line(whole.at)}, true
}

func (r *reader) explain(q *Question, best, whole *piece) {
	switch {
	case len(whole.cells) > 1 || len(whole.cells) == 1 && whole.text != nil || whole != best:
		r.flag(whole.at, q, locale.F("the answer to %s is in several pieces, which are taken together: put it all in the exercise's cell",
			"问题 %s 的作答分成了几段，现已合在一起计分：请把它们都放进该练习的单元格", q.ID))
	case !whole.inPlace:
		r.flag(whole.at, q, locale.F("this code is taken as the answer to %s: move it into the exercise's cell",
			"这段代码被视为问题 %s 的作答：请把它移到该练习的单元格中", q.ID))
	}
	if whole.oddly {
		r.flag(whole.at, q, oddSpaces)
	}
}

var oddSpaces = locale.F("this code has non-breaking, full-width or invisible spaces, which Go refuses: they are read as plain ones",
	"这段代码含有不换行空格、全角空格或不可见字符，Go 不接受它们：现按普通空格处理")

func (r *reader) take(p *piece) {
	for _, c := range p.cells {
		r.answering[c] = true
	}
	for _, t := range p.text {
		t.taken = true
	}
}

// rejoin mends code that was split inside a bracket.
func rejoin(pieces []*piece) (whole []*piece) {
	for i := 0; i < len(pieces); i++ {
		p := pieces[i]
		for j, sum := i+1, p; sum.open > 0 && j < len(pieces) && !shares(sum.declared, pieces[j].declared); j++ {
			if sum = sum.joined(pieces[j], "\n"); sum.open == 0 {
				p, i = sum, j
			}
		}
		whole = append(whole, p)
	}
	return whole
}

// complete adds to an answer the pieces that declare what it lacks or uses, and returns the others.
func complete(answer *piece, pieces []*piece, wanted map[string]bool) (whole *piece, rest []*piece) {
	rest = slices.DeleteFunc(slices.Clone(pieces), func(p *piece) bool { return p == answer })
	for {
		needed := last(rest, func(p *piece) bool {
			return !shares(p.declared, answer.declared) && (shares(p.declared, wanted) || shares(p.declared, answer.used) && (p.functions || p.inPlace))
		})
		if needed == nil {
			return answer, rest
		}
		if rest = slices.DeleteFunc(rest, func(p *piece) bool { return p == needed }); needed.at < answer.at {
			answer = needed.joined(answer, "\n\n")
		} else {
			answer = answer.joined(needed, "\n\n")
		}
	}
}

func last[T any](items []*T, match func(*T) bool) *T {
	for _, item := range slices.Backward(items) {
		if match(item) {
			return item
		}
	}
	return nil
}
