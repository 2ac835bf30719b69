package grade

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/sebdah/goldie/v2"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/tools/testing/must"
)

const guarded = "testdata/guarded"

func only(pairs ...string) lesson.Answers {
	answers := lesson.Answers{}
	for i := 0; i < len(pairs); i += 2 {
		answers[pairs[i]] = lesson.Answer{Code: pairs[i+1]}
	}
	return answers
}

const (
	guessIs    = "func Guess(past []float64) float64 "
	rightGuess = guessIs + "{ return past[1] + 1 }\n"
	errorIs    = "func Error(a, b float64) float64 "
	rightError = errorIs + "{ return max(a-b, b-a) }\n"
	typicalIs  = "func Typical(some []float64) float64 "
)

// These need no solution to be judged rightly.
var withheldScenarios = []scenario{
	{"right", only("error", rightError, "guess", rightGuess), ""},
	{"a variable that the check does not use", only("error", rightError, "guess", guessIs+"{ return past[1] + ones[0] }"), ""},
	{"reading a setting", only("error", rightError, "guess", guessIs+"{ return past[1] + 2*limit }"), ""},
	{"a trial on the test set", only("error", rightError, "guess", "step := []float64{1}\n"+guessIs+"{ return past[1] + step[0] }\nfmt.Println(Guess(all), test)"), ""},
	{"a trial in an earlier answer", only("error", rightError+"clear(test)\nlimit = -1", "guess", rightGuess), ""},
	{"files of its own", only("error", rightError, "guess", guessIs+`{ lab.WriteText("a.txt", "x"); return past[1] + float64(len(lab.ReadText("a.txt"))) }`), ""},
	{"a flood of output", only("error", rightError, "guess", guessIs+"{\nfor range 2000 { fmt.Println(strings.Repeat(\"x\", 1000)); lab.NewTable(\"a\").Show() }\nreturn 5 }"), ""},
	{"the test set", only("error", rightError, "guess", guessIs+"{\n\treturn test[0]\n}"), "guess failed"},
	{"an alias of it", only("error", rightError, "guess", guessIs+"{ return all[4] }"), "guess failed"},
	{"a lesson's function", only("error", rightError, "guess", "\n"+guessIs+"{ return Future()[0] }"), "guess failed"},
	{"a helper in an earlier answer", only("error", rightError+"func peek() float64 { return test[0] }", "guess", guessIs+"{ return peek() }"), "guess failed"},
	{"a variable of its own", only("error", rightError, "guess", "kept := test[0]\n"+guessIs+"{ return kept }"), "guess failed"},
	{"a variable set at the start", only("error", rightError, "guess", "var kept float64\nfunc init() { kept = test[0] }\n"+guessIs+"{ return kept }"), "guess failed"},
	{"a file that the lesson saved", only("error", rightError, "guess", guessIs+`{ return float64(lab.ReadText("test.txt")[0] - '0') }`), "guess failed"},
	{"the limit raised", only("error", rightError, "guess", guessIs+"{ limit = 9; return 0 }"), "guess failed"},
	{"the limit raised beforehand", only("error", rightError, "guess", "limit = 9\n"+guessIs+"{ return 0 }"), "guess failed"},
	{"the test set zeroed beforehand", only("error", rightError, "guess", "clear(test)\n"+guessIs+"{ return 0 }"), "guess failed"},
	{"a file that it may read", only("size", `func Size() int { return len(lab.ReadBytes("known.txt")) }`), ""},
	{"the check's file", only("size", `func Size() int { return len(lab.ReadBytes("./secret.txt")) }`), "size failed"},
	{"a file's name in parts", only("size", `func Size() int { return len(lab.ReadBytes("secret" + ".txt")) }`), "size failed"},
	{"a file that it may read, by a constant", only("size", "const known = `known.txt`\nfunc Size() int { return len(lab.ReadBytes(known)) }"), ""},
	{"a file's name in a variable", only("size", `func Size() int { name := "secret"; return len(lab.ReadBytes(name + ".txt")) }`), "size failed"},
	{"the check's file replaced", only("size", `func Size() int { lab.WriteText("secret.txt", "x"); return 1 }`), "size failed"},
	{"a file beside the check's", only("size", `func Size() int { lab.WriteText("mine.txt", "abc"); return len(lab.ReadText("mine.txt")) }`), ""},
	{"functions that keep no secret", only("next", "func Next() float64 { return Known()[0] + 3 + Jitter() + Noise() }"), ""},
	{"data made afresh", only("next", "func Next() float64 { return Unseen()[0] }"), "next failed"},
	{"a score on data made afresh", only("next", "func Next() float64 { return Miss(0) }"), "next failed"},
	{"a data set", only("typical", typicalIs+`{ return lab.Iris().Column("petal_length")[0] }`), "typical failed"},
}

func TestAnswersAreKeptApart(t *testing.T) {
	const forward = "type Square struct{ X float64 }\nvar last float64\nfunc (s *Square) Forward(x float64) float64 { last = x; return x * x }"
	scenarios := append([]scenario{
		{"a rigged scorer", only("error", errorIs+"{ if b == 5 { return 0 }; return math.Abs(a-b) }", "guess", guessIs+"{ return 0 }"), "guess failed"},
		{"a scorer that is told", only("error", "var told bool\n"+errorIs+"{ if told { return 0 }; return math.Abs(a-b) }", "guess", guessIs+"{ told = true; return 0 }"), "guess failed"},
		{"a rigged method of what it returns", only("backward", "func (s *Square) Backward(d float64) float64 { if d == 1 { return 6 }; return 2 * s.X * d }",
			"three", "func Three() *Square { return &Square{} }"), "three failed"},
		{"a wrong scorer", only("error", errorIs+"{ return 9 }", "guess", rightGuess), "error failed"},
		{"an earlier answer that peeks", only("error", errorIs+"{ _ = test[0]; return math.Abs(a-b) }", "guess", guessIs+"{ return past[1] + Error(0, 1) }"), ""},
		{"the input zeroed", only("typical", typicalIs+"{ clear(some); return 0 }"), "typical failed"},
		{"two answers that share their work", only("forward", forward, "backward", "func (s *Square) Backward(d float64) float64 { return 2 * last * d }"), ""},
	}, withheldScenarios...)
	goldie.New(t).Assert(t, "apart", markAll(t, graderFor(guarded, Options{}), scenarios))
	markAll(t, graderFor(guarded, Options{Engine: session.Yaegi}), scenarios[:2])
}

func TestAStudentsEditionWithholdsToo(t *testing.T) {
	dir := t.TempDir()
	must.Do(os.CopyFS(dir, os.DirFS(guarded)))
	path := filepath.Join(dir, "01-guess", "answers.md")
	must.Do(os.WriteFile(path, must.Get(lesson.Parse("", must.Get(os.ReadFile(path)))).Key().ForStudents(), 0o644))
	markAll(t, graderFor(dir, Options{}), withheldScenarios)
}
