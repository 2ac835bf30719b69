package main

import (
	"bytes"
	"testing"

	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"

	"github.com/labbook/labbook/tools/testing/browsertest"
	"github.com/labbook/labbook/tools/testing/must"
)

func TestDataClearedUnderAnOpenPage(t *testing.T) {
	needBrowser(t)
	site, _ := sampleSite(t, "", "")
	browsertest.InEach(t, func(t *testing.T, open browsertest.Opener) {
		h := publish(t, site)
		w := open(t, h.chapter(sampleChapter))
		clearData := func() {
			if w.Tab != nil {
				must.Get(chromedp.Call(w.Tab, storage.ClearDataForOrigin, storage.ClearDataForOriginParams{Origin: h.server.URL, StorageTypes: "all"}))
			} else {
				browsertest.Evaluate[bool](w, `!indexedDB.deleteDatabase("labbook:" + document.documentElement.dataset.scope)`)
			}
			w.Sees("[data-topic=storage]", "has been cleared")
		}
		saves(w, "base", "base := 10")
		clearData()
		w.Sees("#saved", "Not saved")
		if !bytes.Contains(download(w, "#rescue"), []byte("base := 10")) {
			t.Error("the download lacks the work")
		}
		w.Click("#store-again")
		w.Until(`$("#saved").textContent === "Saved" && !$("[data-topic=storage]")`)
		w.Sees("[data-topic=cleared]", "other chapters")
		w.Reload()
		w.Sees("#cell-base .cm-content", "base := 10")

		clearData()
		saves(w, "apart", "// afterwards")
		w.Reload()
		w.Sees("#cell-apart .source", "// afterwards")
		w.Sees("#cell-base .source", "base := 10")
	})
}
