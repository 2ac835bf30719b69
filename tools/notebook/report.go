package notebook

import (
	"context"
	"strings"
	"time"

	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render"
	"github.com/labbook/labbook/tools/export"
)

// handIn is a file to hand in.
type handIn struct {
	Name string        `json:"name"`
	Data []byte        `json:"data"`
	Gaps []locale.Text `json:"gaps"` // what a report lacks
}

// report runs what has no current output, long cells aside, and makes the lab report from what the page then shows.
func (d *openChapter) report(ctx context.Context, format export.Format) (handIn, error) {
	if t, err := d.runMany(ctx, lackingCell); err != nil {
		return handIn{}, err
	} else if t.Stopped > 0 {
		return handIn{}, locale.F("The cells were stopped, so no report was made.", "运行已停止，未生成实验报告。")
	}
	w, err := d.exported()
	if err != nil {
		return handIn{}, err
	}
	data, err := export.Report(format, time.Now(), w)
	// A teacher receives a whole class's reports, and tells them apart by name.
	parts := strings.FieldsFunc(w.Student.Number+" "+w.Student.Name+" "+d.chapter.Name, func(r rune) bool { return r <= ' ' || strings.ContainsRune(`/\:*?"<>|`, r) })
	return handIn{strings.Join(parts, "-") + "." + string(format), data, w.Gaps()}, err
}

func (d *openChapter) exported() (export.Work, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	c := *d.copy
	if !c.Exists {
		var err error
		if c.Lesson, err = c.SetStudent(d.Workspace.Student()); err != nil {
			return export.Work{}, err
		}
	}
	s, err := script.OfCopy(&c, script.Options{})
	if err != nil {
		return export.Work{}, err
	}
	w := export.WorkOf(&c, s, d.outcomes())
	err = w.AddKept(d.Workspace)
	return w, err
}

// outcomes returns what has become of each cell, as far as that is still true.
func (d *openChapter) outcomes() (outcomes []script.Outcome) {
	d.checkFiles()
	cells := d.script().Cells
	for _, c := range cells {
		o := d.outputs[c.ID]
		outcome := script.Outcome{ID: c.ID, Status: script.Ran}
		if o != nil && o.result != nil && !o.stopped() && d.isCurrent(o, cells, c.ID) {
			if outcome.Result, outcome.Events = *o.result, render.Settle(o.events); o.failed() {
				outcome.Status = script.Failed
			}
		} else if w, ok := d.waiting(cells, c.ID); ok {
			outcome.Status, outcome.Note = w.Explain(c.ID)
		} else {
			continue
		}
		outcomes = append(outcomes, outcome)
	}
	return outcomes
}
