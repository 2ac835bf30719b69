package compiler

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/store"
)

const guestPath = "github.com/labbook/labbook/kernel/guest"

// cacheName is the compiler's folder in labbook's cache.
const cacheName = "build"

// ImportConfig lists the built libraries, relative to their folder.
const ImportConfig = "importcfg"

const librarySizes = "libraries" + sizesSuffix

// findLibraryDir returns the folder for the built libraries and all that is built with
// them. Its name changes with the toolchain and with labbook's sources.
func (c *Compiler) findLibraryDir() (string, error) {
	tc, err := c.toolchain()
	if err != nil {
		return "", err
	}
	root, err := store.CacheDir(cacheName)
	return filepath.Join(root, digest(tc.identity())[:16]), err
}

// Cold reports whether there is a compiler, and its slow first build is still to do.
// A carried toolchain has only to be unpacked, which nobody need be warned of.
func (c *Compiler) Cold() bool {
	tc, _ := c.toolchain()
	_, slow := tc.(*installed)
	return slow && c.Available() == nil && !c.ready()
}

// ready looks for every library, since a cleaner may have taken only some.
func (c *Compiler) ready() bool {
	dir, err := c.libraryDir()
	if err != nil {
		return false
	}
	if tc, _ := c.toolchain(); !exists(tc.tool(dir, "compile")) || !exists(tc.tool(dir, "link")) {
		return false
	}
	return whole(filepath.Join(dir, librarySizes))
}

// noteLibraries lists all that a toolchain has installed in a draft.
func noteLibraries(draft string) error {
	entries, err := os.ReadDir(draft)
	if err != nil {
		return err
	}
	var names []string
	for _, entry := range entries {
		if !entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	return noteSizes(filepath.Join(draft, librarySizes), names...)
}

// Warm builds the libraries that cells link with, unless that is done.
func (c *Compiler) Warm(ctx context.Context) error {
	select {
	case c.warming <- struct{}{}:
		defer func() { <-c.warming }()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	return c.inDraft(ctx, func(tc toolchain, draft string) error {
		if err := tc.download(ctx, draft); err != nil {
			return err
		}
		if err := tc.install(ctx, draft); err != nil {
			return err
		}
		if err := noteLibraries(draft); err != nil {
			return err
		}
		// A toolchain that cannot serve is found out here, where the interpreter can still take over.
		if _, err := (Builder{Workplace: folder{tc, draft}, Target: thisMachine, Threads: 1}).link(ctx, nil); err != nil {
			if explained, ok := errors.AsType[locale.Text](err); ok {
				return explained
			}
			return locale.F("the Go compiler cannot build cells (%s)", "Go 编译器无法构建单元格（%s）", firstLine(err))
		}
		// Other labbooks may be at the same work; the folder appears whole or not at all.
		dir, _ := c.libraryDir() // inDraft has checked it
		if exists(dir) && !c.ready() {
			_ = os.RemoveAll(dir) // what a cleaner or a power cut left of it; if this fails, so does the renaming
		}
		if err := store.Rename(draft, dir); err != nil && !c.ready() {
			return err
		}
		return nil
	})
}

// Download does the part of Warm that needs the network, unless that is done.
func (c *Compiler) Download(ctx context.Context) error {
	return c.inDraft(ctx, func(tc toolchain, draft string) error { return tc.download(ctx, draft) })
}

// inDraft does a step of the first build in a new folder, unless the libraries are built already.
func (c *Compiler) inDraft(ctx context.Context, step func(tc toolchain, draft string) error) (err error) {
	if err := c.Available(); err != nil || c.ready() {
		return err
	}
	defer func() {
		if err != nil && ctx.Err() != nil {
			err = context.Cause(ctx)
		} else if err != nil {
			err = blameDisk(err)
			c.unusable.Store(&setback{err, time.Now()})
		}
	}()
	tc, _ := c.toolchain() // Available has checked it
	root, err := store.CacheDir(cacheName)
	if _, dirErr := c.libraryDir(); err != nil || dirErr != nil {
		return cmp.Or(err, dirErr)
	}
	removeAbandoned(root) // which may be what fills the disk
	draft, err := os.MkdirTemp(root, draftPrefix)
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	return step(tc, draft)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func firstLine(err error) string {
	for line := range strings.Lines(err.Error()) {
		// The go command heads a package's errors with its name.
		if !strings.HasPrefix(line, "#") && !strings.HasPrefix(line, "WORK=") {
			return strings.TrimSpace(line)
		}
	}
	return err.Error()
}
