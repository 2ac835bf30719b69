// Package program turns cells into type-checked Go, for both engines to run.
//
// Each cell becomes a Unit: its declarations, its top-level variables hoisted
// to package level, and a function that holds its statements. A cell is checked
// against the signatures of only those earlier declarations that it mentions,
// so the next cell costs the same however many came before it.
package program

import (
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/guest/asof"
)

// Cell is a piece of a notebook: declarations and statements in any mix.
type Cell struct {
	ID, Source string

	// A Check may use kernel/record. Later cells see neither its names nor its effects.
	Check bool

	// A Sealed cell is an answer being marked. Only its Exports, as Declares
	// spells them, reach cells that are not sealed. Its other names reach later
	// sealed cells, and never in place of a name that the lesson declares.
	Sealed  bool
	Exports []string
	// Skip lists the top-level statements that are not run, as a Separation gives them.
	Skip []int

	// TooHard is set if checking it has been found to take too much time or memory.
	TooHard bool

	restored []string // built-ins and packages that earlier cells do not hide from it
}

// Equal reports whether two cells are the same.
func (c Cell) Equal(d Cell) bool {
	return c.ID == d.ID && c.Source == d.Source && c.Check == d.Check && c.Sealed == d.Sealed && slices.Equal(c.Exports, d.Exports) &&
		slices.Equal(c.Skip, d.Skip)
}

func (c Cell) hides(name string) bool {
	return c.Sealed && !slices.Contains(c.Exports, name) && !strings.HasPrefix(name, ".")
}

// Unit is a translated cell. It does not change once Add has returned it.
type Unit struct {
	Cell
	Index int

	// A cell that does not compile has a Failure, or else is Blocked by an
	// earlier cell that does not compile and would have declared what it needs.
	Failure *event.Failure
	Blocked *Unit

	// Hash identifies the cell's code together with all the code that it uses.
	Hash string
	// StaticBytes is the room that its top-level variables take.
	StaticBytes int64
	// Repeatable is set if it gives each of its variables a value before
	// anything can read it, so that a second run leaves no trace of the first.
	Repeatable bool
	// Varies is set if its code may give other values in each run: it reads the
	// clock, goes through a map, or draws from one of gonum's distributions.
	Varies bool

	symbols  []*symbol
	decls    []*decl
	entry    decl
	parts    []statement // what entry is made of, and what was skipped
	context  []*decl     // the earlier declarations that its code needs in order to compile
	escapes  []*symbol   // variables that it captures, takes the address of or uses in a function
	register []*symbol   // variables that live in a local copy while its statements run
	asserts  bool        // it asks at run time what methods a value has
	// startsGoroutines is set if it has a go statement or a timer that calls a function.
	startsGoroutines bool
	// instantiates is set if it gives a generic type one of the cells' types.
	instantiates bool
	embeddings   []embedding
	reach        reach
}

// OK reports whether the cell compiles.
func (u *Unit) OK() bool { return u.Failure == nil && u.Blocked == nil }

// HasStatements reports whether the cell does anything but declare.
func (u *Unit) HasStatements() bool { return len(u.entry.body) > 0 }

// Entry is the name of the function that holds the cell's statements.
func (u *Unit) Entry() string { return EntryPrefix + u.Hash }

// EntryPrefix starts every Entry, and no other name.
const EntryPrefix = "cell" + mark

// Names returns what the unit adds to the package. Two units that share a
// name cannot be loaded into one interpreter.
func (u *Unit) Names() []string {
	var names []string
	for _, s := range u.symbols {
		switch s.kind {
		case importSymbol, brokenSymbol:
		case methodSymbol:
			if s.replaces == nil {
				names = append(names, s.receiver.stable()+"."+s.name)
			}
		default:
			names = append(names, s.stable())
		}
	}
	return names
}

// Program is the cells of a notebook from the top down to some point.
type Program struct {
	units       []*Unit
	visible     map[string]*symbol
	private     map[string]*symbol // what sealed cells do not export
	generations map[string]int
	methods     map[*symbol][]*symbol // by receiver type, every version, oldest first
	writers     map[string][]*Unit    // by variable
	escaped     map[*symbol]bool
	asserts     bool
	lateMethod  bool // some method is declared in a later cell than its type
	renamedType bool
}

// New returns a program with no cells.
func New() *Program {
	return &Program{
		visible:     map[string]*symbol{},
		private:     map[string]*symbol{},
		generations: map[string]int{},
		methods:     map[*symbol][]*symbol{},
		writers:     map[string][]*Unit{},
		escaped:     map[*symbol]bool{},
	}
}

// Units returns the cells added so far.
func (p *Program) Units() []*Unit { return p.units }

// Prefix returns a new program made of the first n cells of p.
func (p *Program) Prefix(n int) *Program {
	q := New()
	for _, u := range p.units[:n] {
		q.commit(u)
	}
	return q
}

// Add translates the next cell.
func (p *Program) Add(c Cell) *Unit {
	t := p.translated(c)
	u := t.u
	if len(t.problems) > 0 {
		t.reject()
		u.entry = t.intention()
		u.reach = p.reachOf(u)
		u.entry = decl{}
		p.commit(u)
		return u
	}
	p.commit(u)
	u.context = p.contextOf(u)
	u.reach = p.reachOf(u)
	u.Hash = hashOf(u)
	p.indexWrites(u)
	return u
}

func (p *Program) commit(u *Unit) {
	p.units = append(p.units, u)
	for _, s := range u.symbols {
		if s.kind == methodSymbol {
			p.methods[s.receiver] = append(p.methods[s.receiver], s)
			p.lateMethod = p.lateMethod || s.receiver.unit != u
			continue
		}
		switch {
		case u.Check, strings.Contains(s.name, mark):
		case u.hides(s.name):
			p.private[s.name] = s
		default:
			p.visible[s.name] = s
		}
		if s.kind != brokenSymbol {
			p.generations[s.name] = s.generation + 1
		}
		p.renamedType = p.renamedType || s.kind == typeSymbol && s.stable() != s.name
	}
	for _, s := range u.escapes {
		p.escaped[s] = true
	}
	p.asserts, p.renamedType = p.asserts || u.asserts, p.renamedType || u.instantiates
	p.indexWrites(u)
}

// lookup returns what name means in c, were c the next cell.
func (p *Program) lookup(c Cell, name string) *symbol {
	if slices.Contains(c.restored, name) {
		return nil
	}
	if s := p.visible[name]; s != nil || !c.Sealed {
		return s
	}
	return p.private[name]
}

func (p *Program) indexWrites(u *Unit) {
	for name, writes := range u.reach.effects {
		if writes && !u.Check {
			p.writers[name] = append(p.writers[name], u)
		}
	}
}

// Unmangle gives the types in a message of Go's own, such as a failed assertion's, their written names.
func (p *Program) Unmangle(s string) string {
	if !p.renamedType {
		return s
	}
	return asof.Written(s)
}
