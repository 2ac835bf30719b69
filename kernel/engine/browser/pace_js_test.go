package browser_test

import (
	"strings"
	"syscall/js"
	"testing"
	"time"

	"github.com/labbook/labbook/kernel/engine/browser"
	"github.com/labbook/labbook/kernel/engine/session"
)

// openIntercepted returns a session on a platform of its own. The messages from its Web Workers are
// given to some JavaScript, which has the variables event, deliver and state, and may call deliver(event).
func openIntercepted(t *testing.T, script string, state js.Value, notebook []session.Cell) *session.Session {
	usual := js.Global().Get("Worker")
	js.Global().Set("Worker", js.Global().Get("Function").New("Usual", "state", `return class extends Usual {
		set onmessage(deliver) { this.deliver = deliver; }
		get onmessage() { return (event) => { const deliver = (e) => this.deliver?.(e); `+script+` }; }
	}`).Invoke(usual, state))
	t.Cleanup(func() { js.Global().Set("Worker", usual) })
	return open(t, session.Options{Platform: browser.New(browser.Options{Base: base}), Engine: session.Yaegi}, notebook)
}

// wantTimeOut asks only that the first cell lasts long enough, and a busy machine makes it last longer.
func wantTimeOut(t *testing.T, s *session.Session, least time.Duration) {
	t.Helper()
	if _, r := printed(t.Context(), s, "a"); r.Failure == nil || !strings.Contains(r.Failure.Message.EN, "time limit") || r.Running < least {
		t.Errorf("it ended after %v with %v", r.Running, r.Failure)
	}
}

func TestProductsAreAllowedMoreTime(t *testing.T) {
	notebook := cells("A := lab.Normal(rand.New(rand.NewPCG(1, 2)), 256, 256, 1)\nvar B mat.Dense\nfor { B.Mul(A, A) }")
	notebook[0].Time = 250 * time.Millisecond
	wantTimeOut(t, open(t, session.Options{Engine: session.Go}, notebook), 10*notebook[0].Time)
}

func TestASlowDeviceIsAllowedMoreTime(t *testing.T) {
	notebook := cells("for {}")
	notebook[0].Time = 100 * time.Millisecond
	const tenTimesSlower = `if ("milliseconds" in event.data) event.data.milliseconds = 350; deliver(event);`
	wantTimeOut(t, openIntercepted(t, tenTimesSlower, js.Null(), notebook), 45*notebook[0].Time)
}

// Every message passes through the page, which a dialog or a browser's care for the battery may hold up.
func TestAFrozenPageCostsNoTime(t *testing.T) {
	notebook := cells("x := 6", "x * 7")
	notebook[1].Time = 100 * time.Millisecond
	state := js.ValueOf(map[string]any{"held": nil})
	s := openIntercepted(t, "state.held ? state.held.push(() => deliver(event)) : deliver(event);", state, notebook)
	wantOutput(t, s, "a", "")
	state.Set("held", []any{})
	time.AfterFunc(2*time.Second, func() {
		held := state.Get("held")
		state.Set("held", nil)
		for i := range held.Length() {
			held.Index(i).Invoke()
		}
	})
	wantOutput(t, s, "b", "42")
	if state.Get("held").Truthy() {
		t.Error("the cell ended while the page was frozen")
	}
}
