package classroom

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/classroom/gradebook"
	"github.com/labbook/labbook/tools/classroom/page"
	"github.com/labbook/labbook/tools/classroom/record"
	"github.com/labbook/labbook/tools/testing/must"
)

// essay is a copy with the choice question right and no code, which needs no build.
func essay(why string) string {
	ch := sums.Chapters[0]
	answers := must.Get(ch.Key(locale.English)).Solutions()
	maps.DeleteFunc(answers, func(_ string, a lesson.Answer) bool { return a.Ticked == nil })
	answers["why"] = lesson.Answer{Text: why}
	return must.Get(must.Get(ch.Lesson(locale.English)).With(lesson.Work{Answers: answers})).Text()
}

// A book is a workbook as a teacher has it open.
type book struct {
	*excelize.File
	sheet string
}

func open(t *testing.T, o Options, name string) book {
	f := must.Get(excelize.OpenFile(filepath.Join(o.Out, name)))
	t.Cleanup(func() { _ = f.Close() })
	return book{f, f.GetSheetName(0)}
}

// line returns the number of the first line that has a cell, or with "" of the first blank one.
func (b book) line(cell string) int {
	rows := append(must.Get(b.GetRows(b.sheet)), nil)
	return 1 + slices.IndexFunc(rows, func(row []string) bool {
		return cell == "" && strings.Join(row, "") == "" || cell != "" && slices.Contains(row, cell)
	})
}

// set types values under titles, on the line that has a cell.
func (b book) set(cell string, titlesAndValues ...any) book {
	line, titles := b.line(cell), must.Get(b.GetRows(b.sheet))[0]
	for pair := range slices.Chunk(titlesAndValues, 2) {
		must.Do(b.SetCellValue(b.sheet, must.Get(excelize.CoordinatesToCellName(1+slices.Index(titles, pair[0].(string)), line)), pair[1]))
	}
	return b
}

func (b book) save() { must.Do(b.Save()) }

// expect grades, and compares cells of grades.csv, given as "student column value".
func expect(t *testing.T, o Options, cells ...string) *Summary {
	t.Helper()
	s, err := Grade(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	rows := grades(t, o)
	for _, cell := range cells {
		parts := strings.SplitN(cell, " ", 3)
		if got := rows[parts[0]][parts[1]]; got != parts[2] && (parts[1] != "notes" || parts[2] == "" || !strings.Contains(got, parts[2])) || rows[parts[0]] == nil {
			t.Fatalf("want %s, got %q in\n%s", cell, got, output(o, gradebook.GradesCSV))
		}
	}
	return s
}

func TestWrittenMarksSurvive(t *testing.T) {
	dir := tree{"hw_007_ann.md": essay("=So they cannot cancel."), "bo.md": essay("No idea."), "cy.md": essay("")}.write(t)
	o := options(t, dir)
	if s := expect(t, o, "hw_007_ann why "); s.Unmarked != 2 {
		t.Fatalf("before marking: %+v", s)
	}
	open(t, o, gradebook.WrittenXLSX).set("hw_007_ann", "mark", "3").save()
	if _, err := Grade(t.Context(), o); err == nil || !strings.Contains(err.Error(), "row 3") {
		t.Errorf("a mark above the maximum: %v", err)
	}
	open(t, o, gradebook.WrittenXLSX).set("hw_007_ann", "mark", "1,5", "comment", "Nearly <all> there").
		set("", "question", "why", "student", "cy", "mark", 1).set("", "question", "why", "student", "di", "mark", 2).save()
	o.Pattern = `hw_(?P<id>\d+)_(?P<name>\w+)`
	if s := expect(t, o, "ann_007 total 2.5", "cy written 1"); !strings.Contains(s.Notes[0].EN, `"di"`) || s.Rows[record.Graded] != 3 {
		t.Errorf("after a pattern and added lines: %+v", s)
	}

	o.Pattern = ""
	must.Do(os.Rename(filepath.Join(dir, "hw_007_ann.md"), filepath.Join(dir, "2023001-Anna.md")))
	must.Do(os.Remove(filepath.Join(o.Out, gradebook.WrittenXLSX)))
	tree{"di.md": essay("At last.")}.writeIn(t, dir)
	if s := expect(t, o, "2023001-Anna total 2.5", "2023001-Anna notes ", "di written 2"); s.Rows[record.Graded] != 4 {
		t.Errorf("after renaming: %+v", s)
	}

	o.Paths = tree{"2023001.md": essay("Changed.")}.paths(t)
	expect(t, o, "2023001-Anna total 2.5", "2023001-Anna notes has changed", "cy written 1")
	open(t, o, gradebook.WrittenXLSX).set("2023001-Anna", "note", "").save()
	o.Paths = nil
	expect(t, o, "2023001-Anna total 2.5")
	if ann := grades(t, o)["2023001-Anna"]; strings.Contains(ann["notes"], "changed") || !strings.Contains(output(o, ann["feedback"]), "Nearly &lt;all&gt; there") {
		t.Errorf("after looking again: %v", ann)
	}
}

func TestASheetLeftOpenChangesOnlyWhatWasTyped(t *testing.T) {
	o := options(t, tree{"ann.md": essay("a"), "bo.md": essay("b")}.write(t))
	expect(t, o)
	written := open(t, o, gradebook.WrittenXLSX)
	open(t, o, gradebook.GradesXLSX).set("ann", "why", 2).save()
	expect(t, o, "ann written 2")
	written.set("bo", "mark", 1).save()
	expect(t, o, "ann written 2", "bo written 1")
	open(t, o, gradebook.GradesXLSX).set("bo", "why", 0.5).save()
	expect(t, o, "bo written 0.5")
	written.save()
	expect(t, o, "bo written 0.5")
	// A blank in so old a sheet may be another marker's, who never saw the mark.
	written.set("bo", "mark", "").save()
	expect(t, o, "bo why 0.5")
	open(t, o, gradebook.WrittenXLSX).set("bo", "mark", "").save()
	expect(t, o, "ann written 2", "bo why ")

	// One that is saved while the run marks is not written over.
	o.Progress = func(int, int) { written.set("bo", "mark", 2).save() }
	expect(t, o, "bo why ")
	o.Progress = nil
	expect(t, o, "bo why 2")
}

func TestAFileThatCannotBeWrittenStopsNoOther(t *testing.T) {
	o := options(t, tree{"ann.md": essay("a")}.write(t))
	expect(t, o)
	open(t, o, gradebook.WrittenXLSX).set("ann", "mark", 2).save()
	blocked := filepath.Join(o.Out, page.ClassFile)
	must.Do(os.Remove(blocked))
	tree{"x": ""}.writeIn(t, blocked)
	if s, err := Grade(t.Context(), o); s == nil || err == nil || !strings.Contains(err.Error(), "close it") || grades(t, o)["ann"]["why"] != "2" {
		t.Errorf("%+v, %v", s, err)
	}
}

func TestOverrides(t *testing.T) {
	dir := tree{"c/ann.md": essay("a"), "c/bo.md": essay("b"), "roster.csv": "id,name\n001,ann\n002,bo\n003,cy\n"}.write(t)
	o := options(t, filepath.Join(dir, "c"))
	o.Rosters = []string{filepath.Join(dir, "roster.csv")}
	expect(t, o)
	o.Rosters = nil
	open(t, o, gradebook.OverridesXLSX).set("", "chapter", 1, "question", "sum", "student", "001", "mark", 1.5, "comment", "Right idea.").
		set("", "student", "cy", "mark", 9, "comment", "On paper.").save()
	open(t, o, gradebook.GradesXLSX).set("bo", "mean", 3, "score", 4, "total", 4).save()
	expect(t, o, "ann sum 1.5", "ann score 2.5", "ann notes sum is overridden", "003-cy total 9", "003-cy status missing", "bo total 4")
	if !strings.Contains(output(o, grades(t, o)["003-cy"]["feedback"]), "On paper.") || len(must.Get(os.ReadDir(filepath.Join(o.Out, gradebook.EditedDir)))) != 2 {
		t.Error("the comment is not on the page, or the edited sheets were not kept")
	}

	open(t, o, gradebook.WrittenXLSX).set("bo", "mark", 2).save()
	open(t, o, gradebook.TermXLSX).set("ann", "01-sums", 11).save()
	expect(t, o, "bo total 6", "ann total 11", "ann score 2.5")

	overrides := open(t, o, gradebook.OverridesXLSX)
	must.Do(overrides.RemoveRow(overrides.sheet, overrides.line("sum")))
	overrides.set("003-cy", "mark", "").save()
	expect(t, o, "ann score 1", "ann total 11", "003-cy total 0")

	open(t, o, gradebook.WrittenXLSX).set("ann", "mark", 1).save()
	open(t, o, gradebook.GradesXLSX).set("ann", "why", 2).save()
	if _, err := Grade(t.Context(), o); err == nil || !strings.Contains(err.Error(), "keep one of them") {
		t.Errorf("two sheets that disagree: %v", err)
	}
}

func TestTheTeacherAssignsFiles(t *testing.T) {
	dir := tree{
		"c/class1/张三.md": essay("one"), "c/class2/张三.md": essay("two"), "c/class2/01-sums.md": essay("three"), "c/class1/teacher.md": essay("key"),
		"roster.csv": "学号,姓名\n2023001,张三\n2023002,张三\n2023003,李四\n",
	}.write(t)
	o := options(t, filepath.Join(dir, "c"))
	o.Rosters = []string{filepath.Join(dir, "roster.csv")}
	if s := expect(t, o, "2023001-张三 status missing", "class1/张三 student_id "); len(s.Decisions) != 3 {
		t.Fatalf("%+v", s)
	}
	open(t, o, gradebook.WrittenXLSX).set("two", "mark", 2).save()
	open(t, o, gradebook.FilesXLSX).set("c/class1/张三.md", "assign_to", "张三").save()
	if _, err := Grade(t.Context(), o); err == nil || !strings.Contains(err.Error(), "may be") {
		t.Errorf("a name that two have: %v", err)
	}
	open(t, o, gradebook.FilesXLSX).set("c/class1/张三.md", "assign_to", 2023001).set("c/class2/张三.md", "student", "2023002").
		set("c/class2/01-sums.md", "assign_to", "李四").set("c/class1/teacher.md", "assign_to", "-").save()
	for range 2 {
		s := expect(t, o, "2023001-张三 file c/class1/张三.md", "2023002-张三 written 2", "2023003-李四 status graded")
		if len(s.Decisions) != 0 || len(grades(t, o)) != 3 {
			t.Fatalf("%+v", s)
		}
	}
	tree{"c/class2/张三.md": essay("again")}.writeIn(t, dir)
	expect(t, o, "2023002-张三 written 2", "2023002-张三 notes has changed")
}

func TestTheTeacherConfirmsFiles(t *testing.T) {
	dir := tree{
		"c/2022777-Ann Lee.md": essay("a"), "c/class1/bo.md": essay("b"), "c/class2/bo.md": essay("c"), "c/cy.md": essay("d"), "c/lab.md": essay("e"),
		"roster.csv": "id,name\n2023001,Ann Lee\n",
	}.write(t)
	o := options(t, filepath.Join(dir, "c"))
	o.Rosters = []string{filepath.Join(dir, "roster.csv")}
	expect(t, o)
	open(t, o, gradebook.FilesXLSX).set("c/2022777-Ann Lee.md", "assign_to", "2022777-Ann Lee").set("class1/bo", "assign_to", "class1/bo").
		set("c/lab.md", "assign_to", "cy").save()
	s := expect(t, o, "class1/bo file c/class1/bo.md", "class2/bo file c/class2/bo.md", "cy notes 2 attempts")
	if rows := grades(t, o); len(s.Decisions) != 0 || len(rows) != 5 || rows["2022777-Ann Lee"]["student_name"] != "Ann Lee" {
		t.Errorf("%v\n%s", s.Decisions, output(o, gradebook.GradesCSV))
	}
	open(t, o, gradebook.FilesXLSX).set("c/lab.md", "assign_to", "").save()
	if s := expect(t, o, "lab status graded"); len(s.Decisions) != 1 {
		t.Errorf("after taking it back: %v", s.Decisions)
	}
}

// twoChapters is the course with its chapter twice, as sums and as again.
func twoChapters(t *testing.T) *course.Course {
	dir := t.TempDir()
	must.Do(os.CopyFS(filepath.Join(dir, "01-sums"), sums.Chapters[0].FS))
	must.Do(os.CopyFS(filepath.Join(dir, "02-again"), sums.Chapters[0].FS))
	tree{"02-again/README.md": inChapterTwo(must.Get(sums.Chapters[0].Lesson(locale.English)).Text())}.writeIn(t, dir)
	return must.Get(course.Open(dir))
}

func inChapterTwo(text string) string {
	return strings.Replace(text, "chapter: sums", "chapter: again", 1)
}

func TestATermOfMoodleAssignments(t *testing.T) {
	dir := t.TempDir()
	o := options(t, filepath.Join(dir, "download.zip"))
	o.Course = twoChapters(t)
	tree{"download.zip": tree{
		"Ann Lee_1_assignsubmission_file/a.md": essay("a"), "Bo_2_assignsubmission_file/a.md": essay("b"), "Cy_3_assignsubmission_file/a.md": essay("c"),
	}.zip()}.writeIn(t, dir)
	expect(t, o)
	open(t, o, gradebook.WrittenXLSX).set("Ann Lee_1", "mark", 2).save()
	tree{
		"download.zip": tree{"Ann Lee_2_assignsubmission_file/a.md": inChapterTwo(essay("d"))}.zip(),
		"sheet.csv":    "Kennzeichnung,Vollständiger Name,Status,Bewertung,Bestwertung,Geändert\nTeilnehmer/in2,Ann Lee,,,\"120,00\",-\nTeilnehmer/in7,Bo,,,\"120,00\",-\n",
	}.writeIn(t, dir)
	o.Worksheet = filepath.Join(dir, "sheet.csv")
	expect(t, o)
	for name, want := range map[string]string{
		gradebook.TermCSV: "student,student_id,student_name,01-sums,02-again,total,max_total,notes\nAnn Lee_1,,Ann Lee,3,1,4,24,joined by name alone | 02-again: written answers to mark\n" +
			"Bo_2,,Bo,1,,1,24,01-sums: written answers to mark | 02-again: missing\n",
		"feedback/Bo_2_01-sums.html": "<blockquote>b</blockquote>",
		"upload/01-sums-moodle.csv":  "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\nParticipant 1,Ann Lee,3,12,-\nParticipant 2,Bo,1,12,-\n",
		"upload/02-again-moodle.csv": "Teilnehmer/in2,Ann Lee,,10,\"120,00\",-\nTeilnehmer/in7,Bo,,,\"120,00\",-\n",

		"upload/02-again-moodle-feedback.zip": "Ann Lee_2_assignsubmission_file_feedback.html",
	} {
		if got := output(o, name); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q:\n%.2000s", name, want, got)
		}
	}
}

func TestCanvasFiles(t *testing.T) {
	o := options(t, tree{"doejane_101_900_a.md": essay("a"), "team_2_201_901_b.md": essay("b"), "roe_102_902_c.md": essay("c"), "poe_103_text.html": "x"}.zipped(t))
	expect(t, o)
	// Roe handed in someone else's file, whose mark must not go to Roe's account.
	open(t, o, gradebook.FilesXLSX).set("roe_102", "assign_to", "2023009 Zed Young").save()
	s := expect(t, o)
	const want = "Student,ID,SIS User ID,SIS Login ID,Section,Sums\nPoints Possible,,,,,12\ndoejane,101,,,,1\nteam_2,201,,,,1\n"
	if got := output(o, "upload/01-sums-canvas.csv"); got != want || !strings.Contains(s.Notes[0].EN, "Zed Young") {
		t.Errorf("%s%v", got, s.Notes)
	}
	if got := output(o, "upload/01-sums-canvas-feedback.zip"); !strings.Contains(got, "team2_201_901_feedback.html") || strings.Contains(got, "_102_") {
		t.Error("the feedback is not named as Canvas reads it")
	}
}

func TestPartialCredit(t *testing.T) {
	o := options(t, tree{"ann.md": copyWith("sum", sumIs+"{ return 7 }")}.write(t))
	expect(t, o, "ann sum 0")
	o.Partial = new(true)
	expect(t, o)
	o.Partial = nil
	if s, got := expect(t, o), must.Get(strconv.ParseFloat(grades(t, o)["ann"]["sum"], 64)); got <= 0 || got >= 2 || s.Reused != 1 {
		t.Errorf("%v of 2, %+v", got, s)
	}
	o.Partial = new(false)
	if s := expect(t, o, "ann sum 0"); len(s.Changes) != 1 || !strings.HasSuffix(s.Changes[0].EN, "to 8") {
		t.Errorf("the changed total is not told: %v", s.Changes)
	}
}

func TestAnAnswerTooLongForACell(t *testing.T) {
	long := strings.Repeat("长", 40000) + "end"
	o := options(t, tree{"ann.md": essay(long)}.write(t))
	if expect(t, o, "ann notes too long"); !strings.Contains(output(o, "feedback/ann_01-sums.html"), long) {
		t.Error("the page does not have all of it")
	}
}

func TestTheStudentsEditionIsRefused(t *testing.T) {
	o := options(t, tree{"ann.md": essay("a")}.write(t))
	dir := t.TempDir()
	must.Do(os.CopyFS(filepath.Join(dir, "01-sums"), sums.Chapters[0].FS))
	tree{"01-sums/answers.md": string(must.Get(sums.Chapters[0].Key(locale.English)).ForStudents())}.writeIn(t, dir)
	o.Course = must.Get(course.Open(dir))
	if _, err := Grade(t.Context(), o); err == nil || !strings.Contains(err.Error(), "students' edition") {
		t.Error(err)
	}
}

// The first release's folder keeps its rows, marks and pages when another chapter is graded into it.
func TestAReleasedFolderMigrates(t *testing.T) {
	o := options(t, tree{"bob.md": essay("b")}.write(t))
	must.Do(os.CopyFS(o.Out, os.DirFS("../../testdata/released/marks")))
	tree{"feedback/bob_01-perceptron.html": "as it was"}.writeIn(t, o.Out)
	open(t, o, gradebook.GradesXLSX).set("2023001-张三", "train", 1).save()
	for range 2 {
		expect(t, o)
		const want = "2023001-张三,2023001,张三,16,,16,31,01-sums: missing\nbob,,bob,18,1,19,31,"
		if got := output(o, gradebook.TermCSV); !strings.Contains(got, want) || output(o, "feedback/bob_01-perceptron.html") != "as it was" {
			t.Fatal(got)
		}
	}
}

func TestAnonymousFeedbackForCanvas(t *testing.T) {
	o := options(t, tree{"LATE_anon_Ab3x_901_a.md": essay("a")}.zipped(t))
	if expect(t, o); !strings.Contains(output(o, "upload/01-sums-canvas-feedback.zip"), "anon_Ab3x_901_feedback.html") {
		t.Error("the feedback is not named as Canvas reads it")
	}
}
