package keytest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/grade"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/engine/native"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/testing/must"
	"github.com/labbook/labbook/tools/testing/testmain"
)

func TestMain(m *testing.M) { testmain.WithWorkers(m) }

func fence(id, tag, code string) string {
	return fmt.Sprintf("```go id=%q tags=[%q]\n%s\n```\n\n", id, tag, code)
}

const (
	header   = "---\nchapter: clip\nformat: 1\n---\n\n"
	solution = "const top = 10\n\nfunc Clip(x int) int {\n\tfor x > top { // too large\n\t\tx--\n\t}\n\treturn x\n}"
	weak     = `record.Between("large", Clip(15), 10, 10)`
	strong   = weak + "\n" + `record.Between("small", Clip(3), 3, 3)`
)

func key(check, rest string) string {
	return header + "<!-- key id=\"clip\" -->\n\n" + fence("clip", "solution", solution) + fence("clip.check", "check", check) + rest + "<!-- /key -->\n"
}

func TestFindings(t *testing.T) {
	record := func(text string) string { return fence("clip.equivalent", "equivalent", text) }
	lenient := strings.Replace(strong, "10, 10", "9, 10", 1)
	const records = "// Nine will do.\nfor x>top { => for x>=top {\nconst top = 10 => const top = 9"
	for name, c := range map[string]struct {
		key        string
		equivalent int
		want       []string
	}{
		"a strong check": {key(strong, ""), 0, nil},
		"survivors": {key(lenient, ""), 0, []string{
			"answers.md:9: a mutant of clip passes (constant):\n\tconst top = 10 => const top = 9",
			"answers.md:12: a mutant of clip passes (bound):\n\tfor x > top { => for x >= top {",
		}},
		"records":         {key(lenient, record(records)), 2, nil},
		"stale records":   {key(strong, record(records)), 0, []string{"stale", "stale"}},
		"no reason":       {key(strong, record("x-- => x++")), 0, []string{"reason"}},
		"not a record":    {key(strong, record("// Why.\nx--")), 0, []string{"BEFORE => AFTER"}},
		"a goal":          {key(lenient, record("// Any will do.\n*")), 0, nil},
		"a right one out": {key(strong, fence("clip.other", "alternative", "func Clip(x int) int { return 10 }")), 0, []string{`clip.other (seed 0) must be marked "passed"`}},
		"a wrong one in":  {key(weak, fence("clip.hardcoded", "hardcoded", "func Clip(x int) int { return 10 }")), 0, []string{`clip.hardcoded must be marked "failed"`}},
	} {
		dir := filepath.Join(t.TempDir(), "01-clip")
		readme := header + "# Clip\n\n" + fence("clip", "exercise", "func Clip(x int) int { return 0 }")
		if err := errors.Join(os.Mkdir(dir, 0o755), os.WriteFile(filepath.Join(dir, "README.md"), []byte(readme), 0o644),
			os.WriteFile(filepath.Join(dir, "answers.md"), []byte(c.key), 0o644)); err != nil {
			t.Fatal(err)
		}
		o := Options{Grading: grade.Options{Platform: native.Platform, NoCache: true, Limits: worker.Limits{Time: 200 * time.Millisecond}}, Mutate: true}
		r := must.Get(Run(t.Context(), must.Get(course.Open(filepath.Dir(dir))).Chapters[0], o))
		var found []string
		for _, f := range r.Findings {
			found = append(found, f.Text().In(locale.English))
		}
		if r.Equivalent != c.equivalent || len(found) != len(c.want) ||
			slices.ContainsFunc(c.want, func(text string) bool { return !strings.Contains(strings.Join(found, "\n"), text) }) {
			t.Errorf("%s: %d equivalent, and\n%s", name, r.Equivalent, strings.Join(found, "\n"))
		}
		if edition := must.Get(lesson.Parse("", []byte(c.key))).Key(); strings.Contains(string(edition.ForStudents())+edition.Entries[0].Worked, "=>") {
			t.Errorf("%s: students see the records", name)
		}
	}
}
