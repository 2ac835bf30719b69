package prune

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/labbook/labbook/tools/testing/must"
)

// The compiler's tests check that pruned libraries link to the same program.

func smallArchive(t testing.TB) []byte {
	if !Knows(runtime.Version()) {
		t.Skip("this Go's objects are not pruned")
	}
	dir := t.TempDir()
	const source = "package p\ntype T int\nfunc (t T) Twice() T { return add(t, t) }\nfunc add[N ~int](a, b N) N { return a + b }\n"
	must.Do(os.WriteFile(filepath.Join(dir, "p.go"), []byte(source), 0o644))
	compile := exec.Command("go", "tool", "compile", "-p", "p", "-pack", "-trimpath", dir, "p.go")
	compile.Dir = dir
	if out, err := compile.CombinedOutput(); err != nil {
		t.Fatal(err, string(out))
	}
	archive := must.Get(os.ReadFile(filepath.Join(dir, "p.a")))
	return archive
}

func TestOnlyWhatEveryProgramHasIsReliedOn(t *testing.T) {
	archive := smallArchive(t)
	for _, inEveryProgram := range []bool{false, true} {
		p := New()
		first := must.Get(p.Archive(archive, inEveryProgram))
		second := must.Get(p.Archive(archive, false))
		if len(first) >= len(archive) || inEveryProgram != (len(second) < len(first)) {
			t.Errorf("in every program: %v; %d bytes became %d, and then %d", inEveryProgram, len(archive), len(first), len(second))
		}
	}
}

func TestAnArchiveThatIsCutShortIsRefused(t *testing.T) {
	archive := smallArchive(t)
	for _, size := range []int{0, 20, len(archive) / 2, len(archive) - 2} {
		if _, err := New().Archive(archive[:size], true); err == nil {
			t.Errorf("%d of %d bytes were accepted", size, len(archive))
		}
	}
}

func TestOnlyKnownReleasesArePruned(t *testing.T) {
	for release, want := range map[string]bool{"go1.26.8": true, "go1.27rc1": true, "go1.28rc1": false, "go1.28-devel_d55b46fc0b": false, "devel": false} {
		if Knows(release) != want {
			t.Errorf("%s: want %v", release, want)
		}
	}
}

func FuzzArchive(f *testing.F) {
	f.Add(smallArchive(f))
	f.Fuzz(func(t *testing.T, archive []byte) {
		before := bytes.Clone(archive)
		if _, _ = New().Archive(archive, true); !bytes.Equal(archive, before) {
			t.Error("the input was changed")
		}
	})
}
