package grade

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// DefaultTime is the processor time that a check has unless it asks for more.
const DefaultTime = 10 * time.Second

// interpreting is how many times longer a check may take on yaegi.
const interpreting = 10

// A notebook is the teacher's chapter with some code in each exercise and a
// check after it, in a session of its own with an empty workspace.
type notebook struct {
	*batch
	session   *session.Session
	workspace string
	cells     []session.Cell
	seed      uint32
	own       map[string]bool  // cells that hold the learner's code
	last      *lesson.Question // if set, the exercise at which it ends
	shadowed  map[string]bool  // of those, the ones that later cells do not use

	laid sync.Once  // for the teacher's notebooks,
	mu   sync.Mutex // which attempts share
}

func (b *batch) newNotebook(seed uint32) *notebook {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.addNotebook(seed)
}

func (b *batch) addNotebook(seed uint32) *notebook {
	n := &notebook{batch: b, seed: seed, own: map[string]bool{}, shadowed: map[string]bool{}}
	n.workspace = filepath.Join(b.scratch, strconv.Itoa(len(b.notebooks)))
	limits := b.options.Limits
	limits.Time = b.timeLimit(0) // for the cells that are replayed
	n.session = session.New(session.Options{Platform: b.options.Platform, Engine: b.options.Engine, Workspace: n.workspace, Data: b.data, Limits: limits})
	b.notebooks = append(b.notebooks, n)
	return n
}

// lay starts the cells afresh, leaving each exercise to the caller. It stops at the last exercise.
func (n *notebook) lay(exercise func(*lesson.Question)) {
	n.cells = nil
	clear(n.own)
	for q, above := range n.script.Exercises() {
		n.add(above...)
		before := len(n.cells)
		exercise(q)
		// An answer's own statements may be the work that its check waits for.
		for j := before; j < len(n.cells) && n.check(q) != nil; j++ {
			n.cells[j].Time = n.timeLimit(n.check(q).Timeout)
		}
		if q == n.last {
			break
		}
	}
	n.session.Set(n.cells)
}

func (n *notebook) add(cells ...session.Cell) { n.cells = append(n.cells, cells...) }

func (g *Grader) timeLimit(asked float64) time.Duration {
	limit := max(cmp.Or(g.options.Limits.Time, DefaultTime), time.Duration(asked*float64(time.Second)))
	if g.options.Engine == session.Yaegi && g.options.Limits.Time == 0 {
		limit *= interpreting
	}
	return limit
}

// addOwn adds a learner's code and the cells that go with it, unless one does not compile.
func (n *notebook) addOwn(cells ...session.Cell) *event.Failure {
	n.session.Set(slices.Concat(n.cells, cells))
	for _, c := range cells {
		if failure := n.session.Diagnose(c.ID); failure != nil {
			return failure
		}
	}
	n.add(cells...)
	n.own[cells[0].ID] = true
	return nil
}

// try adds an answer and its check, unless either does not compile.
func (n *notebook) try(q *lesson.Question, code string) *event.Failure {
	cells := []session.Cell{script.Answer(q, code)}
	if n.check(q) != nil {
		cells = append(cells, n.script.Check(q, n.seed))
	}
	if failure := n.addOwn(cells...); failure != nil {
		return program.WithLater(failure, n.script.Below(q))
	}
	return nil
}

// standIn adds what runs in place of an answer. The helpers that the answer declares stay, if it is given and compiles.
func (n *notebook) standIn(q *lesson.Question, answer string) {
	if answer != "" {
		_ = n.addOwn(script.Helpers(q, answer)) // an answer that uses them says that they are missing
	}
	n.add(n.script.StandIn(q))
}

// shadow puts the solution after an answer, for the cells that follow.
func (n *notebook) shadow(q *lesson.Question) {
	if n.script.Solution(q) != nil {
		n.add(n.script.Shadow(q))
		n.shadowed[q.ID] = true
	}
}

// edit changes each check cell.
func (n *notebook) edit(change func(*session.Cell)) {
	for i := range n.cells {
		if n.cells[i].Check {
			change(&n.cells[i])
		}
	}
	n.session.Set(n.cells)
}

// enable holds all checks but these, so that only these are built.
func (n *notebook) enable(questions []*lesson.Question) {
	n.edit(func(c *session.Cell) {
		c.Hold = !slices.ContainsFunc(questions, func(q *lesson.Question) bool { return script.CheckID(q) == c.ID })
	})
}

func (n *notebook) reseed(seed uint32) {
	if seed != n.seed {
		n.seed = seed
		n.edit(func(c *session.Cell) { c.Inputs = map[string]float64{event.SeedInput: float64(seed)} })
	}
}

// fingerprint identifies all that decides what a check records.
func (n *notebook) fingerprint(q *lesson.Question) string {
	if n.cache == "" {
		return ""
	}
	code := n.session.Fingerprint(script.CheckID(q))
	if code == "" {
		return ""
	}
	return digest(n.edition, code, strconv.Itoa(int(n.seed)))
}

func (n *notebook) run(q *lesson.Question) *trace {
	return n.runUntil(q, func(*trace) bool { return false })
}

// runUntil runs a check, and interrupts it if enough is true at the end of a case.
func (n *notebook) runUntil(q *lesson.Question, enough func(*trace) bool) *trace {
	ctx, interrupt := context.WithCancel(n.ctx)
	defer interrupt()
	t := &trace{}
	if err := os.MkdirAll(n.workspace, 0o700); err != nil {
		return &trace{Failure: worker.Fail(event.Internal, locale.Of(err))}
	}
	result := n.session.Run(ctx, script.CheckID(q), func(e event.Event) {
		if e.Restart {
			t.Cases = nil
		} else if e.Observation != nil {
			if startsCase(*e.Observation) && t.Cases != nil && enough(t) {
				interrupt()
			}
			t.add(*e.Observation)
		}
	})
	if result.WaitsFor == q.ID {
		// The answer's own statements failed, silently, as they were replayed.
		if own := n.session.Run(n.ctx, q.ID, func(event.Event) {}); own.Failure != nil {
			result = own
		}
	}
	t.Failure, t.WaitsFor = result.Failure, script.AnswerID(result.WaitsFor)
	return t
}
