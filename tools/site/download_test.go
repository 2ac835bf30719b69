package main

import (
	"maps"
	"strings"
	"testing"

	"github.com/labbook/labbook/tools/testing/browsertest"
)

// A host that is being copied to serves parts of files as if they were whole.
func TestDamagedDownloadsAreNotKept(t *testing.T) {
	needBrowser(t)
	whole, _ := sampleSite(t, "", "")
	without := func(text string) folder {
		site := maps.Clone(whole)
		for name, data := range site {
			if strings.Contains(name, text) {
				site[name] = data[:len(data)/2]
			}
		}
		return site
	}
	browsertest.InEach(t, func(t *testing.T, open browsertest.Opener) {
		h := publish(t, without("kernel.wasm"))
		h.set(func() { h.caches = true })
		w := open(t, h.chapter(sampleChapter))
		w.Sees("#notices", "not running")

		h.set(func() { h.sites[subPath] = without("interpreter.wasm") })
		w.Reload()
		runCell(w, "uses", "base * 21")
		w.Sees("#cell-uses .failure", "could not be unpacked")

		h.set(func() { h.sites[subPath] = without("text.js") })
		w.Reload()
		w.Click("#cell-uses .run")
		w.Sees("#cell-uses[data-state=done] .output", "42")
		w.Click(".wordmark")
		w.Until(`document.documentElement.dataset.offline === "failed"`)

		h.set(func() { h.sites[subPath] = whole })
		w.Reload()
		w.Until(`document.documentElement.dataset.offline === "ready"`)
	})
}
