package classroom

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/classroom/gradebook"
	"github.com/labbook/labbook/tools/testing/must"
)

// sums is the small course that kernel/course/grade is tested on. Its checked
// questions are worth 2, 3, 4 and 1.
var sums = must.Get(course.Open(must.Get(filepath.Abs("../../kernel/course/grade/testdata/course"))))

const sumIs = "func Sum(v []float64) float64 "

// copyWith returns a learner's copy with full marks, but for the given
// answers. They are ids and code, or text for the question "why".
func copyWith(changes ...string) string {
	ch := sums.Chapters[0]
	answers := must.Get(ch.Key(locale.English)).Solutions()
	delete(answers, "patience")
	answers["sum"] = lesson.Answer{Code: sumIs + "{ return floats.Sum(v) }"}
	for i := 0; i < len(changes); i += 2 {
		answers[changes[i]] = lesson.Answer{Code: changes[i+1], Text: changes[i+1]}
	}
	return must.Get(must.Get(ch.Lesson(locale.English)).With(lesson.Work{Answers: answers})).Text()
}

// sign puts a student's number and name into a copy.
func sign(text, number, name string) string {
	return must.Get(must.Get(lesson.Parse("copy.md", []byte(text))).SetStudent(lesson.Student{Number: number, Name: name})).Text()
}

// tree is files by their paths.
type tree map[string]string

// write puts the files into a new folder.
func (files tree) write(t testing.TB) string {
	dir := t.TempDir()
	files.writeIn(t, dir)
	return dir
}

// writeIn gives the files one time, so that it decides nothing.
func (files tree) writeIn(t testing.TB, dir string) {
	now := time.Now()
	for name, data := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(data), 0o644); err != nil {
			t.Fatal(err)
		}
		must.Do(os.Chtimes(path, now, now))
	}
}

func (files tree) paths(t testing.TB) []string { return []string{files.write(t)} }

// zipped returns the path of a zip of the files.
func (files tree) zipped(t testing.TB) string {
	return filepath.Join(tree{"class.zip": files.zip()}.write(t), "class.zip")
}

func (files tree) zip() string { return files.zipAs(false) }

// zipAs can write names as Chinese Windows does: in GB18030, unmarked.
func (files tree) zipAs(gb bool) string {
	var b bytes.Buffer
	z := zip.NewWriter(&b)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, NonUTF8: gb}
		if gb {
			header.Name = must.Get(simplifiedchinese.GB18030.NewEncoder().String(name))
		}
		must.Get(must.Get(z.CreateHeader(header)).Write([]byte(files[name])))
	}
	return must.Get(&b, z.Close()).String()
}

func options(t testing.TB, paths ...string) Options {
	return Options{
		Course: sums, Paths: paths, Out: filepath.Join(t.TempDir(), "marks"), Lang: locale.English,
		Limits: worker.Limits{Time: 500 * time.Millisecond, Memory: 256 << 20, Stack: 16 << 20},
	}
}

func output(o Options, name string) string {
	return string(must.Get(os.ReadFile(filepath.Join(o.Out, name))))
}

// grades returns the rows of grades.csv by student, and their cells by column.
func grades(t testing.TB, o Options) map[string]map[string]string {
	text, marked := strings.CutPrefix(output(o, gradebook.GradesCSV), "\ufeff")
	if !marked {
		t.Error("grades.csv has no byte order mark")
	}
	lines := must.Get(csv.NewReader(strings.NewReader(text)).ReadAll())
	book := map[string]map[string]string{}
	for _, line := range lines[1:] {
		book[line[0]] = map[string]string{}
		for i, title := range lines[0] {
			book[line[0]][title] = line[i]
		}
	}
	return book
}
