// These tests run in a real browser: see tools/site/inbrowser.
package browser_test

import (
	"context"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/labbook/labbook/kernel/engine"
	"github.com/labbook/labbook/kernel/engine/browser"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/render"
)

var base = os.Getenv("LABBOOK_ENGINE")

var platform = sync.OnceValue(func() engine.Platform { return browser.New(browser.Options{Base: base}) })

var engines = []session.Engine{session.Yaegi, session.Go}

// cells are named a, b, c and so on.
func cells(sources ...string) []session.Cell {
	notebook := make([]session.Cell, len(sources))
	for i, source := range sources {
		notebook[i].Cell = program.Cell{ID: string(rune('a' + i)), Source: source}
	}
	return notebook
}

func open(t testing.TB, o session.Options, notebook []session.Cell) *session.Session {
	if o.Platform.Workers == nil {
		o.Platform = platform()
	}
	s := session.New(o)
	t.Cleanup(s.Close)
	s.Set(notebook)
	return s
}

// printed runs a cell, and returns what it shows.
func printed(ctx context.Context, s *session.Session, id string) (string, session.Result) {
	var events []event.Event
	result := s.Run(ctx, id, func(e event.Event) { events = append(events, e) })
	return render.Plain(render.Settle(events)), result
}

func wantOutput(t testing.TB, s *session.Session, id, want string) session.Result {
	t.Helper()
	got, result := printed(t.Context(), s, id)
	if strings.TrimSpace(got) != want || result.Failure != nil {
		t.Errorf("cell %s printed %.200q and failed with %v; want %q", id, got, result.Failure, want)
	}
	return result
}
