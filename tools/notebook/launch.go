//go:build !js

package notebook

import (
	"context"
	"errors"
	"os"
)

// Launcher writes a page into dir that only this user can read, and that leads
// to URL. Its path can go on a browser's command line, where other users of the
// machine could read the token itself. The returned function deletes it, once a
// page has connected or ctx has ended.
func (s *Server) Launcher(dir string) (path string, remove func(ctx context.Context), err error) {
	f, err := os.CreateTemp(dir, "labbook-open-*.html")
	if err != nil {
		return "", nil, err
	}
	if err := errors.Join(templates().ExecuteTemplate(f, "launcher.html", s.URL()), f.Close()); err != nil {
		return "", nil, errors.Join(err, os.Remove(f.Name()))
	}
	return f.Name(), func(ctx context.Context) {
		select {
		case <-s.visited:
		case <-ctx.Done():
		}
		_ = os.Remove(f.Name()) // the token in it is of no use once labbook has stopped
	}, nil
}
