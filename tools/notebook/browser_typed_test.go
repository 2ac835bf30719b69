package notebook

import (
	"fmt"
	"net"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/labbook/labbook/tools/testing/browsertest"
)

func TestBrowserMergesWithAnEditorAcrossARestart(t *testing.T) {
	browsertest.InEach(t, func(t *testing.T, open browsertest.Opener) {
		s := serve(t, sample)
		w := open(t, s.chapterURL(sampleChapter))
		w.Rewrite("base", "base := 10")
		s.holds(t, "base := 10")
		buffer := s.file(sampleChapter)
		w.Answer("why", "它能平分。")
		s.holds(t, "它能平分。")
		w.Close()

		s.stop()
		s.saveBuffer(t, buffer, "base := 10", "base := 20")
		s = s.restart(t)
		w = open(t, s.chapterURL(sampleChapter))
		s.holds(t, "base := 20", "它能平分。")

		// The editor still has not read the answer, and now writes one too.
		for _, theirs := range []string{"It halves.", "It divides."} {
			s.saveBuffer(t, buffer, "<!-- answer -->\n", "<!-- answer -->\n\n"+theirs+"\n")
			w.Until(`$("#question-why textarea")?.value === %q`, theirs)
			w.Sees("#question-why .conflict", "它能平分。")
		}
		w.Sees("#saved", "Choose")
		w.Click("#question-why .conflict .mine")
		s.holds(t, "它能平分。")
		w.Until(`!$(".conflict:not([hidden])") && $("#saved").textContent === "Saved"`)

		w.Click("#question-why .past")
		w.Sees(".history li", "It divides.")
		w.Click(".history li button")
		s.holds(t, "It divides.")
	})
}

func TestBrowserKeepsWhatClosedTabsHadNotSaved(t *testing.T) {
	browsertest.InEach(t, func(t *testing.T, open browsertest.Opener) {
		s := serve(t, sample)
		tabs := []browsertest.Window{open(t, s.chapterURL(sampleChapter)), open(t, s.chapterURL(sampleChapter))}
		for _, w := range tabs {
			w.Until(`$("#question-why")`)
		}
		s.stop()
		for i, w := range tabs {
			must(t, w.Activate())
			w.Answer("why", fmt.Sprint("typed in tab ", i))
			w.Sees("#saved", "Not saved")
		}
		for _, w := range tabs {
			w.Close()
		}

		// Another program has the port at first.
		taken, err := net.Listen("tcp", s.host())
		must(t, err)
		other := serveAt(t, sample, s.Workspace.Dir, 0)
		w := open(t, other.URL())
		w.Sees("#notices", fmt.Sprint("--port ", s.listener.Addr().(*net.TCPAddr).Port))
		must(t, taken.Close())
		w.Visit(other.URL())
		w.Sees(".chapters", "two versions")
		w.Click(".chapters a")
		w.Until(`[$("#question-why textarea")?.value, $("#question-why .conflict pre")?.textContent].sort().join() === "typed in tab 0,typed in tab 1"`)
		w.Click("#question-why .conflict .theirs")
		w.Until(`!$(".conflict:not([hidden])") && !Object.keys(localStorage).some((key) => key.startsWith("drafts:")) && !document.cookie.includes("unsaved")`)
	})
}

func TestBrowserLetsAnOlderCopyBePutBack(t *testing.T) {
	s := serve(t, sample)
	w := browsertest.Chromium(t, s.chapterURL(sampleChapter))
	w.Rewrite("base", "base := 10")
	s.holds(t, "base := 10")
	older := s.file(sampleChapter)
	w.Answer("why", "它能平分。")
	s.holds(t, "它能平分。")
	s.saveBuffer(t, older, "", "")
	w.Sees("[data-topic=merged]", "put back")
	w.Click("[data-topic=merged] .outlined")
	w.Until(`$("#question-why textarea").value === "" && !$("[data-topic=merged]")`)
	w.Click("#history")
	w.Sees(".history", "它能平分。")
}

func TestBrowserConflictFollowsTheFile(t *testing.T) {
	s := serve(t, sample)
	w := browsertest.Chromium(t, s.chapterURL(sampleChapter))
	w.Rewrite("base", "base := 10")
	s.holds(t, "base := 10")
	s.stop()
	w.Rewrite("base", "base := 30")
	s.editFile(t, sampleChapter, "base := 10", "base := 40")
	s = s.restart(t)
	browsertest.Chromium(t, s.URL()).Sees(".chapters", "A sample")
	must(t, w.Activate())
	w.Sees("#cell-base .conflict pre", "base := 40")
	s.editFile(t, sampleChapter, "base := 40", "base := 50")
	w.Sees("#cell-base .conflict pre", "base := 50")
	w.Rewrite("base", "base := 31")
	w.Click("#cell-base .conflict .theirs")
	w.Until(`!$(".conflict:not([hidden])") && $("#cell-base .cm-content").textContent === "base := 50"`)
	w.Click("#history")
	w.Sees(".history", "base := 31")
}

func TestBrowserBringsBackADeletedCell(t *testing.T) {
	s := serve(t, sample)
	w := browsertest.Chromium(t, s.chapterURL(sampleChapter))
	w.Click("#cell-uses .add")
	w.Rewrite("scratch-1", "precious := 1")
	w.Click("#cell-scratch-1 .remove")
	w.Until(`!$("#cell-scratch-1") && document.activeElement.textContent === "Undo"`)
	w.Press("\r")
	w.Click("#cell-scratch-1 .remove")
	w.Until(`!$("#cell-scratch-1")`)

	w.Visit(s.restart(t).chapterURL(sampleChapter))
	w.Click("#cell-base .add")
	w.Rewrite("scratch-1", "another := 2")
	w.Click("#history")
	w.Sees(".history li", "deleted")
	w.Click(".history li button")
	w.Sees("#cell-uses + .cell", "precious := 1")
	s.holds(t, "precious := 1", "another := 2")
}

// compose shows text as an input method does before it is committed.
func compose(w browsertest.Window, text string) {
	w.Helper()
	end := int64(len([]rune(text)))
	_, err := chromedp.Call(w.Tab, input.ImeSetComposition, input.ImeSetCompositionParams{Text: text, SelectionStart: end, SelectionEnd: end})
	must(w, err)
}

func TestBrowserSavesUnderAnInputMethod(t *testing.T) {
	s := serve(t, sample)
	w := browsertest.Chromium(t, s.chapterURL(sampleChapter))
	// Each save, and an editor's, arrives in the middle of a composition.
	for i, place := range []func(){func() { w.Rewrite("base", "base := 2 // ") }, func() { w.Answer("why", "w1*x1 + w2*x2, $x^2$ ") }} {
		place()
		compose(w, "gan")
		s.holds(t, " gan")
		s.editFile(t, sampleChapter, "## ", fmt.Sprint("## ", i))
		w.Sees("#contents", fmt.Sprint(i))
		compose(w, "ganzhiji")
		w.Enter("感知机")
	}
	w.Click(".student [name=Name]")
	compose(w, "zhang")
	s.holds(t, `student_name: "zhang"`)
	w.Enter("张三?")
	s.holds(t, "base := 2 // 感知机\n", "$x^2$ 感知机\n", `student_name: "张三?"`)
	w.Until(`$("#question-why .preview .katex") && $("#question-why .preview").textContent.includes("w1*x1 + w2*x2") && !$("dialog")`)
}

func TestBrowserSaysWhenLabbookIsSuspended(t *testing.T) {
	s := serve(t, sample)
	w := browsertest.Chromium(t, s.chapterURL(sampleChapter))
	w.Until(`$("#question-why")`)
	d := s.openChapter(t.Context(), s.chapter(sampleChapter))
	d.mu.Lock() // nothing is answered, and the socket stays open
	func() {
		defer d.mu.Unlock()
		w.Answer("why", "Typed meanwhile.")
		w.Sees("#saved", "Not saved")
		w.Sees("#notices", "not answering")
	}()
	w.Until(`$("#saved").textContent === "Saved" && !$("#notices .bad")`)
	s.holds(t, "Typed meanwhile.")
}

func TestBrowserIsLaunchedWithoutTheToken(t *testing.T) {
	browsertest.InEach(t, func(t *testing.T, open browsertest.Opener) {
		s := serve(t, sample)
		path, remove, err := s.Launcher(t.TempDir())
		must(t, err)
		info, err := os.Stat(path)
		must(t, err)
		if strings.Contains(path, s.guard.token) || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		w := open(t, "file://"+path)
		w.Sees(".chapters", "A sample")
		remove(t.Context())
		if _, err := os.Stat(path); err == nil {
			t.Error("the file outlives its use")
		}
		w.Reload()
		w.Sees(".chapters", "A sample")
	})
}
