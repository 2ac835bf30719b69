package lesson

import (
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/lazy"
)

// piece is code that may be an answer or part of one.
type piece struct {
	shape
	source  string
	at      int  // where its first line is
	inPlace bool // it is in the exercise's own cell
	oddly   bool // it had spaces that Go refuses
	cells   []*Cell
	text    []*passage
}

func newPiece(source string, at int) *piece {
	plain := plainSpaces(source)
	return &piece{shape: shapeOf(plain), source: plain, at: at, oddly: plain != source}
}

func (p *piece) joined(next *piece, between string) *piece {
	both := newPiece(p.source+between+next.source, p.at)
	both.inPlace, both.oddly = p.inPlace || next.inPlace, p.oddly || next.oddly
	both.cells, both.text = slices.Concat(p.cells, next.cells), slices.Concat(p.text, next.text)
	return both
}

func (p *piece) scratch() bool { return len(p.cells) == 1 && p.cells[0].Has(TagScratch) }

// mostPieces bounds the search among a question's pieces, which is quadratic.
const mostPieces = 64

// pieces returns the cells that bear the exercise's id, and the learner's code in its regions, in order.
func (r *reader) pieces(q *Question, regions []span) (pieces []*piece) {
	id := q.CellID()
	for _, c := range r.Cells {
		named := strings.EqualFold(c.claimed, id) && (c.claimed == id || r.chapter.Cell(c.claimed) == nil) || c.ID == id
		i, _ := slices.BinarySearchFunc(regions, c.fence.start, func(s span, at int) int { return s.end - 1 - at })
		inside := i < len(regions) && regions[i].holds(c.fence.start)
		if named || inside && r.chapter.Cell(c.claimed) == nil && r.chapter.Cell(c.ID) == nil {
			p := cellPiece(c)
			p.inPlace, pieces = named, append(pieces, p)
		}
	}
	for _, region := range regions {
		for _, t := range passagesIn(r.text, region) {
			if len(pieces) > 2*mostPieces {
				break
			} else if !t.own || t.taken || t.hint && !r.sameEdition {
				continue
			} else if t.fenced {
				pieces = append(pieces, r.fencePiece(t))
			} else if n := len(pieces); n == 0 || pieces[n-1].text == nil || pieces[n-1].text[len(pieces[n-1].text)-1].start < t.start {
				pieces = append(pieces, r.bare(t, region)...)
			}
		}
	}
	slices.SortStableFunc(pieces, func(a, b *piece) int { return a.at - b.at })
	return pieces[max(0, len(pieces)-mostPieces):]
}

func cellPiece(c *Cell) *piece {
	p := newPiece(c.Source, c.fence.inside.start)
	p.cells = []*Cell{c}
	return p
}

func (r *reader) fencePiece(t *passage) *piece {
	p := newPiece(t.text, t.start+strings.IndexByte(r.file.slice(t.span), '\n')+1)
	p.text = []*passage{t}
	return p
}

var declarationStart = lazy.Regexp(`(?m)^(?:[ \t]*//.*\n)*[ \t]*(?:func|type) `)

// bare returns the code with no fence that starts in a paragraph, if any does.
func (r *reader) bare(t *passage, region span) []*piece {
	found := declarationStart().FindStringIndex(r.file.slice(t.span))
	if found == nil {
		return nil
	}
	code := span{t.start + found[0], max(region.end, t.end)}
	code.end = code.start + codeLength(r.file.slice(code))
	p := newPiece(strings.TrimRight(r.file.slice(code), "\n"), code.start)
	p.text = passagesIn(r.text, span{t.start, code.end})
	return []*piece{p}
}

// elsewhere returns the learner's code outside the exercise: their cells, and
// the fences that follow it or are in no question. If the exercise is gone, any fence may be it.
func (r *reader) elsewhere(q *Question, regions []span, inside []*piece) (pieces []*piece) {
	for _, c := range r.Cells {
		if r.chapter.Cell(c.ID) == nil && !r.answering[c] {
			pieces = append(pieces, cellPiece(c))
		}
	}
	near := r.text
	if len(regions) > 0 && len(inside) > 0 {
		after := r.justAfter(regions[len(regions)-1], q)
		// In another edition, the chapter's own examples may pass for the learner's.
		near = slices.DeleteFunc(slices.Clone(near), func(t *passage) bool {
			return !t.fenced || !slices.Contains(after, t) && (!r.sameEdition || r.questionAt(t.start) != nil)
		})
	}
	for _, t := range near {
		if t.own && t.fenced && !t.taken && !t.hint {
			pieces = append(pieces, r.fencePiece(t))
		}
	}
	return pieces
}
