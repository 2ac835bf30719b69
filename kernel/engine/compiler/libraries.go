package compiler

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/store"
)

const guestPath = "github.com/labbook/labbook/kernel/guest"

// cacheName is the compiler's folder in labbook's cache.
const cacheName = "build"

// ImportConfig lists the built libraries, relative to their folder.
const ImportConfig = "importcfg"

const librarySizes = "libraries" + sizesSuffix

// libraryDir returns the folder for the built libraries and all that is built with
// them. Its name changes with the toolchain and with labbook's sources.
func (c *Compiler) libraryDir() (string, error) {
	if _, err := c.toolchain(); err != nil {
		return "", err
	}
	root, err := store.CacheDir(cacheName, c.refused.list()...)
	return filepath.Join(root, c.version()), err
}

// Cold reports whether there is a compiler, and its slow first build is still to do.
// A carried toolchain has only to be unpacked, which nobody need be warned of.
func (c *Compiler) Cold() bool {
	tc, _ := c.toolchain()
	if _, slow := tc.(*installed); !slow || c.Available() != nil {
		return false
	}
	dir, err := c.libraryDir()
	return err != nil || !folder{tc, dir}.ready()
}

// ready looks for every library, since a cleaner may have taken only some.
func (f folder) ready() bool {
	return exists(f.tool(f.dir, "compile")) && exists(f.tool(f.dir, "link")) && whole(filepath.Join(f.dir, librarySizes))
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
	_, err := c.warm(ctx)
	return err
}

// warm returns a folder that has the libraries, and in which programs can run.
func (c *Compiler) warm(ctx context.Context) (folder, error) {
	select {
	case c.warming <- struct{}{}:
		defer func() { <-c.warming }()
	case <-ctx.Done():
		return folder{}, context.Cause(ctx)
	}
	return c.inSomeFolder(ctx, func(f folder) error {
		// Looking for every library would slow each build. One that has gone fails a build, and repair then finds that out.
		if c.tried == f.dir && exists(filepath.Join(f.dir, librarySizes)) {
			return nil
		}
		if c.tried = ""; !f.ready() {
			if err := f.inDraft(func(draft folder) error { return f.fill(ctx, draft) }); err != nil {
				return err
			}
		}
		// A toolchain that cannot serve is found out here, where the interpreter can still take over.
		// The folder stays, so that the next labbook finds that out at once.
		if err := f.try(ctx); err != nil {
			return err
		}
		c.tried = f.dir
		return nil
	})
}

// fill installs the toolchain in a draft, and puts that in f's place.
func (f folder) fill(ctx context.Context, draft folder) error {
	if err := f.download(ctx, draft.dir); err != nil {
		return err
	}
	if err := f.install(ctx, draft.dir); err != nil {
		return err
	}
	if err := noteLibraries(draft.dir); err != nil {
		return err
	}
	// Other labbooks may be at the same work; the folder appears whole or not at all.
	if exists(f.dir) && !f.ready() {
		_ = os.RemoveAll(f.dir) // what a cleaner or a power cut left of it; if this fails, so does the renaming
	}
	if err := store.Rename(draft.dir, f.dir); err != nil && !f.ready() {
		return err
	}
	return nil
}

// try builds a program with no cells, unless the cache has it, and runs it.
func (f folder) try(ctx context.Context) error {
	path, err := Builder{Workplace: f, Target: thisMachine, Threads: 1}.link(ctx, nil)
	if err == nil {
		_, err = thisMachine.execute(ctx, f.dir, true, path) // with no input, it ends at once
	}
	if err == nil {
		return nil
	}
	if err = blameDisk(err); blamesCache(err) || ctx.Err() != nil {
		return err
	}
	f.forget()
	return locale.F("the Go compiler cannot build cells (%s)", "Go 编译器无法构建单元格（%s）", firstLine(err))
}

// forget has the libraries made again, since they may be damaged.
func (f folder) forget() { _ = os.Remove(filepath.Join(f.dir, librarySizes)) }

// Download does the part of Warm that needs the network, unless that is done.
func (c *Compiler) Download(ctx context.Context) error {
	_, err := c.inSomeFolder(ctx, func(f folder) error {
		if f.ready() {
			return nil
		}
		return f.inDraft(func(draft folder) error { return f.download(ctx, draft.dir) })
	})
	return err
}

// inDraft does a step of the first build in a new folder beside f.
func (f folder) inDraft(step func(draft folder) error) error {
	root := filepath.Dir(f.dir)
	removeAbandoned(root) // which may be what fills the disk
	draft, err := os.MkdirTemp(root, draftPrefix)
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	return step(folder{f.toolchain, draft})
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
