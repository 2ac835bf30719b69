package compiler

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/tools/testing/must"
)

func TestAFailedFirstBuildNamesItsCause(t *testing.T) {
	stalled := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	defer stalled.Close()
	usual := patience
	defer func() { patience = usual }()
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, tt := range []struct {
		name, cache, proxy, want string
		patience                 time.Duration
	}{
		{"offline", t.TempDir(), "off", "check the network", usual},
		{"a stalled proxy", t.TempDir(), stalled.URL, "nothing arrived", 200 * time.Millisecond},
		{"no cache", file, "off", "cannot make the cache folder", usual},
	} {
		t.Setenv("LABBOOK_CACHE", tt.cache)
		t.Setenv("GOMODCACHE", t.TempDir())
		t.Setenv("TMPDIR", file)
		t.Setenv("XDG_RUNTIME_DIR", "")
		t.Setenv("GOPROXY", tt.proxy)
		c := New()
		_ = c.Available() // the go command is found with the usual patience
		patience = tt.patience
		if err := c.Warm(t.Context()); err == nil || !strings.Contains(err.Error(), tt.want) || c.Available() == nil {
			t.Errorf("%s: got %v, want %q", tt.name, err, tt.want)
		}
	}
}

func TestAGoThatHangsIsGivenUp(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in is a shell script")
	}
	dir := t.TempDir()
	must.Do(os.WriteFile(filepath.Join(dir, "go"), []byte("#!/bin/sh\nwhile :; do :; done\n"), 0o700))
	t.Setenv("PATH", dir)
	defer func(usual time.Duration) { patience = usual }(patience)
	patience = 100 * time.Millisecond
	if _, err := findInstalled(); err == nil || !strings.Contains(err.Error(), "no answer") {
		t.Errorf("got %v", err)
	}
}

func TestAFullDiskIsNotBlamedOnTheNetwork(t *testing.T) {
	err := blameDisk(errors.New("go: downloading gonum\ngo: write /cache/gonum.zip.tmp: no space left on device: exit status 1"))
	if got := err.Error(); !strings.Contains(got, "the disk is full") || !strings.Contains(got, "/cache/gonum.zip.tmp") {
		t.Errorf("got %q", got)
	}
}

func TestAFolderThatAllowsNoProgramsIsNamed(t *testing.T) {
	dir := t.TempDir()
	must.Do(os.WriteFile(filepath.Join(dir, thisMachine.executable("compile")), nil, 0o600))
	err := blameDisk(folder{&carried{}, dir}.Run(t.Context(), "compile"))
	if err == nil || !strings.Contains(err.Error(), "in which programs may run") {
		t.Errorf("got %v", err)
	}
}

func TestADamagedReleaseSaysSo(t *testing.T) {
	whole := must.Get(appendZip([]byte("labbook"), []string{"carried.go"}))
	whole[len(whole)/2] ^= 0xff
	path := filepath.Join(t.TempDir(), "labbook")
	must.Do(os.WriteFile(path, whole, 0o600))
	if err := openCarried(path).install(t.Context(), t.TempDir()); err == nil || err.Error() != damaged().Error() {
		t.Errorf("a changed byte gave %v", err)
	}
	released = "yes"
	defer func() { released = "" }()
	if err := New().Available(); err == nil || err.Error() != damaged().Error() {
		t.Errorf("a release without its toolchain gave %v", err)
	}
}

func TestKilledStartsNeitherStayNorDisplaceLibraries(t *testing.T) {
	root := t.TempDir()
	ages := map[string]time.Duration{"ours": 0, "theirs": 9 * time.Hour, "draft-1": 0, "draft-2": 0, "draft-3": 2 * time.Hour}
	for name, age := range ages {
		must.Do(os.Mkdir(filepath.Join(root, name), 0o700))
		must.Do(os.Chtimes(filepath.Join(root, name), time.Time{}, time.Now().Add(-age)))
	}
	trim(filepath.Join(root, "ours"))
	for name := range ages {
		if kept := exists(filepath.Join(root, name)); kept != (name != "draft-3") {
			t.Errorf("%s is kept: %v", name, kept)
		}
	}
}

func TestBuildsSurviveTheirSurroundings(t *testing.T) {
	cache, settings := t.TempDir(), filepath.Join(t.TempDir(), "env")
	if err := os.WriteFile(settings, []byte("GOEXPERIMENT=nosuchthing\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	tc, err := findInstalled()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("GOMODCACHE", tc.modules)
	t.Setenv("LABBOOK_CACHE", cache)
	t.Setenv("GOENV", settings)
	t.Setenv("GOEXPERIMENT", "fieldtrack")
	t.Setenv("TMPDIR", filepath.Join(cache, "missing"))
	c := New()
	build := func(after, code string) (executable string) {
		p := program.New()
		p.Add(program.Cell{ID: "a", Source: code})
		result := c.Build(t.Context(), program.Source(p.Units()))[0]
		if result.Err != nil {
			t.Fatalf("after %s: %v", after, result.Err)
		}
		return result.Command.Path
	}
	if err := os.Truncate(build("nothing", "1"), 100); err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(build("a program was cut short", "1")); err != nil || info.Size() == 100 {
		t.Errorf("a program that was cut short was used again (%v)", err)
	}
	dir, _ := c.libraryDir()
	if err := os.Truncate(filepath.Join(dir, "3.a"), 100); err != nil || !c.Cold() {
		t.Errorf("a library that was cut short went unnoticed (%v)", err)
	}
	build("a library was cut short", "1")
	if err := os.Remove(filepath.Join(dir, "3.a")); err != nil || !c.Cold() {
		t.Errorf("a missing library went unnoticed (%v)", err)
	}
	if err := os.RemoveAll(cache); err != nil {
		t.Fatal(err)
	}
	build("the cache was deleted", "2")
}

// linked is a toolchain that is installed as links to a folder which is filled already.
type linked struct {
	toolchain
	from string
}

func (linked) download(context.Context, string) error { return nil }

func (tc linked) install(_ context.Context, dir string) error {
	for _, path := range append(must.Get(filepath.Glob(filepath.Join(tc.from, "*.a"))), filepath.Join(tc.from, ImportConfig)) {
		if err := os.Symlink(path, filepath.Join(dir, filepath.Base(path))); err != nil {
			return err
		}
	}
	return nil
}

func TestACacheThatGoesBadIsLeftOrMended(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the cache is spoilt with Unix's links and permissions")
	}
	usual := must.Get(New().warm(t.Context()))
	forbid := func(dir string) {
		for _, program := range must.Get(filepath.Glob(filepath.Join(dir, ProductDir, "*"+ExecutableSuffix))) {
			must.Do(os.Chmod(program, 0o600))
		}
	}
	block := func(dir string) {
		must.Do(os.RemoveAll(filepath.Join(dir, ProductDir)))
		must.Do(os.WriteFile(filepath.Join(dir, ProductDir), nil, 0o600))
	}
	damage := func(dir string) {
		config := filepath.Join(dir, ImportConfig)
		text := must.Get(os.ReadFile(config))
		must.Do(os.Remove(config))
		must.Do(os.WriteFile(config, bytes.Repeat([]byte("?"), len(text)), 0o600))
	}
	for _, tt := range []struct {
		name                  string
		spoil                 func(dir string)
		restart, spare, moves bool
		want                  string
	}{
		{name: "programs may not run", spoil: forbid, restart: true, spare: true, moves: true},
		{name: "nothing can be written", spoil: block, spare: true, moves: true},
		{name: "the libraries are damaged", spoil: damage, spare: true},
		{name: "there is nowhere else", spoil: block, want: "cannot write to a cache folder"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			cache, temp := t.TempDir(), must.Get(filepath.EvalSymlinks(t.TempDir()))
			t.Setenv("LABBOOK_CACHE", cache)
			t.Setenv("XDG_RUNTIME_DIR", "")
			if t.Setenv("TMPDIR", temp); !tt.spare {
				must.Do(os.Remove(temp))
			}
			start := func() *Compiler {
				c := New()
				c.toolchain = func() (toolchain, error) { return linked{usual.toolchain, usual.dir}, nil }
				return c
			}
			c := start()
			if tt.spoil(must.Get(c.warm(t.Context())).dir); tt.restart {
				c = start()
			}
			result := c.Build(t.Context(), program.Source(nil))[0]
			if tt.want != "" {
				if err := c.Available(); result.Err == nil || err == nil || !strings.Contains(err.Error(), tt.want) {
					t.Errorf("the build gave %v, and then Available gave %v", result.Err, err)
				}
			} else if result.Err != nil || strings.HasPrefix(result.Command.Path, temp) != tt.moves {
				t.Errorf("got %q, %v", result.Command.Path, result.Err)
			}
		})
	}
}

func TestAProgramThatMayNotStartIsBuiltElsewhere(t *testing.T) {
	t.Setenv("LABBOOK_CACHE", t.TempDir())
	t.Setenv("TMPDIR", t.TempDir())
	c := New()
	usual := must.Get(c.libraryDir())
	program := worker.Command{Path: filepath.Join(usual, ProductDir, "a.exe")}
	for _, tt := range []struct {
		cause syscall.Errno
		moves bool
	}{{syscall.EAGAIN, false}, {syscall.ENOMEM, false}, {syscall.EACCES, true}} {
		err := c.NotStarted(program, &fs.PathError{Op: "fork/exec", Path: program.Path, Err: tt.cause})
		if now := must.Get(c.libraryDir()); errors.Is(err, fs.ErrNotExist) != tt.moves || now != usual != tt.moves {
			t.Errorf("after %v: got %v, and the folder %s", tt.cause, err, now)
		}
	}
}
