package notebook

import (
	"context"
	"runtime"
	"slices"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/export"
)

// request is what a page asks. Op says which of the other fields matter.
type request struct {
	Serial int
	Op     string
	ID     string // of a cell, a question or a field

	Value, Base string
	Sent        *string // the value of an earlier save, whose answer never came
	Earlier     *string // the version of the field that this page last had refused
	BackUp      bool
	ThenRun     bool // the cell that is saved
	File        string
	Data        []byte            // of a file that is added
	Unsaved     map[string]string // fields that the file could not take, for a download to hold
	Offset      int
	Name        string
	Number      float64
	Pixels      []float64
	Item, Frame int
	Runs        []workspace.RunName
	Student     lesson.Student
	Lang        locale.Lang
	Narrow      bool
}

// slow reports whether r waits for cells or checks. All else is done in order, so that the last edit wins.
func (r request) slow() bool {
	return slices.Contains([]string{"check", "runAll", "runLong", "runBook", "report"}, r.Op)
}

func unknownRequest(r request) error {
	return locale.F("labbook does not know the request %.40q: reload the page", "labbook 无法识别请求 %.40q：请刷新页面", r.Op)
}

// answer does what r asks. The page has the news of it before the reply.
func (t *tab) answer(r request) {
	body, err := t.do(r)
	t.update()
	t.reply(r, body, err)
}

func (t *tab) do(r request) (any, error) {
	d, look := t.open, t.currentLook()
	lang := look.lang
	switch r.Op {
	case "ping":
		return nil, nil
	case "look":
		t.setLook(lookOf(r.Lang, r.Narrow))
		return nil, nil
	case "language":
		t.setLook(lookOf(r.Lang, r.Narrow))
		return nil, d.translate(known(r.Lang))

	case "save":
		s, err := d.save(lang, r)
		if r.ThenRun && err == nil && !s.Conflict && !s.Homeless {
			s.Queued = d.run(r.ID) == nil
			runtime.Gosched() // a browser has one thread, on which the run should start before the page is told of the save
		}
		return s, err
	case "settle":
		return nil, d.settle(r.ID, r.Value)
	case "keepMerge", "undoMerge":
		return nil, d.settleMerge(lang, r.Op == "keepMerge")
	case "insert":
		return d.insert(lang, r.Name, r.ID, r.Value)
	case "duplicate":
		return d.duplicate(lang, r.ID)
	case "remove":
		return nil, d.remove(lang, r.ID)
	case "history":
		return d.history(lang)
	case "repair":
		return nil, d.repair(lang)

	case "run":
		return nil, d.run(r.ID)
	case "prepare":
		d.prepare(r.ID, r.Value)
		return nil, nil
	case "runAll":
		return d.runMany(t.ctx, everyCell)
	case "runLong":
		return d.runMany(t.ctx, lackingLong)
	case "preview":
		d.preview(r.ID)
		return nil, nil
	case "slide":
		return nil, d.slide(r.ID, r.Name, r.Number)
	case "draw":
		return nil, d.draw(r.ID, r.Name, r.Pixels)
	case "stop":
		if d.stop(r.ID); r.ID == "" {
			d.stopBook("")
		}
		return nil, nil
	case "frame":
		return t.frame(r.ID, r.Item, r.Frame), nil
	case "runs":
		return d.runs(lang, r.ID)
	case "compare":
		return d.compare(look, r.ID, r.Runs), nil
	case "runBook":
		return nil, d.runBook(t.ctx, r.ID)
	case "stopBook":
		d.stopBook(r.ID)
		return nil, nil
	case "pin", "unpin":
		return nil, d.Workspace.Pin(d.chapter, r.ID, int(r.Number), r.Op == "pin")

	case "format":
		return gofmt(r.Value)
	case "diagnose":
		return d.diagnose(r.ID, r.Value), nil
	case "complete":
		return d.complete(r.ID, r.Value, r.Offset), nil
	case "typeset":
		return typedHTML(d.Workspace, r.Value), nil

	case "check":
		return d.check(t.ctx, r.ID)
	case "stopCheck":
		d.stopCheck(r.ID)
		return nil, nil
	case "hint":
		return nil, d.hint(r.ID)
	case "key":
		return d.key(lang, r.ID)
	case "selfMark":
		return nil, d.selfMark(r.ID, r.Number)

	case "student":
		return nil, d.setStudent(lang, r.Student)
	case "download":
		return d.download(lang, r.Unsaved)
	case "report":
		return d.report(t.ctx, export.Format(r.Name))
	case "project":
		return d.startProject(lang, r.Name)
	}
	return nil, unknownRequest(r)
}

// answerAny does what may be asked by any page, and reports whether r was that.
func (s *Notebook) answerAny(ctx context.Context, page socket, r request) bool {
	switch r.Op {
	case "rescue":
		body, err := s.rescue(ctx, r)
		page.reply(r, body, err)
	case "handover":
		var found any
		if page.handOver != nil {
			found = page.handOver(int(r.Number))
		}
		page.reply(r, found, nil)
	case "files", "addFile", "getFile", "removeFile", "archive":
		body, err := s.answerFiles(r)
		page.reply(r, body, err)
	default:
		return false
	}
	return true
}

// rescued says where text went that a page had not been able to save.
type rescued struct {
	saved
	Chapter heading `json:"chapter"`
}

// rescue saves text that was typed, in any chapter, in a page that has since been
// closed. It returns nil if the text is for a file of another workspace.
func (s *Notebook) rescue(ctx context.Context, r request) (*rescued, error) {
	for _, ch := range slices.Concat(s.Course.Chapters, s.projects()) {
		if absolute(s.Workspace.Path(ch)) == r.File {
			outcome, err := s.openChapter(ctx, ch).save(known(r.Lang), r)
			return &rescued{outcome, headingOf(ch, known(r.Lang))}, err
		}
	}
	return nil, nil
}
