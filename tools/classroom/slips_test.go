package classroom

import (
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/labbook/labbook/tools/classroom/gradebook"
	"github.com/labbook/labbook/tools/classroom/identity"
	"github.com/labbook/labbook/tools/classroom/roster"
)

// Each case is a download's names beside those of three other students, and the one that is asked about. 2023005 hands in nothing.
func TestANumberThatMayBeAClassmatesIsAskedAbout(t *testing.T) {
	class := []roster.Student{
		{Number: "2023001", Name: "张三"}, {Number: "2023005", Name: "李四"},
		{Number: "2023111", Name: "王五"}, {Number: "2023222", Name: "赵六"}, {Number: "2023333", Name: "孙七"},
	}
	for names, want := range map[string]string{
		"2023001-张三; 2023001":                   "2023001",
		"张三_5_assignsubmission_file/a; 2023001": "2023001",
		"2023001; 2023001(1); 2023001_v2":       "",
		"2023001-张三; 2023001; 2023005":          "",
		"2023001-张三; 2023111-王五":                "",
		"2023001-高斯":                            "2023001-高斯",
		"2023001-张三-高斯":                         "",
		"2023001-高斯; 2023111-高斯; 2023222-高斯":    "",
		"2023001-Green":                         "",
		"2023001-Green; 2023001-张三; 2023005":    "2023001-Green",
		"2023001-green; 2023001; 2023005":       "",
	} {
		var files []*identity.File
		for name := range strings.SplitSeq(names+"; 2023111; 2023222; 2023333", "; ") {
			files = append(files, &identity.File{Path: strings.Split("c/"+name+".md", "/"), Chapter: "01-sums", Answered: true})
		}
		identity.Read([][]*identity.File{files}, nil, class, nil, "The green line is 高斯's.")
		asked := ""
		for _, s := range identity.Resolve(files, class) {
			for _, f := range s.Files {
				if f.InDoubt() {
					asked += f.Claim.Unit
				}
				// An earlier run may have given out the mark.
				if s.Listed == nil || !f.Sure() {
					t.Errorf("%s: %s no longer counts", names, f.Name())
				}
			}
		}
		if asked != want {
			t.Errorf("%s: %q is asked about", names, asked)
		}
	}
}

// Where numbers run in order, most are a digit away from that of someone absent. Here that is 2023004.
func TestHandingInTwiceIsNotAskedAbout(test *testing.T) {
	for _, c := range []struct {
		first, second, classmate string
		asked                    int
	}{{"a", "a", "c", 0}, {"a", "b", "c", 1}, {"a", "a", "a", 1}} {
		t := newTeacher(test)
		t.roster("学号,姓名\n2023001,张三\n2023002,李四\n2023003,王五\n2023004,赵六\n")
		s := t.grade(tree{"2023001-张三.md": essay(c.first), "2023001_final.md": essay(c.second) + "\n", "2023002.md": essay(c.classmate), "2023003.md": essay("d")})
		if again := t.grade(nil); len(s.Decisions) != c.asked || len(again.Decisions) != c.asked {
			t.Errorf("%+v: %v, and then %v", c, s.Decisions, again.Decisions)
		}
	}
}

func TestOneSlipDrawsNoLaterFileAfterIt(test *testing.T) {
	t := newTeacher(test)
	t.roster("学号,姓名\n2023001,张三\n2023002,李四\n2023111,王五\n2023222,赵六\n")
	week := func(text string) tree {
		return tree{"2023001-张三.md": text, "2023001.md": text + "\n", "2023111.md": text, "2023222.md": text}
	}
	t.grade(week(essay("a")))
	t.enter(gradebook.FilesXLSX, "class.zip/2023001.md", gradebook.AssignColumn, "2023002")
	if s := t.grade(week(inChapterTwo(essay("b")))); len(s.Decisions) != 1 || !strings.Contains(s.Decisions[0].EN, "2023002-李四 none") {
		t.Error(s.Decisions)
	}
}

// Each case is one name a week, with no roster, and whether the term sheet says that two lines may be one student's.
func TestAMistypedNumberWithNoNameIsNamed(test *testing.T) {
	work := []string{essay("a"), inChapterTwo(essay("b")), inChapterThree(essay("c"))}
	for names, want := range map[string]bool{
		"2023001-张三 2023010": true, "2023001 2023007 2023001": true,
		"2023001 2023007": false, "2023001 2023077 2023001": false, "2023001-张三 2023010-李四": false,
	} {
		t := newTeacher(test)
		for week, name := range strings.Fields(names) {
			t.grade(tree{name + ".md": work[week]})
		}
		if term := output(t.Options, gradebook.TermCSV); strings.Contains(term, "same student") != want {
			t.Errorf("%s:\n%s", names, term)
		}
	}
}

func TestAFileBesideItsStudentsOnASiteIsAskedAbout(test *testing.T) {
	t := newTeacher(test)
	s := t.grade(tree{"张三_5_assignsubmission_file/a.md": essay("a"), "李四_6_assignsubmission_file/a.md": essay("b"), "1001张三.md": essay("c")})
	if len(s.Decisions) != 1 || !strings.HasPrefix(fmt.Sprint(s.Decisions[0]), "class.zip/1001张三.md") {
		t.Fatal(s.Decisions)
	}
	t.enter(gradebook.FilesXLSX, "1001张三", gradebook.AssignColumn, "张三")
	if s = t.grade(nil, "张三_5,,张三,1,", "李四_6"); s.Decisions != nil {
		t.Error(s.Decisions)
	}
}

func TestAnAnswerIsNotFollowedByTheSameQuestionTurnedRound(test *testing.T) {
	t := newTeacher(test)
	s := t.grade(tree{"张三.md": essay("a"), "李四.md": essay("b"), "王五.md": inChapterTwo(essay("c")), "1001张三.md": inChapterTwo(essay("d"))})
	if len(s.Decisions) != 1 {
		t.Fatal(s.Decisions)
	}
	file, _, _ := strings.Cut(s.Decisions[0].EN, ":")
	t.enter(gradebook.FilesXLSX, file, gradebook.AssignColumn, strings.TrimSuffix(path.Base(file), ".md"))
	if s = t.grade(nil); s.Decisions != nil {
		t.Error(s.Decisions)
	}
}

// 张三.md is the first file on the line of 2023007, which has a number all the same.
func TestALineWithANumberIsNotTheOneAskedAbout(test *testing.T) {
	t := newTeacher(test)
	s := t.grade(tree{"1001张三.md": essay("a"), "2023007-张三.md": inChapterTwo(essay("b")), "张三.md": inChapterThree(essay("c")),
		"李四.md": essay("d"), "王五.md": inChapterTwo(essay("e")), "赵六.md": inChapterThree(essay("f"))})
	if len(s.Decisions) != 1 || !strings.HasPrefix(s.Decisions[0].EN, "class.zip/1001张三.md") {
		t.Fatal(s.Decisions)
	}
	t.enter(gradebook.FilesXLSX, "class.zip/1001张三.md", gradebook.AssignColumn, "1001张三")
	if s = t.grade(nil); s.Decisions != nil {
		t.Error(s.Decisions)
	}
}
