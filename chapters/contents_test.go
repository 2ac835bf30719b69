package chapters_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/testing/must"
)

// TestContents shows that each contents page lists every chapter once and in
// order, with its number, its own minutes and links to its files in that language.
func TestContents(t *testing.T) {
	row := regexp.MustCompile(`(?m)^\| \[(\d+)\. .*?\]\((.*?)\) \|.*\| (\d+) \| \[.*?\]\((.*?)\) \|$`)
	for lang, suffix := range map[locale.Lang]string{locale.English: ".md", locale.Chinese: ".zh.md"} {
		var got, want []string
		for _, match := range row.FindAllStringSubmatch(string(must.Get(os.ReadFile("README"+suffix))), -1) {
			got = append(got, strings.Join(match[1:], " "))
		}
		for i, ch := range onDisk().Chapters {
			want = append(want, fmt.Sprint(i, " ", ch.Name, "/README", suffix, " ", must.Get(ch.Lesson(lang)).Minutes, " ", ch.Name, "/answers", suffix))
		}
		if !slices.Equal(got, want) {
			t.Errorf("README%s lists\n%s\nbut the chapters are\n%s", suffix, strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	}
}

// TestLinks shows that every link from a page of the course to another file leads somewhere.
func TestLinks(t *testing.T) {
	link := regexp.MustCompile(`\]\(([\w./-]+\.md)(?:#[^)]*)?\)`)
	for _, page := range slices.Concat(must.Get(filepath.Glob("*.md")), must.Get(filepath.Glob("*/*.md"))) {
		for _, match := range link.FindAllStringSubmatch(string(must.Get(os.ReadFile(page))), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), match[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
