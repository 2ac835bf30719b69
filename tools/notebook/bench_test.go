package notebook

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/tools/testing/browsertest"
)

// BenchmarkLaunchToChapter times from starting labbook until a browser that is
// already open has painted the opening of chapter 1, and also until the whole
// chapter is typeset and answers. Each launch has a new port, so the browser
// has nothing in its cache.
func BenchmarkLaunchToChapter(b *testing.B) {
	w := browsertest.Chromium(b, "about:blank")
	labbook := filepath.Join(b.TempDir(), "labbook.exe")
	if out, err := exec.Command("go", "build", "-o", labbook, "../labbook").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	_, err := chromedp.Call(w.Tab, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `
		new PerformanceObserver((paints) => {
			const text = paints.getEntries().find((paint) => paint.element?.closest("#main"));
			if (text) window.painted ??= Math.round(performance.timeOrigin + text.startTime);
		}).observe({type: "largest-contentful-paint"});
		new MutationObserver(() => document.querySelector("#contents a") && (window.whole ??= Date.now()))
			.observe(document, {childList: true, subtree: true})`})
	must(b, err)
	var total, whole int64
	for b.Loop() {
		server := exec.Command(labbook, "--port", "0", "--no-open", "--lang", "en", "--workspace", b.TempDir())
		stdout, err := server.StdoutPipe()
		must(b, err)
		start := time.Now().UnixMilli()
		must(b, server.Start())
		line, err := bufio.NewReader(stdout).ReadString('\n')
		must(b, err)
		w.Do(chromedp.Navigate(strings.Replace(strings.TrimSpace(line[strings.Index(line, "http"):]), "/?", "/chapter/"+perceptron+"/?", 1)))
		w.Until(`window.painted && window.whole`)
		whole += browsertest.Evaluate[int64](w, `window.whole`) - start
		total += browsertest.Evaluate[int64](w, `window.painted`) - start
		w.Do(chromedp.Navigate("about:blank"))
		must(b, server.Process.Kill())
		_ = server.Wait() // it reports the kill
		time.Sleep(200 * time.Millisecond)
	}
	b.ReportMetric(float64(total)/float64(b.N)*1e6, "ns/op")
	b.ReportMetric(float64(whole)/float64(b.N), "ms/whole")
}

// BenchmarkSliderToFigure times from moving chapter 1's learning rate until the
// frame with the new figure has been drawn.
func BenchmarkSliderToFigure(b *testing.B) {
	w := browsertest.Chromium(b, serve(b, "").chapterURL(perceptron))
	w.Centre("#cell-drag-rate")
	w.Centre("#cell-drag-rate .picture svg")
	var total float64
	for i := 0; b.Loop(); i++ {
		total += browsertest.Evaluate[float64](w, `new Promise((resolve) => {
			const [slider, start] = [$("#cell-drag-rate input"), performance.now()];
			new MutationObserver((_, observer) => {
				observer.disconnect();
				requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
			}).observe($("#cell-drag-rate .picture"), {childList: true});
			slider.value = %d / 100;
			slider.dispatchEvent(new Event("input"));
		})`, 40+i%50)
	}
	b.ReportMetric(total/float64(b.N)*1e6, "ns/op")
}

// BenchmarkOpen times the server's share of opening each chapter.
func BenchmarkOpen(b *testing.B) {
	for _, ch := range serve(b, "").Course.Chapters {
		b.Run(ch.Name, func(b *testing.B) {
			for b.Loop() {
				s := serve(b, "")
				dialChapter(b, s, ch.Name)
				s.stop()
			}
		})
	}
}

// BenchmarkSave times one autosave in chapter 1, with all its outputs on the page.
func BenchmarkSave(b *testing.B) {
	c := dialChapter(b, serve(b, ""), perceptron)
	c.ask(request{Op: "runAll"})
	for b.Loop() {
		c.save("score", c.fields.Values["score"]+"//")
	}
}

// BenchmarkScratchCells times a copy of chapter 1 to which 400 cells have been
// added, each using the one before.
func BenchmarkScratchCells(b *testing.B) {
	s := serve(b, "")
	c := dialChapter(b, s, perceptron)
	c.save("score", c.fields.Values["score"]+"//")
	s.stop()
	text := s.file(perceptron)
	for i := range 400 {
		source := "count++\ncount"
		if i == 0 {
			source = "count := 0"
		}
		text += "\n" + lesson.Fence(fmt.Sprintf(`go id="scratch-%d" tags=["scratch"]`, i+1), source)
	}
	must(b, os.WriteFile(filepath.Join(s.Workspace.Dir, perceptron+".md"), []byte(text), 0o644))
	s = serveAt(b, "", s.Workspace.Dir, 0)
	const last = "scratch-400"
	for _, step := range []struct {
		name string
		do   func()
	}{
		{"open", func() { c = dialChapter(b, s, perceptron) }},
		{"runAll", func() { c.ask(request{Op: "runAll"}) }},
		{"save", func() { c.save(last, c.fields.Values[last]+"//") }},
		{"complete", func() { c.ask(request{Op: "complete", ID: last, Value: "lab.", Offset: 4}) }},
	} {
		b.Run(step.name, func(b *testing.B) {
			for b.Loop() {
				step.do()
			}
		})
	}
}
