package grade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/engine"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/locale"
)

// Options says how to mark.
type Options struct {
	Platform engine.Platform
	// Engine is the compiler if there is one, unless it is session.Yaegi.
	// What yaegi refuses or is too slow for is not marked.
	Engine session.Engine
	// Limits apply to each check. A Time replaces DefaultTime; a check that
	// asks for longer still gets it.
	Limits worker.Limits
	// HideSeeded leaves the seeded cases' expected values out of the feedback.
	HideSeeded bool
	// NoCache keeps what checks record off the disk.
	NoCache bool
}

// Grader marks answers to one chapter. It is safe for concurrent use.
type Grader struct {
	options          Options
	name             string
	lesson, lessonZH *lesson.Lesson
	script           *script.Script // of lesson, with the key's solutions
	key, keyZH       *lesson.Key
	goldenFiles      map[string][]byte                 // by question
	goldens          map[string]func() (golden, error) // the same, parsed once
	data             fs.FS
	dataDigest       string
	cache            cache
	edition          string // identifies all of the above

	common     sync.Map // trial -> *trace, for the seed that everyone shares
	withheldBy sync.Map // *lesson.Question -> []string
}

// Submission is one learner's answers.
type Submission struct {
	Answers lesson.Answers
	Only    []string // the questions to mark; none means all
	Seed    uint32   // chooses the seeded cases

	redefined []redefinition
}

// New returns a grader for a chapter.
func New(ch *course.Chapter, o Options) (*Grader, error) {
	if o.Engine != session.Yaegi {
		if err := o.Platform.Compiler.Available(); err == nil {
			o.Engine = session.Go
		} else if o.Engine == session.Go {
			return nil, err
		} else {
			o.Engine = session.Yaegi
		}
	}
	g := &Grader{options: o, name: ch.Name, data: ch.Data(), dataDigest: ch.DataDigest(), goldenFiles: map[string][]byte{}, goldens: map[string]func() (golden, error){}}
	var errs [4]error
	g.lesson, errs[0] = ch.Lesson(locale.English)
	g.lessonZH, errs[1] = ch.Lesson(locale.Chinese)
	g.key, errs[2] = ch.Key(locale.English)
	g.keyZH, errs[3] = ch.Key(locale.Chinese)
	if err := cmp.Or(errs[:]...); err != nil {
		return nil, err
	}
	var err error
	if g.script, err = script.New(g.lesson, g.lesson).Solved(g.key); err != nil {
		return nil, err
	}
	for _, q := range g.lesson.Questions {
		if g.check(q) == nil {
			continue
		}
		if data, err := fs.ReadFile(ch.Goldens, q.ID+GoldenSuffix); err == nil {
			g.goldenFiles[q.ID] = data
			g.goldens[q.ID] = sync.OnceValues(func() (golden, error) { return parseGolden(data) })
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	if !o.NoCache {
		g.cache = openCache()
	}
	parts := []string{build(), fmt.Sprint(o.Engine, o.Limits, o.HideSeeded), g.lesson.Text(), g.lessonZH.Text(), g.dataDigest}
	if g.key != nil {
		parts = append(parts, g.key.File.Text(), g.keyZH.File.Text())
	}
	g.edition = digest(parts...)
	return g, nil
}

// Fingerprint identifies all that decides a submission's report.
func (g *Grader) Fingerprint(s Submission) string {
	parts := []string{g.edition, fmt.Sprint(s.Only, s.Seed)}
	for _, q := range g.lesson.Questions {
		a, answered := s.Answers[q.ID]
		parts = append(parts, fmt.Sprint(answered, a.Ticked), a.Code, string(g.goldenFiles[q.ID]))
	}
	return digest(parts...)
}

// Check marks one learner's answers to the given questions, or to all.
func (g *Grader) Check(ctx context.Context, answers lesson.Answers, only ...string) (*Report, error) {
	return g.CheckWork(ctx, lesson.Work{Answers: answers}, only...)
}

// CheckAll marks submissions that share their links, which are most of the
// cost of a build. It holds them all in memory: pass dozens, not thousands.
func (g *Grader) CheckAll(ctx context.Context, submissions []Submission) ([]*Report, error) {
	for _, s := range submissions {
		for _, id := range s.Only {
			if g.lesson.Question(id) == nil {
				return nil, course.Unknown(locale.F("question", "问题"), id, g.lesson.QuestionIDs())
			}
		}
	}
	b, err := newBatch(ctx, g)
	if err != nil {
		return nil, err
	}
	defer b.close()
	attempts := make([]*attempt, len(submissions))
	for i, s := range submissions {
		attempts[i] = b.newAttempt(s)
	}
	// Each step needs other programs, which are built together and then run.
	for _, step := range []func(*attempt) work{(*attempt).checkInOneNotebook, (*attempt).checkGuarded, (*attempt).retry, (*attempt).diagnose} {
		jobs := make([]work, len(attempts))
		each(len(attempts), func(i int) { jobs[i] = step(attempts[i]) })
		if err := b.do(jobs); err != nil {
			return nil, err
		}
	}
	reports := make([]*Report, len(attempts))
	for i, a := range attempts {
		reports[i] = a.report()
	}
	return reports, nil
}

func (a *attempt) report() *Report {
	r := &Report{Chapter: a.name}
	for _, q := range a.lesson.Questions {
		if !a.asks(q) {
			continue
		}
		m := Mark{ID: q.ID, Number: q.Number, Title: a.title(q), Kind: q.Kind, Optional: q.Optional, Points: q.Points}
		answer, answered := a.Answers[q.ID]
		if e := a.key.Entry(q.ID); e != nil && q.Kind != lesson.Written {
			m.Hidden = e.Hidden
		}
		switch {
		case !answered:
			m.Status = Unanswered
		case m.Hidden && a.outcomes[q.ID] == nil: // it is a choice, or it compiles
			m.Status, m.Message = Answered, locale.F("Your teacher marks this question after you hand it in.", "此问题在提交之后由教师评分。")
		case q.Kind == lesson.Choice:
			a.markChoice(&m, answer.Ticked)
		case q.Kind == lesson.Written:
			m.Status = Answered
		case a.outcomes[q.ID] == nil:
			m.Status, m.Message = NotMarked, noKey()
		default:
			a.explain(&m, a.outcomes[q.ID])
			a.noteEdits(&m, q, a.outcomes[q.ID])
		}
		r.add(m)
	}
	return r
}

func (s Submission) asks(q *lesson.Question) bool {
	return len(s.Only) == 0 || slices.Contains(s.Only, q.ID)
}

func (g *Grader) title(q *lesson.Question) locale.Text {
	title := locale.Same(cmp.Or(q.Title, q.ID))
	if zh := g.lessonZH.Question(q.ID); zh != nil && zh.Title != "" {
		title.ZH = zh.Title
	}
	return title
}

func (g *Grader) entryZH(id string) *lesson.Entry { return cmp.Or(g.keyZH.Entry(id), g.key.Entry(id)) }

// check returns the check of a code question, or nil.
func (g *Grader) check(q *lesson.Question) *lesson.Cell {
	if e := g.key.Entry(q.ID); e != nil && q.Cell != nil {
		return e.Check
	}
	return nil
}

// golden returns a question's pinned values, or nil if it has none.
func (g *Grader) golden(q *lesson.Question) (golden, error) {
	if parsed, ok := g.goldens[q.ID]; ok {
		return parsed()
	}
	return nil, nil
}
