package workspace

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/labbook/labbook/kernel/locale"

	"github.com/labbook/labbook/kernel/engine/files"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/event"
)

// Run is a finished run of a cell, kept for comparison and for the report.
type Run struct {
	Cell    string
	Number  int // counts the cell's kept runs from 1, or is BookRun
	Pinned  bool
	Time    time.Time
	Code    []Source // the cell and all that it needs, itself last
	Changes []Change // how that differed from the book
	Events  []event.Event
	Read    files.Reads

	Engine           string
	Running, Elapsed time.Duration // on that engine; with building and replay
}

// BookRun is the number of the run of the book's code with the learner's answers and none of their other changes.
const BookRun = 0

// Name is what the page and the report call the run.
func (r Run) Name() locale.Text {
	if r.Number == BookRun {
		return locale.F("The book's code", "书中的代码")
	}
	return locale.F("Run %d", "第 %d 次运行", r.Number)
}

// Source is a cell as it was run.
type Source struct {
	ID, Code string
	Inputs   map[string]float64 // from its sliders and pads
}

// Change is some lines of a cell, or the value of a slider, in two runs. Either side may be empty.
type Change struct {
	Cell string `json:"cell"`
	Old  string `json:"old"`
	New  string `json:"new"`
}

// ChangesFromBook returns how code differs from the book's. Answers and cells
// that the learner added have nothing there to differ from.
func (c *Copy) ChangesFromBook(code []Source) []Change {
	book := make([]Source, len(code))
	for i, s := range code {
		book[i] = Source{ID: s.ID, Code: s.Code}
		if original := c.Original.Cell(s.ID); original != nil && !original.Has(lesson.TagExercise) && !original.Same(s.Code) {
			book[i].Code = original.Source
		}
	}
	return Changes(book, code)
}

// Changes returns what differs between the code of two runs.
func Changes(before, after []Source) (changes []Change) {
	old := map[string]Source{}
	for _, s := range before {
		old[s.ID] = s
	}
	for _, s := range after {
		was := old[s.ID]
		if !lesson.SameCode(was.Code, s.Code) {
			changes = append(changes, changedLines(s.ID, was.Code, s.Code)...)
		}
		changes = append(changes, changedInputs(s.ID, was.Inputs, s.Inputs)...)
		delete(old, s.ID)
	}
	for _, s := range before {
		if _, gone := old[s.ID]; gone {
			changes = append(changes, Change{Cell: s.ID, Old: s.Code})
		}
	}
	return changes
}

func changedLines(cell, before, after string) (changes []Change) {
	const headerLines = 3
	var removed, added []string
	lines := strings.Split(string(diff.Diff("", []byte(before+"\n"), "", []byte(after+"\n"))), "\n")
	for _, line := range lines[headerLines:] {
		if text, ok := strings.CutPrefix(line, "-"); ok {
			removed = append(removed, strings.TrimSpace(text))
		} else if text, ok := strings.CutPrefix(line, "+"); ok {
			added = append(added, strings.TrimSpace(text))
		} else {
			if c := (Change{cell, strings.Join(removed, "\n"), strings.Join(added, "\n")}); c.Old != c.New {
				changes = append(changes, c)
			}
			removed, added = nil, nil
		}
	}
	return changes
}

func changedInputs(cell string, before, after map[string]float64) (changes []Change) {
	both := map[string]float64{}
	maps.Copy(both, before)
	maps.Copy(both, after)
	for _, name := range slices.Sorted(maps.Keys(both)) {
		// A pad is an input of its own name, and one more for each pixel.
		_, isPad := both[name+"/0"]
		_, isPixel := both[name[:strings.LastIndexByte(name, '/')+1]+fmt.Sprint(event.PadSide*event.PadSide-1)]
		if c := (Change{cell, setting(before, name), setting(after, name)}); c.Old != c.New && !isPad && !isPixel {
			changes = append(changes, c)
		}
	}
	return changes
}

func setting(inputs map[string]float64, name string) string {
	if value, ok := inputs[name]; ok {
		return fmt.Sprintf("%s = %.6g", name, value)
	}
	return ""
}
