package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/alecthomas/kong"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/labbook/labbook/kernel/engine/native"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/store"
)

func TestMain(m *testing.M) {
	native.WorkerMain()
	testscript.Main(m, map[string]func(){"labbook": main, "editor": fakeEditor})
}

// fakeEditor saves the file that its first argument names over its last. Any
// file between them is a copy that it changes too, as another program might.
func fakeEditor() {
	data, err := os.ReadFile(os.Args[1])
	if err == nil && len(os.Args) == 4 {
		err = replaceIn(os.Args[2], "return 0", "return -1")
	}
	if err := cmp.Or(err, os.WriteFile(os.Args[len(os.Args)-1], data, 0o644)); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func replaceIn(path, old, text string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	} else if !bytes.Contains(data, []byte(old)) {
		return fmt.Errorf("%s does not hold %q", path, old)
	}
	return os.WriteFile(path, bytes.Replace(data, []byte(old), []byte(text), 1), 0o644)
}

// warmCache returns the user's cache, which tests share so that the compiler's
// slow first build is done once.
func warmCache(t *testing.T) string {
	cache, err := store.CacheDir("")
	if err := cmp.Or(err, native.Platform.Compiler.Warm(t.Context())); err != nil {
		t.Fatal(err)
	}
	return cache
}

func TestTranscripts(t *testing.T) {
	t.Parallel()
	cache := warmCache(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("LABBOOK_CACHE", cache)
			env.Setenv("LABBOOK_DIR", filepath.SplitList(env.Getenv("PATH"))[0]) // a PATH with no Go
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// released copies in what earlier releases stored
			"released": func(ts *testscript.TestScript, _ bool, _ []string) {
				ts.Check(os.CopyFS(ts.MkAbs("."), os.DirFS("../../testdata/released")))
			},
			// replace FILE OLD NEW, where \n is a line break
			"replace": func(ts *testscript.TestScript, _ bool, args []string) {
				lines := strings.NewReplacer(`\n`, "\n")
				ts.Check(replaceIn(ts.MkAbs(args[0]), lines.Replace(args[1]), lines.Replace(args[2])))
			},
			// await FILE TEXT, for a command in the background that writes to FILE
			"await": func(ts *testscript.TestScript, _ bool, args []string) {
				for start := time.Now(); time.Since(start) < 2*time.Minute; time.Sleep(10 * time.Millisecond) {
					if data, _ := os.ReadFile(ts.MkAbs(args[0])); bytes.Contains(data, []byte(args[1])) {
						return
					}
				}
				ts.Fatalf("%s never came to hold %q:\n%s", args[0], args[1], ts.ReadFile(args[0]))
			},
		},
	})
}

func TestHelpIsInBothLanguages(t *testing.T) {
	chinese := func(s string) bool {
		return strings.ContainsFunc(s, func(r rune) bool { return unicode.Is(unicode.Han, r) })
	}
	_ = kong.Visit(newParser(new(commands), locale.English, io.Discard).Model, func(node kong.Visitable, next kong.Next) error {
		var tag *kong.Tag
		switch node := node.(type) {
		case *kong.Node:
			tag = node.Tag
		case *kong.Value:
			tag = node.Tag
		}
		if tag != nil && (tag.Help == "" || !chinese(tag.Get("zh"))) && !tag.Hidden {
			if n, ok := node.(*kong.Node); !ok || n.Parent != nil {
				t.Errorf("help is missing in one language: %s", tag)
			}
		}
		return next(nil)
	})
}

// BenchmarkCommands times whole processes, as a learner meets them.
func BenchmarkCommands(b *testing.B) {
	dir := b.TempDir()
	labbook := func(line string) {
		cmd := exec.Command("labbook", strings.Fields(line)...)
		cmd.Dir = dir
		if out, err := cmd.CombinedOutput(); err != nil {
			b.Fatalf("%v\n%s", err, out)
		}
	}
	labbook("export 1 --solutions --to md -o solved.md")
	for _, line := range []string{"--version", "list", "run 1 --cell data", "run 1 --solutions", "check solved.md"} {
		labbook(line)
		b.Run(line, func(b *testing.B) {
			for b.Loop() {
				labbook(line)
			}
		})
	}
}
