package course

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/store"
	"github.com/labbook/labbook/tools/testing/must"
)

func courseOf(t *testing.T, files map[string]string) *Course {
	dir := t.TempDir()
	for name, text := range files {
		must.Do(store.WriteFile(filepath.Join(dir, name), []byte(text)))
	}
	return must.Get(Open(dir))
}

func TestAChapterIsNeverTakenForTheOneItWasMadeFrom(t *testing.T) {
	builtIn := must.Get(Open(""))
	source := must.Get(must.Get(builtIn.Find("perceptron")).Lesson(locale.English))
	original := source.Text()
	exam := strings.NewReplacer("chapter: perceptron", "chapter: perceptron-exam", "# "+source.Title, "# 1. The exam").Replace(original)
	teachers := courseOf(t, map[string]string{"01-perceptron-exam/README.md": exam})
	both := courseOf(t, map[string]string{"01-perceptron-exam/README.md": exam, "02-perceptron/README.md": original})
	for damage, change := range map[string]func(string) string{
		"none":            func(s string) string { return s },
		"a heading above": func(s string) string { return "# My lab\n\n" + s },
		"broken YAML":     func(s string) string { return strings.Replace(s, "format: 1", "format: [", 1) },
		"no front matter": func(s string) string { return strings.SplitN(s, "---\n", 3)[2] },
	} {
		for _, tc := range []struct {
			course     *Course
			copy, want string
		}{
			{builtIn, original, "01-perceptron"}, {teachers, exam, "01-perceptron-exam"},
			{both, original, "02-perceptron"}, {both, exam, "01-perceptron-exam"},
			{builtIn, exam, "--course DIR"}, {teachers, original, "leave out --course"},
		} {
			ch, err := tc.course.Identify(must.Get(lesson.Parse("", []byte(change(tc.copy)))))
			if err == nil && ch.Name != tc.want || err != nil && !strings.HasSuffix(err.Error(), tc.want) {
				t.Errorf("damage %s: got %v, %v; want %s", damage, ch, err, tc.want)
			}
		}
	}
	bare := original[strings.Index(original, "\n## "):]
	if _, err := both.Identify(must.Get(lesson.Parse("", []byte(bare)))); err == nil || !strings.Contains(err.Error(), "could be a copy of") {
		t.Errorf("with neither name nor title: %v", err)
	}
}

func TestDataFiles(t *testing.T) {
	files := map[string]string{
		"1-a/README.md":  "Read 文件 prose.csv. ![](./my%20plot.png) notes\n\n```go id=\"a\"\nlab.ReadText(\"sub/cell.txt\")\n```\n",
		"1-a/answers.md": "See private.csv\n\n```go id=\"a\" tags=[\"check\"]\nlab.ReadText(\"check.txt\")\nlab.ReadText(\"golden/a.check.golden\")\n```\n",
	}
	want := []string{"check.txt", "data/any", "prose.csv", "sub/cell.txt"}
	for _, name := range append([]string{"cell.txt", "rose.csv", "prose.cs", "private.csv", "notes", "my plot.png", "golden/a.check.golden", "data/.hidden", "data/answers.md.bak"}, want...) {
		files["1-a/"+name] = "1\n"
	}
	ch := courseOf(t, files).Chapters[0]
	if got := ch.DataFiles(); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if _, err := ch.Data().Open("private.csv"); !os.IsNotExist(err) {
		t.Errorf("a file that is no data opens: %v", err)
	}
	if !Mentions(files["1-a/README.md"], "my plot.png") {
		t.Error("an escaped link does not count as a mention")
	}
}

func TestStudentsEditionIsKnown(t *testing.T) {
	const check = "<!-- key id=\"a\" -->\n\n```go id=\"a.check\" tags=[\"check\"]\n```\n\n"
	full := check + "```go id=\"a\" tags=[\"solution\"]\nf()\n```\n\n<!-- /key -->\n"
	key := must.Get(lesson.Parse("", []byte(full))).Key()
	for text, want := range map[string]bool{
		full: false, string(key.ForStudents()): true, string(key.ForStudents("a")): true,
		check + "<!-- /key -->\n": true, // as the first release wrote it
	} {
		if got := courseOf(t, map[string]string{"1-a/README.md": "", "1-a/answers.md": text}).Chapters[0].ForStudents(); got != want {
			t.Errorf("got %t for:\n%s", got, text)
		}
	}
}
