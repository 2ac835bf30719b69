// Package page writes the class page and each student's feedback. The pages stand
// alone, run no script, and escape all that students wrote.
package page

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"html"
	"html/template"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/lazy"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render"
	"github.com/labbook/labbook/kernel/render/prose"
	"github.com/labbook/labbook/tools/classroom/gradebook"
	"github.com/labbook/labbook/tools/classroom/record"
	"github.com/labbook/labbook/tools/classroom/sheet"
)

//go:embed templates
var templates embed.FS

func parse(lang locale.Lang) (*template.Template, error) {
	set := map[string]template.HTML{} // the same messages recur on every page
	return template.New("").Funcs(template.FuncMap{
		"lang":   func() locale.Lang { return lang },
		"pick":   lang.Template,
		"in":     func(t locale.Text) string { return render.Clean(t.In(lang)) },
		"points": sheet.Number,
		"markdown": func(text string) template.HTML {
			if _, known := set[text]; !known {
				set[text] = markdown(text)
			}
			return set[text]
		},
		"code":    func(source string) template.HTML { return template.HTML(render.CodeHTML(excerpt(source))) },
		"excerpt": excerpt,
		"clean":   render.Clean,
		"plus":    func(a, b float64) float64 { return a + b },
	}).ParseFS(templates, "templates/*.html", "templates/*.css")
}

var formula = lazy.Regexp(`<span class="math[^"]*">([^<]*)</span>`)

// markdown sets formulas as text, since the pages run no script.
func markdown(text string) template.HTML {
	return template.HTML(formula().ReplaceAllStringFunc(prose.HTML(text, nil), func(span string) string {
		return html.EscapeString(prose.TeXText(html.UnescapeString(formula().FindStringSubmatch(span)[1])))
	}))
}

// excerpt keeps one huge answer from swelling a page.
func excerpt(text string) string {
	const limit = 20 << 10
	if len(text) > limit {
		text = strings.ToValidUTF8(text[:limit], "") + "\n…"
	}
	return render.Clean(text)
}

// Name gives each row a file name that every system accepts and that no
// other row has, even where case is ignored.
func Name(rows []*record.Row) {
	taken := map[string]bool{}
	for _, r := range rows {
		if r.File != nil && r.File.Page != "" {
			r.Page, taken[strings.ToLower(r.File.Page)] = r.File.Page, true
		}
	}
	for _, r := range rows {
		if r.Page != "" {
			continue
		}
		safe := []rune(strings.Map(func(c rune) rune {
			if unicode.IsLetter(c) || unicode.IsDigit(c) || c == '-' {
				return c
			}
			return '_'
		}, r.Student.Label))
		stem := strings.TrimLeft(string(safe[:min(len(safe), 40)]), "-") + "_" + cmp.Or(r.Chapter.Name, "none")
		r.Page = stem + ".html"
		for n := 2; taken[strings.ToLower(r.Page)]; n++ {
			r.Page = fmt.Sprintf("%s_%d.html", stem, n)
		}
		taken[strings.ToLower(r.Page)] = true
	}
}

// ClassFile is the page on the class.
const ClassFile = "class.html"

// Write replaces the pages in a marks folder, and returns each row's.
func Write(out string, chapters [][]*record.Row, all *course.Course, lang locale.Lang) (map[*record.Row][]byte, error) {
	t, err := parse(lang)
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(out, gradebook.FeedbackDir)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	pages, current := map[*record.Row][]byte{}, map[string]bool{}
	var errs []error
	for _, r := range slices.Concat(chapters...) {
		path := filepath.Join(dir, r.Page)
		old, _ := os.ReadFile(path) // there may be none
		if pages[r], current[strings.ToLower(r.Page)] = old, true; old != nil && keepsPage(r) {
			continue
		}
		var page bytes.Buffer
		if err := t.ExecuteTemplate(&page, "feedback.html", feedbackOf(r, lang)); err != nil {
			return nil, err
		}
		// Waiting for the disk on each of thousands would take longer than the marking.
		if pages[r] = page.Bytes(); !bytes.Equal(old, pages[r]) {
			errs = append(errs, os.WriteFile(path, pages[r], 0o644))
		}
	}
	var overviews []overview
	for _, rows := range chapters {
		var ch *course.Chapter
		if i := slices.IndexFunc(all.Chapters, func(ch *course.Chapter) bool { return ch.Name == rows[0].Chapter.Name }); i >= 0 {
			ch = all.Chapters[i]
		}
		overviews = append(overviews, overviewOf(rows, ch, lang))
	}
	var page bytes.Buffer
	if err := t.ExecuteTemplate(&page, "class.html", overviews); err != nil {
		return nil, err
	}
	return pages, gradebook.Failures(cmp.Or(errs...), removeStale(dir, current), gradebook.Save(filepath.Join(out, ClassFile), page.Bytes()))
}

// keepsPage reports whether the first release's page, which has the student's code, is still right.
func keepsPage(r *record.Row) bool {
	return r.File != nil && r.File.Page == r.Page && r.File.PageTotal == r.Sums().Total
}

// removeStale deletes the pages of an earlier run that would otherwise be
// handed out with this one's. It leaves files that it did not write.
func removeStale(dir string, current map[string]bool) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, e := range entries {
		if current[strings.ToLower(e.Name())] || filepath.Ext(e.Name()) != ".html" {
			continue
		}
		path := filepath.Join(dir, e.Name())
		if data, err := os.ReadFile(path); err == nil && bytes.Contains(data, []byte(`<meta name="generator" content="labbook grade">`)) {
			if err := os.Remove(path); err != nil {
				return err
			}
		}
	}
	return nil
}
