// Package sessiontest holds the tests that sessions must pass on every engine.Platform: natively and in a browser.
package sessiontest

import (
	"context"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/render"
)

// Engines are the two that run cells.
var Engines = []session.Engine{session.Yaegi, session.Go}

// Cells names its sources a, b, c and so on.
func Cells(sources ...string) []session.Cell {
	notebook := make([]session.Cell, len(sources))
	for i, source := range sources {
		notebook[i].Cell = program.Cell{ID: string(rune('a' + i)), Source: source}
	}
	return notebook
}

// Open returns a session that ends with the test.
func Open(t testing.TB, o session.Options, notebook []session.Cell) *session.Session {
	s := session.New(o)
	t.Cleanup(s.Close)
	s.Set(notebook)
	return s
}

// Shown runs a cell, and returns what it shows, with no space around it.
func Shown(ctx context.Context, s *session.Session, id string) (string, session.Result) {
	var events []event.Event
	result := s.Run(ctx, id, func(e event.Event) { events = append(events, e) })
	return strings.TrimSpace(render.Plain(render.Settle(events))), result
}
