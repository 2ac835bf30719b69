package workspace

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/store"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/locale"
)

const (
	maxRuns    = 10 // of one cell, pinned ones aside
	maxRunSize = 16 << 20
)

// RunName is all that the name of a run's file says, so it is known without reading any.
type RunName struct {
	Cell   string
	Number int
	Pinned bool
}

// The runs are gobs, since JSON has no NaN and a diverging run is full of them.
func (w Workspace) runPath(ch *course.Chapter, n RunName) string {
	kind := "run"
	if n.Pinned {
		kind = "pinned"
	}
	return w.private("runs", ch.Name, fmt.Sprintf("%d.%s.%s", n.Number, n.Cell, kind))
}

// RunNames returns the kept runs of each cell, oldest first.
func (w Workspace) RunNames(ch *course.Chapter) map[string][]RunName {
	names := map[string][]RunName{}
	entries, _ := os.ReadDir(w.private("runs", ch.Name)) // there may be none yet
	for _, entry := range entries {
		digits, rest, _ := strings.Cut(entry.Name(), ".")
		cell, pinned := strings.CutSuffix(rest, ".pinned")
		if !pinned {
			cell = strings.TrimSuffix(rest, ".run")
		}
		if number, err := strconv.Atoi(digits); err == nil && cell != rest {
			names[cell] = append(names[cell], RunName{cell, number, pinned})
		}
	}
	for _, runs := range names {
		slices.SortFunc(runs, func(a, b RunName) int { return a.Number - b.Number })
	}
	return names
}

// ReadRun returns a kept run.
func (w Workspace) ReadRun(ch *course.Chapter, n RunName) (r Run, err error) {
	path := w.runPath(ch, n)
	data, err := os.ReadFile(path)
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(data)).Decode(&r)
	}
	if err != nil || len(r.Code) == 0 {
		return Run{}, locale.F("the run that was kept in %s cannot be read: delete that file", "无法读取保存在 %s 中的运行结果：请删除该文件", path)
	}
	r.Cell, r.Number, r.Pinned, r.Read.Workspace = n.Cell, n.Number, n.Pinned, w.Dir
	return r, nil
}

// LastRun returns the learner's latest kept run of a cell, if there is one that can be read.
func (w Workspace) LastRun(ch *course.Chapter, cell string) (Run, bool) {
	names := w.ownRuns(ch, cell)
	if len(names) == 0 {
		return Run{}, false
	}
	r, err := w.ReadRun(ch, names[len(names)-1])
	return r, err == nil
}

func (w Workspace) ownRuns(ch *course.Chapter, cell string) []RunName {
	return slices.DeleteFunc(w.RunNames(ch)[cell], func(n RunName) bool { return n.Number == BookRun })
}

// Pinned returns the runs that the learner has chosen for the report, by cell and then by number.
func (w Workspace) Pinned(ch *course.Chapter) (pinned []Run, err error) {
	for _, names := range w.RunNames(ch) {
		for _, n := range names {
			if !n.Pinned {
				continue
			}
			r, err := w.ReadRun(ch, n)
			if err != nil {
				return nil, err
			}
			pinned = append(pinned, r)
		}
	}
	slices.SortFunc(pinned, func(a, b Run) int { return cmp.Or(strings.Compare(a.Cell, b.Cell), a.Number-b.Number) })
	return pinned, nil
}

// KeepRun stores r as its cell's latest run, and returns its number. A run that
// only repeats the last is not stored twice, and one that is too large gets 0.
// The oldest make room, but for the first, which the rest are measured against.
func (w Workspace) KeepRun(ch *course.Chapter, r Run) (number int, err error) {
	data, err := encode(r)
	if err != nil || len(data) > maxRunSize {
		return 0, err
	}
	err = w.locked(func() error {
		names := w.ownRuns(ch, r.Cell)
		next := RunName{Cell: r.Cell, Number: 1}
		if len(names) > 0 {
			next.Number += names[len(names)-1].Number
			if last, err := w.ReadRun(ch, names[len(names)-1]); err == nil && repeats(last, r) {
				next = names[len(names)-1]
			}
		}
		number = next.Number
		if err := write(w.runPath(ch, next), data); err != nil {
			return err
		}
		older := slices.DeleteFunc(names, func(n RunName) bool { return n.Pinned || n == next })
		for ; len(older) >= maxRuns; older = slices.Delete(older, 1, 2) {
			if err := os.Remove(w.runPath(ch, older[1])); err != nil {
				return unwritable(w.Dir, err)
			}
		}
		return nil
	})
	return number, err
}

// KeepBookRun stores r as its cell's BookRun. If the one that it replaces was pinned, so is it.
func (w Workspace) KeepBookRun(ch *course.Chapter, r Run) error {
	data, err := encode(r)
	if err != nil {
		return err
	} else if len(data) > maxRunSize {
		return locale.F("its output is over %d MB, which is too large to keep", "它的输出超过 %d MB，无法保存", maxRunSize>>20)
	}
	return w.locked(func() error {
		pinned := slices.Contains(w.RunNames(ch)[r.Cell], RunName{r.Cell, BookRun, true})
		return write(w.runPath(ch, RunName{r.Cell, BookRun, pinned}), data)
	})
}

func encode(value any) ([]byte, error) {
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(value)
	return data.Bytes(), err
}

// repeats compares the outputs as gobs, in which a NaN equals itself.
func repeats(last, r Run) bool {
	shown := func(events []event.Event) ([]byte, error) {
		events = slices.Clone(events)
		for i := range events {
			events[i].Chinese = nil // a map has no one encoding
		}
		return encode(events)
	}
	before, err1 := shown(last.Events)
	after, err2 := shown(r.Events)
	return len(Changes(last.Code, r.Code)) == 0 && err1 == nil && err2 == nil && bytes.Equal(before, after)
}

// Pin chooses a run for the report, or takes it out again.
func (w Workspace) Pin(ch *course.Chapter, cell string, number int, pinned bool) error {
	return w.locked(func() error {
		for _, n := range w.RunNames(ch)[cell] {
			if n.Number == number {
				return store.Rename(w.runPath(ch, n), w.runPath(ch, RunName{cell, number, pinned}))
			}
		}
		return locale.F("run %d of cell %.100q is no longer kept", "第 %d 次运行（单元格 %.100q）的结果已不再保留", number, cell)
	})
}

// ForgetRuns deletes a cell's runs, so that a new cell with its id does not inherit them.
func (w Workspace) ForgetRuns(ch *course.Chapter, cell string) error {
	for _, n := range w.RunNames(ch)[cell] {
		if err := os.Remove(w.runPath(ch, n)); err != nil {
			return unwritable(w.Dir, err)
		}
	}
	return nil
}
