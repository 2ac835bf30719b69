package notebook

import (
	"slices"
	"strings"
	"time"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render/figure"
	"github.com/labbook/labbook/tools/notebook/overlay"
)

// maxCompared bounds the runs that are drawn for one request.
const maxCompared = 24

// runView is a kept run. Its changes are from the run before it in the same
// list, and for the first from the book.
type runView struct {
	Cell    string             `json:"cell"`
	Number  int                `json:"number"`
	Name    string             `json:"name"`
	Pinned  bool               `json:"pinned"`
	Shown   bool               `json:"shown"` // it is the cell's output now
	Time    time.Time          `json:"time"`
	Changes []workspace.Change `json:"changes"`
	Items   []*itemView        `json:"items,omitempty"`
}

// runs lists a cell's kept runs, after those of the cell that it is a copy of.
func (d *openChapter) runs(lang locale.Lang, id string) ([]runView, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if err := d.hasCell(id); err != nil {
		return nil, err
	}
	origin := program.Cell{ID: id, Source: d.copy.Cell(id).Source}.SeedID()
	// What a slider has made is kept only now, when the learner shows an interest in it.
	if err := d.keep(id); err != nil {
		return nil, err
	}
	kept := d.Workspace.RunNames(d.chapter)
	names := kept[id]
	if origin != id {
		names = append(kept[origin], names...)
	}
	views := runViews(lang, id, d.readRuns(names))
	for i, v := range views {
		views[i].Shown = v.Cell == id && d.outputs[id] != nil && d.outputs[id].number == v.Number && v.Number != workspace.BookRun
	}
	return views, nil
}

// readRuns leaves out any run that has gone, or cannot be read.
func (d *openChapter) readRuns(names []workspace.RunName) (runs []workspace.Run) {
	for _, name := range names {
		if r, err := d.Workspace.ReadRun(d.chapter, name); err == nil {
			runs = append(runs, r)
		}
	}
	return runs
}

func runViews(lang locale.Lang, id string, runs []workspace.Run) []runView {
	views := []runView{}
	for i, r := range runs {
		name := r.Name()
		if r.Cell != id && r.Number != workspace.BookRun {
			name = locale.F("%s, run %d", "%s 第 %d 次运行", r.Cell, r.Number)
		}
		v := runView{Cell: r.Cell, Number: r.Number, Name: name.In(lang), Pinned: r.Pinned, Time: r.Time, Changes: r.Changes}
		if i > 0 {
			v.Changes = workspace.Changes(codeAs(id, runs[i-1]), codeAs(id, r))
		}
		views = append(views, v)
	}
	return views
}

// codeAs returns a run's code as if it were that of the given cell, so that a copy compares with its original.
func codeAs(id string, r workspace.Run) []workspace.Source {
	code := slices.Clone(r.Code)
	own := &code[len(code)-1]
	if own.ID = id; strings.HasPrefix(own.Code, program.SeedDirective) {
		_, own.Code, _ = strings.Cut(own.Code, "\n")
	}
	return code
}

type comparison struct {
	Runs     []runView   `json:"runs"`
	Overlays []*itemView `json:"overlays"`
	// BookLacks is set if the book's code can be run, and has not been with the present answers.
	BookLacks bool `json:"bookLacks"`
}

// compare draws the chosen runs, both to stand side by side and on common axes.
func (d *openChapter) compare(look look, id string, chosen []workspace.RunName) comparison {
	var names []workspace.RunName
	kept := d.Workspace.RunNames(d.chapter)
	for _, c := range chosen[:min(len(chosen), maxCompared)] {
		if at := slices.IndexFunc(kept[c.Cell], func(n workspace.RunName) bool { return n.Number == c.Number }); at >= 0 {
			names = append(names, kept[c.Cell][at])
		}
	}
	runs := d.readRuns(names)
	c := comparison{Runs: runViews(look.lang, id, runs), Overlays: []*itemView{}, BookLacks: d.lacksBookRun(id, kept[id])}
	column, curves := look, []overlay.Run{}
	column.layout = figure.Narrow
	for i, r := range runs {
		for _, it := range itemsOf(&output{events: script.Still(r.Events)}, look.lang) {
			view := viewOf(it, column)
			if view.Figure != nil {
				view.Figure.Curves = overlay.HasCurves(it.Figure)
			}
			c.Runs[i].Items = append(c.Runs[i].Items, view)
		}
		curves = append(curves, overlay.Run{Name: c.Runs[i].Name, Events: r.Events})
	}
	for _, f := range overlay.Figures(curves) {
		c.Overlays = append(c.Overlays, viewOf(item{Figure: f}, look))
	}
	return c
}

// duplicate adds a copy of a cell below it, with the same random numbers.
func (d *openChapter) duplicate(lang locale.Lang, id string) (string, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if err := d.hasCell(id); err != nil {
		return "", err
	}
	cell := d.copy.Cell(id)
	return d.add(lang, lesson.Scratch{Source: program.Cell{ID: id, Source: cell.Source}.Seeded(), Long: cell.Has(lesson.TagLong), Place: lesson.Place{After: id}})
}
