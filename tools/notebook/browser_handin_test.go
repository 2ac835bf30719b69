package notebook

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"github.com/labbook/labbook/tools/testing/browsertest"
)

// download presses a button, and returns the file that the browser then saves under name.
func download(w browsertest.Window, selector, name string) (data []byte) {
	w.Helper()
	dir := w.TempDir()
	_, err := chromedp.CallBrowser(w.Tab, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
	must(w, err)
	w.Click(selector)
	w.Sees("#hand-in .made", name)
	eventually(w, name+" is downloaded", func() bool {
		data, _ = os.ReadFile(filepath.Join(dir, name))
		return len(data) > 0
	})
	return data
}

func TestBrowserHandsIn(t *testing.T) {
	browsertest.InEach(t, func(t *testing.T, open browsertest.Opener) {
		s := serve(t, sample)
		w := open(t, s.chapterURL(sampleChapter))
		w.Rewrite("double", "func Double(x int) int { return x + x }")
		w.Answer("why", "?")
		w.Click("#hand-in .standing button")
		w.Sees("#hand-in .figures", "2 / 3 points")
		for _, gap := range []string{"Which is even?not answered", "Why?says nothing", "Reflectionblank", "slow, slow-try", "student number"} {
			w.Sees("#hand-in .gaps", gap)
		}

		w.Click("#question-even input[value=B]")
		w.Answer("why", "Because w1*x1 + w2*x2 halves.")
		w.Answer("reflection", "Much.")
		for name, value := range map[string]string{"Name": "张三", "Number": "007", "Class": "AI 1"} {
			w.Click(".student [name=" + name + "]")
			w.Enter(value)
		}
		w.Click("#run-long")
		w.Click("#check-all")
		w.Sees("#hand-in .gaps", "Nothing is missing")
		s.holds(t, `student_number: "007"`)

		s = s.restart(t)
		w.Visit(s.chapterURL(sampleChapter))
		w.Sees("#cell-slow-try .status", "Kept from")
		w.Sees("#hand-in .figures", "3 / 3 points")
		if w.Tab == nil {
			return // the downloads are caught in Chromium alone
		}
		if got := download(w, "#download", "01-sample.md"); string(got) != s.file(sampleChapter) {
			t.Errorf("the download is not the file:\n%s", got)
		}
		if got := download(w, "#report-docx", "007-张三-01-sample.docx"); !strings.Contains(string(got), "word/document.xml") {
			t.Error("the Word report is no Word file")
		}
		report := string(download(w, "#report-html", "007-张三-01-sample.html"))
		for _, want := range []string{"张三", "w1*x1 + w2*x2", "twice: 4", "doubled: 8"} {
			if !strings.Contains(report, want) {
				t.Errorf("the report lacks %q", want)
			}
		}
	})
}

// A page that opens at its end is drawn from there, before the questions that the panel names.
func TestBrowserReopensAtTheHandInPanel(t *testing.T) {
	s := serve(t, "")
	w := browsertest.Chromium(t, s.chapterURL("06-experiments"))
	w.Until(`$("#hand-in")`)
	w.Click("#to-hand-in")
	w.Until(`$("#hand-in") === document.activeElement`)
	w.Visit(s.chapterURL("06-experiments"))
	w.Until(`$("#run-long") && $("#hand-in .gaps a").textContent === $(".question h2, .question h3, .question h4").textContent`)
}

func TestBrowserComparesAndPinsRuns(t *testing.T) {
	browsertest.InEach(t, func(t *testing.T, open browsertest.Opener) {
		s := serve(t, sample)
		w := open(t, s.chapterURL(sampleChapter))
		w.Rewrite("uses", `fmt.Println("twice:", 2*base); lab.Plot("Cost").Axes("step", "E").Curve("", []float64{9, float64(base), 1}).Show()`)
		w.Press("\r", browsertest.CommandKey())
		w.Click("#cell-uses .compare")
		w.Sees("#cell-uses .column", "twice: 4")
		w.Rewrite("base", "base := 5")
		w.Click("#cell-uses .run")
		w.Sees("#cell-uses .runs > li:last-child del", "base := 2")
		w.Until(`["Run 1", "Run 2"].every((name) => $("#cell-uses .overlays svg")?.textContent.includes(name))`)
		w.Click("#cell-uses .beside")
		w.Until(`[...document.querySelectorAll("#cell-uses .column:has(svg) pre")].map((e) => e.textContent).join("") === "twice: 4\ntwice: 10\n"`)

		w.Click("#cell-uses .runs > li:nth-child(2) .pin")
		w.Until(`$("#cell-uses .pin[aria-pressed=true]")`)
		c := dial(t, s.restart(t))
		report := decode[handIn](t, c.ask(request{Op: "report", Name: "html"}))
		if page := string(report.Data); !strings.Contains(page, "twice: 4") || !strings.Contains(page, "twice: 10") {
			t.Error("the report does not have both the pinned run and the last")
		}
		c.ask(request{Op: "pin", ID: "uses", Number: 2})
		if n := strings.Count(string(decode[handIn](t, c.ask(request{Op: "report", Name: "html"})).Data), "twice: 10"); n != 1 {
			t.Errorf("the last run is pinned, and the report has it %d times", n)
		}
	})
}

func TestBrowserKeepsTheBooksRun(t *testing.T) {
	s := serve(t, "")
	w := browsertest.Chromium(t, s.chapterURL(perceptron))
	w.Do(chromedp.EmulateViewport(360, 700))
	w.Until(`(({ src, parentNode: p }) => src.includes(".narrow.svg") && p.scrollWidth <= p.clientWidth)($("#cell-sepals .printed img"))`)
	w.Do(chromedp.EmulateViewport(1200, 800))
	w.Until(`!$("#cell-sepals .printed img").src.includes(".narrow.svg")`)

	w.Rewrite("by-hand", `fmt.Println("mine")`)
	w.Press("\r", browsertest.CommandKey())
	w.Click("#cell-by-hand .compare")
	w.Click("#cell-by-hand .book")
	w.Sees("#cell-by-hand .runs", "The book's code")
	w.Until(`!$("#cell-by-hand .book") && [...document.querySelectorAll("#cell-by-hand .column .eyebrow")].map((e) => e.textContent).join() === "The book's code,Run 1"`)
	w.Click("#cell-by-hand .runs > li:nth-child(2) .pin")
	w.Until(`$("#cell-by-hand .pin[aria-pressed=true]")`)
	report := decode[handIn](t, dialChapter(t, s.restart(t), perceptron).ask(request{Op: "report", Name: "html"}))
	if page := string(report.Data); !strings.Contains(page, "The book&#39;s code") || !strings.Contains(page, "score -2.2") {
		t.Error("the report does not have the book's run")
	}
}

func TestBrowserStartsAProject(t *testing.T) {
	s := serve(t, sample)
	w := browsertest.Chromium(t, s.chapterURL(sampleChapter))
	w.Rewrite("double", "func Double(x int) int { return x + x }")
	w.Click(".student [name=Name]")
	w.Enter("Ada")
	w.Click("#hand-in .project summary")
	w.Click("#hand-in .project input")
	w.Enter("我的 Project / 1")
	w.Press("\r")
	w.Sees("h1", "我的 Project / 1")
	w.Rewrite("scratch-1", "fmt.Println(Double(base) + 100)")
	w.Press("\r", browsertest.CommandKey())
	w.Sees("#cell-scratch-1 .output", "104")
	w.Answer(`project\.results`, "It doubles twice over.")
	report := string(download(w, "#report-html", "Ada-project-我的-project-1.html"))
	if !strings.Contains(report, "It doubles twice over.") || !strings.Contains(report, "104") {
		t.Error("the project's report lacks its answer or its output")
	}
	w.Click(".wordmark")
	w.Click(`.chapters a[href*="project"]`)
	w.Sees("#cell-scratch-1", "Double(base) + 100")
}
