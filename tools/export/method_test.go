package export

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/testing/must"
)

// reportLines returns the report on a copy from its aims to its results, with " / " between the lines.
// Each cell whose id begins with "plot" draws a figure, and each that begins with "print" prints its id.
func reportLines(mine *workspace.Copy) string {
	var outcomes []script.Outcome
	for _, c := range mine.Cells {
		o := script.Outcome{ID: c.ID, Status: script.Ran}
		if strings.HasPrefix(c.ID, "plot") {
			o.Events = []event.Event{{Figure: &event.Figure{Title: "Own title"}}}
		} else if strings.HasPrefix(c.ID, "print") {
			o.Events = []event.Event{{Text: c.ID}}
		}
		outcomes = append(outcomes, o)
	}
	page := must.Get(Report(HTML, someDay, WorkOf(mine, must.Get(script.OfCopy(mine, script.Options{})), outcomes)))
	text := textOfReport(HTML, regexp.MustCompile(`(?s)<svg.*?</svg>`).ReplaceAll(page, nil))
	return regexp.MustCompile(`\s*\n\s*`).ReplaceAllString(regexp.MustCompile(`(?s)# (?:2\. Aims|二、).*# (?:5\. |五、)`).FindString(text), " / ")
}

func TestWhatAReportTakesFromAChapter(t *testing.T) {
	t.Parallel()
	cell := func(id, code string) string { return lesson.Fence(`go id="`+id+`"`, code) + "\n" }
	readme := "---\nchapter: sums\nformat: 1\n---\n\n# 1. Sums\n\nThe opening.\n\n## Adding\n\n**Predict** this.\n\nThe sum is\n\n$$a+b$$\n\n" +
		cell("print-sum", "func F() {}\n\nF()") + "The book got 7.\n\n" +
		"<!-- question id=\"why\" kind=\"written\" points=1 -->\n\n### Why?\n\nDrag the slider.\n\n<!-- answer -->\n\n<!-- /answer -->\n\n<!-- /question -->\n\n" +
		"## Drawing\n\n" + cell("plot", "F()") + cell("print-spare", "F()") + "## More\n\n" + cell("print-new", "F()")
	stated := "## A\n\nTo add.\n\n## B\n\nThey were added.\n\n" + cell("print-sum", "") +
		"## C\n\n### Sums\n\n- `print-sum`: It was\n  tried.\n- `why`: Explain.\n\n#### A picture\n\n- `plot`\n  - A caption\n- ~~`print-spare`~~\n"
	for _, c := range []struct{ name, report, want string }{
		{"with no report.md", "", "# 2. Aims / The opening. / # 3. Method / # Adding / The sum is / a+b / func F() {} / # 4. Results and analysis / " +
			"# Adding / F() / print-sum / # Why? / Drag the slider. / Not answered. / # Drawing / Figure 1\u2003Own title / F() / print-spare / # More / F() / print-new / # 5. "},
		{"with one", stated, "# 2. Aims / To add. / # 3. Method / They were added. / func F() {} / # 4. Results and analysis / " +
			"# Sums / It was tried. / print-sum / # Why? / Explain. / Not answered. / # A picture / Figure 1\u2003A caption / # More / F() / print-new / # 5. "},
	} {
		dir, files := t.TempDir(), fstest.MapFS{"01-sums/README.md": {Data: []byte(readme)}}
		if c.report != "" {
			files["01-sums/report.md"] = &fstest.MapFile{Data: []byte(c.report)}
		}
		must.Do(os.CopyFS(dir, files))
		mine := must.Get(workspace.Workspace{Dir: t.TempDir()}.Load(must.Get(course.Open(dir)).Chapters[0], locale.English))
		if got := reportLines(mine); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestAChangedCellLosesTheAuthorsSentence(t *testing.T) {
	t.Parallel()
	for code, want := range map[string]bool{"{-4, 1, 2}": true, "{-5, 1, 2}": false} {
		text := textOfReport(HTML, must.Get(Report(HTML, someDay, pretended(t, "perceptron", locale.English, strings.NewReplacer("{-4, 1, 2}", code)))))
		if strings.Contains(text, "were computed with w = (-4, 1, 2)") != want || strings.Contains(text, code) == want {
			t.Errorf("with the weights %s, the report has the wrong one of the sentence and the code", code)
		}
	}
}

func TestAReleasedCopyGetsTodaysReport(t *testing.T) {
	t.Parallel()
	book, seen := must.Get(course.Open("")), 0
	method := regexp.MustCompile(`^.*?# (?:4\. Results|四、)`)
	for _, path := range must.Get(filepath.Glob("../../testdata/released/solved/*.md")) {
		space := workspace.Workspace{Dir: t.TempDir()}
		old := must.Get(space.Load(must.Get(book.Find(path)), locale.English))
		fresh := must.Get(space.Load(must.Get(book.Find(old.Chapter.Name)), old.Lang))
		if got, want := method.FindString(reportLines(old)), method.FindString(reportLines(fresh)); got != want || want == "" {
			t.Errorf("%s:\n got %s\nwant %s", path, got, want)
		}
		// These copies are away from their workspace, and hold answers and nothing else.
		if work := old.Work(old.Original); work.OtherEdition || len(work.Notes)+len(work.Scratch)+len(work.Edited) > 0 {
			t.Errorf("%s: the author's old text passes for the learner's: %v %v %v", path, work.Notes, work.Scratch, work.Edited)
		}
		seen++
	}
	if seen == 0 {
		t.Error("no released copy was found")
	}
}
