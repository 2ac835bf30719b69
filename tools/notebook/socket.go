package notebook

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/labbook/labbook/kernel/locale"
)

// Conn carries JSON messages to and from one page. Write is safe for concurrent use.
type Conn interface {
	Read(context.Context) ([]byte, error)
	Write(context.Context, []byte)
}

// Visit is what a page says when it connects.
type Visit struct {
	Chapter string // "" for the home page
	Lang    locale.Lang
	Narrow  bool

	handOver func(port int) any // nil where there are no ports
}

// message is a reply, or news of the kind that it names.
type message struct {
	Kind   string       `json:"kind"`
	Serial int          `json:"serial,omitempty"`
	Body   any          `json:"body"`
	Error  *locale.Text `json:"error,omitempty"`
}

// socket is the connection to one page.
type socket struct {
	ctx      context.Context
	conn     Conn
	handOver func(port int) any
}

func (s socket) send(kind string, body any) { s.write(message{Kind: kind, Body: body}) }

func (s socket) write(m message) {
	if data, err := json.Marshal(m); err == nil {
		s.conn.Write(s.ctx, data)
	}
}

func (s socket) reply(r request, body any, err error) {
	m := message{Kind: "reply", Serial: r.Serial, Body: body}
	if err != nil {
		m.Body, m.Error = nil, new(locale.Of(err))
	}
	s.write(m)
}

// requests yields what the page asks until the socket closes.
func (s socket) requests(yield func(request) bool) {
	for {
		data, err := s.conn.Read(s.ctx)
		if err != nil {
			return
		}
		var r request
		if err := json.Unmarshal(data, &r); err != nil {
			s.reply(r, nil, locale.F("the page sent a malformed request (%v): reload it", "页面发来的请求格式有误（%v）：请刷新页面", err))
		} else if !yield(r) {
			return
		}
	}
}

// known guards against a language that the course does not have, since the
// language is written into a new copy's front matter.
func known(lang locale.Lang) locale.Lang {
	if lang == locale.Chinese {
		return lang
	}
	return locale.English
}

// Attend answers a page until its connection ends. A chapter that it opens stays open until ctx ends.
func (s *Notebook) Attend(ctx context.Context, conn Conn, v Visit) {
	visit, cancel := context.WithCancel(ctx)
	var helpers sync.WaitGroup
	defer helpers.Wait()
	defer cancel()
	page, ch := socket{visit, conn, v.handOver}, s.chapter(v.Chapter)
	if ch == nil {
		if v.Chapter != "" {
			page.send("trouble", troubleView{Message: new(noSuchPage())})
		}
		s.serveHome(ctx, page)
		return
	}
	d := s.openChapter(ctx, ch)
	t := newTab(page, d, lookOf(v.Lang, v.Narrow))
	defer d.leave(t)
	d.join(t)
	helpers.Go(t.follow)
	for r := range t.requests {
		switch {
		case s.answerAny(ctx, t.socket, r):
		case r.slow():
			helpers.Go(func() { t.answer(r) })
		default:
			t.answer(r)
		}
	}
}

func noSuchPage() locale.Text {
	return locale.F("There is no such page in this course.", "本课程中没有这个页面。")
}
