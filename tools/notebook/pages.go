//go:build !js

package notebook

import (
	"context"
	"crypto/rand"
	"embed"
	"fmt"
	"hash/crc32"
	"html"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"

	"github.com/labbook/labbook/kernel/render/figure"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/notebook/bundle"
)

const socketPath = "/socket"

func (s *Server) routes(ctx context.Context) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /static/{edition}/assets/{file...}", func(w http.ResponseWriter, r *http.Request) {
		serveFile(w, r, assets, "assets/"+r.PathValue("file"), forever)
	})
	mux.HandleFunc("GET /static/{edition}/bundle/{file...}", func(w http.ResponseWriter, r *http.Request) {
		serveFile(w, r, bundle.Files, r.PathValue("file"), forever)
	})
	mux.HandleFunc("GET "+socketPath, func(w http.ResponseWriter, r *http.Request) { s.serveSocket(ctx, w, r) })
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) { s.servePage(w, r, nil) })
	mux.HandleFunc("GET /chapter/{name}/{file...}", func(w http.ResponseWriter, r *http.Request) {
		switch ch, file := s.chapter(r.PathValue("name")), r.PathValue("file"); {
		case ch == nil:
			notFound(w, r)
		case file == "":
			s.servePage(w, r, ch)
		case isPicture(file) && !ch.Alone():
			// A figure's own styles may apply; opened alone it still runs no script.
			w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'; sandbox")
			serveFile(w, r, ch.FS, file, "no-cache")
		default:
			notFound(w, r)
		}
	})
	mux.HandleFunc("GET /", notFound)
	return mux
}

func serveFile(w http.ResponseWriter, r *http.Request, files fs.FS, name, caching string) {
	mediaType, known := mediaTypes[path.Ext(name)]
	if info, err := fs.Stat(files, name); !known || err != nil || info.IsDir() {
		notFound(w, r)
		return
	}
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("Cache-Control", caching)
	if path.Ext(name) == ".svg" {
		if data, err := fs.ReadFile(files, name); err == nil {
			_, _ = w.Write(figure.Themed(data)) // it fails only if the browser has gone
			return
		}
	}
	http.ServeFileFS(w, r, files, name)
}

// static is where the embedded files are served. It changes whenever they do,
// so a browser may keep them from one launch to the next and never ask again.
var static = sync.OnceValue(func() string {
	sum := crc32.NewIEEE()
	for _, files := range []embed.FS{assets, bundle.Files} {
		_ = fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, _ error) error {
			data, _ := files.ReadFile(name) // nothing, for a folder
			_, err := sum.Write(data)
			return err
		})
	}
	return fmt.Sprintf("/static/%08x", sum.Sum32())
})

const forever = "private, max-age=31536000, immutable"

// opening is a chapter's text down to its first cell. It comes with the page,
// for a new reader to begin on while the scripts load.
func opening(ch *course.Chapter, lang locale.Lang) template.HTML {
	if l, err := ch.Lesson(lang); err == nil && len(l.Blocks) > 0 && !ch.Alone() {
		if first, ok := l.Blocks[0].(*lesson.Prose); ok && strings.HasPrefix(first.Text, "# ") {
			return template.HTML("<h1>" + html.EscapeString(headingOf(ch, lang).Title) + "</h1>" + proseHTML(ch, lesson.WithoutHeading(first.Text)))
		}
	}
	return ""
}

// servePage writes a chapter's page, or the home page if ch is nil. Either is
// a frame that its script fills from the socket.
func (s *Server) servePage(w http.ResponseWriter, r *http.Request, ch *course.Chapter) {
	// CodeMirror writes a style sheet of its own, which the nonce admits.
	nonce := rand.Text()
	w.Header().Set("Content-Security-Policy", fmt.Sprintf("default-src 'none'; script-src 'self'; style-src 'self' 'nonce-%s'; "+
		"font-src 'self'; img-src 'self' data:; connect-src ws://%s; frame-src http://127.0.0.1:* http://localhost:*; "+
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'", nonce, r.Host))
	page := Page{Lang: s.Lang, Root: "/", Static: static(), Nonce: nonce}
	if ch != nil {
		page.Chapter, page.Opening = ch.Name, opening(ch, s.Lang)
	}
	writePage(w, http.StatusOK, "page.html", page)
}

func notFound(w http.ResponseWriter, _ *http.Request) {
	refuse(w, http.StatusNotFound, noSuchPage())
}

// refuse explains in both languages, since it cannot know the reader's.
func refuse(w http.ResponseWriter, status int, message locale.Text) {
	nonce := rand.Text()
	w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'nonce-"+nonce+"'; frame-ancestors 'none'")
	writePage(w, status, "refusal.html", map[string]any{"Message": message, "Nonce": nonce, "Home": status == http.StatusNotFound})
}

func writePage(w http.ResponseWriter, status int, name string, data any) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = templates().ExecuteTemplate(w, name, data) // it fails only if the browser has gone
}
