package store

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/labbook/labbook/tools/testing/must"
)

// withoutUsualCache leaves only a new temporary folder for the cache, and returns that.
func withoutUsualCache(t *testing.T) string {
	// Windows would not let the test remove a cache that is in use.
	temp := must.Get(filepath.EvalSymlinks(must.Get(os.MkdirTemp("", "store-"))))
	t.Cleanup(func() { _ = os.RemoveAll(temp) })
	for _, name := range []string{"LABBOOK_CACHE", "HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR", "LocalAppData"} {
		t.Setenv(name, "")
	}
	t.Setenv("TMPDIR", temp)
	t.Setenv("TMP", temp)
	return temp
}

func TestAnUnusableCacheHasAStandIn(t *testing.T) {
	temp := withoutUsualCache(t)
	file, good := filepath.Join(temp, "file"), filepath.Join(temp, "good")
	must.Do(os.WriteFile(file, nil, 0o600))
	first := must.Get(CacheDir("a"))
	if !strings.HasPrefix(first, temp) {
		t.Fatalf("with no home folder the cache is %s", first)
	}
	t.Setenv("LABBOOK_CACHE", file)
	if again := must.Get(CacheDir("a")); again != first {
		t.Errorf("the stand-in was %s, and is now %s", first, again)
	}
	t.Setenv("LABBOOK_CACHE", good)
	usual := must.Get(CacheDir("a"))
	if next := must.Get(CacheDir("a", usual)); usual != filepath.Join(good, "a") || next != first {
		t.Errorf("got %s, and in its place %s", usual, next)
	}
	if last, err := CacheDir("a", usual, first); err == nil {
		t.Errorf("with both refused, got %s", last)
	}
}

func TestAStandInIsNeverOpenToOthers(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("these are Unix's permissions")
	}
	for name, spoil := range map[string]func(dir string) error{
		"writable": func(dir string) error { return os.Chmod(dir, 0o777) },
		"a link": func(dir string) error {
			must.Do(os.RemoveAll(dir))
			return os.Symlink(filepath.Dir(dir), dir)
		},
		"another user's": func(dir string) error { return os.Chown(dir, os.Geteuid()+1, -1) },
	} {
		t.Run(name, func(t *testing.T) {
			withoutUsualCache(t)
			first := must.Get(CacheDir(""))
			if err := spoil(first); err != nil {
				t.Skip(err) // only root can give a folder away
			}
			if next := must.Get(CacheDir("")); next == first {
				t.Errorf("%s is still used", first)
			} else if again := privateFolder(filepath.Dir(first)); again != next {
				t.Errorf("one labbook took %s, and the next %s", next, again)
			}
		})
	}
	temp := withoutUsualCache(t)
	must.Do(os.Chmod(temp, 0o777))
	if dir, err := CacheDir(""); err == nil || len(must.Get(os.ReadDir(temp))) > 0 {
		t.Errorf("got %q, which anyone could replace", dir)
	}
	must.Do(os.Chmod(temp, 0o777|os.ModeSticky))
	if _, err := CacheDir(""); err != nil {
		t.Errorf("in a folder like /tmp: %v", err)
	}
}

func TestEveryLabbookComesToTheSameStandIn(t *testing.T) {
	temp := withoutUsualCache(t)
	// A hardened machine lets no user list its temporary folder. Root still can.
	must.Do(os.Chmod(temp, 0o333|os.ModeSticky))
	found := make([]string, 16)
	var wg sync.WaitGroup
	for i := range found {
		wg.Go(func() { found[i] = privateFolder(temp) })
	}
	wg.Wait()
	must.Do(os.Chmod(temp, 0o700))
	// A cleaner may remove it, but Windows lets none while it is in use.
	if runtime.GOOS != "windows" {
		must.Do(os.Remove(found[0]))
	}
	if found = append(found, privateFolder(temp)); found[0] == "" || len(slices.Compact(found)) != 1 {
		t.Errorf("they took %q", found)
	}
}

func TestACacheIsNotLeftForTheRoomThatItTook(t *testing.T) {
	root := t.TempDir()
	if isEnough(room/2, root) || !isEnough(room, root) {
		t.Error("an empty cache needs just its room")
	}
	libraries := must.Get(os.Create(filepath.Join(root, "libraries")))
	must.Do(libraries.Truncate(room))
	must.Do(libraries.Close())
	if !isEnough(room/2, root) || isEnough(leastFree-1, root) {
		t.Error("a filled cache needs just the room for its builds")
	}
}
