package grade

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// A golden holds a check's pinned cases: the solution's under "", and each
// known mistake's under its id. With the latter, a students' edition can name
// a mistake whose code it lacks.
type golden map[string]*trace

// GoldenSuffix follows a question's id in the name of its golden file.
const GoldenSuffix = ".check.golden"

func (g golden) bytes() []byte {
	var b []byte
	for _, id := range slices.Sorted(maps.Keys(g)) {
		if id != "" {
			b = fmt.Appendf(b, "\nmistake %q\n", id)
		}
		for _, name := range g[id].withheld {
			b = fmt.Appendf(b, "withholds %q\n", name)
		}
		for _, c := range g[id].Cases {
			b = fmt.Appendf(b, "%s %q\n", event.PinnedCase, c.Name)
			for _, o := range c.Values {
				b = fmt.Appendf(b, "\t%s %q %s", o.Kind, o.Name, writeAll(o.Value))
				switch o.Kind {
				case event.Measured:
					b = fmt.Appendf(b, " %v", o.Tolerance)
				case event.Bounded:
					b = fmt.Appendf(b, " %v %v", o.Low, o.High)
				}
				b = append(b, '\n')
			}
		}
		if f := g[id].Failure; f != nil {
			b = fmt.Appendf(b, "fails %q %q\n", f.Cause, f.Message.EN)
		}
	}
	return b
}

// goldenFields is how many values follow each word that starts a line.
var goldenFields = map[string]int{"withholds": 1, "mistake": 1, "fails": 2, "pinned": 1, "holds": 2, "value": 3, "between": 4}

func parseGolden(data []byte) (golden, error) {
	t := &trace{}
	g := golden{"": t}
	for i, line := range strings.Split(string(data), "\n") {
		word, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		if word == "" {
			continue
		}
		list, rest, err := read("["+rest+"]", 0)
		if n := len(list.List); err != nil || rest != "" || n == 0 || n != goldenFields[word] {
			return nil, locale.F("line %d cannot be read", "第 %d 行无法识别", i+1)
		}
		fields := append(list.List, make([]event.Value, 3)...)
		switch name := unquote(fields[0].Word); word {
		case "mistake":
			t = &trace{}
			g[name] = t
		case "withholds":
			t.withheld = append(t.withheld, name)
		case "fails":
			t.Failure = &event.Failure{Cause: event.Cause(name)}
			t.Failure.Message = locale.Same(unquote(fields[1].Word))
		case string(event.Bounded):
			t.add(event.Observation{Kind: event.Bounded, Name: name, Value: fields[1], Low: fields[2].Number, High: fields[3].Number})
		default:
			t.add(event.Observation{Kind: event.Recorded(word), Name: name, Value: fields[1], Tolerance: fields[2].Number})
		}
	}
	return g, nil
}

func unquote(s string) string {
	if plain, err := strconv.Unquote(s); err == nil {
		return plain
	}
	return s
}

// SameGolden reports whether two golden files of a check agree within the
// check's own tolerances and ranges, as they must on any processor.
func SameGolden(a, b []byte) bool {
	x, errX := parseGolden(a)
	y, errY := parseGolden(b)
	return errX == nil && errY == nil && maps.EqualFunc(x, y, func(s, t *trace) bool {
		return !math.IsInf(s.distance(t), 1) && slices.Equal(s.withheld, t.withheld) &&
			slices.EqualFunc(s.Cases, t.Cases, func(c, d recorded) bool { return c.Name == d.Name })
	})
}

// Goldens runs each check on its solution and its known mistakes, and returns
// the pinned values by file name. It leaves out long questions unless asked.
func (g *Grader) Goldens(ctx context.Context, long bool) (map[string][]byte, error) {
	b, err := newBatch(ctx, g)
	if err != nil {
		return nil, err
	}
	defer b.close()
	var trials []trial
	for _, q := range g.lesson.Questions {
		if g.check(q) != nil && g.script.Solution(q) != nil && (long || !q.Cell.Has(lesson.TagLong)) {
			trials = append(trials, trial{question: q})
			for _, m := range g.key.Entry(q.ID).Mistakes {
				if m.Cell != nil {
					trials = append(trials, trial{question: q, mistake: m.ID})
				}
			}
		}
	}
	jobs, traces := make([]work, len(trials)), make([]*trace, len(trials))
	for i, t := range trials {
		jobs[i] = work{build: b.prepare(t), run: func() { traces[i] = b.trace(t) }}
	}
	if err := b.do(jobs); err != nil {
		return nil, err
	}
	goldens := map[string]golden{}
	for i, t := range trials {
		id := t.question.ID
		if err := t.unusable(traces[i]); err != nil {
			return nil, err
		}
		if t.mistake == "" {
			goldens[id] = golden{}
		}
		goldens[id][t.mistake] = traces[i].pinned()
		goldens[id][""].withheld = g.withheld(t.question)
	}
	files := map[string][]byte{}
	for id, pinned := range goldens {
		files[id+GoldenSuffix] = pinned.bytes()
	}
	return files, nil
}
