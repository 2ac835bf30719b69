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
	"io/fs"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/labbook/labbook/kernel/engine"
	"github.com/labbook/labbook/kernel/engine/analysis"
	"github.com/labbook/labbook/kernel/engine/files"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/event"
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
	// A Tentative cell, such as an entry at a prompt, cannot be mended. If it fails, later cells go on as if it had never run.
	Tentative bool
}

// Options configure a Session.
type Options struct {
	Platform  engine.Platform
	Engine    Engine
	Workspace string // the folder whose files cells may read and write
	Data      fs.FS  // the chapter's own files, which cells may read; it may be nil
	Limits    worker.Limits
	// Editable says that cells will be added or edited between runs, which makes it worth saving what took long to compute.
	Editable bool
	// Name, if set, identifies the notebook to later sessions, which then know its slow cells.
	Name string
}

// Session is one notebook and its workers. Its methods may be called from any
// goroutine, and each waits for a Run in progress.
type Session struct {
	mu       sync.Mutex
	options  Options
	cells    []Cell
	notebook *analysis.Notebook

	// These are by program.Unit.Hash, and so outlast edits to other cells.
	lowered   map[string]lowering
	unsavable map[string]int           // a size of checkpoint in which its variables could not be put
	elapsed   map[string]time.Duration // at its last run
	setbacks  map[string]setback

	paces map[string]pace // by id, and so they outlast edits to the cell itself

	// checking is set if the notebook has checks. Then every cell is tentative, so that a mark is not lost to a cell that the check can do without.
	checking    bool
	journal     *files.Journal
	bases       map[*program.Unit]string // worked out from the cells, the setbacks and the journal
	processes   []*process
	binaries    []*binary
	checkpoints []*checkpoint
	spare       engine.Worker // an interpreter that has started and run nothing
	prepared    *preparation
	preparing   sync.WaitGroup // the preparations that are under way or being cleared away
}

// New returns a session with no cells. It starts no process until a cell is run.
func New(options Options) *Session {
	if options.Engine == "" {
		options.Engine = Auto
	}
	options.Limits = options.Limits.WithDefaults()
	s := &Session{
		options: options, notebook: analysis.New(),
		lowered: map[string]lowering{}, unsavable: map[string]int{}, elapsed: map[string]time.Duration{},
		paces: recallPaces(options), setbacks: map[string]setback{}, bases: map[*program.Unit]string{}, journal: files.NewJournal(options.Workspace, options.Data),
	}
	s.notebook.Vet = s.vet
	return s
}

// Set gives the session the whole notebook, top to bottom. Of cells that share an id, the first is meant by it.
func (s *Session) Set(cells []Cell) {
	s.mu.Lock()
	defer s.mu.Unlock()
	code := make([]program.Cell, len(cells))
	for i, c := range cells {
		code[i] = c.Cell
	}
	same, alike := s.notebook.Set(code), 0
	for alike < same && cells[alike].Hold == s.cells[alike].Hold && maps.Equal(cells[alike].Inputs, s.cells[alike].Inputs) {
		alike++
	}
	s.changedFrom(alike)
	s.cells = append(s.cells[:0], cells...)
	for i, c := range cells {
		s.cells[i].Inputs = maps.Clone(c.Inputs)
	}
	s.checking = slices.ContainsFunc(cells, func(c Cell) bool { return c.Check })
	s.journal.Retain(s.notebook.Has)
}

// Diagnose returns a cell's compile errors without running it.
func (s *Session) Diagnose(id string) *event.Failure {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.notebook.Diagnose(id)
}

func (s *Session) program() *program.Program { return s.notebook.Program() }

// Complete returns the names that fit at a byte offset of a cell.
func (s *Session) Complete(id string, offset int) program.Completions {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.notebook.Complete(id, offset)
}

// Needs returns the ids of the earlier cells whose names or values a cell depends on.
func (s *Session) Needs(id string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.notebook.Needs(id)
}

// Fingerprint identifies all that a cell's output depends on, apart from
// labbook itself and the workspace's files. It is empty if the cell cannot run.
func (s *Session) Fingerprint(id string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	u := s.notebook.Unit(id)
	if u == nil || !u.OK() {
		return ""
	}
	plan := s.program().Plan(u, s.status)
	if plan.WaitsFor != nil {
		return ""
	}
	h := sha256.New()
	for _, planned := range plan.Run {
		fmt.Fprint(h, s.codeKey(planned))
	}
	return fmt.Sprintf("%x", h.Sum(nil))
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
	s.dropPrepared()
	s.preparing.Wait()
	s.processes, s.spare, s.checkpoints = nil, nil, nil
	s.journal.Retain(func(string) bool { return false })
}
