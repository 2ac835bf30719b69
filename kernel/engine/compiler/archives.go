package compiler

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/engine/compiler/prune"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/store"
)

// modulePath is that of ModFile, and so the import path of the program that buildArchives writes.
const modulePath = "github.com/labbook/labbook"

// errPruning marks a failure that unpruned libraries might not have.
var errPruning = errors.New("the libraries could not be pruned")

// buildLibraries fills dir with the libraries for t and their ImportConfig. It uses up the module that download left there.
func (tc *installed) buildLibraries(ctx context.Context, t Target, dir string, flags ...string) error {
	module := filepath.Join(dir, moduleDir)
	defer os.RemoveAll(module)
	archives, err := tc.buildArchives(ctx, t, module, flags)
	if err != nil {
		return err
	}
	main := archives[modulePath]
	delete(archives, modulePath)
	if !tc.prunes {
		return keepArchives(dir, archives, nil, func(_ string, archive []byte) ([]byte, error) { return archive, nil })
	}

	listing, err := t.execute(ctx, module, false, tc.command, "list", "-deps", guestPath)
	if err != nil {
		return err
	}
	inEveryProgram, pruner := slices.Concat([]string{"runtime"}, strings.Fields(listing)), prune.New()
	err = keepArchives(dir, archives, inEveryProgram, func(path string, archive []byte) ([]byte, error) {
		return pruner.Archive(archive, slices.Contains(inEveryProgram, path))
	})
	if err == nil {
		// The linker loads every library for this program, so it finds out one that it cannot read.
		_, err = t.execute(ctx, dir, false, tc.tool(dir, "link"), "-o", filepath.Join(module, "pruned.exe"), "-importcfg", ImportConfig, "-s", "-w", main)
	}
	if err != nil {
		return fmt.Errorf("%w: %w", errPruning, err)
	}
	return nil
}

// buildArchives has the go command build a worker that imports all the libraries, and returns the files that
// it gave the linker, by import path. What `go list -export` names cannot be linked from Go 1.28 on.
func (tc *installed) buildArchives(ctx context.Context, t Target, module string, flags []string) (map[string]string, error) {
	main := fmt.Sprintf("package main\nimport %q\n", guestPath)
	for _, path := range program.Linked() {
		main += fmt.Sprintf("import _ %q\n", path)
	}
	if err := os.WriteFile(filepath.Join(module, "main.go"), []byte(main+"func main() { guest.ServeCompiled() }\n"), 0o644); err != nil {
		return nil, err
	}
	args := slices.Concat([]string{"build", "-work", "-o", "all.exe", "-ldflags=-s -w"}, flags)
	if _, err := t.execute(ctx, module, false, tc.command, args...); err != nil {
		return nil, err
	}
	found, _ := fs.Glob(os.DirFS(module), "go-build*/b*/importcfg.link") // the pattern is well formed
	if len(found) != 1 {
		return nil, errors.New("the go command left no list of libraries")
	}
	listing, err := os.ReadFile(filepath.Join(module, found[0]))
	if err != nil {
		return nil, err
	}
	archives := map[string]string{}
	for line := range strings.Lines(string(listing)) {
		if entry, isPackage := strings.CutPrefix(strings.TrimSpace(line), "packagefile "); isPackage {
			path, file, _ := strings.Cut(entry, "=")
			archives[path] = file
		}
	}
	return archives, nil
}

// keepArchives copies archives into dir, since Go trims its own cache, and lists them in ImportConfig.
// Each goes through rewrite, starting with the given packages in their order.
func keepArchives(dir string, archives map[string]string, first []string, rewrite func(path string, archive []byte) ([]byte, error)) error {
	var config []byte
	left := maps.Clone(archives)
	for _, path := range slices.Concat(first, slices.Sorted(maps.Keys(archives))) {
		file, isLeft := left[path]
		if !isLeft {
			continue
		}
		name := fmt.Sprintf("%d.a", len(archives)-len(left))
		delete(left, path)
		data, err := os.ReadFile(file)
		if err == nil {
			data, err = rewrite(path, data)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
			return err
		}
		config = fmt.Appendf(config, "packagefile %s=%s\n", path, name)
	}
	return store.WriteFile(filepath.Join(dir, ImportConfig), config)
}
