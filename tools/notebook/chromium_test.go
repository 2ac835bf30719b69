package notebook

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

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
		chromedp.WSURLReadTimeout(patience), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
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

// window is a browser tab, driven as a reader would drive it.
type window struct {
	testing.TB
	ctx context.Context
}

// open shows url in a new tab. Any error on its console, such as a breach of
// the content security policy or a missing file, fails the test.
func open(t testing.TB, url string) window {
	t.Helper()
	browser, err := chromium()
	if browser == nil {
		t.Skip("chromium is not on PATH, so the notebook is not tested in a browser")
	}
	must(t, err)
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
	w := window{t, ctx}
	w.do(chromedp.Navigate(url))
	return w
}

func (w window) do(steps ...chromedp.Action[chromedp.Void]) {
	w.Helper()
	ctx, cancel := context.WithTimeout(w.ctx, patience)
	defer cancel()
	must(w, chromedp.Do(ctx, steps...))
}

// evaluate returns the value of a JavaScript expression, in which $ is querySelector.
func evaluate[T any](w window, expression string, args ...any) T {
	w.Helper()
	value, err := chromedp.Run(w.ctx, chromedp.Evaluate[T](javascript(expression, args...), chromedp.EvalAwaitPromise))
	must(w, err)
	return value
}

func javascript(expression string, args ...any) string {
	return "(($) => (" + fmt.Sprintf(expression, args...) + "))((selector) => document.querySelector(selector))"
}

// until waits for a JavaScript condition, even across a change of page.
func (w window) until(condition string, args ...any) {
	w.Helper()
	for start := time.Now(); ; time.Sleep(15 * time.Millisecond) {
		if holds, err := chromedp.Run(w.ctx, chromedp.Evaluate[bool](javascript("!!("+condition+")", args...))); err == nil && holds {
			return
		} else if time.Since(start) > patience {
			w.Fatalf("gave up waiting for %s (%v); notices: %s; not passed: %s", fmt.Sprintf(condition, args...), err,
				evaluate[string](w, `$("#notices").textContent`),
				evaluate[string](w, `[...document.querySelectorAll("[data-status]:not([data-status=passed])")].map((e) => e.closest("[id]").id + ": " + e.textContent).join("; ")`))
		}
	}
}

func (w window) sees(selector, text string) {
	w.Helper()
	w.until(`$(%q)?.textContent.includes(%q)`, selector, text)
}

// centre scrolls to an element and returns where it then is.
func (w window) centre(selector string) (x, y float64) {
	w.Helper()
	w.until(`$(%q)?.checkVisibility()`, selector)
	at := evaluate[[2]float64](w, `new Promise((resolve) => {
		$(%[1]q).scrollIntoView({block: "nearest"});
		requestAnimationFrame(() => setTimeout(() => {
			const box = $(%[1]q).getBoundingClientRect();
			resolve([box.x + box.width / 2, box.y + box.height / 2]);
		}));
	})`, selector)
	return at[0], at[1]
}

// click aims again if the page moves under the mouse, as it does when a jump
// brings cells into view. A click that misses does nothing.
func (w window) click(selector string) {
	w.Helper()
	for range 20 {
		x, y := w.centre(selector)
		evaluate[bool](w, `(sessionStorage.missed = "yes", window.aim?.abort(), window.aim = new AbortController(), !addEventListener("click", (click) => {
			if (click.target.closest(%q)) return sessionStorage.removeItem("missed");
			click.preventDefault();
			click.stopImmediatePropagation();
		}, {capture: true, once: true, signal: aim.signal}))`, selector)
		w.do(chromedp.MouseClickXY(x, y))
		// This fails only if the click has led to another page.
		if missed, _ := chromedp.Run(w.ctx, chromedp.Evaluate[bool](`"missed" in sessionStorage`)); !missed {
			return
		}
		w.Logf("%s moved", selector)
	}
	w.Fatalf("cannot click on %s", selector)
}

func (w window) press(keys string, modifiers ...chromedp.Modifier) {
	w.Helper()
	w.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

// enter puts text in at the cursor all at once, as an input method does.
func (w window) enter(text string) {
	w.Helper()
	_, err := chromedp.Call(w.ctx, input.InsertText, input.InsertTextParams{Text: text})
	must(w, err)
}

// rewrite replaces a cell's code from the keyboard, and leaves the cursor there.
func (w window) rewrite(cell, code string) {
	w.Helper()
	w.until(`$("#cell-%s")`, cell)
	evaluate[bool](w, `!$("#cell-%s").focus()`, cell)
	w.press("\r")
	w.until(`$("#cell-%s.editing")`, cell)
	w.press("a", commandKey())
	w.enter(code)
}

func commandKey() chromedp.Modifier {
	if runtime.GOOS == "darwin" {
		return chromedp.ModifierMeta
	}
	return chromedp.ModifierCtrl
}
