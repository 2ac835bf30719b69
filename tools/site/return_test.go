package main

import (
	"testing"

	"github.com/labbook/labbook/tools/testing/browsertest"
)

// keptModules is the addresses of the modules that the browser has unpacked.
const keptModules = `(await (await caches.open("labbook:" + document.documentElement.dataset.scope)).keys()).filter(({ url }) => url.endsWith(".wasm"))`

func TestLaterVisit(t *testing.T) {
	needBrowser(t)
	site, _ := sampleSite(t, "", "")
	browsertest.InEach(t, func(t *testing.T, open browsertest.Opener) {
		h := publish(t, site)
		w := open(t, h.home())
		w.Until(`document.documentElement.dataset.offline === "ready"`)
		w.Click(".chapters a")
		saves(w, "base", "base := 10")
		w.Until(keptModules + `.length === 2`)
		runs := func() {
			w.Reload()
			w.Click("#cell-uses .run")
			w.Sees("#cell-uses[data-state=done] .output", "twice: 20")
		}
		runs()

		// What is kept unpacked is made anew if it is damaged.
		browsertest.Evaluate[bool](w, `Promise.all(`+keptModules+`.map(async (key) => {
			const cache = await caches.open("labbook:" + document.documentElement.dataset.scope);
			await cache.put(key, new Response("damaged", await cache.match(key)));
		})).then(() => true)`)
		runs()
		w.Until(`(await Promise.all(` + keptModules + `.map(async (key) => (await (await caches.match(key)).blob()).size))).every((size) => size > 1e6)`)
	})
}

func TestUntouchedCodeIsNotShownForTheLearners(t *testing.T) {
	needBrowser(t)
	site, _ := sampleSite(t, "", "")
	h := publish(t, site)
	w := browsertest.Chromium(t, h.chapter(sampleChapter))
	saves(w, "base", "base := 10")
	w.Until(keptModules + `.length === 2`)
	browsertest.Evaluate[bool](w, `caches.delete("labbook:" + document.documentElement.dataset.scope)`)
	beforeEachPage(w, `new MutationObserver(() => {
		const code = document.querySelector("#cell-base .source > pre");
		if (code && !document.querySelector("[data-topic=book]")) window.shown ??= code.checkVisibility({ visibilityProperty: true });
	}).observe(document, { subtree: true, childList: true })`)
	h.set(func() { h.withheld = "kernel.wasm" })
	w.Reload()
	w.Sees("[data-topic=book]", "still loading")
	w.Until(`window.shown === false && $("#cell-base .cm-editor")`)
	h.set(func() { h.withheld = "" })
	w.Sees("#cell-base .cm-content", "base := 10")
	w.Until(`!$("[data-topic=book]")`)
}

// Chromium has crashed when a worker ended while it compiled from a stream.
func TestLeavingALaterVisitEarly(t *testing.T) {
	needBrowser(t)
	site, _ := sampleSite(t, "", "")
	h := publish(t, site)
	w := browsertest.Chromium(t, h.home())
	w.Until(`document.documentElement.dataset.offline === "ready"`)
	w.Click(".chapters a")
	w.Until(keptModules + `.length === 2`)
	beforeEachPage(w, `if (location.search) setTimeout(() => location.replace("text.en.html"), location.search.slice(1))`)
	for delay := 20.0; delay < 800; delay *= 1.4 {
		browsertest.Evaluate[bool](w, `(window.old = true, !setTimeout(() => location.replace("./?%.0f")))`, delay)
		w.Until(`!window.old && $(".lacking")`)
	}
}
