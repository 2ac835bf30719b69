package lesson

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
)

var answers = Answers{
	"double": {Code: "func Double(x int) int { return 2 * x }"},
	"pick":   {Ticked: []string{"B"}},
	"why":    {Text: "Because 因为."},
	"last":   {Code: "func Last() { _ = 1 }"},
}

func answered(t testing.TB) (chapter, copy *Lesson) {
	chapter = mustParse(t, sample(t, "lesson.md"))
	copy, err := chapter.With(Work{Answers: answers})
	if err != nil {
		t.Fatal(err)
	}
	return chapter, copy
}

// lost returns the questions whose answers are not as they were given.
func lost(w Work) []string {
	var ids []string
	for _, id := range slices.Sorted(maps.Keys(answers)) {
		got := w.Answers[id]
		if got.Line = 0; !reflect.DeepEqual(got, answers[id]) {
			ids = append(ids, id)
		}
	}
	return ids
}

func TestDeletingAnyLineCostsAtMostOneQuestion(t *testing.T) {
	chapter, copy := answered(t)
	lines := strings.SplitAfter(copy.Text(), "\n")
	for i, line := range lines {
		text := strings.Join(slices.Delete(slices.Clone(lines), i, i+1), "")
		if ids := lost(mustParse(t, text).Work(chapter)); len(ids) > 1 {
			t.Errorf("without line %d, %q: lost %v", i+1, line, ids)
		}
	}
}

func TestUnanswered(t *testing.T) {
	chapter := mustParse(t, sample(t, "lesson.md"))
	spaces := mustParse(t, strings.ReplaceAll(chapter.Text(), "\t", "    "))
	if w := spaces.Work(chapter); len(w.Answers)+len(w.Edited)+len(w.Scratch)+len(w.Problems) > 0 {
		t.Errorf("an untouched copy holds %+v", w)
	}
}

func TestCopyOlderThanAnOptionalExerciseIsNotDamaged(t *testing.T) {
	chapter, copy := answered(t)
	for tags, problems := range map[string]int{`"exercise", "optional"`: 0, `"exercise"`: 1} {
		revision := mustParse(t, chapter.Text()+"\n<!-- question id=\"new\" -->\n\n### New\n\n```go id=\"new\" tags=["+tags+"] points=1\nfunc New() {}\n```\n\n<!-- /question -->\n")
		if w := copy.Work(revision); len(w.Problems) != problems {
			t.Errorf("with the tags %s, the problems are %v", tags, w.Problems)
		}
	}
}

func TestWorkCarriesOverToARevision(t *testing.T) {
	chapter, copy := answered(t)
	copy, _ = copy.SetSource("first", "x := 5")
	copy, id, err := copy.InsertCell("double", "Double(4)")
	if err != nil {
		t.Fatal(err)
	}
	revision := mustParse(t, strings.ReplaceAll(chapter.Text(), "Write", "写出")+"\n```go id=\"new\"\n```\n")
	carried, err := revision.With(copy.Work(chapter))
	if err != nil {
		t.Fatal(err)
	}
	w := carried.Work(revision)
	if lost(w) != nil || w.Edited["first"] != "x := 5" || len(w.Scratch) != 1 || w.Scratch[0].ID != id || w.Scratch[0].After != "double" {
		t.Errorf("carried over %+v", w)
	}
}

func TestEditsUndo(t *testing.T) {
	chapter := mustParse(t, sample(t, "lesson.md"))
	must := func(l *Lesson, err error) *Lesson {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return l
	}
	l, id, err := chapter.InsertCell("first", "1")
	l = must(must(l, err).RemoveCell(id))
	l = must(must(l.SetSource("listed", "a\n```\nb")).SetSource("listed", chapter.Cell("listed").Source))
	l = must(must(l.SetTicked("pick", []string{"A", "B"})).SetTicked("pick", nil))
	l = must(must(l.SetWritten("why", "text")).SetWritten("why", ""))
	l = must(must(l.SetOutputs(map[string]string{"double": "a"})).SetOutputs(map[string]string{"first": chapter.Cell("first").Output}))
	l = must(must(l.SetFront("minutes", "long: very")).SetFront("chapter", "sample"))
	if want := strings.Replace(chapter.Text(), "minutes: 5", "minutes: 'long: very'", 1); l.Text() != want {
		t.Errorf("edits left this behind:\n%s", l.Text())
	}
	if _, err := l.RemoveCell("first"); err == nil {
		t.Error("a lesson's cell was removed")
	}
	if _, err := l.SetTicked("pick", []string{"Z"}); err == nil {
		t.Error("an option that does not exist was ticked")
	}
}

// Whatever is typed comes back as it was, and disturbs nothing else.
func FuzzTypedText(f *testing.F) {
	for _, seed := range []string{"", "```", "a\n ````\n", "<!-- /answer -->", "\\<!-- /question -->\n", "\t<!-- /output -->", "~~~\n- [x] A. a", "~~~go id=\"a\"", "> ```", "\ta\r\n\x00"} {
		f.Add(seed)
	}
	chapter, copy := answered(f)
	f.Fuzz(func(t *testing.T, typed string) {
		l, err1 := copy.SetSource("double", typed)
		l, err2 := l.SetWritten("why", typed)
		l, err3 := l.SetOutputs(map[string]string{"first": typed})
		l, err4 := Parse("a.md", l.Bytes())
		if err1 != nil || err2 != nil || err3 != nil || err4 != nil {
			t.Fatal(err1, err2, err3, err4)
		}
		others := slices.DeleteFunc(lost(l.Work(chapter)), func(id string) bool { return id == "double" || id == "why" })
		if l.Cell("double").Source != clean(typed) || l.Question("why").Answer != trimLines(clean(typed)) ||
			len(others)+len(l.Problems) > 0 || !slices.Equal(l.CellIDs(), chapter.CellIDs()) {
			t.Errorf("%q came back as\n%s", typed, l.Text())
		}
	})
}

// Any text parses, with unique ids, and survives every use.
func FuzzParse(f *testing.F) {
	chapter, copy := answered(f)
	f.Add(copy.Text())
	f.Add(sample(f, "answers.md"))
	f.Add("> - ```go id=\"a\"\n>   <!-- answer -->\n<!-- question kind=\"choice\" -->\n- [x] A.")
	f.Fuzz(func(t *testing.T, text string) {
		l, err := Parse("a.md", []byte(text))
		if err != nil {
			return
		}
		if ids := l.CellIDs(); len(slices.Compact(slices.Sorted(slices.Values(ids)))) != len(ids) {
			t.Errorf("ids repeat: %v", ids)
		}
		l.Key().ForStudents()
		_, _ = l.SetOutputs(nil)
		_, _ = l.With(copy.Work(chapter))
		_, _ = chapter.With(l.Work(chapter))
		_, _ = l.With(chapter.Work(l))
	})
}
