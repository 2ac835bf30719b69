package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/site/enginefiles"
	"github.com/labbook/labbook/tools/testing/browsertest"
	"github.com/labbook/labbook/tools/testing/must"
)

var pyodide = flag.String("pyodide", "", "the folder of npm's pyodide package, whose start is timed beside the site's")

// stopwatch goes into each page. Times are the page's own, and end when the result has been painted.
const stopwatch = `
window.when = (holds) => new Promise((resolve) => {
	const look = () => holds() && (observer.disconnect(), requestAnimationFrame(() => setTimeout(() => resolve(performance.now()))));
	const observer = new MutationObserver(look);
	observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
	look();
});
window.fieldOf = async (id) => (await import(document.querySelector("script[type=module]").src)).fieldOf(id);
window.press = (id) => document.querySelector("#cell-" + id).dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true }));
if (location.search === "?run") {
	window.result = when(() => document.querySelector("#cell-data")).then(() => (press("data"), when(() => document.querySelector("#cell-data[data-state=done]"))));
}`

// BenchmarkSite prints the table of tools/docs/site.md. Run it with -benchtime 1x.
func BenchmarkSite(b *testing.B) {
	w := browsertest.Chromium(b, "about:blank")
	beforeEachPage(w, stopwatch)
	for _, encodes := range []bool{false, true} {
		h := publish(b, builtInSite())
		h.set(func() { h.encodes, h.withheld = encodes, "kernel.wasm" })
		kind := map[bool]string{false: "a host that compresses nothing", true: "a host that gzips text"}[encodes]
		w.Visit(h.chapter(perceptron))
		w.Until(`$("#contents a") && document.fonts.status === "loaded"`)
		row("A chapter readable, from "+kind, "%.2f MB", float64(h.bytes(""))/1e6)
		w.Click("#cell-data .run")
		h.set(func() { h.withheld = "" })
		w.Until(`$("#cell-data[data-state=done]")`)
		row("First cell's result, from "+kind, "%.2f MB", float64(h.bytes(""))/1e6)
		w.Visit("about:blank")
	}

	h := publish(b, builtInSite())
	firstResult := func(int) float64 { return timeVisit(w, h.chapter(perceptron)+"?run", `window.result`) }
	row("First cell's result on the first visit, with no network delay", "%.0f ms", firstResult(0))
	w.Until(`document.documentElement.dataset.offline === "ready"`)
	row("All of the first visit", "%.1f MB", float64(h.bytes(""))/1e6)
	row("First cell's result on the second visit", "%.0f ms", firstResult(0))
	timed("First cell's result on a later visit", 5, firstResult)
	w.Until(`document.documentElement.dataset.offline === "ready"`)
	timeWork(w, h)
	if *pyodide != "" {
		timePyodide(w)
	}
}

// timeVisit opens a page in a browser that has come to rest, and stays a little, as any reader does.
// Chromium stores the machine code that it has made of a module only once it has made no more for two seconds.
func timeVisit(w browsertest.Window, url, moment string) float64 {
	w.Visit("about:blank")
	time.Sleep(2 * time.Second)
	w.Visit(url)
	defer time.Sleep(4 * time.Second)
	return browsertest.Evaluate[float64](w, "%s", moment)
}

func timeWork(w browsertest.Window, h *host) {
	// edit changes a cell and runs it. The build that typing starts has no head start.
	edit := func(cell, code, shows string) float64 {
		time.Sleep(300 * time.Millisecond)
		return browsertest.Evaluate[float64](w, `fieldOf(%[1]q).then(async (field) => {
			const start = performance.now();
			field.replace(%[2]q);
			press(%[1]q);
			return await when(() => $("#cell-%[1]s[data-state=done] .output")?.textContent.includes(%[3]q)) - start;
		})`, cell, code, shows)
	}
	w.Centre("#cell-by-hand")
	timed("A light cell, run after a pause in typing", 15, func(i int) float64 {
		browsertest.Evaluate[bool](w, `fieldOf("by-hand").then((field) => !field.replace('fmt.Println("paused", %d)'))`, i)
		time.Sleep(500 * time.Millisecond)
		return browsertest.Evaluate[float64](w, `(async (start) => (press("by-hand"), await when(() => $("#cell-by-hand .output").textContent.includes("paused %d")) - start))(performance.now())`, i)
	})
	timed("A light cell, with its save", 15, func(i int) float64 {
		return edit("by-hand", fmt.Sprintf(`fmt.Println("run", %d)`, i), fmt.Sprint("run ", i))
	})
	const slowCell = "sum := 0.0\nfor i := range 5_000_000 {\n\tsum += float64(i)\n}\nfmt.Println(\"sum\", %d, sum)"
	for i := range 3 {
		edit("by-hand", fmt.Sprintf(slowCell, -1-i), fmt.Sprint("sum ", -1-i))
	}
	w.Sees("#cell-by-hand .status", "Go compiler")
	timed("Edit to result through the compiler, warm", 7, func(i int) float64 {
		return edit("by-hand", fmt.Sprintf(slowCell, i), fmt.Sprint("sum ", i))
	})
	w.Click("#cell-by-hand .restore")

	solve(w)
	w.Click("#cell-drag-rate .run")
	w.Centre("#cell-drag-rate .picture svg")
	timed("A slider", 15, func(i int) float64 {
		time.Sleep(100 * time.Millisecond)
		return browsertest.Evaluate[float64](w, `(async () => {
			const [slider, old, start] = [$("#cell-drag-rate input"), $("#cell-drag-rate .picture svg"), performance.now()];
			slider.value = %d / 100;
			slider.dispatchEvent(new Event("input"));
			return await when(() => !old.isConnected) - start;
		})()`, 40+i)
	})
	check := func(declaration string, i int) float64 {
		return browsertest.Evaluate[float64](w, `fieldOf("update").then((field) => new Promise((resolve) => {
			const start = performance.now();
			field.replace(field.value + "\n%s edit%d = 0");
			addEventListener("checked", () => resolve(performance.now() - start));
			$("#check-all").click();
		}))`, declaration, i)
	}
	row("Checking chapter 1 for the first time", "%.0f ms", check("var", 99))
	timed("Checking chapter 1 after an edit", 5, func(i int) float64 { return check("var", i) })
	row("The same, the first time that an answer declares a constant and so is vetted", "%.0f ms", check("const", 98))
	w.Until(allPassed)

	mnist := must.Get(must.Get(course.Open("")).Find("3"))
	solved := must.Get(workspace.Blank(mnist, locale.English))
	for _, q := range solved.Questions {
		if q.Kind == lesson.Code {
			solved = must.Get(solved.SetSource(q.ID, must.Get(mnist.Key(locale.English)).Entry(q.ID).Solution.Source))
		}
	}
	w.Click("#files")
	upload(w, "mnist.md", solved.Bytes())
	w.Visit(h.chapter(mnist.Name))
	epoch := func(i int) float64 {
		w.Centre("#cell-train-baseline")
		return edit("train-baseline", fmt.Sprintf("%s\nfmt.Println(\"epoch\", %d)", solved.Cell("train-baseline").Source, i), fmt.Sprint("epoch ", i))
	}
	row("Chapter 3's baseline epoch, with MNIST's download and all that it needs", "%.0f ms", epoch(-1))
	timed("Chapter 3's baseline epoch, from an edit to the result", 3, epoch)
	row("The last of those, as the cell reports it", "%s", browsertest.Evaluate[string](w, `$("#cell-train-baseline .status").textContent`))
}

// timePyodide times the same thing: from asking for the page to one printed line, with the files in the browser's cache.
func timePyodide(w browsertest.Window) {
	files := folder{"index.html": []byte(`<!doctype html><link rel="icon" href="data:,"><script type="module">
		import { loadPyodide } from "./pyodide.mjs";
		const python = await loadPyodide({ stdout: (line) => document.body.append(line) });
		python.runPython("print(6 * 7)");
	</script><body>`)}
	for _, entry := range must.Get(os.ReadDir(*pyodide)) {
		files[entry.Name()], _ = os.ReadFile(filepath.Join(*pyodide, entry.Name())) // nothing, for a folder
	}
	h := publish(w, files)
	h.set(func() { h.caches = true })
	start := func(int) float64 {
		return timeVisit(w, h.home(), `when(() => document.body?.textContent.includes("42"))`)
	}
	row("Pyodide's first line on the first visit, with no NumPy and no notebook", "%.0f ms", start(0))
	packed := 0
	h.set(func() {
		for name := range h.sent {
			packed += len(enginefiles.Gzip(files[filepath.Base(name)]))
		}
	})
	row("Pyodide's files, gzipped", "%.2f MB", float64(packed)/1e6)
	row("Pyodide's first line on the second visit", "%.0f ms", start(0))
	timed("Pyodide's first line on a later visit", 5, start)
}

func row(what, format string, figures ...any) {
	fmt.Printf("| %s | "+format+" |\n", append([]any{what}, figures...)...)
}

func timed(what string, n int, milliseconds func(i int) float64) {
	var times []float64
	for i := range n {
		times = append(times, milliseconds(i))
	}
	slices.Sort(times)
	row(what, "%.0f ms (median of %d; %.0f to %.0f)", times[n/2], n, times[0], times[n-1])
}
