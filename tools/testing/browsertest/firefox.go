package browsertest

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

var closeFirefox = func() {}

// firefoxPreferences keep it from calling its makers, and from slowing a tab that is not in front.
const firefoxPreferences = `user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("network.dns.disabled", true);
user_pref("dom.min_background_timeout_value", 4);
user_pref("ui.prefersReducedMotion", 1);
`

type object = map[string]any

// bidi is a session of WebDriver BiDi, which Firefox speaks with no driver program.
type bidi struct {
	conn   *websocket.Conn
	serial int
}

// firefox starts one browser for all the tests.
var firefox = sync.OnceValues(func() (*bidi, error) {
	path, err := exec.LookPath("firefox-esr")
	if err != nil {
		return nil, nil
	}
	b := &bidi{}
	profile, err := os.MkdirTemp("", "labbook-firefox-")
	if err != nil {
		return b, err
	}
	cmd := exec.Command(path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0", "--width", "1280", "--height", "900", "about:blank")
	stderr, err := cmd.StderrPipe()
	if err := errors.Join(err, os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPreferences), 0o644), cmd.Start()); err != nil {
		return b, err
	}
	closeFirefox = func() {
		if b.conn == nil || b.call("browser.close", object{}, nil) != nil {
			_ = cmd.Process.Kill()
		}
		_ = cmd.Wait()
		_ = os.RemoveAll(profile)
	}
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		if address, ok := strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on "); ok {
			go func() { _, _ = io.Copy(io.Discard, stderr) }()
			if b.conn, _, err = websocket.Dial(context.Background(), address+"/session", nil); err != nil {
				return b, err
			}
			b.conn.SetReadLimit(-1)
			return b, b.call("session.new", object{"capabilities": object{}}, nil)
		}
	}
	return b, errors.New("firefox ended without listening")
})

func (b *bidi) call(method string, params object, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), 2*Patience)
	defer cancel()
	b.serial++
	if err := wsjson.Write(ctx, b.conn, object{"id": b.serial, "method": method, "params": params}); err != nil {
		return err
	}
	for {
		var reply struct {
			ID             int
			Error, Message string
			Result         json.RawMessage
		}
		switch err := wsjson.Read(ctx, b.conn, &reply); {
		case err != nil:
			return err
		case reply.ID != b.serial:
		case reply.Error != "":
			return fmt.Errorf("%s: %s: %s", method, reply.Error, reply.Message)
		case result == nil:
			return nil
		default:
			return json.Unmarshal(reply.Result, result)
		}
	}
}

type firefoxTab struct {
	*bidi
	Context string
}

// Firefox shows url in a new tab.
func Firefox(t testing.TB, url string) Window {
	t.Helper()
	browser, err := firefox()
	if browser == nil {
		missing(t, "firefox-esr")
	}
	check(t, err)
	tab := firefoxTab{bidi: browser}
	check(t, browser.call("browsingContext.create", object{"type": "tab"}, &tab))
	t.Cleanup(tab.Close)
	return Window{TB: t, driver: tab}.begin(url)
}

func (f firefoxTab) navigate(url string) error {
	return f.call("browsingContext.navigate", object{"context": f.Context, "url": url, "wait": "none"}, nil)
}

func (f firefoxTab) script(code string) (string, error) {
	var outcome struct {
		Result           struct{ Value string }
		ExceptionDetails *struct{ Text string }
	}
	err := f.call("script.evaluate", object{"expression": code, "target": object{"context": f.Context}, "awaitPromise": true}, &outcome)
	if outcome.ExceptionDetails != nil {
		err = errors.New(outcome.ExceptionDetails.Text)
	}
	return outcome.Result.Value, err
}

func (f firefoxTab) perform(device string, actions []object) error {
	return f.call("input.performActions", object{"context": f.Context, "actions": []object{{"type": device, "id": device, "actions": actions}}}, nil)
}

func (f firefoxTab) mouse(x, y float64, clicks int) error {
	actions := []object{{"type": "pointerMove", "x": int(x), "y": int(y)}}
	for range clicks {
		actions = append(actions, object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0})
	}
	return f.perform("pointer", actions)
}

// keys uses the private characters by which WebDriver names keys.
func (f firefoxTab) keys(keys string, modifiers []chromedp.Modifier) error {
	held := map[chromedp.Modifier]string{chromedp.ModifierShift: "\ue008", chromedp.ModifierCtrl: "\ue009", chromedp.ModifierAlt: "\ue00a", chromedp.ModifierMeta: "\ue03d"}
	var actions []object
	for _, m := range modifiers {
		actions = append(actions, object{"type": "keyDown", "value": held[m]})
	}
	for _, key := range strings.NewReplacer("\r", "\ue006", "\t", "\ue004").Replace(keys) {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	for _, m := range modifiers {
		actions = append(actions, object{"type": "keyUp", "value": held[m]})
	}
	return f.perform("key", actions)
}

// insert uses the editing command, since BiDi has no input method.
func (f firefoxTab) insert(text string) error {
	_, err := f.script(javascript(`document.execCommand("insertText", false, %q)`, text))
	return err
}

func (f firefoxTab) Activate() error {
	return f.call("browsingContext.activate", object{"context": f.Context}, nil)
}

func (f firefoxTab) clearCookies() error { return f.call("storage.deleteCookies", object{}, nil) }

func (f firefoxTab) Close() {
	_ = f.call("browsingContext.close", object{"context": f.Context}, nil) // a test may have closed it already
}
