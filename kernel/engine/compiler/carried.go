package compiler

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/labbook/labbook/kernel/locale"
)

// carried is a toolchain in a zip at the end of labbook's own executable. It is
// not a folder beside it, because Windows takes only the executable out of a
// zip that is double-clicked, and people move it alone onto their PATH.
type carried struct{ files *zip.Reader }

// carriedComment marks the zip as ours.
const carriedComment = "labbook toolchain"

// released is not empty in an executable that was made to carry a toolchain.
var released string

// ReleaseFlag is the linker's flag that sets released.
const ReleaseFlag = "-X github.com/labbook/labbook/kernel/engine/compiler.released=yes"

func damaged() error {
	return locale.F("this copy of labbook is incomplete or damaged: download and unpack it again", "这份 labbook 不完整或已损坏：请重新下载并解压")
}

// openCarried returns nil if the executable carries none. Otherwise it stays open.
func openCarried(executable string) *carried {
	r, err := zip.OpenReader(executable)
	if err != nil {
		return nil
	}
	if r.Comment != carriedComment {
		r.Close()
		return nil
	}
	return &carried{&r.Reader}
}

// Carries reports whether an executable has a toolchain inside.
func Carries(executable []byte) bool {
	r, err := zip.NewReader(bytes.NewReader(executable), int64(len(executable)))
	return err == nil && r.Comment == carriedComment
}

func (tc *carried) identity() string {
	h := sha256.New()
	for _, f := range tc.files.File {
		fmt.Fprintln(h, f.Name, f.CRC32, f.UncompressedSize64)
	}
	return string(h.Sum(nil))
}

func (*carried) tool(dir, name string) string {
	return filepath.Join(dir, thisMachine.executable(name))
}

func (*carried) download(context.Context, string) error { return nil }

func (tc *carried) install(ctx context.Context, dir string) error {
	var all errgroup.Group
	all.SetLimit(runtime.GOMAXPROCS(0))
	for _, f := range tc.files.File {
		all.Go(func() error {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			return unpack(f, filepath.Join(dir, filepath.Base(f.Name)))
		})
	}
	return all.Wait()
}

func unpack(f *zip.File, path string) error {
	from, err := f.Open()
	if err != nil {
		return damaged()
	}
	defer from.Close()
	to, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o755)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	if _, fromSystem := errors.AsType[*fs.PathError](err); err != nil && !fromSystem {
		err = damaged()
	}
	return cmp.Or(err, to.Close())
}

// Carry returns an executable of labbook with a toolchain for t inside, made by
// the Go on PATH. The executable must be built from the same sources as its caller.
func Carry(ctx context.Context, executable []byte, t Target) ([]byte, error) {
	dir, err := os.MkdirTemp("", "labbook-toolchain-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	tools, libraries, err := WriteToolchain(ctx, t, dir)
	if err != nil {
		return nil, err
	}
	// The compiler is the largest file, and goes first so that the rest are unpacked beside it.
	return appendZip(executable, slices.Concat(tools, libraries))
}

// WriteToolchain has the Go on PATH make a toolchain for t, using an empty folder.
// It returns the paths of the compiler and linker, and those of the libraries and their ImportConfig.
func WriteToolchain(ctx context.Context, t Target, dir string) (tools, libraries []string, err error) {
	tc, err := findInstalled()
	if err != nil {
		return nil, nil, err
	}
	if err := tc.download(ctx, dir); err != nil {
		return nil, nil, err
	}
	flags := []string{"-trimpath"}
	if t != Browser {
		// Debugging data would only slow every link. WebAssembly has none.
		flags = append(flags, "-gcflags=all=-dwarf=false")
	}
	if err := tc.buildLibraries(ctx, t, dir, flags...); err != nil {
		return nil, nil, err
	}
	toolDir := tc.tools
	if t != thisMachine {
		toolDir = filepath.Join(dir, "tools")
		if _, err := t.execute(ctx, dir, false, tc.command, "build", "-trimpath", "-ldflags=-s -w", "-o", toolDir+string(filepath.Separator), "cmd/compile", "cmd/link"); err != nil {
			return nil, nil, err
		}
	}
	libraries = []string{filepath.Join(dir, ImportConfig)}
	archives, _ := fs.Glob(os.DirFS(dir), "*.a") // the pattern is well formed
	for _, name := range archives {
		libraries = append(libraries, filepath.Join(dir, name))
	}
	return []string{filepath.Join(toolDir, t.executable("compile")), filepath.Join(toolDir, t.executable("link"))}, libraries, nil
}

func appendZip(executable []byte, paths []string) ([]byte, error) {
	whole := bytes.NewBuffer(bytes.Clone(executable))
	z := zip.NewWriter(whole)
	z.SetOffset(int64(len(executable)))
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		w, err := z.Create(filepath.Base(path))
		if err != nil {
			return nil, err
		}
		if _, err := w.Write(data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(z.SetComment(carriedComment), z.Close())
	return whole.Bytes(), err
}
