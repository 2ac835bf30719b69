//go:build !js

package notebook

import (
	"crypto/rand"
	"crypto/subtle"
	"net/http"
	"net/url"

	"github.com/labbook/labbook/kernel/locale"
)

// guard admits only the browser that was given this launch's address.
//
// Browsers send a cookie to every port of a host, so the cookie holds a pass of
// its own that opens nothing but the course's pages and assets. The socket,
// which runs code and reads the learner's files, takes the token alone.
type guard struct {
	token, pass string
	cookie      string // named after the port, so that two labbooks can run at once
}

func newGuard(port string) guard {
	return guard{token: rand.Text(), pass: rand.Text(), cookie: "labbook-" + port}
}

func (g guard) protect(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'; sandbox")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "no-referrer")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Cross-Origin-Opener-Policy", "same-origin")
		origin := r.Header.Get("Origin")
		switch {
		case !loopback(r.Host):
			refuse(w, http.StatusForbidden, locale.F("labbook answers only at 127.0.0.1 and localhost.",
				"labbook 只接受通过 127.0.0.1 或 localhost 的访问。"))
		case origin != "" && origin != "http://"+r.Host:
			refuse(w, http.StatusForbidden, locale.F("labbook does not answer requests from other sites.",
				"labbook 不接受来自其他网站的请求。"))
		case r.ContentLength != 0:
			h.Set("Connection", "close") // or the server would read the body to its end
			refuse(w, http.StatusRequestEntityTooLarge, locale.F("labbook takes no request with a body.",
				"labbook 不接受带有请求体的请求。"))
		case same(r.URL.Query().Get("token"), g.token):
			// A strict cookie would be withheld on reloading a page that the launcher's file had led to.
			http.SetCookie(w, &http.Cookie{Name: g.cookie, Value: g.pass, Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode})
			next.ServeHTTP(w, r)
		case r.URL.Path != socketPath && g.hasPass(r):
			next.ServeHTTP(w, r)
		default:
			refuse(w, http.StatusForbidden, locale.F(
				"Open the whole address that labbook printed in its terminal, with ?token=… at the end. The token is new each time labbook starts; your answers are safe.",
				"请打开 labbook 在终端中给出的完整网址（以 ?token=… 结尾）。每次启动 labbook 都会生成新的令牌，你的答案不受影响。"))
		}
	})
}

func (g guard) hasPass(r *http.Request) bool {
	cookie, err := r.Cookie(g.cookie)
	return err == nil && same(cookie.Value, g.pass)
}

func same(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }

// loopback keeps out a site whose own name has been pointed at this machine.
// Any port will do, since an SSH tunnel may change it.
func loopback(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	return name == "127.0.0.1" || name == "localhost"
}
