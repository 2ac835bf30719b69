package notebook

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/engine/native"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/testing/browsertest"
)

func TestMain(m *testing.M) {
	native.WorkerMain()
	browsertest.Main(m)
}

// site is a running server.
type site struct {
	*Server
	stop func()
}

// sample is the folder of a small course with one of everything.
var sample = filepath.Join("testdata", "course")

// serve starts a server for the course in dir, or the built-in one, on a new workspace.
func serve(t testing.TB, dir string) site { return serveAt(t, dir, t.TempDir(), 0) }

func serveAt(t testing.TB, dir, work string, port int) site {
	t.Helper()
	chapters, err := course.Open(dir)
	must(t, err)
	s, err := Listen(port, Options{Platform: native.Platform, Course: chapters, Workspace: workspace.Workspace{Dir: work}, Lang: locale.English})
	must(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- s.Serve(ctx) }()
	stop := sync.OnceFunc(func() {
		cancel()
		must(t, <-served)
	})
	t.Cleanup(stop)
	return site{s, stop}
}

// restart stops the server, and starts another on the same workspace and port.
func (s site) restart(t testing.TB) site {
	s.stop()
	return serveAt(t, s.Course.Dir, s.Workspace.Dir, s.listener.Addr().(*net.TCPAddr).Port)
}

func (s site) host() string { return s.listener.Addr().String() }

func (s site) chapterURL(name string) string {
	return "http://" + s.host() + "/chapter/" + name + "/?token=" + s.guard.token
}

// file returns the learner's copy of a chapter, or "" if there is none.
func (s site) file(name string) string {
	data, _ := os.ReadFile(filepath.Join(s.Workspace.Dir, name+".md"))
	return string(data)
}

// editFile changes the learner's copy as an editor would.
func (s site) editFile(t testing.TB, name, old, new string) {
	t.Helper()
	text := s.file(name)
	if !strings.Contains(text, old) {
		t.Fatalf("the file has no %q:\n%s", old, text)
	}
	must(t, os.WriteFile(filepath.Join(s.Workspace.Dir, name+".md"), []byte(strings.Replace(text, old, new, 1)), 0o644))
}

// saveBuffer saves, with one change, a text that an editor read earlier.
func (s site) saveBuffer(t testing.TB, buffer, old, new string) {
	t.Helper()
	if !strings.Contains(buffer, old) {
		t.Fatalf("the buffer has no %q:\n%s", old, buffer)
	}
	must(t, os.WriteFile(filepath.Join(s.Workspace.Dir, sampleChapter+".md"), []byte(strings.Replace(buffer, old, new, 1)), 0o644))
}

// holds waits until the copy of the sample chapter has all the texts.
func (s site) holds(t testing.TB, texts ...string) {
	t.Helper()
	eventually(t, fmt.Sprintf("the file has %q", texts), func() bool {
		return !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(s.file(sampleChapter), text) })
	})
}

func (s site) backedUp(text string) bool {
	backups, _ := filepath.Glob(filepath.Join(s.Workspace.Dir, "backups", "*"))
	for _, backup := range backups {
		if data, _ := os.ReadFile(backup); strings.Contains(string(data), text) {
			return true
		}
	}
	return false
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > browsertest.Patience {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
