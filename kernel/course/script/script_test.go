package script

import (
	"slices"
	"testing"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/testing/must"
)

func TestAnExerciseInALoneFileWaitsOnlyAtAGap(t *testing.T) {
	for code, held := range map[string]bool{
		"":                                    true,
		"func F() int { return 0 } // TODO":   true,
		"// TODO：填写\nfunc F() {}":             true,
		"// 请在TODO处作答\nfunc F() {}":           true,
		"x := 0 /* your code (TODO) */":       true,
		`func F() { panic("TODO: write F") }`: true,
		`func F() string { return "TODO" }`:   true,
		"x := TODO":                           true,
		"func F() int { return 1 }":           false,
		`fmt.Println("my TODO list")`:         false,
		"countTODO, TODOs := 1, 2":            false,
		"x := list.TODO":                      false,
		"x := 1 // counts the TODOs":          false,
	} {
		for tags, want := range map[string]bool{`["exercise"]`: held, `[]`: false} {
			l := must.Get(lesson.Parse("own.md", []byte(lesson.Fence(`go id="c" tags=`+tags, code))))
			if got := New(l, nil).Held("c"); got != want {
				t.Errorf("%q with tags %s: held is %v, want %v", code, tags, got, want)
			}
		}
	}
}

func TestMarkingHasEachExerciseWithItsSolution(t *testing.T) {
	builtIn := must.Get(course.Open(""))
	for _, ch := range builtIn.Chapters {
		s := must.Get(OfChapter(ch, locale.English, Options{Solutions: true}))
		if !slices.Equal(s.CellIDs(), s.chapter.CellIDs()) {
			t.Errorf("%s: the solutions changed which cells there are", ch.Name)
		}
		var got []*lesson.Question
		for q := range s.Exercises() {
			got = append(got, q)
			if c := s.StandIn(q); c.Hold || c.Source != s.key.Entry(q.ID).Solution.Source {
				t.Errorf("%s: what stands in for %s is not its solution", ch.Name, q.ID)
			}
		}
		want := slices.DeleteFunc(slices.Clone(s.chapter.Questions), func(q *lesson.Question) bool { return q.Kind != lesson.Code })
		if len(got) == 0 || !slices.Equal(got, want) {
			t.Errorf("%s: got %d exercises, want %d", ch.Name, len(got), len(want))
		}
	}
}

func TestAnExerciseNeedNotHaveItsQuestionsID(t *testing.T) {
	text := "<!-- question id=\"q\" -->\n\n" + lesson.Fence(`go id="c" tags=["exercise"]`, "func F() {}") + "\n<!-- /question -->\n"
	l := must.Get(lesson.Parse("README.md", []byte(text)))
	s := New(l, l)
	if c := s.StandIn(l.Question("q")); !s.Held("c") || c.ID != "q" || !c.Hold {
		t.Errorf("the cells are %v, and what stands in is %v", s.Cells, c)
	}
}

func TestAKeptRunKnowsItsCode(t *testing.T) {
	r := workspace.Run{Cell: "shown", Code: []workspace.Source{{ID: "first", Code: "x := 1"}, {ID: "shown", Code: "fmt.Println(x)"}}}
	for above, same := range map[[2]string]bool{{"x:=1", ""}: true, {"x := 1", "y := 2"}: true, {"x := 2", ""}: false, {"x := 1", "x++"}: false} {
		text := lesson.Fence(`go id="first"`, above[0]) + lesson.Fence(`go id="added"`, above[1]) + lesson.Fence(`go id="shown"`, "fmt.Println(x)")
		if New(must.Get(lesson.Parse("own.md", []byte(text))), nil).Repeats(r) != same {
			t.Errorf("below %q, Repeats is not %v", above, same)
		}
	}
}

// An exercise's cell may be known by its tag, its id or both.
func TestRunningAndMarkingAgreeOnWhatIsAnswered(t *testing.T) {
	const starter = "func F() int {\n\treturn 0 // TODO\n}"
	for _, fence := range []string{`go id="q" tags=["exercise"]`, `go id="q"`, `go id="c" tags=["exercise"]`} {
		file := func(code string) *lesson.Lesson {
			text := "<!-- question id=\"q\" points=1 -->\n\n" + lesson.Fence(fence, code) + "\n<!-- /question -->\n\n" + lesson.Fence(`go id="use"`, "F()")
			return must.Get(lesson.Parse("README.md", []byte(text)))
		}
		chapter := file(starter)
		id := chapter.Cells[0].ID
		if !chapter.Cells[0].Has(lesson.TagExercise) || !New(chapter, nil).Held(id) {
			t.Errorf("%s is not taken for an exercise", fence)
		}
		for code, answered := range map[string]bool{
			starter: false, "": false, " \n\t": false, "func F() int {\n\u00a0\u00a0return 0 // TODO\n}": false,
			"func F() int {\n\treturn 1 // TODO\n}": true, "func F() int { return 0 }": true,
		} {
			s, work := New(file(code), chapter), file(code).Work(chapter)
			if _, marked := work.Answers["q"]; marked != answered || s.Held(id) == answered || work.Problems != nil && answered {
				t.Errorf("%s with %q: held is %v, and the work is %+v", fence, code, s.Held(id), work)
			}
			if graph := s.Analysis(); graph.Diagnose("use") != nil || !slices.Contains(graph.Needs("use"), id) {
				t.Errorf("%s with %q: the cell below does not need the exercise: %v", fence, code, graph.Diagnose("use"))
			}
		}
	}
}
