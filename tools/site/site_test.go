package main

import (
	"bytes"
	"context"
	"html"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/testing/must"
)

// pagesOnly is the built-in course's site without its programs, which take long to build.
var pagesOnly = sync.OnceValue(func() folder { return siteOf(courseChoice{}, programs{}) })

// teachersCourse is chapter 1 in a folder of its own, with what a teacher may leave lying there.
func teachersCourse(t *testing.T) (dir string, secrets []string) {
	dir = filepath.Join(t.TempDir(), "our course")
	must.Do(os.CopyFS(filepath.Join(dir, perceptron), chapterOne().FS))
	must.Do(os.CopyFS(filepath.Join(dir, perceptron, "golden"), chapterOne().Goldens))
	for _, name := range []string{"answers.md.bak", "notes.txt", "marks.png"} {
		secrets = append(secrets, "the teacher's own "+name)
		must.Do(os.WriteFile(filepath.Join(dir, perceptron, name), []byte(secrets[len(secrets)-1]), 0o644))
	}
	for _, lang := range languages {
		for _, e := range must.Get(chapterOne().Key(lang)).Entries {
			if e.Solution != nil {
				secrets = append(secrets, e.Solution.Source)
			}
			if e.Rubric != "" {
				secrets = append(secrets, e.Rubric)
			}
		}
	}
	return dir, secrets
}

// leaks counts the secrets that a site holds, as they are or as JSON or HTML would spell them.
func leaks(site folder, secrets []string) (n int) {
	plain := unpackedFiles(site)
	for _, secret := range secrets {
		spellings := [][]byte{[]byte(secret), bytes.Trim(asJSON(secret), `"`), []byte(html.EscapeString(secret))}
		for _, data := range plain {
			if slices.ContainsFunc(spellings, func(s []byte) bool { return bytes.Contains(data, s) }) {
				n++
				break
			}
		}
	}
	return n
}

func TestTeachersSiteHasNoKey(t *testing.T) {
	dir, secrets := teachersCourse(t)
	var p programs
	if *inBrowser {
		p = builtPrograms() // the built-in key is the same, so it must not be inside these either
	}
	if n := leaks(pagesOnly(), secrets); n < 10 {
		t.Fatalf("the search finds only %d of the built-in course's answers in its own site", n)
	}
	if n := leaks(siteOf(courseChoice{dir: dir}, p), secrets); n > 0 {
		t.Errorf("the site of a teacher's course holds %d secrets", n)
	}

	edition := filepath.Join(t.TempDir(), "students")
	must.Get(studentsEdition(must.Get(course.Open(dir)), false, edition))
	check := []string{must.Get(chapterOne().Key(locale.English)).Entry("update").Check.Source}
	if site := siteOf(courseChoice{dir: edition}, programs{}); leaks(site, secrets) > 0 || leaks(site, check) == 0 {
		t.Error("the site of a students' edition must have its checks and no secret")
	}
	if leaks(siteOf(courseChoice{dir: dir, hide: true}, programs{}), check) > 0 {
		t.Error("-hide left a check in the site")
	}
}

func TestPagesLoadOnlyTheSitesOwnFiles(t *testing.T) {
	site := pagesOnly()
	address := regexp.MustCompile(`<(a|link|script|img) [^>]*?(?:href|src)="([^"]+)"`)
	for name, data := range site {
		if path.Ext(name) != ".html" {
			continue
		}
		for _, m := range address.FindAllStringSubmatch(string(data), -1) {
			u := must.Get(url.Parse(html.UnescapeString(m[2])))
			if m[1] == "a" && (u.Scheme != "" || u.Path == "") {
				continue // further reading, or a place on the page
			}
			target := path.Join(path.Dir(name), u.Path)
			if strings.HasSuffix(u.Path, "/") {
				target = path.Join(target, "index.html")
			}
			if _, ok := site[target]; !ok || u.Host != "" || path.IsAbs(u.Path) {
				t.Errorf("%s names %s, which is not a relative path to a file of the site", name, m[2])
			}
		}
	}
	if n := leaks(site, []string{filepath.Join(os.TempDir(), "labbook-site-")}); n > 0 {
		t.Error("the site names a folder of the computer that built it")
	}
}

func TestWritingReplacesOnlyASite(t *testing.T) {
	dir := t.TempDir()
	must.Do(os.Mkdir(filepath.Join(dir, ".git"), 0o755))
	must.Do(checkFolder(dir))
	must.Do(folder{serviceWorker: []byte(signature), "static/old": nil}.write(dir))
	must.Do(os.WriteFile(filepath.Join(dir, "CNAME"), nil, 0o644))
	must.Do(checkFolder(dir))
	must.Do(folder{serviceWorker: []byte(signature), "static/new": nil}.write(dir))
	for name, want := range map[string]bool{"static/old": false, "static/new": true, "CNAME": true, ".git": true} {
		if _, err := os.Stat(filepath.Join(dir, name)); (err == nil) != want {
			t.Errorf("%s: %v", name, err)
		}
	}
	must.Do(os.Remove(filepath.Join(dir, serviceWorker)))
	if err := run(context.Background(), courseChoice{}, dir, false, 0); err == nil || !strings.Contains(err.Error(), "nothing is overwritten") {
		t.Errorf("a folder of other files gave %v", err)
	}
}
