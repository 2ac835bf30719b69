package main

import (
	"bytes"
	"testing"

	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"

	"github.com/labbook/labbook/tools/testing/browsertest"
	"github.com/labbook/labbook/tools/testing/must"
)

func clearData(w browsertest.Window, h *host) {
	w.Helper()
	if w.Tab != nil {
		must.Get(chromedp.Call(w.Tab, storage.ClearDataForOrigin, storage.ClearDataForOriginParams{Origin: h.server.URL, StorageTypes: "all"}))
	} else {
		browsertest.Evaluate[bool](w, `!indexedDB.deleteDatabase("labbook:" + document.documentElement.dataset.scope)`)
	}
	w.Sees("[data-topic=storage]", "has been cleared")
}

func TestDataClearedUnderAnOpenPage(t *testing.T) {
	needBrowser(t)
	site, _ := sampleSite(t, "", "")
	browsertest.InEach(t, func(t *testing.T, open browsertest.Opener) {
		h := publish(t, site)
		w := open(t, h.chapter(sampleChapter))
		saves(w, "base", "base := 10")
		clearData(w, h)
		w.Sees("#saved", "Not saved")
		if !bytes.Contains(download(w, "#rescue"), []byte("base := 10")) {
			t.Error("the download lacks the work")
		}
		w.Click("#store-again")
		w.Until(`$("#saved").textContent === "Saved" && !$("[data-topic=storage]")`)
		w.Sees("[data-topic=cleared]", "other chapters")
		w.Reload()
		w.Sees("#cell-base .cm-content", "base := 10")

		clearData(w, h)
		saves(w, "apart", "// afterwards")
		w.Reload()
		w.Sees("#cell-apart .source", "// afterwards")
		w.Sees("#cell-base .source", "base := 10")
	})
}

func TestAnotherTabBeginsAnewAfterDataIsCleared(t *testing.T) {
	needBrowser(t)
	site, _ := sampleSite(t, "", "")
	browsertest.InEach(t, func(t *testing.T, open browsertest.Opener) {
		h := publish(t, site)
		old := open(t, h.chapter(sampleChapter))
		saves(old, "base", "base := 10")
		clearData(old, h)
		fresh := open(t, h.chapter(sampleChapter))
		saves(fresh, "apart", "// begun")
		fresh.Press(" anew")
		fresh.Until(`$("#saved").textContent === "Saved"`)

		must.Do(old.Activate())
		old.Sees("[data-topic=storage]", "another tab has begun anew")
		if !bytes.Contains(download(old, "#rescue"), []byte("base := 10")) {
			t.Error("the download lacks the earlier work")
		}
		old.Click("#store-again")
		for _, w := range []browsertest.Window{old, fresh} {
			must.Do(w.Activate())
			w.Sees("#cell-base .source", "base := 10")
			w.Sees("#cell-apart .source", "// begun anew")
			w.Until(`!$("[data-topic=storage]")`)
		}
	})
}

func TestTwoTabsOutliveClearedData(t *testing.T) {
	needBrowser(t)
	site, _ := sampleSite(t, "", "")
	h := publish(t, site)
	a, b := browsertest.Chromium(t, h.chapter(sampleChapter)), browsertest.Chromium(t, h.chapter(sampleChapter))
	saves(a, "base", "base := 10")
	b.Sees("#cell-base .source", "base := 10")
	clearData(a, h)
	b.Sees("[data-topic=storage]", "has been cleared")
	saves(a, "base", "base := 11")

	must.Do(b.Activate())
	b.Sees("#cell-base .source", "base := 11")
	b.Sees("[data-topic=storage]", "has been cleared")
	b.Click("#store-again")
	b.Until(`!$("[data-topic=storage]") && !$(".conflict:not([hidden])")`)
	b.Reload()
	b.Sees("#cell-base .source", "base := 11")
}
