// These tests run in a real browser: see tools/site/inbrowser.
package browser_test

import (
	"os"
	"sync"
	"testing"

	"github.com/labbook/labbook/kernel/engine"
	"github.com/labbook/labbook/kernel/engine/browser"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/engine/session/sessiontest"
)

var base = os.Getenv("LABBOOK_ENGINE")

var platform = sync.OnceValue(func() engine.Platform { return browser.New(browser.Options{Base: base}) })

var engines, cells, printed = sessiontest.Engines, sessiontest.Cells, sessiontest.Shown

func open(t testing.TB, o session.Options, notebook []session.Cell) *session.Session {
	if o.Platform.Workers == nil {
		o.Platform = platform()
	}
	return sessiontest.Open(t, o, notebook)
}

func wantOutput(t testing.TB, s *session.Session, id, want string) session.Result {
	t.Helper()
	got, result := printed(t.Context(), s, id)
	if got != want || result.Failure != nil {
		t.Errorf("cell %s printed %.200q and failed with %v; want %q", id, got, result.Failure, want)
	}
	return result
}
