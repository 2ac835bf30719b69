package course

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/store"
	"github.com/labbook/labbook/tools/testing/must"
)

const exercise = "```go id=\"setup\"\n```\n\n```go id=\"step\" tags=[\"exercise\"]\n```\n"

func sample(t *testing.T) (*Course, string) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"course/10-genetic/README.md":      "# Genetic\n",
		"course/2-perceptron/README.md":    "---\nchapter: perceptron\n---\n# Perceptron\n" + exercise,
		"course/2-perceptron/README.zh.md": "# 感知机\n" + exercise,
		"course/2-perceptron/answers.md":   "<!-- key id=\"step\" -->\n<!-- /key -->\n",
		"renamed.txt":                      "---\nchapter: perceptron\n---\n",
		"headless.md":                      exercise,
		"notes.md":                         "```go id=\"setup\"\n```\n",
	} {
		must.Do(store.WriteFile(filepath.Join(dir, name), []byte(text)))
	}
	c := must.Get(Open(filepath.Join(dir, "course")))
	return c, dir
}

func TestFind(t *testing.T) {
	c, dir := sample(t)
	t.Chdir(dir)
	for arg, want := range map[string]string{
		"02": "2-perceptron", "Genetic": "10-genetic", "10-genetic": "10-genetic",
		"renamed.txt": "2-perceptron", "headless.md": "2-perceptron", "course/2-perceptron": "2-perceptron", "notes.md": "notes",
		"preceptron": `there is no chapter "preceptron"; did you mean 2-perceptron?`,
		"7":          `there is no chapter "7"; choose from 2-perceptron, 10-genetic`,
		"lost.md":    "there is no file lost.md",
	} {
		got := ""
		if ch, err := c.Find(arg); err != nil {
			got = err.Error()
		} else {
			got = ch.Name
		}
		if got != want {
			t.Errorf("Find(%q) gives %q, want %q", arg, got, want)
		}
	}
	if _, err := Open("course/10-genetic"); err == nil || !strings.Contains(err.Error(), "no chapters") {
		t.Errorf("a chapter's folder opened as a course: %v", err)
	}
}

func TestLanguagesFallBackToEnglish(t *testing.T) {
	c, _ := sample(t)
	for i, want := range []string{"感知机", "Genetic"} {
		if l, err := c.Chapters[i].Lesson(locale.Chinese); err != nil || l.Title != want {
			t.Errorf("chapter %d: %v, want the title %s", i, err, want)
		}
	}
	if key, err := c.Chapters[0].Key(locale.Chinese); err != nil || key.Entry("step") == nil {
		t.Errorf("no English key in place of the Chinese: %v", err)
	}
	if key, err := c.Chapters[1].Key(locale.English); key != nil || err != nil {
		t.Errorf("a chapter with no key gave %v, %v", key, err)
	}
}
