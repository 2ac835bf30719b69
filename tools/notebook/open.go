package notebook

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/engine"
	"github.com/labbook/labbook/kernel/engine/analysis"
	"github.com/labbook/labbook/kernel/locale"
)

// pollTime is how soon another program's change shows.
const pollTime = 300 * time.Millisecond

// openChapter is a chapter shared by all the tabs that show it. The file is
// the truth: cells run and are marked as it has them.
type openChapter struct {
	Options
	chapter *course.Chapter
	wake    chan struct{} // tells work that the queue has grown

	mu   sync.Mutex
	tabs map[*tab]bool

	copy     *workspace.Copy // as last read or written; nil if it never could be read
	revision int             // counts the changes to copy
	file     workspace.Watch
	marks    workspace.Watch // `labbook check` writes them too
	trouble  error           // why the file cannot be read now

	// analysis runs nothing, so it can answer while a cell is running.
	analysis *analysis.Notebook
	needs    map[string][]int // what places has found in this revision

	running
	typing
	marking
}

func newOpenChapter(o Options, ch *course.Chapter) *openChapter {
	return &openChapter{
		Options: o, chapter: ch, wake: make(chan struct{}, 1), tabs: map[*tab]bool{},
		file: workspace.Watch{Path: o.Workspace.Path(ch)}, marks: o.Workspace.WatchMarks(ch),
		analysis: analysis.New(), running: newRunning(),
		marking: marking{feedback: map[string]feedback{}, checks: map[string]context.CancelFunc{}},
	}
}

// join adds a tab, and brings a copy of an older edition up to date for it.
func (d *openChapter) join(t *tab) {
	d.mu.Lock()
	d.tabs[t] = true
	d.reload(t.look.lang)
	outdated := d.copy != nil && d.copy.Outdated
	d.mu.Unlock()
	if outdated {
		if err := d.repair(t.currentLook().lang); err != nil {
			t.send("notice", locale.Of(err))
		}
	}
	t.update()
}

func (d *openChapter) leave(t *tab) {
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.tabs, t)
}

// changed tells the tabs to look again. It never waits for one.
func (d *openChapter) changed() {
	for t := range d.tabs {
		signal(t.stale)
	}
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// watch follows what other programs do to the file while a tab is open.
func (d *openChapter) watch(ctx context.Context) {
	ticker := time.NewTicker(pollTime)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		noCompiler := d.Platform.Compiler.Available() // the first call may be slow
		d.mu.Lock()
		d.poll()
		d.noteWarming()
		d.noteNoCompiler(noCompiler)
		d.mu.Unlock()
	}
}

func (d *openChapter) poll() {
	for t := range d.tabs {
		if d.file.Touched() {
			d.reload(t.look.lang)
		}
		if d.marks.Touched() {
			d.marks.Reset()
			d.remarked()
		}
		d.checkFiles()
		return // any tab will do, for the language of a blank copy
	}
}

// reload reads the file again. If there is none, the copy is a blank in lang.
func (d *openChapter) reload(lang locale.Lang) {
	defer d.changed()
	d.file.Reset()
	c, err := d.Workspace.Knowing(d.copy).Load(d.chapter, lang)
	if d.trouble = err; err != nil {
		return
	}
	old := d.copy
	if old == nil || old.Exists != c.Exists || old.Text() != c.Text() || !maps.EqualFunc(old.Conflicts, c.Conflicts, slices.Equal) ||
		!slices.Equal(old.Restored, c.Restored) {
		d.adopt(c)
	}
	if old == nil {
		d.restore()
	}
}

func (d *openChapter) announce(notice locale.Text) {
	for t := range d.tabs {
		t.notices = append(t.notices, notice)
	}
}

// noteNoCompiler tells each tab once why cells are left to the interpreter, if there is a reason. After a double-click nobody reads the terminal.
func (d *openChapter) noteNoCompiler(why error) {
	for t := range d.tabs {
		if why != nil && !t.toldNoCompiler {
			t.notices, t.toldNoCompiler = append(t.notices, engine.InterpreterOnly(why)), true
			signal(t.stale)
		}
	}
}

func (d *openChapter) adopt(c *workspace.Copy) {
	for id := range d.outputs {
		if cell := c.Cell(id); cell == nil {
			delete(d.outputs, id)
			delete(d.inputs, id)
			delete(d.waits, id)
		} else if old := d.copy.Cell(id); old != nil && old.Source != cell.Source {
			d.releaseSliders(id)
		}
	}
	d.copy, d.needs = c, map[string][]int{}
	d.revision++
	d.changed()
}
