package classroom

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/classroom/gradebook"
	"github.com/labbook/labbook/tools/classroom/record"
	"github.com/labbook/labbook/tools/testing/must"
)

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

func TestOnlyLinesThatMayBeOneAreNamed(test *testing.T) {
	for names, want := range map[[2]string]bool{
		{"854925332", "2023001-张三"}: true, {"2023001_Lee", "Ann Lee"}: true, {"zhangsan", "张三"}: true,
		{"2023002", "2023001-张三"}: false, {"2023001_Chen", "Ann Lee"}: false, {"张三", "李四"}: false,
	} {
		t := newTeacher(test)
		t.grade(tree{names[0] + ".md": essay("a")})
		if s := t.grade(tree{names[1] + ".md": inChapterTwo(essay("b"))}); strings.Contains(fmt.Sprint(s.Notes), "same student") != want {
			t.Error(names, s.Notes, s.Decisions)
		}
	}
}

func TestALineInDoubtDoesNotBorrowAName(test *testing.T) {
	t := newTeacher(test)
	t.roster("学号,姓名\n2023001,张三\n2026,孙七\n")
	t.grade(tree{"2023001.md": essay("a"), "lab1-2026.md": essay("b")}, "2023001,2023001,张三,1,", "2026-孙七,2026,孙七,,", "lab1-2026,,,1,")
}

func TestEachOfManyLinesThatMayBeOneIsNamed(test *testing.T) {
	t, first, second := newTeacher(test), tree{}, tree{}
	for i, name := range []string{"张三", "李四", "王五", "赵六", "孙七", "周八", "吴九", "郑十"} {
		first[fmt.Sprintf("202300%d.md", i)], second[name+".md"] = essay("a"), inChapterTwo(essay("b"))
	}
	t.grade(first)
	t.grade(second)
	if term := output(t.Options, gradebook.TermCSV); strings.Count(term, " / …") != len(first)+len(second) {
		t.Error(term)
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
