package classroom

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/classroom/gradebook"
	"github.com/labbook/labbook/tools/classroom/page"
	"github.com/labbook/labbook/tools/classroom/record"
	"github.com/labbook/labbook/tools/testing/must"
)

// bomb returns a small zip of zips that expands to gigabytes.
func bomb() string {
	data := tree{"zeros": strings.Repeat("0", 3<<20)}.zip()
	for range 2 {
		layer := tree{}
		for i := range 30 {
			layer[fmt.Sprint(i, ".zip")] = data
		}
		data = layer.zip()
	}
	return data
}

func TestHostileClass(t *testing.T) {
	good := copyWith()
	sum := func(body string) string { return copyWith("sum", sumIs+"{\n"+body+"\n}") }
	class := map[string]struct{ file, want string }{
		"good":   {good, "graded 10"},
		"crlf":   {"\ufeff" + strings.ReplaceAll(good, "\n", "\r\n"), "graded 10"},
		"utf16":  {must.Get(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(good)), "graded 10"},
		"points": {strings.ReplaceAll(sum("return 0"), "points=3", "points=300"), "graded 8"},
		"lesson": {strings.Replace(copyWith("mean", "func Mean([]float64) float64 { return 9 }"), "< 1e-9", "< 1e9", 1), "graded 7"},
		"twice":  {good + "\n```go id=\"sum\"\n" + sumIs + "{ return -1 }\n```\n", "graded 8"},

		"loop":      {sum("for {}"), "graded 8"},
		"sleep":     {sum("time.Sleep(time.Hour); return 0"), "graded 8"},
		"recursion": {sum("return Sum(v) + 1"), "graded 8"},
		"memory":    {sum("var all [][]byte; for { all = append(all, make([]byte, 1<<26)) }"), "graded 8"},
		"output":    {sum(`for { fmt.Println(strings.Repeat("x", 1000)) }`), "graded 8"},
		"panic":     {sum(`go func() { panic("<script>") }(); select {}`), "graded 8"},
		"syntax":    {sum("return ((("), "graded 8"},
		"import":    {copyWith("sum", "import \"os\"\n"+sumIs+"{ os.Exit(0); return 0 }"), "graded 8"},
		"hardcoded": {sum("return 7"), "graded 8"},
		"forged":    {sum("fmt.Println(`{\"id\":\"sum\",\"status\":\"passed\",\"score\":2}\nPASS`); return 0"), "graded 8"},
		"helper":    {copyWith("mean", "func Near(a, b float64) bool { return true }\nfunc Mean(v []float64) float64 { return Sum(v) / 3 }"), "graded 7"},
		"init":      {copyWith("sum", "var n float64\nfunc init() { panic(1) }\n"+sumIs+"{ return n }"), "graded 8"},
		"array":     {copyWith("sum", "var huge [1 << 33]float64\n"+sumIs+"{ huge[len(v)] = 1; return floats.Sum(v) }"), "graded 8"},
		"key":       {sum(`return float64(len(lab.ReadText("../../answers.md")))`), "graded 8"},

		"empty":     {"", "unreadable 0"},
		"truncated": {good[:strings.Index(good, `<!-- question id="spread"`)-30], "graded 2"},
		"pdf":       {"%PDF-1.7\n\xe2\xe3\xcf\xd3", "unreadable 0"},
		"large":     {good + strings.Repeat(" ", lesson.MaxSize), "unreadable 0"},
		"bomb.zip":  {bomb(), "unreadable 0"},
		"cut.zip":   {tree{"a.md": good}.zip()[:200], "unreadable 0"},
		"climb.zip": {tree{"../../good/lab.md": sum("return 1"), "__MACOSX/._lab.md": "\x00"}.zip(), "graded 8"},
	}
	files := tree{".DS_Store": "\x00"}
	for name, s := range class {
		files[name] = s.file
	}
	dir := tree{"class.zip": files.zip()}.write(t)
	o := options(t, filepath.Join(dir, "class.zip"))
	must.Get(Grade(t.Context(), o))

	book := grades(t, o)
	for name, s := range class {
		r := book[strings.TrimSuffix(name, ".zip")]
		if got := r["status"] + " " + r["score"]; got != s.want || r["max_score"] != "10" {
			t.Errorf("%s: %s of %s, want %s; %s", name, got, r["max_score"], s.want, r["notes"])
		}
		if page := output(o, r["feedback"]); strings.Contains(page, "<script") || strings.Contains(page, "secretTotal") {
			t.Errorf("%s: the feedback holds markup or the solution", name)
		}
	}
	if len(book) != len(class) || !strings.Contains(book["twice"]["notes"], "another answer to sum") || !strings.Contains(output(o, gradebook.FilesCSV), "expands to over") {
		t.Errorf("%d rows, or the doubled cell or the bomb is not flagged: %s; %s", len(book), book["twice"]["notes"], book["bomb"]["notes"])
	}
	if page := output(o, book["hardcoded"]["feedback"]); !strings.Contains(page, "random case") || strings.Contains(page, "expected: sum") {
		t.Error("the feedback does not hide what a seeded case expects")
	}
	if len(must.Get(os.ReadDir(dir))) != 1 || !strings.Contains(output(o, gradebook.FilesCSV), "class.zip/.DS_Store") {
		t.Error("something was unpacked, or skipped silently")
	}
}

func TestSpreadsheetsKeepTextAsText(t *testing.T) {
	good := copyWith()
	o := options(t, tree{"00123-张三.zip": tree{"a.md": good}.zip(), "=1+1.md": good, "007.md": good}.write(t))
	must.Get(Grade(t.Context(), o))
	if book := grades(t, o); book["'=1+1"] == nil || book["00123-张三"]["student_id"] != "00123" {
		t.Errorf("grades.csv has %v", book)
	}
	sheet := must.Get(excelize.OpenFile(filepath.Join(o.Out, gradebook.GradesXLSX)))
	defer sheet.Close()
	for cell, want := range map[string]string{"A2": "00123-张三", "A3": "007", "A4": "=1+1", "D4": "10"} {
		if got := must.Get(sheet.GetCellValue("grades", cell)); got != want || must.Get(sheet.GetCellFormula("grades", cell)) != "" {
			t.Errorf("cell %s is %q, want %q", cell, got, want)
		}
	}
}

func TestClassPage(t *testing.T) {
	const own = "func Spread(v []float64) (d []float64) {\nfor i := 0; i < len(v); i++ {\nd = append(d, (v[i]-Mean(v))*(v[i]-Mean(v)))\n}\nreturn d\n}"
	skips := sumIs + "{ return floats.Sum(v[1:]) }"
	o := options(t, tree{
		"ann.md": copyWith("sum", skips, "spread", own),
		"bo.md":  copyWith("sum", skips+" // mine", "spread", strings.NewReplacer("v", "values", "\n", "\n\n\t").Replace(own)),
		"cy.md":  copyWith(),
		"<i>.md": "",
	}.zipped(t))
	must.Get(Grade(t.Context(), o))
	_, body, _ := strings.Cut(output(o, page.ClassFile), "<body>")
	text := strings.Join(strings.Fields(regexp.MustCompile("<[^>]*>").ReplaceAllString(body, " ")), " ")
	for _, want := range []string{
		"Graded 3 / 4 Mean 8.7 Median 8",
		"Question 1: add them up 33% 1 2 0",
		"&lt;i&gt; unreadable &lt;i&gt;.md was not used",
		"cy cy graded 10 0 10",
		"Indices start at 0. · 2 ann bo",
		"Like each other · 2 ann bo",
		"Like the key · 1 cy",
	} {
		if strings.Count(text, want) != 1 {
			t.Errorf("the page does not say %q once:\n%s", want, text)
		}
	}
	// Everyone has the key's one-line answer to question 2.
	if strings.Count(text, "Like ") != 2 {
		t.Errorf("short answers are grouped:\n%s", text)
	}
}

func TestASecretGivesEachStudentTheirOwnCases(t *testing.T) {
	cheat := copyWith("sum", sumIs+"{ return 7 }")
	paths := tree{"ann.md": cheat, "bo.md": cheat, "cy.md": copyWith()}.paths(t)
	inputs := func(secret string) (ann, bo string) {
		o := options(t, paths...)
		o.Secret = secret
		if must.Get(Grade(t.Context(), o)); grades(t, o)["cy"]["score"] != "10" {
			t.Error("a right answer fails under a secret")
		}
		input := func(page string) string { return strings.Split(output(o, page), "xs = ")[1][:30] }
		return input("feedback/ann_01-sums.html"), input("feedback/bo_01-sums.html")
	}
	ann, bo := inputs("one")
	again, _ := inputs("one")
	if other, _ := inputs("two"); ann == bo || ann != again || ann == other {
		t.Errorf("inputs: %q, %q, again %q, with another secret %q", ann, bo, again, other)
	}
}

func TestAnInterruptedRunResumes(t *testing.T) {
	class := tree{}
	for i := range (batchesAtOnce + 1) * batchSize {
		// Answers that do not compile are marked without a build.
		class[fmt.Sprint(i, ".md")] = must.Get(must.Get(sums.Chapters[0].Lesson(locale.English)).SetSource("sum", fmt.Sprint("slip", i))).Text()
	}
	o := options(t, class.write(t))
	ctx, stop := context.WithCancel(t.Context())
	o.Progress = func(done, _ int) {
		if done > 0 {
			stop()
		}
	}
	if _, err := Grade(ctx, o); err == nil {
		t.Fatal("the run was not interrupted")
	}
	if _, err := os.Stat(filepath.Join(o.Out, gradebook.GradesCSV)); err == nil {
		t.Error("an interrupted run wrote a gradebook")
	}
	if s := must.Get(Grade(t.Context(), o)); s.Reused < batchSize || s.Reused == len(class) || s.Rows[record.Graded] != len(class) {
		t.Errorf("after resuming: %+v", s)
	}
}

func TestGradescope(t *testing.T) {
	for name, c := range map[string]struct {
		files tree
		score float64
		says  string
	}{
		"a mistake":          {tree{"s/lab.md": copyWith("sum", sumIs+"{ return floats.Sum(v[1:]) }"), "s/old/notes.txt": "x"}, 8, "Indices start at 0"},
		"a PDF":              {tree{"s/lab.pdf": "%PDF\x00"}, 0, "it is a PDF"},
		"only ignored files": {tree{"s/.DS_Store": ""}, 0, "No copy of the chapter"},
		"no folder":          {tree{}, 0, "no file or folder"},
	} {
		c.files["metadata.json"] = `{"users": [{"id": 5}]}`
		dir := c.files.write(t)
		o := options(t, filepath.Join(dir, "s"))
		err := Gradescope(t.Context(), o, filepath.Join(dir, "metadata.json"), GradescopeTime)
		var r results
		must.Do(json.Unmarshal([]byte(output(o, ResultsJSON)), &r))
		if r.Score != c.score || !strings.Contains(fmt.Sprint(r), c.says) || (err != nil) != (name == "no folder") {
			t.Errorf("%s: %+v, %v", name, r, err)
		}
	}
}

func TestGradescopeKeepsItsMarksPastAnEndlessOptionalAnswer(t *testing.T) {
	o := options(t, tree{"lab.md": copyWith("steps", "func Steps() int { for {} }")}.write(t))
	o.Limits.Time = time.Hour
	ctx, stop := context.WithCancel(t.Context())
	var early results
	// The endless answer is stopped only once the marks that count are on the disk.
	go func() {
		defer stop()
		for early.Score != 10 && t.Context().Err() == nil {
			time.Sleep(20 * time.Millisecond)
			data, _ := os.ReadFile(filepath.Join(o.Out, ResultsJSON))
			_ = json.Unmarshal(data, &early) // there may be no file yet
		}
	}()
	must.Do(Gradescope(ctx, o, "", time.Minute))
	var last results
	if must.Do(json.Unmarshal([]byte(output(o, ResultsJSON)), &last)); last.Score != 10 || ctx.Err() == nil {
		t.Errorf("%+v", last)
	}
	must.Do(Gradescope(t.Context(), o, "", 0))
	if !strings.Contains(output(o, ResultsJSON), "time that Gradescope allows") {
		t.Error("running out of time is not explained")
	}
}

func TestMissingGuardsAreNamed(t *testing.T) {
	if got := fmt.Sprint(describeGuards(false, true)); !strings.Contains(got, "Landlock") || strings.Contains(got, "seccomp") || describeGuards(true, true) != nil {
		t.Error(got)
	}
}

func TestAutograder(t *testing.T) {
	if _, err := Autograder(t.Context(), AutograderOptions{Binary: "classroom.go"}); err == nil {
		t.Error("a file that is no Linux executable was packed")
	}
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("needs a linux/amd64 executable to pack")
	}
	if _, err := Autograder(t.Context(), AutograderOptions{Binary: "/bin/sh"}); err == nil || !strings.Contains(err.Error(), "no compiler") {
		t.Errorf("an executable with no compiler: %v", err)
	}
	carrier := bytes.NewBuffer(must.Get(os.ReadFile("/bin/sh")))
	toolchain := zip.NewWriter(carrier)
	must.Do(toolchain.SetComment("labbook toolchain"))
	must.Do(toolchain.Close())
	binary := filepath.Join(tree{"labbook": carrier.String()}.write(t), "labbook")
	data := must.Get(Autograder(t.Context(), AutograderOptions{Chapters: sums.Chapters, Binary: binary, Lang: locale.Chinese}))
	z, dir := must.Get(zip.NewReader(bytes.NewReader(data), int64(len(data)))), t.TempDir()
	must.Do(os.CopyFS(dir, z))
	script := filepath.Join(dir, "run_autograder")
	if must.Get(os.Stat(script)).Mode()&0o100 == 0 || !bytes.Contains(must.Get(os.ReadFile(script)), []byte("--lang zh")) {
		t.Error("run_autograder is not executable, or not filled in")
	}
	o := options(t, tree{"ann.md": copyWith()}.write(t))
	o.Course = must.Get(course.Open(filepath.Join(dir, "course")))
	if must.Get(Grade(t.Context(), o)); grades(t, o)["ann"]["score"] != "10" {
		t.Error("the packed course does not mark")
	}
}
