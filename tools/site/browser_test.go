package main

import (
	"strings"
	"testing"

	devtools "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/export/enclosure"
	"github.com/labbook/labbook/tools/testing/browsertest"
	"github.com/labbook/labbook/tools/testing/must"
)

func chapterOne() *course.Chapter { return must.Get(must.Get(course.Open("")).Find(perceptron)) }

// solve types the key's answers to chapter 1.
func solve(w browsertest.Window) {
	w.Solve(must.Get(chapterOne().Key(locale.English)), must.Get(chapterOne().Lesson(locale.English)).Questions...)
}

const allPassed = `$(".tally progress")?.position === 1 && $("#question-update [data-status=passed]") && !$("[data-status]:not([data-status=passed])")`

// TestWholeVisit is one learner's afternoon, since each new visit costs the compiler's download and first build.
func TestWholeVisit(t *testing.T) {
	needBrowser(t)
	browsertest.InEach(t, func(t *testing.T, open browsertest.Opener) {
		h := publish(t, builtInSite())
		h.set(func() { h.withheld = "kernel.wasm" })
		w := open(t, h.home())
		w.Click(`.chapters a[href*="perceptron"]`)
		w.Until(`$(".katex") && $("#cell-data .printed")`)
		w.Click("#language")
		w.Sees("#question-update .check", "检查")
		w.Click("#language")
		w.Sees("#question-update .check", "Check")

		// What is typed and asked for before labbook has come is done when it has.
		runCell(w, "by-hand", `fmt.Println("early", 6*7)`)
		w.Sees("#saved", "Saving")
		h.set(func() { h.withheld = "" })
		w.Sees("#cell-by-hand[data-state=done] .output", "early 42")
		w.Sees("#cell-by-hand .status", "yaegi")
		w.Until(`document.activeElement.closest("#cell-by-hand .cm-editor")`)
		w.Sees("#notices", "kept in this browser")
		w.Click("[data-topic=kept] > button:last-child")

		runCell(w, "by-hand", `fmt.Println("looping"); for {}`)
		w.Sees("#cell-by-hand[data-state=running] .output", "looping")
		w.Click("#stop")
		w.Sees("#cell-by-hand .failure", "Stopped")
		w.Click("#cell-by-hand .restore")

		solve(w)
		w.Click("#check-all")
		w.Until(allPassed)
		for _, format := range []string{"docx", "html"} {
			report, err := enclosure.Open(download(w, "#report-"+format))
			if err != nil || !strings.Contains(report.Copies[0].Text, browsertest.WrittenAnswer) {
				t.Errorf("the %s report does not carry the answers: %v", format, err)
			}
		}
		w.Until(`document.documentElement.dataset.offline === "ready"`)
		if n := h.bytes("-images-"); n > 0 {
			t.Errorf("%d bytes of MNIST were fetched, which chapter 1 does not need", n)
		}
		if n, size := h.bytes("compile.wasm"), largest(builtInSite(), "compile.wasm"); n != size {
			t.Errorf("%d bytes of the compiler were sent, which has %d", n, size)
		}

		// With the host gone, the work is there, and a chapter that was never opened runs and is marked.
		h.set(func() { h.down = true })
		w.Reload()
		w.Until(allPassed)
		w.Click(".wordmark")
		w.Sees(`.chapters a[href*="perceptron"] .standing`, "Finished")
		w.Click(`.chapters a[href*="fuzzy"]`)
		fuzzy := must.Get(must.Get(course.Open("")).Find("4"))
		for _, q := range must.Get(fuzzy.Lesson(locale.English)).Questions {
			if q.Kind == lesson.Code {
				w.Solve(must.Get(fuzzy.Key(locale.English)), q)
				w.Click("#question-" + q.ID + " .check")
				w.Until(`$("#question-%s [data-status=passed]")`, q.ID)
				break
			}
		}
	})
}

func largest(site folder, text string) (size int) {
	for name, data := range site {
		if strings.Contains(name, text) {
			size = max(size, len(data))
		}
	}
	return size
}

func TestLeavingWhileLabbookLoads(t *testing.T) {
	needBrowser(t)
	h := publish(t, builtInSite())
	w := browsertest.Chromium(t, "about:blank")
	beforeEachPage(w, `new MutationObserver(() => {
		if (sessionStorage.left || !document.querySelector("#loading progress")?.value) return;
		window.old = sessionStorage.left = "yes";
		document.querySelector(".wordmark").href = "text.en.html";
		document.querySelector(".wordmark").click();
	}).observe(document, { subtree: true, childList: true })`)
	w.Visit(h.chapter(perceptron))
	w.Until(`$(".lacking")`)
	browsertest.Evaluate[bool](w, `!setTimeout(() => history.back())`)
	w.Until(`!window.old && $("#cell-data")`) // a page that the browser has kept shows for a moment, and then reloads
	w.Click("#cell-data .run")
	w.Until(`$("#cell-data[data-state=done]")`)
}

func TestPlainHTTPOnAPhone(t *testing.T) {
	needBrowser(t)
	h := publish(t, builtInSite())
	h.set(func() { h.encodes, h.withheld = true, "compile.wasm" })
	w := browsertest.Chromium(t, strings.Replace(h.chapter(perceptron), "127.0.0.1", "university.test", 1))
	w.Do(chromedp.EmulateViewport(360, 700))
	w.Until(`!isSecureContext`)
	runCell(w, "by-hand", `fmt.Println("plain", 6*7)`)
	w.Sees("#cell-by-hand[data-state=done] .output", "plain 42")
	w.Sees("#loading", "Go compiler")
	w.Reload()
	w.Sees("#cell-by-hand .source", "plain")
	w.Click("#files")
	w.Sees(".own-files li", perceptron+".md")
	w.Until(`document.documentElement.scrollWidth <= 360 && $("#bar").scrollWidth <= 360 && $("dialog").scrollWidth <= $("dialog").clientWidth`)
}

func TestOnlySlowCellsSayMinutes(t *testing.T) {
	needBrowser(t)
	site, _ := sampleSite(t, `id="slow-try" tags=["long"]`, `id="slow-try" tags=["long", "slow"]`)
	w := browsertest.Chromium(t, publish(t, site).chapter(sampleChapter))
	w.Sees("#cell-slow-try .status", "Can take minutes")
	w.Sees("#cell-slow .status", "A long run")
}

func TestBrowserThatLacksSomething(t *testing.T) {
	needBrowser(t)
	w := browsertest.Chromium(t, "about:blank")
	beforeEachPage(w, `delete window.WebAssembly`)
	w.Visit(publish(t, builtInSite()).home())
	w.Sees(".lacking", "for lack of: WebAssembly")
	w.Click(`a[href*="perceptron"]`)
	w.Until(`$(".katex") && $(".printed") && $("pre.code") && $(".printed img").naturalWidth`)
	w.Click(`nav a[href="text.zh.html"]`)
	w.Sees("h1", "感知机")
}

func beforeEachPage(w browsertest.Window, script string) {
	must.Get(chromedp.Call(w.Tab, devtools.AddScriptToEvaluateOnNewDocument, devtools.AddScriptToEvaluateOnNewDocumentParams{Source: script}))
}
