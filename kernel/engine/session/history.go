package session

import (
	"maps"
	"slices"
	"time"

	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/guest"
)

// step is one run of a cell that may have changed a worker's variables.
type step struct {
	unit    *program.Unit
	key     string // empty if it did not finish
	effects program.Effects
	elapsed time.Duration
	lingers bool // its goroutines live on, and could disturb any cell
}

// history is all the steps that made a worker's state.
type history []step

// remaining returns what is left of a plan after h, or false if h has done
// something to the plan's variables that the plan would not.
func (h history) remaining(plan program.Plan, key func(*program.Unit) string) ([]*program.Unit, bool) {
	earlier, target := plan.Run[:len(plan.Run)-1], plan.Run[len(plan.Run)-1]
	// Cells that share nothing may have run in any order; the rest must have run in the plan's.
	queues := strands(earlier)
	queueOf := make(map[string]*[]*program.Unit, len(earlier))
	for _, queue := range queues {
		for _, u := range *queue {
			queueOf[key(u)] = queue
		}
	}
	for _, st := range h {
		if queue := queueOf[st.key]; queue != nil && len(*queue) > 0 && key((*queue)[0]) == st.key {
			*queue = (*queue)[1:]
			continue
		}
		if st.lingers {
			return nil, false
		}
		if st.overwrittenBy(target) {
			continue
		}
		for variable, wrote := range st.effects {
			if _, matters := plan.Effects[variable]; wrote && matters && variable != program.Files { // files are the journal's affair
				return nil, false
			}
		}
	}
	todo := []*program.Unit{target}
	for _, queue := range queues {
		todo = append(todo, *queue...)
	}
	slices.SortFunc(todo, func(a, b *program.Unit) int { return a.Index - b.Index })
	return todo, true
}

// overwrittenBy reports whether running u leaves no trace of st.
func (st step) overwrittenBy(u *program.Unit) bool {
	if st.unit.Hash != u.Hash || !u.Repeatable || st.lingers {
		return false
	}
	for variable, wrote := range st.effects {
		if wrote && variable != program.Files && !u.Owns(variable) {
			return false
		}
	}
	return true
}

// strands divides cells into groups that share no variable, each in order.
func strands(units []*program.Unit) []*[]*program.Unit {
	parent := make([]int, len(units))
	root := func(i int) int {
		for parent[i] != i {
			parent[i] = parent[parent[i]]
			i = parent[i]
		}
		return i
	}
	first := map[string]int{}
	for i, u := range units {
		parent[i] = i
		for variable := range u.Effects() {
			if j, ok := first[variable]; ok {
				parent[root(i)] = root(j)
			} else {
				first[variable] = i
			}
		}
	}
	var groups []*[]*program.Unit
	byRoot := make([][]*program.Unit, len(units))
	for i, u := range units {
		group := &byRoot[root(i)]
		if *group = append(*group, u); len(*group) == 1 {
			groups = append(groups, group)
		}
	}
	return groups
}

// isOutdated reports whether a step's cell is known to have changed since. It translates no cell to find out, since Run would wait for that.
func (s *Session) isOutdated(st step) bool {
	units := s.program().Units()
	at := st.unit.Index
	if at >= len(units) || units[at].ID != st.unit.ID {
		at = slices.IndexFunc(units, func(u *program.Unit) bool { return u.ID == st.unit.ID })
	}
	if at < 0 {
		return !s.notebook.Has(st.unit.ID)
	}
	return !units[at].OK() || s.key(units[at]) != st.key
}

// worth is how long it would take to make again what is of use in a history.
func (s *Session) worth(h history) (total time.Duration) {
	for _, st := range h {
		if !s.isOutdated(st) {
			total += st.elapsed
		}
	}
	return total
}

// record adds a run of u to p's history.
func (s *Session) record(p *process, u *program.Unit, done guest.Done) {
	st := step{unit: u, effects: u.Effects(), elapsed: done.Elapsed, lingers: done.Lingers}
	finished := done.Failure == nil
	_, again := s.elapsed[u.Hash]
	if finished {
		st.key = s.key(u)
		s.elapsed[u.Hash] = done.Elapsed
		s.notePace(u, p.engine(), done.Elapsed)
	}
	if finished && !u.Check && !st.lingers && p.inStep == u.Index {
		p.inStep++
	} else {
		p.inStep = outOfStep
	}
	if len(st.effects) > 0 || st.lingers {
		if again {
			p.history = slices.DeleteFunc(p.history, func(old step) bool { return old.overwrittenBy(u) })
		}
		p.history = append(p.history, st)
	}
	if changes(st.effects) {
		p.unsaved += max(1, st.elapsed) // Windows's clock may see no time pass
	}
}

func changes(effects program.Effects) bool {
	return slices.Contains(slices.Collect(maps.Values(effects)), true)
}
