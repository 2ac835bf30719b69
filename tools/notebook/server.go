//go:build !js

package notebook

import (
	"context"
	"errors"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/coder/websocket"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/locale"
)

// maxRequest has room for a save of the largest cell that a lesson can hold,
// which comes with two older texts. A longer message closes the socket.
const maxRequest = 3 * lesson.MaxSize

// Server serves the course to one learner.
type Server struct {
	*Notebook
	listener net.Listener
	guard    guard
	visited  chan struct{} // signalled when a page connects
}

// Listen takes a port on the loopback interface, or any free one if port is 0.
func Listen(port int, o Options) (*Server, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		if op, ok := errors.AsType[*net.OpError](err); ok {
			err = op.Err
		}
		return nil, locale.F("cannot use port %d (%v): stop the program that has it, or add --port 0 to take any free port",
			"无法使用端口 %d（%v）：请先退出占用它的程序，或加上 --port 0 自动选择空闲端口", port, err)
	}
	port = listener.Addr().(*net.TCPAddr).Port
	return &Server{Notebook: New(o), listener: listener, guard: newGuard(strconv.Itoa(port)), visited: make(chan struct{}, 1)}, nil
}

// URL is the address to open, with this launch's token.
func (s *Server) URL() string {
	return "http://" + s.listener.Addr().String() + "/?token=" + s.guard.token
}

// Serve answers until ctx ends, and then stops every cell and worker.
func (s *Server) Serve(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	server := &http.Server{
		Handler:           s.guard.protect(s.routes(ctx)),
		MaxHeaderBytes:    64 << 10, // other local servers' cookies come here too
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
	}
	s.busy.Go(func() {
		<-ctx.Done()
		_ = server.Close() // Serve reports whatever went wrong with the listener
	})
	err := server.Serve(s.listener)
	cancel()
	s.busy.Wait()
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}

func (s *Server) serveSocket(ctx context.Context, w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	v := Visit{Chapter: query.Get("chapter"), Lang: locale.Lang(query.Get("lang")), Narrow: query.Get("narrow") == "true"}
	if v.Chapter != "" && s.chapter(v.Chapter) == nil {
		notFound(w, r)
		return
	}
	s.busy.Add(1)
	defer s.busy.Done()
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has told the client why
	}
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(maxRequest)
	signal(s.visited)
	v.handOver = func(port int) any { return s.handOver(ctx, "http://"+r.Host, port) }
	s.Attend(ctx, webSocket{conn}, v)
}

type webSocket struct{ conn *websocket.Conn }

func (w webSocket) Read(ctx context.Context) ([]byte, error) {
	_, data, err := w.conn.Read(ctx)
	return data, err
}

// Write needs no error: a failed write closes the socket, which ends its reader.
func (w webSocket) Write(ctx context.Context, message []byte) {
	_ = w.conn.Write(ctx, websocket.MessageText, message)
}
