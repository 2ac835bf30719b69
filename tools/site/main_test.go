package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/base64"
	"flag"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/labbook/labbook/kernel/engine/native"
	"github.com/labbook/labbook/tools/site/enginefiles"
	"github.com/labbook/labbook/tools/testing/browsertest"
	"github.com/labbook/labbook/tools/testing/must"
)

var inBrowser = flag.Bool("browser", false, "build the whole site and use it in Chromium and Firefox, which takes minutes")

func TestMain(m *testing.M) {
	native.WorkerMain()
	must.Do(os.Chdir(filepath.Join("..", ".."))) // as for go run ./tools/site
	browsertest.Main(m)
}

const (
	perceptron = "01-perceptron"
	subPath    = "/~teacher/课程 one/"
)

var (
	builtPrograms = sync.OnceValue(func() programs { return must.Get(buildPrograms(context.Background())) })
	builtInSite   = sync.OnceValue(func() folder { return siteOf(courseChoice{}, builtPrograms()) })
)

func siteOf(c courseChoice, p programs) folder {
	return must.Get(assemble(must.Get(readCourse(context.Background(), c)), p))
}

func needBrowser(t testing.TB) {
	if !*inBrowser {
		t.Skip("give -browser to build the site and use it")
	}
}

// host is a static host of its own, so a browser has stored nothing for it yet.
type host struct {
	server *httptest.Server

	mu       sync.Mutex
	sites    map[string]folder // by path
	down     bool
	withheld string // requests for a path that holds this wait until it is ""
	encodes  bool   // it gzips text, and says of a .gz file that it is gzip-encoded, as some hosts do
	caches   bool   // it lets a browser keep its files
	sent     map[string]int
	changed  *sync.Cond
}

func publish(t testing.TB, site folder) *host {
	h := &host{sites: map[string]folder{subPath: site}, sent: map[string]int{}}
	h.changed = sync.NewCond(&h.mu)
	h.server = httptest.NewServer(h)
	t.Cleanup(func() {
		h.set(func() { h.withheld = "" })
		h.server.CloseClientConnections()
		h.server.Close()
	})
	return h
}

func (h *host) set(change func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	change()
	h.changed.Broadcast()
}

func (h *host) home() string               { return h.server.URL + subPath }
func (h *host) chapter(name string) string { return h.home() + "chapter/" + name + "/" }

// bytes returns how much has been sent of the files whose paths hold a text.
func (h *host) bytes(text string) (total int) {
	h.set(func() {
		for name, n := range h.sent {
			if strings.Contains(name, text) {
				total += n
			}
		}
	})
	return total
}

func (h *host) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	site := http.NotFoundHandler()
	var down, encodes bool
	h.set(func() {
		for h.withheld != "" && strings.Contains(r.URL.Path, h.withheld) {
			h.changed.Wait()
		}
		for prefix, f := range h.sites {
			if strings.HasPrefix(r.URL.Path, prefix) {
				site = http.StripPrefix(prefix, f)
			}
		}
		if down, encodes = h.down, h.encodes; h.caches {
			w.Header().Set("Cache-Control", "max-age=3600")
		}
	})
	if down {
		panic(http.ErrAbortHandler)
	}
	response := httptest.NewRecorder()
	site.ServeHTTP(response, r)
	body, mediaType := response.Body.Bytes(), response.Header().Get("Content-Type")
	if text := strings.HasPrefix(mediaType, "text/") || strings.Contains(mediaType, "json") || strings.Contains(mediaType, "svg"); encodes && (text || path.Ext(r.URL.Path) == ".gz") {
		if w.Header().Set("Content-Encoding", "gzip"); text {
			body = enginefiles.Gzip(body)
		}
	}
	h.set(func() { h.sent[r.URL.Path] += len(body) })
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(response.Code)
	_, _ = w.Write(body) // the page may have gone
}

// unpackedFiles returns a site with each of its gzipped files unpacked.
func unpackedFiles(site folder) folder {
	plain := folder{}
	for name, data := range site {
		if z, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
			data = must.Get(io.ReadAll(z))
		}
		plain[name] = data
	}
	return plain
}

// runCell runs a cell with new code from the keyboard.
func runCell(w browsertest.Window, cell, code string) {
	w.Helper()
	w.Rewrite(cell, code)
	w.Press("\r", browsertest.CommandKey())
}

// download presses a button, and returns the file that the page then hands to the browser.
func download(w browsertest.Window, selector string) []byte {
	w.Helper()
	browsertest.Evaluate[bool](w, `(window.given = null, HTMLAnchorElement.prototype.click = () => {}, !(URL.createObjectURL = (blob) => {
		const reader = new FileReader();
		reader.onload = () => (window.given = reader.result.split(",")[1]);
		reader.readAsDataURL(blob);
		return "";
	}))`)
	w.Click(selector)
	w.Until(`window.given`)
	return must.Get(base64.StdEncoding.DecodeString(browsertest.Evaluate[string](w, `window.given`)))
}

// upload chooses a file in the Files dialog, which must be open.
func upload(w browsertest.Window, name string, data []byte) {
	w.Helper()
	w.Until(`$(".own-files input")`)
	browsertest.Evaluate[bool](w, `(() => {
		const chosen = new DataTransfer();
		chosen.items.add(new File([Uint8Array.from(atob(%q), (byte) => byte.charCodeAt(0))], %q));
		$(".own-files input").files = chosen.files;
		return $(".own-files input").dispatchEvent(new Event("change"));
	})()`, base64.StdEncoding.EncodeToString(data), name)
	w.Until(`$(".outcomes :is(.good, .bad)") && !$(".outcomes .note:not(.good, .bad)")`)
}
