package jupyter

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/engine/analysis"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render"
)

// notebook is the front end's cells as far as a kernel can know them.
type notebook struct {
	session   *session.Session
	analysis  *analysis.Notebook
	data      *chapterData
	script    *script.Script
	idOf      map[string]string           // by the front end's id for the cell
	counts    map[string]int              // the number that Jupyter shows beside each cell
	known     map[string]courseCell       // by codeKey
	exercises map[string]*lesson.Question // by the id of the cell that held the starter

	// These are the clues to where a cell that is run alone belongs.
	deleted   []string // as the last command listed them
	lastRun   string
	lastEnded time.Time
	lastKnown string   // the last cell to be run that already had a place
	newSince  []string // the cells first run since then
}

// courseCell is a cell of the course, and its question if it is an exercise.
type courseCell struct {
	id       string
	question *lesson.Question
	chapter  *course.Chapter // nil if several have the cell
}

// codeKey is equal for two cells just if they have the same code.
func codeKey(code string) string { return strings.Join(lesson.CodeWords(code), " ") }

func newNotebook(options Options) *notebook {
	data := &chapterData{chapters: options.Course.Chapters}
	options.Session.Data = data
	n := &notebook{
		session: session.New(options.Session), script: script.Empty(), analysis: analysis.New(), data: data,
		idOf: map[string]string{}, counts: map[string]int{}, known: map[string]courseCell{}, exercises: map[string]*lesson.Question{},
	}
	n.script.Lang = options.Lang
	for _, ch := range options.Course.Chapters {
		// A chapter that cannot be read only goes unrecognised.
		for _, l := range ch.Versions() {
			for _, c := range l.Cells {
				cell := courseCell{c.ID, l.ExerciseAt(c.ID), ch}
				if other, ok := n.known[codeKey(c.Source)]; ok && other.chapter != ch {
					cell.chapter = nil
				}
				n.known[codeKey(c.Source)] = cell
			}
		}
	}
	return n
}

// run runs a request's code in place of what that cell held before, if the front end says
// which cell it is. Command is all the requests that were sent with it, itself included.
// The outcome's note is in Jupyter's terms, and may stand beside output.
func (n *notebook) run(ctx context.Context, r *request, command []*request, count int, emit func(event.Event)) script.Outcome {
	var id string
	if r.runsCell() {
		n.forgetDeleted(command)
	}
	cells, ids := make([]session.Cell, len(command)), make([]string, len(command))
	for i, other := range command {
		cells[i] = n.cellOf(other, command, count)
		if ids[i] = cells[i].ID; other == r {
			id = ids[i]
		}
	}
	if len(cells) > 1 {
		n.placeCommand(cells)
	} else {
		n.placeAlone(cells[0])
	}
	n.session.Set(n.script.Cells)
	n.counts[id] = count
	n.data.current = cmp.Or(n.known[codeKey(r.Content.Code)].chapter, n.data.current)
	o := n.script.Run(ctx, n.session, id, emit)
	switch {
	case o.WaitsFor != "":
		o.Note = n.waitNote(id, o.Result)
	case r.runsCell() && (len(o.Events) > 0 || o.Failure != nil && o.Failure.Cause == event.Panic):
		o.Note = n.orderNote(id, ids)
	}
	o.Note = locale.Join(locale.Same("\n"), o.Note, script.Outdated(o.Result))
	if len(command) == 1 && o.Status == script.Ran {
		// Jupyter tells a kernel of no keystroke, but a slow cell is often run next after an edit above it.
		n.session.PrepareNext(id)
	}
	n.lastRun, n.lastEnded = id, time.Now()
	return o
}

// cellOf returns a request's cell. Its id decides its random numbers, so that is the
// front end's, which another kernel would be given too, or that of the lesson's cell with its code.
func (n *notebook) cellOf(r *request, command []*request, count int) session.Cell {
	front := r.Metadata.CellID
	known, isKnown := n.known[codeKey(r.Content.Code)]
	taken := func(id string) bool {
		return n.script.Index(id) >= 0 || slices.ContainsFunc(command, func(other *request) bool {
			return other != r && (other.Metadata.CellID == id || n.idOf[other.Metadata.CellID] == id)
		})
	}
	id := n.idOf[front]
	switch {
	case id != "":
	case isKnown && !taken(known.id) && !n.inLessonOrder([]string{front}):
		id = known.id
	default:
		for id = cmp.Or(front, fmt.Sprintf("In[%d]", count)); taken(id); {
			id += "'"
		}
	}
	if front != "" {
		// An id that has passed to this cell is no longer that of a deleted one.
		maps.DeleteFunc(n.idOf, func(_, other string) bool { return other == id })
		n.idOf[front] = id
	}
	n.exercises[id] = cmp.Or(known.question, n.exercises[id], n.exportedExercise(r))
	cell := script.Typed(id, r.Content.Code, n.exercises[id])
	if n.exercises[id] == nil && r.tagged(lesson.TagExercise) {
		cell = script.Lone(&lesson.Cell{ID: id, Source: r.Content.Code, Tags: []string{lesson.TagExercise}})
	}
	cell.Tentative = front == "" // a console cannot run a cell again
	return cell
}

// exportedExercise returns the course's exercise that a request's cell was exported as, whatever it holds now, or nil.
func (n *notebook) exportedExercise(r *request) *lesson.Question {
	id, _ := r.Metadata.ID.(string)
	for _, ch := range append([]*course.Chapter{n.data.current}, n.data.chapters...) {
		if ch == nil || !r.tagged(lesson.TagExercise) {
			continue
		}
		if l, err := ch.Lesson(n.script.Lang); err == nil && l.ExerciseAt(id) != nil {
			return l.ExerciseAt(id)
		}
	}
	return nil
}

// source finds a cell by its label.
func (n *notebook) source(label string) (render.Source, bool) {
	if i := slices.IndexFunc(n.script.Cells, func(c session.Cell) bool { return n.label(c.ID) == label }); i >= 0 {
		return render.Source{Code: n.script.Cells[i].Source, FirstLine: 1}, true
	}
	return render.Source{}, false
}
