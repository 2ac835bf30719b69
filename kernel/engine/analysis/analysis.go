// Package analysis answers questions about a notebook without running it:
// whether a cell compiles, what it depends on, and which names fit at the cursor.
//
// It translates only as far as it is asked, and keeps what an edit leaves unchanged.
package analysis

import (
	"slices"

	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/event"
)

// Notebook is cells from top to bottom. It is not safe for concurrent use.
type Notebook struct {
	// Vet, if set, is called before any new cell is translated. It returns the
	// indices of the cells that would cost too much to type-check.
	Vet func([]program.Cell) map[int]bool

	cells   []program.Cell
	index   map[string]int
	program *program.Program // of as many cells as have been needed so far
	tooHard map[int]bool     // nil until the cells are vetted
}

// New returns a notebook of the given cells.
func New(cells ...program.Cell) *Notebook {
	n := &Notebook{index: map[string]int{}, program: program.New()}
	n.Set(cells)
	return n
}

// Set replaces the cells, and returns how many at the top are unchanged. Of
// cells that share an id, the first is meant by it.
func (n *Notebook) Set(cells []program.Cell) (same int) {
	for same < min(len(cells), len(n.cells)) && cells[same].Equal(n.cells[same]) {
		same++
	}
	if same < len(n.program.Units()) {
		n.program = n.program.Prefix(same)
	}
	if same < len(cells) {
		n.tooHard = nil
	}
	for _, old := range n.cells[same:] {
		if n.index[old.ID] >= same {
			delete(n.index, old.ID)
		}
	}
	n.cells = append(n.cells[:same], cells[same:]...)
	for i, c := range cells[same:] {
		if _, taken := n.index[c.ID]; !taken {
			n.index[c.ID] = same + i
		}
	}
	return same
}

// Program returns the cells that have been translated so far.
func (n *Notebook) Program() *program.Program { return n.program }

// UnitAt translates as far as the cell with the given index.
func (n *Notebook) UnitAt(i int) *program.Unit {
	for next := len(n.program.Units()); next <= i; next++ {
		if n.tooHard == nil && n.Vet != nil {
			n.tooHard = n.Vet(n.cells)
		}
		c := n.cells[next]
		c.TooHard = n.tooHard[next]
		n.program.Add(c)
	}
	return n.program.Units()[i]
}

// Unit translates as far as the cell with the given id. It is nil if there is none.
func (n *Notebook) Unit(id string) *program.Unit {
	i, ok := n.index[id]
	if !ok {
		return nil
	}
	return n.UnitAt(i)
}

// Has reports whether there is a cell with the given id.
func (n *Notebook) Has(id string) bool {
	_, ok := n.index[id]
	return ok
}

// Units translates every cell.
func (n *Notebook) Units() []*program.Unit {
	if len(n.cells) > 0 {
		n.UnitAt(len(n.cells) - 1)
	}
	return n.program.Units()
}

// Diagnose returns a cell's compile errors.
func (n *Notebook) Diagnose(id string) *event.Failure {
	if u := n.Unit(id); u != nil {
		return program.WithLater(u.Failure, n.cells[u.Index+1:])
	}
	return nil
}

// Complete returns the names that fit at a byte offset of a cell.
func (n *Notebook) Complete(id string, offset int) program.Completions {
	u := n.Unit(id)
	if u == nil {
		return program.Completions{Start: offset}
	}
	return n.program.Prefix(u.Index).Complete(u.Cell, offset)
}

// Needs returns the ids of the earlier cells whose names or values a cell depends on.
func (n *Notebook) Needs(id string) []string {
	var ids []string
	if u := n.Unit(id); u != nil {
		for _, needed := range n.program.Needs(u) {
			ids = append(ids, needed.ID)
		}
	}
	return ids
}

// Interactive reports whether running a cell may show a slider, a player or a drawing pad.
func (n *Notebook) Interactive(id string) bool {
	u := n.Unit(id)
	return u != nil && u.Interactive()
}

// Readable returns, as an ordinary Go file, the cells that can run while the
// given ones are held, and the ids of those left out; see program.Program.Readable.
func (n *Notebook) Readable(held func(id string) bool) (source []byte, left []string, err error) {
	status := func(u *program.Unit) program.Status {
		if held(u.ID) {
			return program.Held
		}
		return program.Runnable
	}
	var run []*program.Unit
	for _, u := range n.Units() {
		if u.OK() && n.program.Plan(u, status).WaitsFor == nil {
			run = append(run, u)
		}
	}
	written := n.program.Code(run, nil)
	for _, u := range n.Units() {
		if !slices.Contains(written, u) {
			left = append(left, u.ID)
		}
	}
	source, err = n.program.Readable(run)
	return source, left, err
}
