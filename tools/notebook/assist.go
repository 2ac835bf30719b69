package notebook

import (
	"slices"

	"github.com/labbook/labbook/kernel/engine/program"
)

// suppose has analysis look at the notebook with one cell as it is being typed.
func (d *openChapter) suppose(id, source string) bool {
	if d.hasCell(id) != nil {
		return false
	}
	cells := d.script().Code()
	cells[slices.IndexFunc(cells, func(c program.Cell) bool { return c.ID == id })].Source = source
	d.analysis.Set(cells)
	return true
}

// diagnose returns the errors that are in the cell itself.
func (d *openChapter) diagnose(id, source string) []problem {
	d.mu.Lock()
	defer d.mu.Unlock()
	problems := []problem{}
	if !d.suppose(id, source) {
		return problems
	}
	if f := d.analysis.Diagnose(id); f != nil {
		for _, p := range f.Problems() {
			if p.Cell == id {
				problems = append(problems, problemOf(p, source))
			}
		}
	}
	return problems
}

type completions struct {
	Names     []completion `json:"names"`
	Signature string       `json:"signature"`
}

type completion struct {
	Name   string `json:"name"`
	Detail string `json:"detail"`
}

func (d *openChapter) complete(id, source string, offset int) completions {
	d.mu.Lock()
	defer d.mu.Unlock()
	c := completions{Names: []completion{}}
	if !d.suppose(id, source) {
		return c
	}
	found := d.analysis.Complete(id, offset)
	c.Signature = found.Signature
	for _, item := range found.Items {
		c.Names = append(c.Names, completion{item.Name, item.Detail})
	}
	return c
}
