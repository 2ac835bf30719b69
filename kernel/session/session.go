// Package session runs the cells of a notebook with no hidden state: what a
// cell shows is what a fresh run from the top would show.
//
// It remembers which cells each live worker has run. When no worker is in the
// right state for a cell, it replays what the cell needs in a new one. It also
// chooses the engine: yaegi where that is faithful and quick, else the compiler.
package session

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"sync"
	"time"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/program"
	"github.com/labbook/labbook/kernel/worker"
)

// Engine is what runs a cell.
type Engine string

// The engines. Auto is the default.
const (
	Auto  Engine = "auto"
	Yaegi Engine = "yaegi"
	Go    Engine = "go"
)

// Cell is a cell of the notebook, and how it is to be run.
type Cell struct {
	program.Cell
	Hold   bool               // not to be run; cells that need it wait
	Inputs map[string]float64 // slider values by name
	Time   time.Duration      // if set, in place of the session's time limit
}

// Options configure a Session.
type Options struct {
	Engine    Engine
	Workspace string // the folder whose files cells may read and write
	Limits    worker.Limits
	// Editable says that cells will be added or edited between runs, which makes it worth saving what took long to compute.
	Editable bool
}

// Session is one notebook and its workers. Its methods may be called from any
// goroutine, and each waits for a Run in progress.
type Session struct {
	mu      sync.Mutex
	options Options
	cells   []Cell
	index   map[string]int
	program *program.Program // of as many cells as have been needed so far
	tooHard map[int]bool     // by index; nil until the cells are vetted

	// These are by program.Unit.Hash, and so outlast edits to other cells.
	lowered   map[string]lowering
	slow      map[string]bool          // better off compiled
	unsavable map[string]bool          // its variables cannot be put in a checkpoint
	elapsed   map[string]time.Duration // at its last run
	failures  map[string]string        // the history in which it failed

	buildFailed bool // so slow cells stay in the interpreter

	statuses    map[*program.Unit]program.Status // worked out from failures
	processes   []*process
	binaries    []*binary
	checkpoints []*checkpoint
	spare       *worker.Worker // an interpreter that has started and run nothing
}

// New returns a session with no cells. It starts no process until a cell is run.
func New(options Options) *Session {
	if options.Engine == "" {
		options.Engine = Auto
	}
	options.Limits = options.Limits.WithDefaults()
	return &Session{
		options: options, index: map[string]int{}, program: program.New(),
		lowered: map[string]lowering{}, slow: map[string]bool{}, unsavable: map[string]bool{}, elapsed: map[string]time.Duration{},
		failures: map[string]string{}, statuses: map[*program.Unit]program.Status{},
	}
}

// Set gives the session the whole notebook, top to bottom. Of cells that share an id, the first is meant by it.
func (s *Session) Set(cells []Cell) {
	s.mu.Lock()
	defer s.mu.Unlock()
	same := 0
	for same < min(len(cells), len(s.cells)) && cells[same].Equal(s.cells[same].Cell) {
		same++
	}
	if same < len(s.program.Units()) {
		s.program = s.program.Prefix(same)
	}
	if same < len(cells) {
		s.tooHard = nil
	}
	alike := 0
	for alike < same && cells[alike].Hold == s.cells[alike].Hold && maps.Equal(cells[alike].Inputs, s.cells[alike].Inputs) {
		alike++
	}
	for _, p := range s.processes {
		if p.inStep > alike {
			p.inStep = outOfStep
		}
	}
	for _, old := range s.cells[same:] {
		if s.index[old.ID] >= same {
			delete(s.index, old.ID)
		}
	}
	s.cells = append(s.cells[:0], cells...)
	for i, c := range cells {
		s.cells[i].Inputs = maps.Clone(c.Inputs)
	}
	for i, c := range cells[same:] {
		if _, taken := s.index[c.ID]; !taken {
			s.index[c.ID] = same + i
		}
	}
	clear(s.statuses)
}

// unitAt translates as far as the cell with the given index.
func (s *Session) unitAt(i int) *program.Unit {
	for n := len(s.program.Units()); n <= i; n++ {
		if s.tooHard == nil {
			s.vet()
		}
		c := s.cells[n].Cell
		c.TooHard = s.tooHard[n]
		s.program.Add(c)
	}
	return s.program.Units()[i]
}

func (s *Session) unit(id string) *program.Unit {
	i, ok := s.index[id]
	if !ok {
		return nil
	}
	return s.unitAt(i)
}

func (s *Session) allUnits() []*program.Unit {
	if len(s.cells) > 0 {
		s.unitAt(len(s.cells) - 1)
	}
	return s.program.Units()
}

// Diagnose returns a cell's compile errors without running it.
func (s *Session) Diagnose(id string) *event.Failure {
	s.mu.Lock()
	defer s.mu.Unlock()
	if u := s.unit(id); u != nil {
		return u.Failure
	}
	return nil
}

// Complete returns the names that fit at a byte offset of a cell.
func (s *Session) Complete(id string, offset int) program.Completions {
	s.mu.Lock()
	defer s.mu.Unlock()
	u := s.unit(id)
	if u == nil {
		return program.Completions{Start: offset}
	}
	return s.program.Prefix(u.Index).Complete(u.Cell, offset)
}

// Needs returns the ids of the earlier cells whose names or values a cell depends on.
func (s *Session) Needs(id string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	var ids []string
	if u := s.unit(id); u != nil {
		for _, needed := range s.program.Needs(u) {
			ids = append(ids, needed.ID)
		}
	}
	return ids
}

// Fingerprint identifies all that a cell's output depends on, apart from
// labbook itself and the workspace's files. It is empty if the cell cannot run.
func (s *Session) Fingerprint(id string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	u := s.unit(id)
	if u == nil || !u.OK() {
		return ""
	}
	if keys := s.circumstances(u); keys != "" {
		return fmt.Sprintf("%x", sha256.Sum256([]byte(keys)))
	}
	return ""
}

// Readable returns the cells that can run as an ordinary Go file; see program.Program.Readable.
func (s *Session) Readable() ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var run []*program.Unit
	for _, u := range s.allUnits() {
		if u.OK() && s.status(u) == program.Runnable && s.program.Plan(u, s.status).WaitsFor == nil {
			run = append(run, u)
		}
	}
	return s.program.Readable(run, seed)
}

// Close ends the session's workers. Cancel a Run in progress first.
func (s *Session) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range s.processes {
		p.Close()
	}
	if s.spare != nil {
		s.spare.Close()
	}
	s.processes, s.spare, s.checkpoints = nil, nil, nil
}
