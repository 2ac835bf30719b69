package notebook

import (
	"cmp"
	"reflect"
	"sync"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render/figure"
)

// tab is one page that shows a chapter. It remembers what the page has been told,
// and tells it only the difference, so a slow page skips states instead of
// falling behind or holding up a cell.
type tab struct {
	socket
	open  *openChapter
	stale chan struct{} // the chapter has changed

	look    look          // guarded by open.mu
	notices []locale.Text // likewise

	toldNoCompiler bool // likewise

	mu       sync.Mutex // held while the page is being told
	views    *viewMaker
	revision int
	marked   int
	damage   troubleView
	told     map[string]any // the last news of each kind
	states   map[string]cellState
	items    map[string][]item
}

func newTab(s socket, d *openChapter, look look) *tab {
	return &tab{socket: s, open: d, stale: make(chan struct{}, 1), look: look, told: map[string]any{}}
}

// look is how a page wants things shown.
type look struct {
	lang   locale.Lang
	layout figure.Layout
}

func lookOf(lang locale.Lang, narrow bool) look {
	if narrow {
		return look{known(lang), figure.Narrow}
	}
	return look{known(lang), figure.Wide}
}

func (t *tab) currentLook() look {
	t.open.mu.Lock()
	defer t.open.mu.Unlock()
	return t.look
}

func (t *tab) setLook(l look) {
	t.open.mu.Lock()
	defer t.open.mu.Unlock()
	t.look = l
}

func (t *tab) follow() {
	for {
		select {
		case <-t.ctx.Done():
			return
		case <-t.stale:
			t.update()
		}
	}
}

// tell sends news unless it is the same as the last of its kind.
func (t *tab) tell(kind string, body any) {
	if !reflect.DeepEqual(t.told[kind], body) {
		t.told[kind] = body
		t.send(kind, body)
	}
}

type fieldsView struct {
	File      string              `json:"file"`
	Revision  int                 `json:"revision"`
	Values    map[string]string   `json:"values"`
	Conflicts map[string][]string `json:"conflicts"`
}

type troubleView struct {
	Message    *locale.Text `json:"message"` // nil if all is well
	Repairable bool         `json:"repairable"`
}

// update brings the page up to date. Drawing and sending happen with the chapter unlocked.
func (t *tab) update() {
	t.mu.Lock()
	defer t.mu.Unlock()
	d, look := t.open, t.currentLook()
	if t.views == nil || t.views.look != look {
		if err := t.startOver(look); err != nil {
			t.tell("trouble", troubleView{Message: new(locale.Of(err))})
			return
		}
	}

	d.mu.Lock()
	c, revision, trouble, notices := d.copy, d.revision, d.trouble, t.notices
	t.notices = nil
	edited := revision != t.revision
	var states map[string]cellState
	var progress *progressView
	if c != nil {
		states = d.states(t.views.Needs)
	}
	if c != nil && (edited || d.marked != t.marked) {
		p, err := d.progress(look.lang)
		progress, trouble = &p, cmp.Or(trouble, err)
	}
	t.revision, t.marked = revision, d.marked
	d.mu.Unlock()

	if c != nil && edited {
		t.send("fields", fieldsView{absolute(c.Path), revision, workspace.Fields(c.Lesson), c.Conflicts})
		var merged *locale.Text
		if len(c.Restored) > 0 {
			merged = new(c.MergeNotice())
		}
		t.tell("merged", merged)
	}
	if progress != nil {
		t.tell("progress", progress)
	}
	t.tellCells(states)
	if c != nil && edited {
		t.damage = damage(c)
		if view, err := t.views.view(c); err != nil {
			t.damage = troubleView{Message: new(locale.Of(err))}
		} else {
			view.Workspace = absolute(d.Workspace.Dir)
			t.tell("chapter", view)
		}
	}
	if trouble != nil {
		t.tell("trouble", troubleView{Message: new(locale.Of(trouble))})
	} else {
		t.tell("trouble", t.damage)
	}
	for _, notice := range notices {
		t.send("notice", notice)
	}
}

// damage describes the first thing that a hand edit has broken in the file.
func damage(c *workspace.Copy) troubleView {
	problems := c.Work(c.Original).Problems
	for _, cell := range c.Original.Cells {
		if c.Cell(cell.ID) == nil {
			problems = append(problems, lesson.Problem{Message: locale.F("cell %s is not in the file", "文件中找不到单元格 %s", cell.ID)})
		}
	}
	if len(problems) == 0 {
		return troubleView{}
	}
	where := locale.Same(c.Path)
	if line := problems[0].Line; line > 0 {
		where = locale.F("%s, line %d", "%s 第 %d 行", c.Path, line)
	}
	return troubleView{new(locale.F("%v: %v", "%v：%v", where, problems[0].Message)), true}
}

// startOver forgets what the page was told, so that it is told again in another look.
func (t *tab) startOver(look look) (err error) {
	ch, lang := t.open.chapter, look.lang
	views := &viewMaker{course: t.open.Course, workspace: t.open.Workspace, chapter: ch, look: look}
	if views.book, err = ch.Lesson(lang); err != nil {
		return err
	}
	if views.blank, err = workspace.Blank(ch, lang); err != nil {
		return err
	}
	if views.key, err = ch.Key(lang); err != nil {
		return err
	}
	if ch.Alone() {
		views.book = &lesson.Lesson{} // every cell of a project is the learner's own
	}
	var given bool
	if views.Outline, given = t.open.Outlines[ch.Name]; !given {
		views.Outline = OutlineOf(views.book)
	}
	t.views, t.revision, t.told = views, 0, map[string]any{}
	t.states, t.items = map[string]cellState{}, map[string][]item{}
	return nil
}
