package notebook

import (
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/labbook/labbook/tools/testing/browsertest"
)

func TestBrowserMarksSayWhatTheyAreOf(t *testing.T) {
	browsertest.InEach(t, func(t *testing.T, open browsertest.Opener) {
		s := serve(t, sample)
		w := open(t, s.chapterURL(sampleChapter))
		w.Rewrite("double", "func Double(x int) int {\n// twice\nreturn 2 * x\n}")
		w.Clicks("#question-double .check", 2)
		w.Until(`$("#question-double [data-status=passed]")`)
		w.Rewrite("double", "func Double(x int) int {\n// twice return 2 * x\n}")
		w.Sees("#question-double [data-status=outdated]", "Out of date")
		w.Until(`$("#question-double .dot[data-standing=answered]")`)

		w.Click("#question-even input[value=B]")
		w.Clicks("#check-all", 2)
		w.Until(`document.activeElement.id === "hand-in" && $("#question-even [data-status=passed]")`)
		w.Click("#question-even input[value=A]")
		w.Until(`$("#question-even [data-status=outdated]") && !$("#question-even .feedback").textContent.includes("Correct")`)
		w.Click("#question-even .check")
		w.Until(`$("#question-even [data-status=failed]")`)

		w.Visit(s.restart(t).chapterURL(sampleChapter))
		w.Until(`$("#question-even [data-status=failed]")?.textContent.includes("Three leaves one over") && !$("#notices .bad")`)
		w.Sees("#question-double [data-status=failed]", "return")
		w.Click("#question-even .clear")
		w.Until(`$("#question-even .dot[data-standing=untouched]") && !$("#question-even :checked")`)
	})
}

func TestBrowserLongCells(t *testing.T) {
	s := serve(t, sample)
	w := browsertest.Chromium(t, s.chapterURL(sampleChapter))
	w.Click("#cell-slow-try .run")
	w.Sees("#cell-slow-try .waiting", "needs your answer to Doubling")

	w.Click("#cell-pad .pad button")
	w.Until(`$("#cell-pad .pad.empty") && !$("#cell-pad .output pre").checkVisibility()`)
	w.Rewrite("slow", "slow := 7; time.Sleep(time.Hour)")
	w.Clicks("#cell-slow .run", 2)
	w.Until(`$("#cell-slow[data-state=running]")`)
	w.Click("#cell-pad canvas")
	w.Sees("#cell-pad.stale .status", "Out of date")
	w.Click("#stop")
	w.Sees("#cell-slow .status", "Stopped")
	w.Sees("#cell-slow .output", "the book's slow result")
}

func TestBrowserFollowsErrorsAndTheCursor(t *testing.T) {
	w := browsertest.Chromium(t, serve(t, sample).chapterURL(sampleChapter))
	w.Rewrite("uses", "fmt.Println(later)")
	w.Sees("#cell-uses .diagnosis", "later")
	w.Rewrite("base", `later := 1; fmt.Print(strings.Repeat("line\n", 60))`)
	w.Until(`$("#cell-uses .diagnosis").hidden && !$("#cell-uses .cm-lintRange")`)

	w.Do(chromedp.EmulateViewport(1000, 400))
	w.Press("\r", chromedp.ModifierShift)
	w.Sees("#cell-base .output", "line")
	w.Until(`$("#cell-uses.editing") && (({top, bottom}) => top > 50 && bottom < innerHeight)($("#cell-uses .cm-line").getBoundingClientRect())`)
}

// touch draws a finger through points, given as x, y, x, y and so on.
func touch(w browsertest.Window, points ...float64) {
	w.Helper()
	send := func(p input.DispatchTouchEventParams) {
		_, err := chromedp.Call(w.Tab, input.DispatchTouchEvent, p)
		must(w, err)
	}
	for i := 0; i < len(points); i += 2 {
		p := input.DispatchTouchEventParams{Type: "touchMove", TouchPoints: []*input.TouchPoint{{X: points[i], Y: points[i+1]}}}
		if i == 0 {
			p.Type = "touchStart"
		}
		send(p)
	}
	send(input.DispatchTouchEventParams{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}})
}

func TestBrowserOnAPhone(t *testing.T) {
	s := serve(t, sample)
	w := browsertest.Chromium(t, "about:blank")
	w.Do(chromedp.EmulateViewport(360, 700, chromedp.EmulateMobile, chromedp.EmulateTouch))
	w.Visit(s.chapterURL(sampleChapter))
	w.Centre("#cell-slide .picture")
	w.Until(`[...document.querySelectorAll("#cell-slide .picture text")].every((text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().d >= 10)`)

	w.Centre("#cell-pad")
	w.Centre("#cell-pad canvas")
	tap(w, "#cell-pad .pad button")
	w.Sees("#cell-pad .output pre", "inked: false")
	tap(w, "#cell-pad canvas")
	w.Sees("#cell-pad .output pre", "inked: true")

	// A stroke after a reload adds to the dot, and does not scroll the page.
	const inked = `$("#cell-pad canvas").getContext("2d").getImageData(224, %d, 1, 1).data[3] > 0`
	w.Reload()
	x, y := w.Centre("#cell-pad canvas")
	touch(w, x-60, y-80, x, y-80, x+60, y-80)
	w.Until(inked+" && "+inked, 224, 64)

	tap(w, "#question-even .option:nth-child(2)")
	s.holds(t, "[x] B")
	tap(w, "#to-hand-in")
	w.Until(`document.activeElement.id === "hand-in" && document.documentElement.scrollWidth <= 360`)

	w.Click("#theme")
	const ink = `getComputedStyle(document.body).color === %q`
	w.Until(ink, "rgb(227, 224, 217)")
	_, err := chromedp.Call(w.Tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	must(t, err)
	w.Until(ink, "rgb(35, 33, 29)")
}

func tap(w browsertest.Window, selector string) {
	w.Helper()
	x, y := w.Centre(selector)
	touch(w, x, y)
}
