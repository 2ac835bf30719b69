package notebook

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/testing/browsertest"
)

const sampleChapter = "01-sample"

// client speaks the page's protocol, and holds the latest news.
type client struct {
	testing.TB
	site site
	conn *websocket.Conn

	serial  int
	fields  fieldsView
	chapter chapterView
	trouble troubleView
	notice  locale.Text
	cells   map[string]stateView
	marks   progressView
}

func dial(t testing.TB, s site) *client { return dialChapter(t, s, sampleChapter) }

func dialChapter(t testing.TB, s site, chapter string) *client {
	t.Helper()
	conn, _, err := websocket.Dial(t.Context(), "ws://"+s.host()+socketPath+"?chapter="+chapter+"&token="+s.guard.token, nil)
	must(t, err)
	conn.SetReadLimit(-1)
	t.Cleanup(func() { _ = conn.CloseNow() })
	c := &client{TB: t, site: s, conn: conn, cells: map[string]stateView{}}
	c.ask(request{Op: "ping"})
	return c
}

type received struct {
	Kind   string
	Serial int
	Error  *locale.Text
	Body   json.RawMessage
}

func decode[T any](t testing.TB, data []byte) (value T) {
	t.Helper()
	must(t, json.Unmarshal(data, &value))
	return value
}

func (c *client) next() (m received) {
	c.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), browsertest.Patience)
	defer cancel()
	must(c, wsjson.Read(ctx, c.conn, &m))
	switch m.Kind {
	case "fields":
		c.fields = decode[fieldsView](c, m.Body)
	case "chapter":
		c.chapter = decode[chapterView](c, m.Body)
	case "trouble":
		c.trouble = decode[troubleView](c, m.Body)
	case "notice":
		c.notice = decode[locale.Text](c, m.Body)
	case "progress":
		c.marks = decode[progressView](c, m.Body)
	case "cell":
		state := decode[stateView](c, m.Body)
		for i, item := range state.Items {
			if item == nil {
				state.Items[i] = c.cells[state.ID].Items[i]
			}
		}
		c.cells[state.ID] = state
	}
	return m
}

func (c *client) until(holds func() bool) {
	c.Helper()
	for !holds() {
		c.next()
	}
}

func (c *client) try(r request) (json.RawMessage, *locale.Text) {
	c.Helper()
	c.serial++
	r.Serial = c.serial
	must(c, wsjson.Write(context.Background(), c.conn, r))
	for {
		if m := c.next(); m.Serial == r.Serial {
			return m.Body, m.Error
		}
	}
}

func (c *client) ask(r request) json.RawMessage {
	c.Helper()
	body, refusal := c.try(r)
	if refusal != nil {
		c.Fatalf("%s %s: %v", r.Op, r.ID, refusal)
	}
	return body
}

func (c *client) save(id, value string) saved {
	c.Helper()
	return decode[saved](c, c.ask(request{Op: "save", ID: id, Base: c.fields.Values[id], Value: value}))
}

// run runs a cell whose state is not yet the one that it should reach.
func (c *client) run(id string, reach stage) stateView {
	c.Helper()
	c.ask(request{Op: "run", ID: id})
	c.until(func() bool { return c.cells[id].State == reach })
	return c.cells[id]
}
