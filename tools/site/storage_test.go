package main

import (
	"archive/zip"
	"bytes"
	"crypto/rand"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/engine/browser"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/testing/browsertest"
	"github.com/labbook/labbook/tools/testing/must"
)

const sampleChapter = "01-sample"

// sampleSite is of the notebook's small course, after a change to its lesson. It
// has no compiler, which these tests do not need and which would only slow them.
func sampleSite(t testing.TB, old, new string) (folder, *course.Chapter) {
	dir := filepath.Join(t.TempDir(), "sample")
	must.Do(os.CopyFS(dir, os.DirFS(filepath.Join("tools", "notebook", "testdata", "course"))))
	lessonFile, keyFile := filepath.Join(dir, sampleChapter, "README.md"), filepath.Join(dir, sampleChapter, "answers.md")
	must.Do(os.WriteFile(lessonFile, bytes.Replace(must.Get(os.ReadFile(lessonFile)), []byte(old), []byte(new), 1), 0o644))
	must.Do(os.WriteFile(keyFile, must.Get(lesson.ReadFile(keyFile)).Key().ForStudents(), 0o644))
	p := builtPrograms()
	p.engine = maps.Clone(p.engine)
	maps.DeleteFunc(p.engine, func(name string, _ []byte) bool {
		return name == browser.CompileFile || name == browser.LinkFile || name == browser.LibrariesFile
	})
	return siteOf(courseChoice{dir: dir}, p), must.Get(course.Open(dir)).Chapters[0]
}

func saves(w browsertest.Window, cell, code string) {
	w.Helper()
	must.Do(w.Activate())
	w.Rewrite(cell, code)
	w.Until(`$("#saved").textContent === "Saved"`)
}

func TestTwoTabsAndTwoCourses(t *testing.T) {
	needBrowser(t)
	site, _ := sampleSite(t, "", "")
	browsertest.InEach(t, func(t *testing.T, open browsertest.Opener) {
		h := publish(t, site)
		h.set(func() { h.sites["/other/"] = site })
		a, b := open(t, h.chapter(sampleChapter)), open(t, h.chapter(sampleChapter))
		saves(a, "base", "base := 10")
		b.Sees("#cell-base .source", "base := 10")
		saves(b, "apart", "// from b")
		a.Sees("#cell-apart .source", "// from b")

		// Each tab saves a field of its own many times, as fast as it can.
		for w, id := range map[*browsertest.Window]string{&a: "uses", &b: "pad"} {
			browsertest.Evaluate[bool](*w, `import($("script[type=module]").src).then(({ fieldOf }) => {
				(async () => {
					for (let n = 1; n <= 30; n++) fieldOf(%[1]q).replace("// %[1]s " + n), await fieldOf(%[1]q).save();
				})();
				return true;
			})`, id)
		}
		for _, w := range []browsertest.Window{a, b} {
			w.Sees("#cell-uses .source", "// uses 30")
			w.Sees("#cell-pad .source", "// pad 30")
			w.Until(`!$(".conflict:not([hidden])")`)
		}

		// A tab that is closed in the middle of typing loses nothing.
		b.Rewrite("film", "// the last words")
		b.Close()
		must.Do(a.Activate())
		a.Sees("#cell-film .source", "// the last words")

		other := open(t, h.server.URL+"/other/chapter/"+sampleChapter+"/")
		other.Click("#cell-uses .run")
		other.Sees("#cell-uses[data-state=done] .output", "twice: 4")
		other.Until(`!$("#main").textContent.includes("// from b")`)
	})
}

func TestNewVersion(t *testing.T) {
	needBrowser(t)
	first, _ := sampleSite(t, "", "")
	second, _ := sampleSite(t, "The square of", "Revised: the square of")
	browsertest.InEach(t, func(t *testing.T, open browsertest.Opener) {
		h := publish(t, first)
		w := open(t, h.home())
		w.Until(`document.documentElement.dataset.offline === "ready"`)
		w.Click(".chapters a")
		saves(w, "base", "base := 10")

		h.set(func() { h.sites[subPath] = second })
		w.Reload()
		w.Sees("#notices", "has been revised")
		w.Sees("#main", "Revised: the square")
		w.Click(".wordmark")
		w.Until(`$(".chapters") && document.documentElement.dataset.offline === "ready"`)
		h.set(func() { h.down = true })
		w.Click(".chapters a")
		w.Click("#cell-uses .run")
		w.Sees("#cell-uses[data-state=done] .output", "twice: 20")
		w.Sees("#main", "Revised: the square")
		if n, size := h.bytes("kernel.wasm"), largest(first, "kernel.wasm"); n != size {
			t.Errorf("%d bytes of labbook were sent, which has %d and has not changed", n, size)
		}
	})
}

func TestFilesMoveBothWays(t *testing.T) {
	needBrowser(t)
	site, ch := sampleSite(t, "", "")
	browsertest.InEach(t, func(t *testing.T, open browsertest.Opener) {
		w := open(t, publish(t, site).chapter(sampleChapter))
		saves(w, "base", "base := 10")

		installed := workspace.Workspace{Dir: t.TempDir()}
		must.Do(os.WriteFile(installed.Path(ch), download(w, "#download"), 0o644))
		c := must.Get(installed.Update(ch, locale.English, func(c *workspace.Copy) (*lesson.Lesson, error) {
			return c.SetSource("apart", `fmt.Println(lab.ReadText("数据 1.txt"), base)`)
		}))
		if got := c.Cell("base").Source; got != "base := 10" || c.Outdated {
			t.Errorf("the installed labbook reads %q, and takes the copy for outdated: %t", got, c.Outdated)
		}

		saves(w, "pad", "// typed meanwhile")
		w.Click("#files")
		upload(w, "01-sample (1).md", c.Bytes())
		w.Sees(".outcomes .good", "A sample")
		upload(w, "notes.md", []byte("# Notes"))
		w.Sees(".outcomes .bad", "not a copy")
		upload(w, "数据 1.txt", []byte("my own data"))
		w.Sees(".own-files ul:last-child", "数据 1.txt")
		all := download(w, "#archive")
		folder := must.Get(zip.NewReader(bytes.NewReader(all), int64(len(all))))
		if text := string(must.Get(fs.ReadFile(folder, "labbook-work/01-sample.md"))); !strings.Contains(text, "typed meanwhile") || !strings.Contains(text, "数据") {
			t.Errorf("the archive's copy lacks one side's work:\n%s", text)
		}

		w.Reload()
		w.Sees("#cell-apart .source", "数据")
		w.Click("#cell-apart .run")
		w.Sees("#cell-apart[data-state=done] .output", "my own data 10")

		w.Click(".project summary")
		w.Click(".project input")
		w.Enter("我的 idea")
		w.Click(".project button")
		w.Sees("h1", "我的 idea")
		w.Click(".wordmark")
		w.Sees(".projects + .chapters", "我的 idea")
	})
}

func TestFullStore(t *testing.T) {
	needBrowser(t)
	site, _ := sampleSite(t, "", "")
	h := publish(t, site)
	w := browsertest.Chromium(t, "about:blank")
	limit := func(bytes float64) {
		must.Get(chromedp.Call(w.Tab, storage.OverrideQuotaForOrigin, storage.OverrideQuotaForOriginParams{Origin: h.server.URL, QuotaSize: &bytes}))
	}
	limit(300_000)
	w.Visit(h.chapter(sampleChapter))
	saves(w, "base", "base := 10")

	var words strings.Builder
	for words.Len() < 900_000 {
		words.WriteString(rand.Text()) // the browser compresses what it stores
	}
	browsertest.Evaluate[bool](w, `import($("script[type=module]").src).then(({ fieldOf }) => !fieldOf("?why").replace(%q))`, words.String())
	w.Sees("[data-topic=storage]", "storage is full")
	w.Sees("#saved", "Not saved")
	if text := string(download(w, "#rescue")); !strings.Contains(text, words.String()) || !strings.Contains(text, "base := 10") {
		t.Error("the download lacks some of the work")
	}

	limit(1e9)
	w.Press("s", browsertest.CommandKey())
	w.Until(`$("#saved").textContent === "Saved" && !$("[data-topic=storage]")`)
	w.Reload()
	w.Until(`$("#question-why textarea")?.value.length === %d && $("#cell-base .source").textContent.includes("10")`, words.Len())
}

func TestRefusedStore(t *testing.T) {
	needBrowser(t)
	site, _ := sampleSite(t, "", "")
	h := publish(t, site)
	w := browsertest.Chromium(t, h.home()+"text.en.html")
	// A database of a later version cannot be opened, just as if the browser refused it.
	browsertest.Evaluate[bool](w, `new Promise((done) => (indexedDB.open("labbook:" + new URL("./", location).pathname, 99).onsuccess = () => done(true)))`)
	beforeEachPage(w, `Object.defineProperty(window, "localStorage", { configurable: true, get() { throw new DOMException("denied", "SecurityError"); } })`)
	w.Visit(h.chapter(sampleChapter))
	w.Sees("[data-topic=storage]", "only while this page is open")
	runCell(w, "uses", "base * 21")
	w.Sees("#cell-uses[data-state=done] .output", "42")
	w.Sees("#saved", "Not kept")
	if !bytes.Contains(download(w, "#rescue"), []byte("base * 21")) {
		t.Error("the download lacks the work")
	}
}
