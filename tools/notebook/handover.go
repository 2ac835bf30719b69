//go:build !js

package notebook

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"time"
)

// handoverTime is how long a page has to fetch its drafts from another port.
const handoverTime = 30 * time.Second

// handover is where a page finds the frame that has its drafts, and how it knows that the frame is labbook's.
type handover struct {
	Path  string `json:"path"`
	Proof string `json:"proof"`
}

// handOver lets the page at origin have the drafts that the browser stored while
// labbook was on another port. Only a page from that port can read them, so one is
// served there, once. It holds no token. The result is nil if the port is taken.
func (s *Server) handOver(ctx context.Context, origin string, port int) *handover {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return nil
	}
	h := &handover{"/" + rand.Text(), rand.Text()}
	ctx, done := context.WithTimeout(ctx, handoverTime)
	server := &http.Server{ReadHeaderTimeout: handoverTime, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !loopback(r.Host) || !same(r.URL.Path, h.Path) {
			notFound(w, r)
			return
		}
		defer done()
		nonce := rand.Text()
		w.Header().Set("Content-Security-Policy", fmt.Sprintf("default-src 'none'; script-src 'nonce-%s'; frame-ancestors %s", nonce, origin))
		writePage(w, http.StatusOK, "handover.html", map[string]any{"Nonce": nonce, "Origin": origin, "Proof": h.Proof})
	})}
	s.busy.Go(func() { _ = server.Serve(listener) }) // the page notices if it is not answered
	s.busy.Go(func() {
		<-ctx.Done()
		lastReply, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		defer cancel()
		_ = server.Shutdown(lastReply) // Close ends whatever that leaves
		_ = server.Close()
	})
	return h
}
