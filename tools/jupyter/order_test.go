package jupyter

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/engine/native"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/tools/testing/must"
)

// frontEnd models what JupyterLab 4 sends: a cell's id, and the ids cut or deleted since the last reply.
// It does not report a move, and a pasted cell keeps its id.
type frontEnd struct {
	*testing.T
	kernel    *notebook
	workspace string
	cells     []*modelCell
	deleted   []string
	count     int
	log       []string
}

// modelCell declares a variable, changes it or shows it.
type modelCell struct {
	id, variable, operator string
	operand                int
	ran                    bool // since it was made or pasted
}

func (c *modelCell) code() string {
	if c.operator == "" {
		return c.variable
	}
	return fmt.Sprint(c.variable, " ", c.operator, " ", c.operand)
}

func newFrontEnd(t *testing.T) *frontEnd {
	workspace := t.TempDir()
	chapters, err := course.Open("")
	if err != nil {
		t.Fatal(err)
	}
	n := newNotebook(Options{Course: chapters, Session: session.Options{Platform: native.Platform, Engine: session.Yaegi, Workspace: workspace}})
	t.Cleanup(n.session.Close)
	return &frontEnd{T: t, kernel: n, workspace: workspace}
}

const failed = "failed"

// fresh is the oracle: what each cell that has run shows in a run from the top, up to the first that fails.
func (f *frontEnd) fresh() map[string]string {
	values, shown := map[string]int{}, map[string]string{}
	for _, c := range f.cells {
		_, declared := values[c.variable]
		switch shown[c.id] = ""; {
		case !c.ran:
		case c.operator != ":=" && !declared:
			shown[c.id] = failed
			return shown
		case c.operator == "":
			shown[c.id] = strconv.Itoa(values[c.variable])
		case c.operator == "+=":
			values[c.variable] += c.operand
		default:
			values[c.variable] = c.operand
		}
	}
	return shown
}

// run sends cells as one command, and returns what each showed and its note, up to the first that fails.
func (f *frontEnd) run(cells ...*modelCell) (shown, notes map[string]string) {
	var command []*request
	for _, c := range cells {
		r := &request{}
		r.Header.Type, r.Metadata.CellID, r.Metadata.DeletedCells, r.Content.Code = "execute_request", c.id, f.deleted, c.code()
		command, c.ran = append(command, r), true
		f.log = append(f.log, fmt.Sprintf("%s: %s (of %d, deleted %v)", c.id, c.code(), len(cells), f.deleted))
	}
	f.deleted, shown, notes = nil, map[string]string{}, map[string]string{}
	for i, r := range command {
		f.count++
		var text strings.Builder
		result := f.kernel.run(f.Context(), r, command, f.count, func(e event.Event) { text.WriteString(e.Text) })
		shown[cells[i].id], notes[cells[i].id] = strings.TrimSpace(text.String()), result.Note.EN
		if result.Failure != nil {
			shown[cells[i].id] = failed
			break
		}
	}
	return shown, notes
}

func TestAnyEditsThenRunAll(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			f, rng := newFrontEnd(t), rand.New(rand.NewPCG(seed, 0))
			f.cells = []*modelCell{{id: "x", variable: "a", operator: ":="}, {id: "y", variable: "b", operator: ":="}}
			// In every third notebook cells also go unreported, as when they are merged or made Markdown.
			unreported := seed%3 == 0
			for step := range 60 {
				i := rng.IntN(len(f.cells))
				c := f.cells[i]
				take := func() { f.cells = slices.Delete(f.cells, i, i+1) }
				put := func(c *modelCell) {
					f.cells = slices.Insert(f.cells, max(rng.IntN(len(f.cells)+1), rng.IntN(len(f.cells)+1)), c)
				}
				if rng.IntN(2) == 0 {
					f.kernel.lastEnded = time.Time{} // the user takes their time
				}
				switch action := rng.IntN(12); {
				case action < 3:
					put(&modelCell{id: fmt.Sprint("cell", step), variable: string("ab"[rng.IntN(2)]), operator: []string{":=", "=", "+=", "", ""}[rng.IntN(5)], operand: step})
				case action == 3:
					take()
					put(c)
				case action == 4:
					take()
					f.deleted, c.ran = append(f.deleted, c.id), false
					put(c)
				case action == 5 && len(f.cells) > 3:
					if take(); !unreported {
						f.deleted = append(f.deleted, c.id)
					}
				case action < 10:
					some := f.cells[i:min(len(f.cells), i+1+action/9*2)]
					shown, notes := f.run(some...)
					for id, want := range f.fresh() {
						if got := shown[id]; got != "" && got != failed && want != failed && got != want && notes[id] == "" {
							t.Fatalf("%s silently shows %s, not %s, after\n%s", id, got, want, strings.Join(f.log, "\n"))
						}
					}
				default:
					shown, notes := f.run(f.cells...)
					for id, want := range f.fresh() {
						// Nothing tells Run All from Run Below when the top cell has gone unreported, so there a note will do.
						excused := unreported && (notes[id] != "" || shown[id] == "")
						if !excused && (shown[id] != want || notes[id] != "") {
							t.Fatalf("Run All: %s shows %q and %q, not %q, after\n%s", id, shown[id], notes[id], want, strings.Join(f.log, "\n"))
						}
					}
				}
			}
		})
	}
}

// VS Code, and anyone with Shift-Enter, runs all cells one at a time.
func TestAnInsertedCellIsFoundOneCellAtATime(t *testing.T) {
	declare, change, show := &modelCell{"1", "rate", ":=", 1, false}, &modelCell{"2", "rate", "=", 5, false}, &modelCell{"3", "rate", "", 0, false}
	f := newFrontEnd(t)
	var shown, notes map[string]string
	for _, c := range []*modelCell{declare, show, declare, change, show} {
		f.kernel.lastEnded = time.Time{}
		shown, notes = f.run(c)
	}
	if shown["3"] != "5" || !strings.Contains(notes["3"], "after In[3], In[4].") {
		t.Errorf("got %v and %v", shown, notes)
	}
}

func TestAResultFromAChangedFileSaysSo(t *testing.T) {
	f := newFrontEnd(t)
	load, show := &modelCell{id: "1", variable: `text := lab.ReadText("n.txt")`}, &modelCell{id: "2", variable: "text"}
	save := &modelCell{id: "3", variable: `lab.WriteText("n.txt", "saved")`}
	for _, step := range []struct {
		file, want string
		cells      []*modelCell
	}{{"old", "old", []*modelCell{load, show}}, {"new", "old", []*modelCell{show}}, {"new", "new", []*modelCell{load, save, show}}} {
		must.Do(os.WriteFile(filepath.Join(f.workspace, "n.txt"), []byte(step.file), 0o644))
		shown, notes := f.run(step.cells...)
		if shown["2"] != step.want || strings.Contains(notes["2"], "n.txt changed") != (step.want != step.file) {
			t.Errorf("with %s in the file: got %v and %v", step.file, shown, notes)
		}
	}
}
