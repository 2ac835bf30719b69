package classroom

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/grade"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/classroom/gradebook"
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

// A teacher grades one download after another into a folder.
type teacher struct {
	*testing.T
	Options
}

func newTeacher(t *testing.T) *teacher {
	o := options(t)
	dir := filepath.Dir(twoChapters(t).Chapters[0].Dir)
	must.Do(os.CopyFS(filepath.Join(dir, "03-last"), sums.Chapters[0].FS))
	tree{"03-last/README.md": inChapterThree(must.Get(sums.Chapters[0].Lesson(locale.English)).Text())}.writeIn(t, dir)
	o.Course = must.Get(course.Open(dir))
	return &teacher{t, o}
}

func inChapterThree(text string) string {
	return strings.Replace(text, "chapter: sums", "chapter: last", 1)
}

// grade runs with a download, or with nil without, and checks that the term sheet has lines that start so.
func (t *teacher) grade(files tree, lines ...string) *Summary {
	t.Helper()
	if t.Paths = nil; files != nil {
		t.Paths = []string{files.zipped(t)}
	}
	s, term := expect(t.T, t.Options), output(t.Options, gradebook.TermCSV)
	if lines != nil && strings.Count(term, "\n") != 1+len(lines) || slices.ContainsFunc(lines, func(line string) bool { return !strings.Contains(term, "\n"+line) }) {
		t.Fatalf("want %q in\n%s%v", lines, term, s.Notes)
	}
	return s
}

func (t *teacher) enter(name, line string, titlesAndValues ...any) {
	open(t.T, t.Options, name).set(line, titlesAndValues...).save()
}

func (t *teacher) roster(text string) {
	t.Rosters = []string{filepath.Join(tree{"roster.csv": text}.write(t), "roster.csv")}
}

func TestTwoLinesOfOneStudentAreNamedAndJoinedByOneEdit(test *testing.T) {
	one, two := essay("a"), inChapterTwo(essay("b"))
	for _, edit := range [][2]string{{"Ann Lee", "2023001"}, {"2023001", "Ann Lee"}} {
		t := newTeacher(test)
		t.grade(tree{"2023001.md": one, "2023002 Bo.md": one})
		s := t.grade(tree{"Ann Lee.md": two, "Ann Lee.pdf": "%PDF\x00", "2023002.md": two},
			"2023001,2023001,,1,,1,24,may be the same student as Ann Lee", "Ann Lee,,Ann Lee,,1,1,24,may be the same student as 2023001", "2023002 Bo,2023002,Bo,1,1,2,24,01-sums")
		if !strings.Contains(fmt.Sprint(s.Notes), "2 (2023001, Ann Lee)") {
			t.Error(s.Notes)
		}
		t.enter(gradebook.TermXLSX, edit[0], "student_id", edit[1])
		if s = t.grade(nil, "2023001,2023001,Ann Lee,1,1,2", "2023002 Bo"); strings.Contains(fmt.Sprint(s.Notes), "same student") {
			t.Error(s.Notes)
		}
		if s = t.grade(tree{"Ann Lee lab3.md": inChapterThree(one), "2023002.md": inChapterThree(one)}, "2023001,2023001,Ann Lee,1,1,1,3", "2023002 Bo"); s.Decisions != nil {
			t.Error(s.Decisions)
		}
	}
}

func TestMarksOfLinesThatJoinAndSplitAgain(test *testing.T) {
	t := newTeacher(test)
	t.grade(tree{"2023001.md": essay("a")})
	t.grade(tree{"Ann Lee.md": inChapterTwo(essay("b"))})
	t.enter(gradebook.TermXLSX, "2023001", "02-again", 4)
	t.enter(gradebook.TermXLSX, "Ann Lee", "01-sums", 3, "02-again", 5)
	t.grade(nil, "2023001,2023001,,1,4,", "Ann Lee,,Ann Lee,3,5,")
	t.enter(gradebook.FilesXLSX, "Ann Lee", gradebook.AssignColumn, "2023001")
	s := t.grade(nil, "2023001,2023001,Ann Lee,3,5,")
	if !strings.Contains(output(t.Options, gradebook.GradesCSV), "You also gave 4 to 2023001") || !strings.Contains(fmt.Sprint(s.Notes), "look at again: 1 (2023001)") {
		t.Error(s.Notes)
	}
	t.enter(gradebook.FilesXLSX, "class.zip/Ann Lee.md", gradebook.AssignColumn, "")
	t.grade(nil, "2023001,2023001,,1,4,", "Ann Lee,,Ann Lee,3,5,")
	t.enter(gradebook.TermXLSX, "Ann Lee", "student_id", "2023001")
	t.grade(nil)
	t.enter(gradebook.OverridesXLSX, "01-sums", "note", "")
	t.enter(gradebook.OverridesXLSX, "02-again", "note", "")
	t.grade(nil)
	if s = t.grade(nil, "2023001,2023001,Ann Lee,3,5,"); s.Notes != nil {
		t.Error(s.Notes)
	}
}

func TestAMarkDoesNotPassToTheNextHolderOfANumber(test *testing.T) {
	t := newTeacher(test)
	t.grade(tree{"2023020-Ann Lee.md": essay("a"), "2023003-Cy.md": essay("c")})
	t.grade(tree{"2023003-Cy.md": inChapterTwo(essay("c"))})
	t.enter(gradebook.TermXLSX, "2023020-Ann Lee", "02-again", 4)
	t.roster("id,name\n2023002,Ann Lee\n2023020,Bo Chen\n2023003,Cy\n")
	t.grade(nil, "2023020-Ann Lee,,Ann Lee,1,4,", "2023020-Bo Chen,2023020,Bo Chen,,,", "2023002-Ann Lee", "2023003-Cy")
	t.enter(gradebook.FilesXLSX, "2023020-Ann Lee", gradebook.AssignColumn, "2023002")
	t.enter(gradebook.TermXLSX, "2023020-Bo Chen", "01-sums", 2)
	t.grade(nil, "2023002-Ann Lee,2023002,Ann Lee,1,4,", "2023020-Bo Chen,2023020,Bo Chen,2,,", "2023003-Cy")
	// The registrar corrects a number, and gives the old one to a newcomer.
	t.roster("id,name\n2023002,Ann Lee\n2023021,Bo Chen\n2023020,Di Wu\n2023003,Cy\n")
	t.grade(nil, "2023002-Ann Lee,2023002,Ann Lee,1,4,", "2023021-Bo Chen,2023021,Bo Chen,2,,", "2023020-Di Wu,2023020,Di Wu,,,", "2023003-Cy")
}

func TestAMarkOnPaperOutlastsItsScan(test *testing.T) {
	dir := tree{"2023001.md": essay("a"), "scan.pdf": "%PDF\x00a", "王五2023003.pdf": "%PDF\x00b"}.write(test)
	t := newTeacher(test)
	t.Paths = []string{dir}
	t.roster("id,name\n2023001,张三\n2023002,李四\n2023003,王五\n")
	expect(test, t.Options)
	t.enter(gradebook.TermXLSX, "scan", "01-sums", 5)
	t.enter(gradebook.TermXLSX, "王五2023003", "01-sums", 6)
	t.enter(gradebook.FilesXLSX, "王五2023003", gradebook.AssignColumn, "-")
	must.Do(os.Rename(filepath.Join(dir, "scan.pdf"), filepath.Join(dir, "2023002.pdf")))
	expect(test, t.Options, "2023002 total 5", "2023003-王五 total 6")
}

// The record is as the first format's labbook wrote it. Today's rules join two of its lines to the
// roster's, and doubt a third. Each of these had an override for a chapter that was not handed in.
func TestARecordOfTheFirstFormatKeepsItsMarks(test *testing.T) {
	t := newTeacher(test)
	tree{record.Dir + "/record.json": string(must.Get(os.ReadFile("testdata/record-format-1.json")))}.writeIn(test, t.Out)
	for range 2 {
		s := t.grade(nil, "2023001-Tom,2023001,张三,3,1,", "李四的作业,2023002,李四,1,3,", "2023003-王五,2023003,王五,,4,", "2023004-Ben White,2023004,Ben White,,5,",
			"CS4810_2023005_lab1,2023005,Ann Lee,1,6,", "2023006,2023006,赵六,,1,", "Ben White - PSO,,Ben White PSO,1,8,")
		if overrides := output(t.Options, gradebook.GradesCSV); len(s.Notes) != 1 || !strings.Contains(overrides, "also gave 10 to 李四的作业") || !strings.Contains(overrides, "also gave 9 to CS4810") {
			t.Error(s.Notes, overrides)
		}
	}
}

func TestAFileThatIsGivenToALineStaysOnIt(test *testing.T) {
	one, two := essay("a"), inChapterTwo(essay("b"))
	// The lines are made by decisions, which the pictures follow.
	t := newTeacher(test)
	t.grade(tree{"Ann/0.png": "a\x00", "Ann/1.md": one, "Bo/0.png": "b\x00", "Bo/1.md": one})
	t.enter(gradebook.FilesXLSX, "class.zip/Ann/1.md", gradebook.AssignColumn, "Ann Lee")
	t.enter(gradebook.FilesXLSX, "class.zip/Bo/1.md", gradebook.AssignColumn, "Bo Chen")
	t.grade(tree{"Zed.md": two, "Xi.md": two})
	t.enter(gradebook.FilesXLSX, "Zed", gradebook.AssignColumn, "Ann Lee")
	t.enter(gradebook.FilesXLSX, "Xi", gradebook.AssignColumn, "Bo Chen")
	t.grade(nil, "Ann Lee,,Ann Lee,1,1,", "Bo Chen,,Bo Chen,1,1,")
	// Earlier records tied a file to the student's first, whatever that was.
	r := must.Get(record.Open(t.Out))
	for _, f := range r.Files {
		f.With = max(0, f.With-1)
	}
	must.Do(r.Save(t.Out))
	t.grade(nil, "Ann Lee,,Ann Lee,1,1,", "Bo Chen,,Bo Chen,1,1,")

	// The file that another was tied to turns out to be someone else's.
	t = newTeacher(test)
	t.grade(tree{"Ann Lee.md": one})
	t.grade(tree{"Ann Lee.md": two})
	t.grade(tree{"Zed.md": inChapterThree(one)})
	t.enter(gradebook.FilesXLSX, "Zed", gradebook.AssignColumn, "Ann Lee")
	t.grade(nil, "Ann Lee,,Ann Lee,1,1,1,")
	t.enter(gradebook.FilesXLSX, "01-sums", gradebook.AssignColumn, "2023002 Bo Chen")
	t.grade(nil, "Ann Lee,,Ann Lee,,1,1,", "2023002 Bo Chen,2023002,Bo Chen,1,,,")
}
