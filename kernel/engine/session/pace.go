package session

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/labbook/labbook/kernel/store"

	"github.com/labbook/labbook/kernel/engine/program"
)

const (
	// noticeable is the time in the interpreter from which a cell is worth building while it is typed.
	noticeable = 2 * time.Millisecond
	// trivial is a time in compiled code that even the interpreter would not make a wait of.
	trivial = 100 * time.Microsecond
)

// pace is what the last runs of a cell say of its next, which most edits leave as it is.
type pace struct {
	slow        bool          // it had to be moved to the compiler
	interpreted time.Duration // otherwise, what it took in the interpreter
	took        time.Duration // on either engine; zero if that is not known
}

// isSlow reports whether a cell should go straight to the compiler.
func (s *Session) isSlow(u *program.Unit) bool { return s.paces[u.ID].slow && s.compilesAtOnce() }

// slowFile returns the file in the cache that lists a named notebook's slow cells, or "" if there is none.
func slowFile(o Options) string {
	if o.Name == "" || o.Engine != Auto {
		return ""
	}
	dir, err := store.CacheDir("slow")
	if err != nil {
		return ""
	}
	sum := sha256.Sum256([]byte(o.Name))
	return filepath.Join(dir, hex.EncodeToString(sum[:12]))
}

// recallPaces returns what earlier sessions of a notebook found to be slow. If that is lost, it is found again.
func recallPaces(o Options) map[string]pace {
	paces := map[string]pace{}
	ids, _ := os.ReadFile(slowFile(o))
	for id := range strings.Lines(string(ids)) {
		paces[strings.TrimSuffix(id, "\n")] = pace{slow: true}
	}
	return paces
}

func (s *Session) setPace(u *program.Unit, p pace) {
	wasSlow := s.paces[u.ID].slow
	if s.paces[u.ID] = p; p.slow == wasSlow {
		return
	}
	var ids []byte
	for id, p := range s.paces {
		if p.slow {
			ids = append(ids, id+"\n"...)
		}
	}
	_ = os.WriteFile(slowFile(s.options), ids, 0o644) // it only saves time
}

// notePace learns from a run that finished. A slow cell that an edit has made trivial goes back to the interpreter.
func (s *Session) notePace(u *program.Unit, on Engine, elapsed time.Duration) {
	p, elapsed := s.paces[u.ID], max(1, elapsed) // Windows's clock may see no time pass
	if on == Yaegi || elapsed < trivial {
		p = pace{interpreted: elapsed}
	}
	p.took = elapsed
	s.setPace(u, p)
}

// isLight reports whether a plan is known to be done at once by the interpreter.
func (s *Session) isLight(plan program.Plan) bool {
	target := plan.Run[len(plan.Run)-1]
	p := s.paces[target.ID]
	return (p.interpreted > 0 && p.interpreted < noticeable || !target.HasStatements()) && s.interprets(&process{}, plan.Run)
}

// isQuick reports whether a plan is known to cost a new compiled worker little.
func (s *Session) isQuick(plan program.Plan) bool {
	_, todo := s.bestCheckpoint(plan)
	took := s.paces[todo[len(todo)-1].ID].took
	return took > 0 && s.cost(todo)+took < worthSaving
}
