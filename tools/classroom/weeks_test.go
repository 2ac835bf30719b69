package classroom

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/tools/classroom/gradebook"
	"github.com/labbook/labbook/tools/classroom/record"
	"github.com/labbook/labbook/tools/testing/must"
)

// weeks returns the rows that have a file, after each download in turn has come under one name.
func weeks(t *testing.T, downloads ...tree) (rows []*record.Row) {
	dir, r := t.TempDir(), record.New()
	o := options(t, filepath.Join(dir, "download.zip"))
	o.Course = twoChapters(t)
	for _, files := range downloads {
		tree{"download.zip": files.zip()}.writeIn(t, dir)
		rows = nil
		for _, row := range place(t, o, r) {
			if row.File != nil {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

func TestNamesakesInDifferentWeeks(t *testing.T) {
	one, two := essay("a"), inChapterTwo(essay("b"))
	in := func(text, class string) string {
		return must.Get(must.Get(lesson.Parse("copy.md", []byte(text))).SetStudent(lesson.Student{Class: class})).Text()
	}
	const first, second = "Li_1_assignsubmission_file/a.md", "Li_7_assignsubmission_file/a.md"
	for i, c := range []struct {
		first, second tree
		same          bool
	}{
		{tree{"class1/张三.md": one}, tree{"class2/张三.md": two}, false},
		{tree{"软件一班/张三.md": one}, tree{"软件1班/张三.md": two}, true},
		{tree{first: in(one, "软件2301")}, tree{second: in(two, "计科2301")}, false},
		{tree{first: in(one, "计算机2301")}, tree{second: in(two, "计科2301班")}, true},
		{tree{first: sign(one, "", "李伟")}, tree{second: sign(two, "", "李薇")}, false},
		{tree{"张三.md": in(one, "1班")}, tree{"张三.md": in(two, "2班")}, false},
		{tree{first: in(one, "CS 1")}, tree{second: in(two, "CS 2")}, false},
		{tree{first: in(one, "软件2301班")}, tree{second: in(two, "一班")}, true},
	} {
		if rows := weeks(t, c.first, c.second); (rows[0].Student == rows[1].Student && !rows[0].Student.Undecided()) != c.same {
			t.Errorf("case %d: %s and %s", i, rows[0].Student.Label, rows[1].Student.Label)
		}
	}
}

func TestAWholeWorkspaceReplacesNoEarlierChapter(t *testing.T) {
	two := func(why string) string { return inChapterTwo(essay(why)) }
	rows := weeks(t,
		tree{"2023001/1.md": essay("due"), "2023001/2.md": two("begun"), "2023002/1.md": essay("b"), "2023004/1.md": essay("d")},
		tree{
			"2023001/1.md": essay("changed"), "2023001/2.md": two("done"), "2023002/2.md": two("b"),
			"2023003/1.md": essay("late"), "2023003/2.md": two("c"), "2023004/1.md": essay("again"),
		})
	var got []string
	for _, row := range rows {
		got = append(got, row.Answers()["why"].Text)
	}
	if strings.Join(got, " ") != "due b late again done b c" || !strings.Contains(fmt.Sprint(rows[0].Notes()), "another chapter") {
		t.Errorf("%v, with %v", got, rows[0].Notes())
	}
}

func TestAnAssignmentOfTwoChaptersMayBeHandedInAgain(t *testing.T) {
	class := tree{"2023001/1.md": essay("first"), "2023002/1.md": essay("b"), "2023002/2.md": inChapterTwo(essay("b")), "2023003/1.md": essay("c"), "2023003/2.md": inChapterTwo(essay("c"))}
	again := maps.Clone(class)
	again["2023001/1.md"], again["2023001/2.md"] = essay("second"), inChapterTwo(essay("a"))
	if got := weeks(t, class, again)[0].Answers()["why"].Text; got != "second" {
		t.Error(got)
	}
}

func TestMarkersShareCopiesOfOneSheet(t *testing.T) {
	o := options(t, tree{"ann.md": essay("a"), "bo.md": essay("b")}.write(t))
	expect(t, o)
	second := open(t, o, gradebook.WrittenXLSX)
	open(t, o, gradebook.WrittenXLSX).set("ann", "mark", 2).save()
	expect(t, o, "ann written 2")
	second.set("bo", "mark", 1).save()
	if s := expect(t, o, "ann written 2", "bo written 1"); !strings.Contains(fmt.Sprint(s.Notes), "older copy") {
		t.Error(s.Notes)
	}
}

func TestLeavingAFileOutLosesNoMark(t *testing.T) {
	dir := tree{
		"2023001.md": essay("a"), "2023001(1).md": essay("a") + "\n", "2023002.md": essay("b"), "2023002(1).md": essay("other"),
		"2023003.pdf": "%PDF\x00", "roster.csv": "id\n2023001\n2023002\n2023003\n",
	}.write(t)
	o := options(t, dir)
	o.Rosters = []string{filepath.Join(t.TempDir(), "roster.csv")}
	must.Do(os.Rename(filepath.Join(dir, "roster.csv"), o.Rosters[0]))
	expect(t, o)
	open(t, o, gradebook.WrittenXLSX).set("2023001", "mark", 2).set("2023002", "mark", 1).save()
	open(t, o, gradebook.OverridesXLSX).set("", "student", "2023003", "mark", 6).save()
	files := open(t, o, gradebook.FilesXLSX)
	for _, name := range []string{"2023001(1).md", "2023002(1).md", "2023003.pdf"} {
		files.set(filepath.Base(dir)+"/"+name, gradebook.AssignColumn, "-")
	}
	files.save()
	if s := expect(t, o, "2023001 written 2", "2023002 written 0", "2023003 total 6"); !strings.Contains(fmt.Sprint(s.Notes), "2023002(1).md, which you have left out") {
		t.Error(s.Notes)
	}
}

func TestLinesThatTheTeacherRenamesOrAdds(t *testing.T) {
	o := options(t, tree{"ann.md": essay("a")}.write(t))
	expect(t, o)
	open(t, o, gradebook.GradesXLSX).set("ann", "student", "Ann Lee", "total", 9).set("", "student", "cy", "total", 8).save()
	if s := expect(t, o, "ann total 9"); !strings.Contains(fmt.Sprint(s.Notes), `no line for "cy"`) {
		t.Error(s.Notes)
	}
}

func TestAnEditOfTheTermsTotalIsReported(t *testing.T) {
	o := options(t, tree{"ann.md": essay("a")}.write(t))
	expect(t, o)
	open(t, o, gradebook.TermXLSX).set("ann", "total", 5).save()
	if s := expect(t, o, "ann total 1"); !strings.Contains(fmt.Sprint(s.Notes), "5 is not read") {
		t.Error(s.Notes)
	}
}

func TestAnotherClassWithTheSameNumbersTakesNoMarks(t *testing.T) {
	dir := tree{"c/101.md": essay("a"), "a.csv": "id,name\n101,Ann\n102,Bo\n", "b.csv": "id,name\n101,Cy\n102,Di\n"}.write(t)
	o := options(t, filepath.Join(dir, "c"))
	o.Rosters = []string{filepath.Join(dir, "a.csv")}
	expect(t, o, "101 student_name Ann")
	o.Rosters = []string{filepath.Join(dir, "b.csv")}
	if _, err := Grade(t.Context(), o); err == nil || !strings.Contains(err.Error(), "both Ann and Cy") {
		t.Error(err)
	}
	o.Rosters = nil
	expect(t, o, "101 student_name Ann")
}

func TestMarksThatPassToAnotherStudentAreListed(t *testing.T) {
	dir := tree{"2023001.md": copyWith(), "2023002.md": essay("b")}.write(t)
	o := options(t, dir)
	expect(t, o)
	for _, move := range [][2]string{{"2023001.md", "spare"}, {"2023002.md", "2023001.md"}, {"spare", "2023002.md"}} {
		must.Do(os.Rename(filepath.Join(dir, move[0]), filepath.Join(dir, move[1])))
	}
	if s := expect(t, o); len(s.Changes) != 2 {
		t.Error(s.Changes)
	}
}

// Without its record, a folder is what the first release left: sheets that show no code.
func TestRenamingAFileWhileItsFolderMigrates(t *testing.T) {
	for name, c := range map[string]struct{ why, label string }{
		"robert.md": {"b", "robert"}, "2023002-bo.md": {"b", "2023002-bo"}, "bo.md": {"b", "bo"}, "Bo lab1.md": {"", "Bo lab1"},
	} {
		dir := tree{"ann.md": essay("a"), "bo.md": essay(c.why), "cy.md": essay("c")}.write(t)
		o := options(t, dir)
		expect(t, o)
		must.Do(os.RemoveAll(filepath.Join(o.Out, record.Dir)))
		open(t, o, gradebook.GradesXLSX).set("bo", "why", 2, "sum", 1).set("ann", "total", 9).save()
		must.Do(os.Rename(filepath.Join(dir, "bo.md"), filepath.Join(dir, name)))
		expect(t, o)
		if rows := grades(t, o); len(rows) != 3 || rows[c.label]["total"] != "4" || rows["ann"]["total"] != "9" || strings.Contains(output(o, gradebook.GradesCSV), "has changed") {
			t.Errorf("as %s:\n%s", name, output(o, gradebook.GradesCSV))
		}
	}
}

func TestACopierTakesNoMigratedRow(t *testing.T) {
	o := options(t, tree{"ann.md": essay("a"), "bo.md": essay("b"), "cy.md": essay("c")}.write(t))
	expect(t, o)
	must.Do(os.RemoveAll(filepath.Join(o.Out, record.Dir)))
	open(t, o, gradebook.GradesXLSX).set("bo", "why", 2).save()
	o.Paths = tree{"di.md": essay("b")}.paths(t)
	expect(t, o, "bo written 2", "di written 0")
}

func TestLinesJoinedByNameAloneAreListed(t *testing.T) {
	dir := t.TempDir()
	o := options(t, filepath.Join(dir, "download.zip"))
	o.Course = twoChapters(t)
	var s *Summary
	for _, text := range []string{essay("a"), inChapterTwo(essay("b"))} {
		tree{"download.zip": tree{"ann.md": text, "bo.md": sign(text, "2023002", "bo"), "2023003.md": text}.zip()}.writeIn(t, dir)
		s = expect(t, o)
	}
	if term := output(o, gradebook.TermCSV); strings.Count(term, "by name alone") != 1 || !strings.Contains(fmt.Sprint(s.Notes), "1 (ann)") {
		t.Errorf("%s%v", term, s.Notes)
	}
	// The teacher can say that the line is right, or that it is two students'.
	for _, c := range []struct {
		to    string
		lines int
	}{{"ann", 3}, {"Ann Smith", 4}} {
		files := open(t, o, gradebook.FilesXLSX)
		must.Do(files.SetCellValue(files.sheet, "C"+fmt.Sprint(files.line("download.zip/ann.md")+3), c.to))
		files.save()
		expect(t, o)
		if term := output(o, gradebook.TermCSV); strings.Contains(term, "by name alone") || strings.Count(term, "\n") != 1+c.lines {
			t.Errorf("after %s:\n%s", c.to, term)
		}
	}
}

func TestLinesForNobodyOnTheRosterAreListed(t *testing.T) {
	dir := tree{"c/Ann Lee.md": essay("a"), "c/visitor.md": essay("b"), "roster.csv": "name\nAnn Lee\nBo Chen\n"}.write(t)
	o := options(t, filepath.Join(dir, "c"))
	o.Rosters = []string{filepath.Join(dir, "roster.csv")}
	if s := expect(t, o); strings.Count(output(o, gradebook.TermCSV), "not on the roster") != 1 || !strings.Contains(fmt.Sprint(s.Notes), "1 (visitor)") {
		t.Error(s.Notes, output(o, gradebook.TermCSV))
	}
}
