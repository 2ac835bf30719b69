package export

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"html"
	"image"
	"image/color"
	"image/jpeg"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render/prose"
	"github.com/labbook/labbook/tools/export/enclosure"
	"github.com/labbook/labbook/tools/testing/must"
)

var someDay = time.Date(2027, 3, 4, 0, 0, 0, 0, time.UTC)

// pretended returns a chapter with its solutions, after the learner's edit to
// its text. No cell runs: each that has an output in the book prints its id.
func pretended(t *testing.T, chapter string, lang locale.Lang, edit *strings.Replacer) Work {
	ch := must.Get(must.Get(course.Open("")).Find(chapter))
	mine := must.Get(workspace.Workspace{Dir: t.TempDir()}.Load(ch, lang))
	solved := must.Get(script.OfCopy(mine, script.Options{Solutions: true}))
	mine.Lesson, mine.Exists = must.Get(lesson.Parse("copy.md", []byte(edit.Replace(solved.Text())))), true
	var outcomes []script.Outcome
	for _, c := range must.Get(ch.Lesson(lang)).Cells {
		o := script.Outcome{ID: c.ID, Status: script.Ran}
		if c.Has(lesson.TagLong) {
			o.Status, o.Note = script.Wait{Cell: c.ID, Reason: script.ForLong}.Explain(c.ID)
		} else if c.Output != "" {
			o.Events = []event.Event{{Text: "output of " + c.ID + "."}}
		}
		outcomes = append(outcomes, o)
	}
	return WorkOf(mine, must.Get(script.OfCopy(mine, script.Options{})), outcomes)
}

func wordPart(docx []byte, name string) string {
	return string(must.Get(fs.ReadFile(must.Get(zip.NewReader(bytes.NewReader(docx), int64(len(docx)))), name)))
}

// textOfReport returns what a reader sees, with a line for each paragraph and "# " before each heading.
func textOfReport(format Format, data []byte) string {
	page := string(data)
	if format == Word {
		page = wordPart(data, "word/document.xml")
	} else {
		page, _, _ = strings.Cut(page[strings.Index(page, "<body>"):], "<script")
	}
	page = regexp.MustCompile(`<h\d>|<w:pStyle w:val="Heading\d"/>`).ReplaceAllString(page, "# ")
	page = strings.NewReplacer("<br>", "\n", "<w:br/>", "\n", "<w:tab/>", "\t").Replace(page)
	return html.UnescapeString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(page, ""))
}

func TestReportsKeepWhatWasTyped(t *testing.T) {
	t.Parallel()
	const (
		markup = `<img src=x onerror=alert(1)></pre></w:t><script>alert(1)</script> labbook-copies:AAAA`
		typed  = "w1*x1 + w2*x2 和 180~182…318~334\n    indented\n\t# no heading"
		note   = "My note: a*b*c\nits second line"
	)
	w := ran(t, "perceptron", locale.Chinese, func(l *lesson.Lesson) *lesson.Lesson {
		l, _, err := l.InsertCell("sepals", fmt.Sprintf("fmt.Println(%[1]q)\nlab.Plot(\"花瓣\").Line(%[1]q, []float64{0, 1}, []float64{0, 1})", markup))
		l = must.Get(must.Get(l, err).SetWritten(workspace.Reflection, "我的心得 $x^2$ "+markup))
		l = must.Get(must.Get(l.SetWritten("disagree", typed)).SetStudent(lesson.Student{Name: markup, Number: "0023002", Class: "计科 1 班"}))
		return must.Get(lesson.Parse("copy.md", []byte(strings.Replace(l.Text(), "\n\n```go id=\"score\"", "\n"+note+"\n\n```go id=\"score\"", 1))))
	})
	for _, format := range []Format{HTML, Word} {
		data := must.Get(Report(format, someDay, w))
		text := textOfReport(format, data)
		for want, times := range map[string]int{"# 一、实验题目": 1, "# 五、小结与心得体会": 1, "0023002": 1, "计科 1 班": 1, "2027 年 3 月 4 日": 1, typed: 1, note: 1, markup: 5} {
			if n := strings.Count(text, want); n < times || times == 1 && n > 1 {
				t.Errorf("the %s report has %q %d times, not %d", format, want, n, times)
			}
		}
		if carried, err := enclosure.Open(data); err != nil || len(carried.Copies) != 1 || carried.Copies[0].Text != w.Text() || carried.Warning.EN != "" {
			t.Errorf("the %s report does not carry its copy: %v %v", format, err, carried.Warning)
		}
	}
	page := string(must.Get(Report(HTML, someDay, w)))
	if strings.Count(page, "<script") != 1 || !strings.Contains(page, "katex.render") || !strings.Contains(page, "<svg") {
		t.Error("the page lacks its formulas or figures, or has another script")
	}
	if outside := regexp.MustCompile(`(?:<img src="|url\()[^d#"][^)"]*`).FindString(page[:strings.Index(page, "<script")]); outside != "" {
		t.Errorf("the report needs another file: %s", outside)
	}
	document := wordPart(must.Get(Report(Word, someDay, w)), "word/document.xml")
	for _, want := range []string{"<wpg:wgp>", "<w:tblHeader/>", "<m:oMathPara>", "<m:nary>", `<w:tab/><w:t xml:space="preserve">花瓣</w:t>`} {
		if !strings.Contains(document, want) {
			t.Errorf("the document has no %s", want)
		}
	}
}

func TestEveryChapterMakesAReport(t *testing.T) {
	t.Parallel()
	for _, lang := range []locale.Lang{locale.English, locale.Chinese} {
		var works []Work
		for _, ch := range must.Get(course.Open("")).Chapters {
			works = append(works, pretended(t, ch.Name, lang, strings.NewReplacer()))
			c := must.Get(works[len(works)-1].contents(new(counters)))
			if len(c.aims) == 0 || !slices.ContainsFunc(c.method.entries, func(e entry) bool { _, ok := e.Blocks[0].(prose.Paragraph); return ok }) {
				t.Errorf("%s in %s has no summary, or no prose in its method", ch.Name, lang)
			}
		}
		data := must.Get(Report(Word, someDay, works...))
		decoder := xml.NewDecoder(strings.NewReader(wordPart(data, "word/document.xml")))
		for err := error(nil); !errors.Is(err, io.EOF); _, err = decoder.Token() {
			if err != nil {
				t.Fatal(err)
			}
		}
		// TeX that is left over was not understood.
		if found := regexp.MustCompile(`.*(--long|labbook run|\$.*\\[a-z]+.*\$).*`).FindString(textOfReport(Word, data)); found != "" {
			t.Errorf("the report in %s says %q", lang, found)
		}
		if carried := must.Get(enclosure.Open(data)); len(carried.Copies) != len(works) {
			t.Errorf("%d chapters carry %d copies", len(works), len(carried.Copies))
		}
	}
}

func TestEachOutputIsUnderItsOwnHeading(t *testing.T) {
	t.Parallel()
	for _, c := range [][3]string{
		{"perceptron", "own-table", "A table from a file"},
		{"perceptron", "try-update", "Question 1a"},
		{"perceptron", "one-at-a-time", "Repeated corrections"},
		{"experiments", "baseline", "The baseline"},
		{"experiments", "too-fast", "A much larger rate"},
	} {
		text := textOfReport(HTML, must.Get(Report(HTML, someDay, pretended(t, c[0], locale.English, strings.NewReplacer()))))
		above, _, found := strings.Cut(text, "output of "+c[1]+".")
		if heading := above[strings.LastIndex(above, "\n# ")+3:]; !found || !strings.HasPrefix(heading, c[2]) {
			t.Errorf("%s is under %.40q, not %q", c[1], heading, c[2])
		}
	}
}

func TestKeptAndPinnedRunsAreShown(t *testing.T) {
	t.Parallel()
	w := pretended(t, "experiments", locale.English, strings.NewReplacer())
	space := workspace.Workspace{Dir: w.Dir}
	keep := func(cell, code, output string, changes ...workspace.Change) int {
		var sources []workspace.Source
		for _, id := range w.Analysis().Needs(cell) {
			sources = append(sources, workspace.Source{ID: id, Code: w.Cell(id).Source})
		}
		return must.Get(space.KeepRun(w.Chapter, workspace.Run{Cell: cell, Code: append(sources, workspace.Source{ID: cell, Code: code}), Changes: changes, Events: []event.Event{{Text: output}}}))
	}
	keep("features", w.Cell("features").Source, "still current")
	keep("classes", "other code", "out of date")
	must.Do(space.Pin(w.Chapter, "baseline", keep("baseline", "x", "with a higher rate", workspace.Change{Old: "Rate: 0.1", New: "Rate: 3"}), true))
	must.Do(w.AddKept(space))
	for _, format := range []Format{HTML, Word} {
		text := textOfReport(format, must.Get(Report(format, someDay, w)))
		pinned := regexp.MustCompile(`output of baseline.\s+Run 1, where it \(\+\) differs from the book \(-\):\s+- Rate: 0.1\n\+ Rate: 3\s+with a higher rate`)
		if !strings.Contains(text, "still current") || strings.Contains(text, "out of date") || !pinned.MatchString(text) {
			t.Errorf("the %s report shows the wrong runs", format)
		}
	}
}

func TestTheLearnersPictures(t *testing.T) {
	t.Parallel()
	w := pretended(t, "perceptron", locale.English, strings.NewReplacer("## Further reading", "![mine](photos/my%20sketch.jpg) ![gone](gone.png) ![other](../other.jpg)\n\n## Further reading"))
	// A wide photograph whose left half is white, with the Exif note to turn it clockwise.
	wide := image.NewGray(image.Rect(0, 0, 32, 16))
	for i := range wide.Pix {
		wide.Pix[i] = uint8(255 * (1 - i%32/16))
	}
	var plain bytes.Buffer
	must.Do(jpeg.Encode(&plain, wide, nil))
	photo := slices.Concat(plain.Bytes()[:2], []byte("\xff\xe1\x00\x22Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"), plain.Bytes()[2:])
	must.Do(os.Mkdir(filepath.Join(w.Dir, "photos"), 0o755))
	must.Do(os.WriteFile(filepath.Join(w.Dir, "photos", "my sketch.jpg"), photo, 0o644))
	must.Do(os.WriteFile(filepath.Join(w.Dir, "..", "other.jpg"), photo, 0o644))

	data := must.Get(Report(Word, someDay, w))
	shown := must.Get(jpeg.Decode(strings.NewReader(wordPart(data, "word/media/image1.jpeg"))))
	if top := color.GrayModel.Convert(shown.At(8, 4)).(color.Gray); shown.Bounds().Dy() != 32 || top.Y < 200 {
		t.Errorf("the photograph is %v, with %v at its top", shown.Bounds(), top)
	}
	if text := textOfReport(Word, data); !strings.Contains(text, "![gone](gone.png) ![other](../other.jpg)") || strings.Count(fmt.Sprint(w.Gaps()), "The picture") != 2 {
		t.Errorf("the pictures that are not in the copy's folder are not named: %v", w.Gaps())
	}
}

func TestAWordReportThatWasChanged(t *testing.T) {
	t.Parallel()
	data := must.Get(Report(Word, someDay, pretended(t, "perceptron", locale.English, strings.NewReplacer())))
	resaved := func(change func(name, text string) (string, string)) (enclosure.Contents, error) {
		var out bytes.Buffer
		archive := zip.NewWriter(&out)
		for _, f := range must.Get(zip.NewReader(bytes.NewReader(data), int64(len(data)))).File {
			name, text := change(f.Name, wordPart(data, f.Name))
			must.Get(io.WriteString(must.Get(archive.Create(name)), text))
		}
		must.Do(archive.Close())
		return enclosure.Open(out.Bytes())
	}
	if c, err := resaved(func(name, text string) (string, string) {
		return strings.Replace(name, "item1", "item7", 1), strings.Replace(text, ">2. Aims<", ">2. A</w:t></w:r><w:r><w:t>ims<", 1)
	}); err != nil || c.Warning.EN != "" {
		t.Errorf("saved with no edit: %v %v", err, c.Warning)
	}
	if c, err := resaved(func(name, text string) (string, string) {
		return name, strings.Replace(text, "Not written.", "I learnt much.", 1)
	}); err != nil || c.Warning.EN == "" {
		t.Errorf("an edit went unnoticed: %v", err)
	}
	if _, err := resaved(func(name, text string) (string, string) { return strings.Replace(name, "customXml", "other", 1), text }); !errors.Is(err, enclosure.ErrCopyGone) {
		t.Errorf("without its copy: %v", err)
	}
	if _, err := resaved(func(name, text string) (string, string) { return name, strings.ReplaceAll(text, "labbook", "x") }); !errors.Is(err, enclosure.ErrNotReport) {
		t.Errorf("another document: %v", err)
	}
}
