package browsertest

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/network"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

var closeChromium = func() {}

// chromium starts one browser for all the tests.
var chromium = sync.OnceValues(func() (context.Context, error) {
	path, err := exec.LookPath("chromium")
	if err != nil {
		return nil, nil
	}
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path), chromedp.Headless, chromedp.DisableGPU, chromedp.NoFirstRun, chromedp.WindowSize(1280, 900),
		chromedp.WSURLReadTimeout(Patience), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		// A name under .test is this computer too, but is not trusted as localhost is. No other name leads anywhere.
		chromedp.Flag("host-resolver-rules", "MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"),
	}
	for _, flag := range []string{
		"disable-quic", "disable-background-networking", "disable-component-update", "disable-sync", "disable-extensions",
		"disable-dev-shm-usage", "disable-background-timer-throttling", "disable-renderer-backgrounding", "force-prefers-reduced-motion",
	} {
		options = append(options, chromedp.Flag(flag, true))
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, _ := chromedp.NewContext(allocator)
	closeChromium = func() {
		_ = chromedp.Cancel(ctx) // stop kills whatever is left
		stop()
	}
	return ctx, chromedp.Do(ctx)
})

// missing ends a test whose browser is not installed. In CI that is a failure, or the tests would pass without looking.
func missing(t testing.TB, browser string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is not on PATH, and CI must have it", browser)
	}
	t.Skipf("%s is not on PATH, so nothing is tested in it", browser)
}

// Chromium shows url in a new tab. Any error on its console, such as a breach of
// the content security policy or a missing file, fails the test.
func Chromium(t testing.TB, url string) Window {
	t.Helper()
	browser, err := chromium()
	if browser == nil {
		missing(t, "chromium")
	}
	check(t, err)
	ctx, closeTab := chromedp.NewContext(browser)
	messages := chromedp.Console(ctx)
	var listening sync.WaitGroup
	listening.Go(func() {
		for m, err := range messages {
			if err != nil {
				return
			}
			// A page that has lost its server keeps trying the socket.
			if (m.Type == "error" || m.Type == chromedp.ConsoleException) && !strings.HasPrefix(m.Text, "WebSocket connection") {
				t.Errorf("console: %v", m)
			}
		}
	})
	t.Cleanup(func() {
		closeTab()
		listening.Wait()
	})
	return Window{TB: t, driver: chromiumTab{ctx, closeTab}, Tab: ctx}.begin(url)
}

// Do runs steps of the DevTools protocol, in Chromium only.
func (w Window) Do(steps ...chromedp.Action[chromedp.Void]) {
	w.Helper()
	ctx, cancel := context.WithTimeout(w.Tab, Patience)
	defer cancel()
	check(w, chromedp.Do(ctx, steps...))
}

// chromiumTab is driven through the DevTools protocol.
type chromiumTab struct {
	ctx    context.Context
	cancel func()
}

func (c chromiumTab) navigate(url string) error {
	ctx, cancel := context.WithTimeout(c.ctx, 2*Patience)
	defer cancel()
	return chromedp.Do(ctx, chromedp.Navigate(url))
}

func (c chromiumTab) script(code string) (string, error) {
	ctx, cancel := context.WithTimeout(c.ctx, 2*Patience)
	defer cancel()
	return chromedp.Run(ctx, chromedp.Evaluate[string](code, chromedp.EvalAwaitPromise))
}

func (c chromiumTab) mouse(x, y float64, clicks int) (err error) {
	for n := 1; n <= clicks && err == nil; n++ {
		err = chromedp.Do(c.ctx, chromedp.MouseClickXY(x, y, chromedp.ClickCount(n)))
	}
	return err
}

func (c chromiumTab) keys(keys string, modifiers []chromedp.Modifier) error {
	return chromedp.Do(c.ctx, chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

func (c chromiumTab) insert(text string) error {
	_, err := chromedp.Call(c.ctx, input.InsertText, input.InsertTextParams{Text: text})
	return err
}

func (c chromiumTab) Activate() error {
	_, err := chromedp.Call(c.ctx, page.BringToFront, cdp.Empty{})
	return err
}

func (c chromiumTab) clearCookies() error {
	_, err := chromedp.Call(c.ctx, network.ClearBrowserCookies, cdp.Empty{})
	return err
}

func (c chromiumTab) Close() { c.cancel() }
