package notebook

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/testing/browsertest"
)

const perceptron = "01-perceptron"

func TestBrowserSolvesChapterOne(t *testing.T) {
	s := serve(t, "")
	key, err := s.chapter(perceptron).Key(locale.English)
	must(t, err)
	text, err := s.chapter(perceptron).Lesson(locale.English)
	must(t, err)

	w := browsertest.Chromium(t, s.URL())
	w.Click(`.chapters a[href*="perceptron"]`)
	w.Until(`$(".katex") && !$(".katex-error") && !location.search`)

	w.Rewrite("update", key.Entry("update").Mistakes[0].Cell.Source)
	w.Click("#question-update .check")
	w.Until(`$("#question-update [data-status=failed] .prose")`)
	w.Solve(key, text.Questions...)
	w.Click("#check-all")
	w.Until(`document.activeElement.id === "hand-in" && $("#hand-in .figures").textContent === "16 / 16 points" && $(".tally progress").position === 1 && !$("[data-status]:not([data-status=passed])")`)

	w.Click("#run-all")
	w.Until(`!$(".cell:not([data-state=done])")`)
	w.Sees("#cell-virginica .output", "7 epochs")

	// The place, the outputs and the answers outlast a reload and a change of language.
	browsertest.Evaluate[bool](w, `!$("#cell-virginica").scrollIntoView()`)
	const unchanged = `Math.abs($("#cell-virginica")?.getBoundingClientRect().top - 80) < 60 && $("#cell-virginica .picture svg") &&
		$("#question-disagree textarea").value === "我的答案" && $("#question-update [data-status=passed]")`
	w.Reload()
	w.Until(unchanged)
	w.Click("#language")
	w.Sees("#question-update .check", "检查")
	w.Until(unchanged)
	w.Until(`performance.getEntriesByType("resource").every((request) => request.name.startsWith(location.origin))`)

	w.Click(".wordmark")
	w.Sees(`.chapters a[href*="perceptron"] .standing`, "已完成")
}

func TestBrowserEditsRunsAndInterrupts(t *testing.T) { browsertest.InEach(t, editRunAndInterrupt) }

func editRunAndInterrupt(t *testing.T, open browsertest.Opener) {
	s := serve(t, sample)
	w := open(t, s.chapterURL(sampleChapter))
	w.Sees("#cell-uses .printed", "twice: 4")
	w.Until(`$("#cell-try details:not([open])") && $("#cell-apart details") && !$("#cell-uses details")`)

	w.Rewrite("base", "base := ")
	w.Press("bass")
	w.Until(`$("#cell-base .cm-lintRange-error")?.textContent === "bass"`)
	w.Until(`$("#cell-uses.stale") && !$("#cell-apart.stale")`)
	w.Rewrite("base", "base:=")
	w.Press("math.Sqr")
	w.Sees(".cm-tooltip-autocomplete", "Sqrt")
	time.Sleep(100 * time.Millisecond) // CodeMirror ignores keys for a moment after a list opens
	w.Press("\t(25")
	w.Sees(".signature", "math.Sqrt(x float64)")
	w.Click("#cell-base .format")
	w.Sees("#cell-base .cm-content", "base := math.Sqrt(25)")

	w.Click("#cell-base .cm-content")
	w.Press("\r", chromedp.ModifierShift)
	w.Until(`$("#cell-uses.editing")`)
	w.Press("\r", chromedp.ModifierShift)
	w.Sees("#cell-uses .output", "twice: 10")
	w.Until(`/^(yaegi|Go compiler) · /.test($("#cell-uses .status").textContent)`) // the compiler, if its build was ready before Run

	w.Until(`$("#cell-apart.editing")`)
	w.Press("\r", chromedp.ModifierAlt)
	w.Until(`$("#cell-scratch-1.editing")`)
	w.Enter(`fmt.Println("looping"); for {}`)
	w.Press("\r", browsertest.CommandKey())
	w.Sees("#cell-scratch-1[data-state=running] .output", "looping")
	w.Click("#stop")
	w.Sees("#cell-scratch-1 .failure", "Stopped")

	w.Rewrite("scratch-1", "var none []int\nfmt.Println(base, none[1])")
	w.Press("\r", browsertest.CommandKey())
	w.Sees("#cell-scratch-1 .failure.bad", "Line 2")
	w.Click("#cell-scratch-1 .remove")
	w.Until(`!$("#cell-scratch-1")`)

	w.Click("#cell-base .restore")
	eventually(t, "the original is restored", func() bool { return strings.Contains(s.file(sampleChapter), "base := 2\n") })
	if !s.backedUp("math.Sqrt(25)") {
		t.Error("restoring kept no backup")
	}
}

func TestBrowserControlsAndQuestions(t *testing.T) {
	s := serve(t, sample)
	w := browsertest.Chromium(t, s.chapterURL(sampleChapter))
	w.Click("#cell-slide input")
	w.Sees("#cell-slide .picture", "slope 5")
	w.Press(kb.ArrowRight)
	w.Sees("#cell-slide .picture", "slope 6")

	w.Click("#cell-film .player input")
	w.Sees("#cell-film .picture", "second")
	w.Click("#cell-film .play")
	w.Sees("#cell-film .picture", "third")

	w.Click("#cell-pad .pad button")
	w.Sees("#cell-pad .output pre", "inked: false")
	x, y := w.Centre("#cell-pad canvas")
	w.Do(chromedp.DragAndDropXY(x, y-60, x, y+60, 3))
	w.Sees("#cell-pad .output pre", "inked: true")

	w.Click("#question-double .hint")
	w.Until(`$("#question-double .aside .prose") && !$("#question-double").textContent.includes("to itself")`)
	w.Click("#question-double .reveal")
	w.Sees("#question-double .key", "return 2 * x")
	w.Click("#question-even input[value=A]")
	w.Click("#question-even .check")
	w.Sees("#question-even [data-status=failed]", "Three leaves one over")
	w.Click("#question-why textarea")
	w.Press("Halves.")
	w.Click("#question-why .reveal")
	w.Click("#question-why .own-mark button:last-child")
	w.Until(`$("#question-why .own-mark button:last-child[aria-pressed=true]")`)

	w.Do(chromedp.EmulateViewport(360, 700))
	w.Click("#menu")
	w.Click(`#contents a[href="#section-controls"]`)
	w.Until(`!$("#contents.open") && document.documentElement.scrollWidth <= 360`)
}

func TestBrowserShowsMarkupAsText(t *testing.T) {
	const markup = `<b id=injected>bold</b>`
	s := serve(t, sample)
	w := browsertest.Chromium(t, s.chapterURL(sampleChapter))
	w.Rewrite("apart", `text := "`+markup+`"
fmt.Println(text)
lab.NewTable(text).Row(text).Show()
lab.Plot(text).Axes(text, text).Add(text, lab.Slider(text, 0, 1, 1, 0), 0).Show()
panic(text)`)
	w.Press("\r", browsertest.CommandKey())
	for _, part := range []string{"pre", "td", ".picture", ".slider", ".failure"} {
		w.Sees("#cell-apart .output "+part, markup)
	}
	s.editFile(t, sampleChapter, "## Controls", "## "+markup)
	w.Sees("#contents", markup)
	w.Until(`!$("#injected")`)
}

func TestBrowserOutlivesItsServer(t *testing.T) {
	s := serve(t, sample)
	w := browsertest.Chromium(t, s.chapterURL(sampleChapter))
	w.Rewrite("base", "base := 10")
	w.Sees("#saved", "Saved")
	s.editFile(t, sampleChapter, "base := 10", "base := 20")
	w.Sees("#cell-base .cm-content", "base := 20")

	s.stop()
	w.Sees("#notices", "labbook has stopped")
	w.Rewrite("apart", "// typed meanwhile")
	w.Rewrite("base", "base := 30")
	w.Sees("#saved", "Not saved")
	s.editFile(t, sampleChapter, "base := 20", "base := 40")

	// Opening the new address gives the old tab the new token too.
	s = s.restart(t)
	browsertest.Chromium(t, s.URL()).Sees(".chapters", "A sample")
	w.Sees("#cell-base .conflict", "base := 40")
	must(t, w.Activate())
	w.Click("#cell-base .conflict .mine")
	eventually(t, "both edits are in the file", func() bool {
		return strings.Contains(s.file(sampleChapter), "base := 30") && strings.Contains(s.file(sampleChapter), "// typed meanwhile")
	})
	if !s.backedUp("base := 40") {
		t.Error("the other editor's version has no backup")
	}
}
