package jupyter

import (
	"slices"
	"time"

	"github.com/labbook/labbook/kernel/engine/session"
)

// machinePace is how soon after one cell ends another must come, to have been sent by a front end that runs all cells one at a time.
const machinePace = 300 * time.Millisecond

// forgetDeleted drops the cells that a command says were cut or deleted.
//
// JupyterLab repeats the list until it has a reply, and leaves in it a cell
// that has been pasted back, so the list says nothing about a cell that has been run since.
func (n *notebook) forgetDeleted(command []*request) {
	deleted := command[0].Metadata.DeletedCells
	if len(command) > 1 || !slices.Equal(deleted, n.deleted) {
		for _, gone := range deleted {
			n.script.Remove(n.idOf[gone])
		}
	}
	n.deleted = deleted
}

// placeCommand lays out the cells of one command, which are neighbours and in order.
// The other cells stay above only if they were above them all, so after Run All
// none is above: not even one that went without a word, by being merged or made Markdown.
func (n *notebook) placeCommand(cells []session.Cell) {
	member := func(c session.Cell) bool {
		return slices.ContainsFunc(cells, func(other session.Cell) bool { return other.ID == c.ID })
	}
	first := slices.IndexFunc(n.script.Cells, member)
	if first < 0 {
		first = len(n.script.Cells)
	}
	n.script.Cells = slices.Insert(slices.DeleteFunc(n.script.Cells, member), first, cells...)
	n.lastKnown, n.newSince = cells[len(cells)-1].ID, nil
}

// placeAlone guesses the place of a cell that is run by itself.
func (n *notebook) placeAlone(cell session.Cell) {
	i := n.script.Index(cell.ID)
	if i < 0 {
		n.script.Cells = append(n.script.Cells, cell)
		if previous := n.script.Index(n.lastRun); previous >= 0 && !cell.Tentative && time.Since(n.lastEnded) < machinePace {
			n.tryMove([]string{cell.ID}, previous+1)
		}
		n.newSince = append(n.newSince, cell.ID)
		return
	}
	n.script.Cells[i] = cell
	// New cells that were run between two neighbours were inserted there.
	if i > 0 && n.script.Cells[i-1].ID == n.lastKnown && !slices.Contains(n.newSince, cell.ID) {
		n.tryMove(n.newSince, i)
	}
	if !n.compiles(n.script.Cells, cell.ID) {
		n.tryMove([]string{cell.ID}, len(n.script.Cells))
	}
	n.lastKnown, n.newSince = cell.ID, nil
}

// tryMove puts cells before the one at an index, if they compile there.
func (n *notebook) tryMove(ids []string, to int) {
	var above, moved, below []session.Cell
	for i, c := range n.script.Cells {
		switch {
		case slices.Contains(ids, c.ID):
			moved = append(moved, c)
		case i < to:
			above = append(above, c)
		default:
			below = append(below, c)
		}
	}
	if cells := slices.Concat(above, moved, below); n.compiles(cells, ids...) {
		n.script.Cells = cells
	}
}

func (n *notebook) compiles(cells []session.Cell, ids ...string) bool {
	n.session.Set(cells)
	return !slices.ContainsFunc(ids, func(id string) bool { return n.session.Diagnose(id) != nil })
}
