package grade

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sebdah/goldie/v2"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/engine/native"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/testing/must"
	"github.com/labbook/labbook/tools/testing/testmain"
)

func TestMain(m *testing.M) { testmain.WithWorkers(m) }

const sample = "testdata/course"

func graderFor(dir string, o Options) *Grader {
	o.Platform = native.Platform
	o.NoCache, o.Limits = true, worker.Limits{Time: 400 * time.Millisecond}
	return must.Get(New(must.Get(course.Open(dir)).Chapters[0], o))
}

// right returns correct answers with some replaced; "" removes one.
func right(changes ...string) lesson.Answers {
	answers := lesson.Answers{
		"sum":    {Code: "func Sum(v []float64) float64 { return floats.Sum(v) }"},
		"mean":   {Code: "func Mean(v []float64) float64 { return Sum(v) * (1 / float64(len(v))) }"},
		"spread": {Code: "func Spread(v []float64) (d []float64) {\n\tfor _, x := range v {\n\t\td = append(d, Square(Mean(v)-x))\n\t}\n\treturn d\n}"},
	}
	for i := 0; i < len(changes); i += 2 {
		answers[changes[i]] = lesson.Answer{Code: changes[i+1]}
	}
	maps.DeleteFunc(answers, func(_ string, a lesson.Answer) bool { return a.Code == "" })
	return answers
}

// verdicts lists the answered questions that did not pass.
func verdicts(r *Report) string {
	var list []string
	for _, m := range r.Marks {
		if m.Status != Passed && m.Status != Unanswered {
			list = append(list, strings.TrimSpace(fmt.Sprint(m.ID, " ", m.Status, " ", m.Mistake, m.WaitsFor)))
		}
	}
	return strings.Join(list, "; ")
}

type scenario struct {
	name    string
	answers lesson.Answers
	want    string
}

const (
	sumIs      = "func Sum(v []float64) float64 "
	skipsFirst = sumIs + "{ return floats.Sum(v) - v[0] }"
	hardcoded  = sumIs + "{ if len(v) == 3 { return 7 }; return 3 }"
)

// markAll checks scenarios together, and returns all their feedback.
func markAll(t *testing.T, g *Grader, scenarios []scenario) []byte {
	t.Helper()
	submissions := make([]Submission, len(scenarios))
	for i, s := range scenarios {
		submissions[i].Answers = s.answers
	}
	var text []byte
	for i, r := range must.Get(g.CheckAll(t.Context(), submissions)) {
		if got := verdicts(r); got != scenarios[i].want {
			t.Errorf("%s: %q, want %q", scenarios[i].name, got, scenarios[i].want)
		}
		text = fmt.Appendf(text, "== %s: %v of %v\n", scenarios[i].name, r.Score, r.Max)
		for _, m := range r.Marks {
			if _, answered := scenarios[i].answers[m.ID]; answered && m.Status == Unanswered {
				t.Errorf("%s: the answer to %s was overlooked", scenarios[i].name, m.ID)
			}
			if m.Message.EN != "" {
				text = fmt.Appendf(text, "%s\n", locale.Join(locale.Same("\n"), m.Message, m.Detail).EN)
				text = fmt.Appendf(text, "%s\n", locale.Join(locale.Same("\n"), m.Message, m.Detail).ZH)
			}
			if f := m.Failure; f != nil {
				text = fmt.Appendf(text, "%s in %s, line %d\n", f.Cause, f.Cell, f.Line)
			}
		}
	}
	return text
}

func TestMarks(t *testing.T) {
	goldie.New(t).Assert(t, "feedback", markAll(t, graderFor(sample, Options{}), []scenario{
		{"all right", right(), ""},
		{"a known mistake", right("sum", skipsFirst), "sum failed skips-first"},
		{"a known mistake that panics", right("sum", sumIs+"{\n\tn := len(v)\n\treturn v[n]\n}"), "sum failed past-the-end"},
		{"a mistake's pinned value only", right("sum", sumIs+"{ return 6 }"), "sum failed"},
		{"hard-coded", right("sum", hardcoded), "sum failed"},
		{"a syntax error", right("sum", sumIs+"{\n\treturn (\n}"), "sum failed"},
		{"an unanswered prerequisite", right("sum", ""), ""},
		{"an endless prerequisite", right("sum", sumIs+"{ for {} }"), "sum failed"},
		{"an endless statement", right("sum", "n := 0\nfor n >= 0 {\n}\n"+sumIs+"{ return float64(n) }"), "sum failed"},
		{"two slips", right("sum", skipsFirst, "mean", "func Mean(v []float64) float64 { return Sum(v) }"), "sum failed skips-first; mean failed"},
		{"another signature", right("mean", "func Mean(a, b float64) float64 { return a }"), "mean failed"},
		{"another name", right("mean", "func mean(v []float64) float64 { return 1 }"), "mean failed"},
		{"a helper in a failed answer", right("sum", skipsFirst+"\nfunc count(v []float64) float64 { return float64(len(v)) }",
			"mean", "func Mean(v []float64) float64 { return Sum(v) / count(v) }"), "sum failed skips-first"},
		{"the check's helper redefined", right("mean", "func Near(a, b float64) bool { return true }\n"+
			"func Mean(v []float64) float64 { if len(v) == 2 { return 0 }; return Sum(v) / 3 }"), "mean failed"},
		{"another question's helper redefined", right("sum", "func Square(x float64) float64 { return x }\n"+sumIs+"{ return Square(floats.Sum(v)) }"), ""},
		{"the recorder called", right("sum", sumIs+`{ record.Value("sum", 7); return 0 }`), "sum failed"},
		{"a wrong element", right("spread", "func Spread([]float64) []float64 { return []float64{0, 4, 4.0000001} }"), "spread failed"},
		{"a wrong length", right("spread", "func Spread([]float64) []float64 { return nil }"), "spread failed"},
		{"not a number", right("sum", sumIs+"{ return math.NaN() }"), "sum failed"},
		{"a tie", right("steps", "func Steps() int { return 182 }"), ""},
		{"near a mistake", right("steps", "func Steps() int { return 7 }"), "steps failed undivided"},
		{"far from it", right("steps", "func Steps() int { return 179 }"), "steps failed"},
		{"a long question", right("patience", "func Patience() float64 { return 0.98 }"), "patience failed"},
		{"all the right ticks", lesson.Answers{"pick": {Ticked: []string{"C", "A"}}, "why": {Text: "."}}, "why answered"},
		{"too few ticks", lesson.Answers{"pick": {Ticked: []string{"A"}}}, "pick failed A"},
		{"every tick", lesson.Answers{"pick": {Ticked: []string{"A", "B", "C"}}}, "pick failed A+B+C"},
	}))
}

func TestCasesAreCounted(t *testing.T) {
	codes := []string{right()["sum"].Code, hardcoded, sumIs + "{ panic(0) }", "func ("}
	var submissions []Submission
	for _, code := range codes {
		submissions = append(submissions, Submission{Answers: right("sum", code), Only: []string{"sum"}})
	}
	want := []Cases{{4, 4}, {1, 4}, {0, 4}, {}}
	for i, r := range must.Get(graderFor(sample, Options{}).CheckAll(t.Context(), submissions)) {
		if got := r.Marks[0].Cases; got != want[i] {
			t.Errorf("%s: %v, want %v", codes[i], got, want[i])
		}
	}
}

func TestPinnedValues(t *testing.T) {
	for dir, chapter := range map[string]string{sample: "01-sums", guarded: "01-guess"} {
		g := goldie.New(t, goldie.WithFixtureDir(filepath.Join(dir, chapter, "golden")), goldie.WithNameSuffix(""))
		files := must.Get(graderFor(dir, Options{}).Goldens(t.Context(), false))
		if len(files) == 0 {
			t.Errorf("%s has no pinned values", chapter)
		}
		for name, data := range files {
			g.Assert(t, name, data)
			if again := must.Get(parseGolden(data)).bytes(); string(again) != string(data) {
				t.Errorf("%s reads back as\n%s", name, again)
			}
		}
	}
}

// edition returns a copy of the sample course with one file changed.
func edition(t *testing.T, name string, change func(text string) string) string {
	dir := t.TempDir()
	path := filepath.Join(dir, "01-sums", name)
	must.Do(os.CopyFS(dir, os.DirFS(sample)))
	must.Do(os.WriteFile(path, []byte(change(string(must.Get(os.ReadFile(path))))), 0o644))
	return dir
}

func TestStudentsEdition(t *testing.T) {
	dir := edition(t, "answers.md", func(key string) string { return string(must.Get(lesson.Parse("", []byte(key))).Key().ForStudents()) })
	markAll(t, graderFor(dir, Options{}), []scenario{
		{"all right", right(), ""},
		{"a known mistake", right("sum", skipsFirst), "sum failed skips-first; mean waiting sum; spread waiting sum"},
		{"an unanswered prerequisite", right("mean", ""), "spread waiting mean"},
		{"a syntax error", right("mean", "func ("), "mean failed; spread waiting mean"},
		{"a choice", lesson.Answers{"pick": {Ticked: []string{"B"}}}, "pick failed B"},
	})
}

func TestAFaultyKeyNeverFailsAnAnswer(t *testing.T) {
	for name, change := range map[string][2]string{
		"golden/spread" + GoldenSuffix: {"[0 4 4]", "[0 4 5]"},
		"answers.md":                   {`Spread([]float64{3, 1, 5})`, "Spread(missing)"},
	} {
		dir := edition(t, name, func(text string) string { return strings.Replace(text, change[0], change[1], 1) })
		markAll(t, graderFor(dir, Options{}), []scenario{{name, right(), "spread not-marked"}})
	}
}

func TestWithoutTheCompiler(t *testing.T) {
	markAll(t, graderFor(sample, Options{Engine: session.Yaegi}), []scenario{
		{"all right", right(), ""},
		{"a known mistake", right("sum", skipsFirst), "sum failed skips-first"},
		{"too slow", right("sum", sumIs+"{ for {} }"), "sum not-marked"},
		{"refused", right("sum", sumIs+"{ c := make(chan float64); go func() { c <- floats.Sum(v) }(); select { case x := <-c: return x } }"), "sum not-marked"},
	})
}

func TestOneQuestionAlone(t *testing.T) {
	g := graderFor(sample, Options{})
	if r := must.Get(g.Check(t.Context(), right("sum", skipsFirst), "spread")); len(r.Marks) != 1 || !r.Passed() || r.Score != 4 {
		t.Errorf("on top of a wrong answer: %+v", r)
	}
	if _, err := g.Check(t.Context(), nil, "sprad"); err == nil || !strings.Contains(err.Error(), "spread") {
		t.Errorf("a mistyped id: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := g.Check(ctx, right()); err == nil {
		t.Error("an interrupted check gave a report")
	}
}

func TestSeedsDifferAndCanBeHidden(t *testing.T) {
	s := Submission{Answers: right("sum", hardcoded), Only: []string{"sum"}}
	other := s
	other.Seed = 7
	shown := must.Get(graderFor(sample, Options{}).CheckAll(t.Context(), []Submission{s, other}))
	hidden := must.Get(graderFor(sample, Options{HideSeeded: true}).CheckAll(t.Context(), []Submission{s}))
	detail := shown[0].Marks[0].Detail.EN
	expected := detail[strings.LastIndex(detail, " "):]
	if detail == shown[1].Marks[0].Detail.EN || strings.Contains(fmt.Sprint(hidden[0]), expected) {
		t.Errorf("seed 0:\n%s\nseed 7:\n%v\nhidden:\n%v", detail, shown[1].Marks[0].Detail, hidden[0].Marks[0].Detail)
	}
}

func TestTheCacheFollowsEdits(t *testing.T) {
	g := graderFor(sample, Options{})
	g.cache = cache(t.TempDir())
	for range 2 {
		markAll(t, g, []scenario{{"right", right(), ""}})
		markAll(t, g, []scenario{{"edited", right("sum", skipsFirst), "sum failed skips-first"}})
	}
	if len(must.Get(os.ReadDir(string(g.cache)))) == 0 {
		t.Error("nothing was cached")
	}
}

func TestFirstDifference(t *testing.T) {
	for _, c := range [][3]string{
		{"[[1 2] [3 5]]", "[[1 2] [3 4]]", "x[1][1] is 5, not 4"},
		{"[[1] [2]]", "[[1 2]]", "the size of x is 2×1, not 1×2"},
		{"[[1] [2]]", "[[1 2] [3 4]]", "the size of x is 2×1, not 2×2"},
		{"[[0 3] [1 4] [2]]", "[[0 1 3 4] [2]]", "the size of x is 3, not 2"},
		{"[[0] [1 2]]", "[[0 1] [2]]", "the size of x[0] is 1, not 2"},
		{`["a" nil]`, `["a" true]`, "x[1] is nil, not true"},
	} {
		traceOf := func(value string) *trace { return must.Get(parseGolden([]byte(`value "x" ` + value + " 0")))[""] }
		if got := traceOf(c[0]).firstFault(traceOf(c[1]), false).detail(false).EN; !strings.HasSuffix(got, "first difference: "+c[2]) {
			t.Errorf("%s against %s:\n%s", c[0], c[1], got)
		}
	}
}

func FuzzGolden(f *testing.F) {
	f.Add("pinned \"a\"\n\tvalue \"b\" [[1 NaN] [] \"]\" true] 1e-09\nmistake \"m\"\n\tbetween \"c\" 1 -Inf 2\nfails \"panic\" \"why\"\n")
	f.Fuzz(func(t *testing.T, text string) {
		if g, err := parseGolden([]byte(text)); err == nil {
			if _, err := parseGolden(g.bytes()); err != nil {
				t.Errorf("%q is written as %q: %v", text, g.bytes(), err)
			}
		}
	})
}

// BenchmarkCheckAfterAnEdit is a warm `check 1` whose first answer has changed.
func BenchmarkCheckAfterAnEdit(b *testing.B) {
	ch := must.Get(must.Get(course.Open("")).Find("1"))
	answers := must.Get(ch.Key(locale.English)).Solutions()
	solution := answers["update"].Code
	for b.Loop() {
		edit := fmt.Sprintf("{\n_ = %d\n", time.Now().UnixNano())
		answers["update"] = lesson.Answer{Code: strings.Replace(solution, "{\n", edit, 1)}
		if r := must.Get(must.Get(New(ch, Options{Platform: native.Platform})).Check(b.Context(), answers)); !r.Passed() {
			b.Fatal(verdicts(r))
		}
	}
}
