// Package browsertest drives labbook's pages in Chromium and Firefox, as a reader would.
package browsertest

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"runtime"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// Patience bounds every wait. It is long because the first check builds gonum.
var Patience = 2 * time.Minute

// Main runs a package's tests, closes the browsers that they started, and exits.
func Main(m *testing.M) {
	flag.DurationVar(&Patience, "patience", Patience, "how long to wait for the page or the server")
	status := m.Run()
	closeChromium()
	closeFirefox()
	os.Exit(status)
}

// Opener is Chromium or Firefox.
type Opener = func(t testing.TB, url string) Window

// driver is the little that the tests need of a browser's tab.
type driver interface {
	navigate(url string) error
	script(code string) (string, error) // of an expression that gives a string, or a promise of one
	mouse(x, y float64, clicks int) error
	keys(keys string, modifiers []chromedp.Modifier) error
	insert(text string) error
	Activate() error
	clearCookies() error
	Close()
}

// Window is a browser tab, driven as a reader would drive it.
type Window struct {
	testing.TB
	driver
	Tab context.Context // for chromedp; nil unless the browser is Chromium
}

// InEach runs a test in Chromium and in Firefox.
func InEach(t *testing.T, test func(t *testing.T, open Opener)) {
	t.Run("chromium", func(t *testing.T) { test(t, Chromium) })
	t.Run("firefox", func(t *testing.T) { test(t, Firefox) })
}

// lastTest is the one that last opened a tab.
var lastTest testing.TB

// begin shows url. Cookies go to every port, so a test's first tab clears those of the test before.
func (w Window) begin(url string) Window {
	w.Helper()
	if lastTest != w.TB {
		lastTest = w.TB
		check(w, w.clearCookies())
	}
	w.Visit(url)
	return w
}

// Visit goes to an address.
func (w Window) Visit(url string) {
	w.Helper()
	check(w, w.navigate(url))
}

// Reload returns when the old page has gone.
func (w Window) Reload() {
	w.Helper()
	Evaluate[bool](w, `(window.old = true, !setTimeout(() => location.reload()))`)
	w.Until(`!window.old`)
}

// Evaluate returns the value of a JavaScript expression, in which $ is querySelector.
func Evaluate[T any](w Window, expression string, args ...any) T {
	w.Helper()
	value, err := w.script(javascript(expression, args...))
	check(w, err)
	var result T
	check(w, json.Unmarshal([]byte(value), &result))
	return result
}

func javascript(expression string, args ...any) string {
	return "(async ($) => JSON.stringify(await (" + fmt.Sprintf(expression, args...) + ") ?? null))((selector) => document.querySelector(selector))"
}

// Until waits for a JavaScript condition, even across a change of page.
func (w Window) Until(condition string, args ...any) {
	w.Helper()
	for start := time.Now(); ; time.Sleep(15 * time.Millisecond) {
		if holds, err := w.script(javascript("!!("+condition+")", args...)); holds == "true" {
			return
		} else if time.Since(start) > Patience {
			w.Fatalf("gave up waiting for %s (%v); notices: %s; not passed: %s; cells: %s", fmt.Sprintf(condition, args...), err,
				Evaluate[string](w, `$("#notices").textContent`),
				Evaluate[string](w, `[...document.querySelectorAll("[data-status]:not([data-status=passed])")].map((e) => e.closest("[id]").id + ": " + e.textContent).join("; ")`),
				Evaluate[string](w, `[...document.querySelectorAll(".cell:not([data-state=idle])")].map((e) => e.id + ": " + e.dataset.state + " " + e.querySelector(".output").textContent.slice(0, 80)).join("; ")`))
		}
	}
}

// Sees waits until an element holds a text.
func (w Window) Sees(selector, text string) {
	w.Helper()
	w.Until(`$(%q)?.textContent.includes(%q)`, selector, text)
}

// Centre scrolls to an element and returns where it then is.
func (w Window) Centre(selector string) (x, y float64) {
	w.Helper()
	w.Until(`$(%q)?.checkVisibility()`, selector)
	// A jump brings cells into view, and they grow. So the aim is taken until it holds.
	at := Evaluate[[2]float64](w, `(async () => {
		let last, at;
		for (let tries = 0; tries < 50; tries++, last = at) {
			$(%[1]q).scrollIntoView({block: $(%[1]q).closest("#main") ? "center" : "nearest"});
			await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
			const box = $(%[1]q).getBoundingClientRect();
			at = [box.x + box.width / 2, box.y + box.height / 2];
			if (String(at) === String(last) && at[1] >= 0 && at[1] < innerHeight) break;
		}
		return at;
	})()`, selector)
	return at[0], at[1]
}

// Click aims again if the page moves under the mouse, as it does when a jump
// brings cells into view. A click that misses does nothing.
func (w Window) Click(selector string) {
	w.Helper()
	w.Clicks(selector, 1)
}

// Clicks is Click, n times in quick succession.
func (w Window) Clicks(selector string, n int) {
	w.Helper()
	for range 20 {
		x, y := w.Centre(selector)
		Evaluate[bool](w, `(sessionStorage.missed = "yes", window.aim?.abort(), window.aim = new AbortController(), !addEventListener("click", (click) => {
			if (click.target.closest(%q)) return sessionStorage.removeItem("missed");
			click.preventDefault();
			click.stopImmediatePropagation();
		}, {capture: true, once: true, signal: aim.signal}))`, selector)
		check(w, w.mouse(x, y, n))
		// This fails only if the click has led to another page.
		if missed, _ := w.script(`String("missed" in sessionStorage)`); missed != "true" {
			return
		}
		w.Logf("%s moved", selector)
	}
	w.Fatalf("cannot click on %s", selector)
}

// Press types keys one by one.
func (w Window) Press(keys string, modifiers ...chromedp.Modifier) {
	w.Helper()
	check(w, w.keys(keys, modifiers))
}

// Enter puts text in at the cursor all at once, as an input method does.
func (w Window) Enter(text string) {
	w.Helper()
	check(w, w.insert(text))
}

// Rewrite replaces a cell's code from the keyboard, and leaves the cursor there.
func (w Window) Rewrite(cell, code string) {
	w.Helper()
	w.Until(`$("#cell-%s")`, cell)
	Evaluate[bool](w, `!$("#cell-%s").focus()`, cell)
	w.Press("\r")
	w.Until(`$("#cell-%s.editing")`, cell)
	w.Press("a", CommandKey())
	w.Enter(code)
}

// Answer replaces a written answer from the keyboard.
func (w Window) Answer(question, text string) {
	w.Helper()
	w.Click("#question-" + question + " textarea")
	w.Press("a", CommandKey())
	w.Enter(text)
}

// CommandKey is the modifier of this system's shortcuts.
func CommandKey() chromedp.Modifier {
	if runtime.GOOS == "darwin" {
		return chromedp.ModifierMeta
	}
	return chromedp.ModifierCtrl
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
