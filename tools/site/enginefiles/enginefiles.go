// Package enginefiles builds the files that kernel/engine/browser fetches: its
// script, the interpreter, Go's toolchain for WebAssembly, and MNIST.
package enginefiles

import (
	"archive/tar"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/labbook/labbook/kernel/engine/browser"
	"github.com/labbook/labbook/kernel/engine/browser/wasmfile"
	"github.com/labbook/labbook/kernel/engine/compiler"
	"github.com/labbook/labbook/kernel/engine/files"
	"github.com/labbook/labbook/tools/release/notices"
)

// NoticesFile holds the licences of all the works of others in the site. Its Part is "notices".
const NoticesFile = "NOTICES.txt"

const programs = "github.com/labbook/labbook/tools/site/enginefiles/"

// File is one of the engine's files.
type File struct {
	Name string
	Data []byte
	Part string // a browser.Part, or "notices"
}

// Build returns the files, in order of name. It needs Go on PATH, and must be called from the top of the checkout.
func Build(ctx context.Context) ([]File, error) {
	scratch, err := os.MkdirTemp("", "labbook-site-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	tools, libraries, err := compiler.WriteToolchain(ctx, compiler.Browser, scratch)
	if err != nil {
		return nil, err
	}
	for _, name := range []string{"interpreter", "vetter", "tables"} {
		mode := compiler.BrowserBuildMode
		if name == "tables" {
			mode = "-buildmode=exe" // it is no worker: it has all its input at the start
		}
		if _, err := GoFor(ctx, compiler.Browser)("build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", mode,
			"-o", filepath.Join(scratch, name), programs+name); err != nil {
			return nil, err
		}
	}

	var all errgroup.Group
	var mu sync.Mutex
	var built []File
	add := func(part browser.Part, name string, content func() ([]byte, error)) {
		all.Go(func() error {
			data, err := content()
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			mu.Lock()
			defer mu.Unlock()
			built = append(built, File{name, data, string(part)})
			return nil
		})
	}
	module := func(path string) func() ([]byte, error) {
		return func() ([]byte, error) {
			linked, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			return PackModule(linked)
		}
	}
	add(browser.Interpreter, browser.WorkerFile, script)
	add(browser.Interpreter, browser.InterpreterFile, module(filepath.Join(scratch, "interpreter")))
	add(browser.Compiler, browser.VetterFile, module(filepath.Join(scratch, "vetter")))
	add(browser.Compiler, browser.TablesFile, module(filepath.Join(scratch, "tables")))
	add(browser.Compiler, browser.CompileFile, module(tools[0]))
	add(browser.Compiler, browser.LinkFile, module(tools[1]))
	add(browser.Compiler, browser.LibrariesFile, func() ([]byte, error) { return zippedArchive(libraries) })
	for _, name := range files.MNISTNames {
		add(browser.MNIST, browser.MNISTFile(name), func() ([]byte, error) { return files.ZippedMNIST(name) })
	}
	add("notices", NoticesFile, func() ([]byte, error) { return notices.Gather(GoFor(ctx, compiler.Target{OS: "linux", Arch: "amd64"})) })
	err = all.Wait()
	slices.SortFunc(built, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	return built, err
}

// GoFor returns a function that runs the go command for a target.
func GoFor(ctx context.Context, t compiler.Target) func(args ...string) (string, error) {
	return func(args ...string) (string, error) {
		cmd := exec.CommandContext(ctx, "go", args...)
		cmd.Env, cmd.Stderr = append(cmd.Environ(), "CGO_ENABLED=0", "GOOS="+t.OS, "GOARCH="+t.Arch), os.Stderr
		out, err := cmd.Output()
		if err != nil {
			return "", fmt.Errorf("go %s: %w", args[0], err)
		}
		return strings.TrimSpace(string(out)), nil
	}
}

// script joins the parts into one file, so that a Web Worker starts with one request.
func script() ([]byte, error) {
	names, _ := fs.Glob(browser.Script, "*/*.js") // the pattern is well formed
	parts := make([][]byte, len(names))
	for i, name := range names {
		parts[i], _ = browser.Script.ReadFile(name) // reading what is embedded cannot fail
	}
	loops, err := json.Marshal([][]byte{wasmfile.VectorLoops(true), wasmfile.VectorLoops(false)})
	return fmt.Appendf(bytes.Join(parts, []byte("\n")), "\nfunction vectorLoops() {\n  return %s;\n}\n", loops), err
}

func zippedArchive(paths []string) ([]byte, error) {
	var whole bytes.Buffer
	w := tar.NewWriter(&whole)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		if err := w.WriteHeader(&tar.Header{Name: filepath.Base(path), Size: int64(len(data)), Mode: 0o644, Format: tar.FormatUSTAR}); err != nil {
			return nil, err
		}
		if _, err := w.Write(data); err != nil {
			return nil, err
		}
	}
	if err := w.Close(); err != nil {
		return nil, err
	}
	return Gzip(whole.Bytes()), nil
}
