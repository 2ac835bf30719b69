package classroom

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/course/grade"
	"github.com/labbook/labbook/tools/classroom/record"
	"github.com/labbook/labbook/tools/testing/must"
)

// pupilOf returns the number of the one pupil whose line a row is on, or "" if it is of several.
func pupilOf(r *record.Record, row *record.Row) (number string) {
	if row.Student.Listed != nil {
		return row.Student.Number
	}
	for _, f := range r.FilesOf()(row.Student) {
		if number = cmp.Or(number, f.Answers["why"].Text); number != f.Answers["why"].Text {
			return ""
		}
	}
	return number
}

// The teacher gives each pupil a total for each chapter, handed in or not, at some time in a term of
// downloads, rosters, decisions, renamings and upgrades. It must count for that pupil from then on.
func TestMarksStayWithTheirStudents(t *testing.T) {
	kinds, both := append(slices.Sorted(maps.Keys(layouts)), slices.Sorted(maps.Keys(vagueLayouts))...), twoChapters(t)
	work := []string{essay("WHO"), inChapterTwo(essay("WHO"))}
	moved := 0
	for seed := range uint64(150) {
		rng := rand.New(rand.NewPCG(seed, 2))
		g := generated{signs: rng.IntN(2), class: generateClass(rng, false)}
		g.canvas = rng.Perm(len(g.class))
		roster := "id,name\n"
		for _, p := range g.class {
			roster += p.number + "," + p.name + "\n"
		}
		dir, r := tree{"roster.csv": roster}.write(t), record.New()
		o := options(t)
		o.Course = both
		for _, ch := range both.Chapters {
			r.Chapters[ch.Name] = &record.Chapter{Name: ch.Name, Blank: &grade.Report{Max: 10}}
		}
		var downloads [2]tree
		send := func(week int) {
			name := fmt.Sprint("week", week, ".zip")
			tree{name: downloads[week].nest().zip()}.writeIn(t, dir)
			o.Paths = []string{filepath.Join(dir, name)}
		}
		given := map[[2]string]string{} // by pupil and chapter, the key of the line that was marked
		events := []string{"download", "download", "roster", "decide", "decide", "decide", "undo", "rename", "upgrade"}
		rng.Shuffle(len(events)-2, func(i, j int) { events[i+2], events[j+2] = events[j+2], events[i+2] })
		for step, event := range events {
			switch o.Paths, o.Rosters = nil, nil; event {
			case "download":
				downloads[step], _ = g.download(rng, kinds[rng.IntN(len(kinds))], work[step])
				send(step)
			case "roster":
				o.Rosters = []string{filepath.Join(dir, "roster.csv")}
			case "decide", "undo":
				for _, f := range r.Files {
					// A file may be tied to another of its pupil's, or to itself.
					own := slices.DeleteFunc(slices.Clone(r.Files), func(g *record.File) bool { return g.Answers["why"].Text != f.Answers["why"].Text })
					switch choice := rng.IntN(6); {
					case event == "undo":
						f.To = ""
					case f.With == 0 && choice < 2:
						f.To = f.Answers["why"].Text
					case f.To == "" && choice == 2:
						f.With = own[rng.IntN(len(own))].ID
					}
				}
			case "rename":
				week := rng.IntN(2)
				if names := slices.Sorted(maps.Keys(downloads[week])); names != nil {
					name := names[rng.IntN(len(names))]
					text := downloads[week][name]
					delete(downloads[week], name)
					p := g.class[slices.IndexFunc(g.class, func(p pupil) bool { return strings.Contains(text, p.number) })]
					downloads[week][p.name+" "+p.number+".md"] = text
					send(week)
				}
			case "upgrade":
				// The first format knew the student of a mark only by the key and label that they had last.
				for _, row := range place(t, o, r) {
					for _, m := range r.Marks {
						if counted := row.Marks[m.Question]; counted != nil && counted.Comment == m.Comment {
							if m.Holder, m.Key, m.Student = nil, "", row.Student.Label; m.File == 0 {
								m.Key = row.Student.Key
							}
						}
					}
				}
				r.Format = 1
			}
			must.Do(r.Save(o.Out))
			r = must.Get(record.Open(o.Out))
			rows, counted := place(t, o, r), map[[2]string]bool{}
			for _, row := range rows {
				at, m := [2]string{pupilOf(r, row), row.Chapter.Name}, row.Marks[record.Total]
				if m == nil {
					continue
				} else if counted[at] = true; m.Comment != fmt.Sprint(at) {
					t.Fatalf("seed %d, %v: the mark for %s is on the line %s, of %v", seed, events[:step+1], m.Comment, row.Student.Label, at)
				} else if m.File == 0 && given[at] != row.Student.Key {
					moved++
				}
			}
			for at := range given {
				if !counted[at] {
					t.Fatalf("seed %d, %v: the mark for %v is lost", seed, events[:step+1], at)
				}
			}
			for _, row := range rows {
				if at := [2]string{pupilOf(r, row), row.Chapter.Name}; at[0] != "" && at[1] != "" && given[at] == "" && rng.IntN(2) == 0 {
					m := &record.Mark{Chapter: at[1], Question: record.Total, Student: row.Student.Label, Value: new(3.0), Comment: fmt.Sprint(at)}
					row.Attach(m)
					r.Set(m)
					given[at] = row.Student.Key
				}
			}
		}
	}
	if moved < 50 {
		t.Errorf("only %d marks without a file had to find their line again", moved)
	}
}
