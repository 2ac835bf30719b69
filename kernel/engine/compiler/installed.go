package compiler

import (
	"context"
	"crypto/sha256"
	_ "embed" // for the module files
	"errors"
	"fmt"
	"go/version"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel"
	"github.com/labbook/labbook/kernel/engine/compiler/prune"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/store"
)

// ModFile and SumFile are the go.mod and go.sum of kernel.Sources. A test keeps them in step with labbook's own.
var (
	//go:embed worker.mod
	ModFile string
	//go:embed worker.sum
	SumFile string
)

// installed is the Go on PATH. Its go command is used once, to build the libraries.
type installed struct {
	command, version, tools, modules string
	prunes                           bool // its libraries, for a quicker link
}

func findInstalled() (*installed, error) {
	missing := func(why locale.Text) (*installed, error) {
		return nil, locale.F("%v: install Go %s or later from https://go.dev/dl/", "%v：请从 https://go.dev/dl/ 安装 Go %s 或更高版本",
			why, strings.TrimPrefix(language, "go"))
	}
	command, err := exec.LookPath("go")
	if err != nil {
		return missing(locale.F("there is no Go compiler on PATH", "在 PATH 中找不到 Go 编译器"))
	}
	ctx, cancel := context.WithTimeoutCause(context.Background(), patience, locale.F("no answer in %v", "%v 内没有响应", patience))
	defer cancel()
	out, err := thisMachine.execute(ctx, filepath.Dir(command), false, command, "env", "GOVERSION", "GOTOOLDIR", "GOMODCACHE")
	if err != nil {
		return missing(locale.F("%s does not work (%v)", "%s 无法运行（%v）", command, err))
	}
	found, folders, _ := strings.Cut(strings.TrimSpace(out), "\n")
	tools, modules, _ := strings.Cut(folders, "\n")
	release, _, _ := strings.Cut(found, " ")
	if version.Compare(version.Lang(release), language) < 0 {
		return missing(locale.F("the Go compiler on PATH is too old (%s)", "PATH 中的 Go 编译器版本太旧（%s）", found))
	}
	return &installed{command: command, version: found, tools: tools, modules: modules, prunes: prune.Knows(release)}, nil
}

func (tc *installed) tool(_, name string) string {
	return filepath.Join(tc.tools, thisMachine.executable(name))
}

func (tc *installed) identity() string {
	h := sha256.New()
	fmt.Fprintln(h, tc.version, tc.tools, tc.prunes, thisMachine, SumFile, program.Packages())
	// Reading what is embedded cannot fail.
	_ = fs.WalkDir(kernel.Sources, ".", func(path string, _ fs.DirEntry, _ error) error {
		source, _ := kernel.Sources.ReadFile(path)
		fmt.Fprintln(h, path, len(source))
		h.Write(source)
		return nil
	})
	return string(h.Sum(nil))
}

// moduleDir is where download leaves the libraries' sources in a draft.
const moduleDir = "module"

func (tc *installed) install(ctx context.Context, dir string) error {
	err := tc.buildLibraries(ctx, thisMachine, dir)
	if err == nil || diskTrouble(err) != nil {
		return err
	}
	return locale.F("%s could not build the libraries for cells (%s)", "%s 无法构建单元格所需的库（%s）", tc.version, firstLine(err))
}

// buildLibraries has the go command build a program that imports them all, and
// keeps the archives that it gave the linker. What `go list -export` names cannot be linked from Go 1.28 on.
func (tc *installed) buildLibraries(ctx context.Context, t Target, dir string, flags ...string) error {
	module := filepath.Join(dir, moduleDir)
	defer os.RemoveAll(module)
	main := "package main\n"
	for _, path := range append(program.Linked(), guestPath) {
		main += fmt.Sprintf("import _ %q\n", path)
	}
	if err := os.WriteFile(filepath.Join(module, "main.go"), []byte(main+"func main() {}\n"), 0o644); err != nil {
		return err
	}
	args := slices.Concat([]string{"build", "-work", "-o", "all.exe", "-ldflags=-s -w"}, flags)
	if _, err := t.execute(ctx, module, false, tc.command, args...); err != nil {
		return err
	}
	found, _ := fs.Glob(os.DirFS(module), "go-build*/b*/importcfg.link") // the pattern is well formed
	if len(found) != 1 {
		return errors.New("the go command left no list of libraries")
	}
	listing, err := os.ReadFile(filepath.Join(module, found[0]))
	if err != nil {
		return err
	}
	common, err := t.execute(ctx, module, false, tc.command, "list", "-deps", guestPath)
	if err != nil {
		return err
	}
	return tc.keepArchives(dir, string(listing), strings.Fields(common))
}

// keepArchives copies a link's archives into dir, since Go trims its own cache, and lists them. Every program links the common packages.
func (tc *installed) keepArchives(dir, listing string, common []string) error {
	archives := map[string]string{}
	for line := range strings.Lines(listing) {
		if entry, isPackage := strings.CutPrefix(strings.TrimSpace(line), "packagefile "); isPackage {
			path, archive, _ := strings.Cut(entry, "=")
			archives[path] = archive
		}
	}
	var config []byte
	pruner := prune.New()
	for i, path := range slices.Concat([]string{"runtime"}, common, slices.Sorted(maps.Keys(archives))) {
		archive, toDo := archives[path]
		if !toDo {
			continue
		}
		delete(archives, path)
		data, err := os.ReadFile(archive)
		if err == nil && tc.prunes {
			data, err = pruner.Archive(data, slices.Contains(common, path))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		name := fmt.Sprintf("%d.a", i)
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
			return err
		}
		config = fmt.Appendf(config, "packagefile %s=%s\n", path, name)
	}
	return store.WriteFile(filepath.Join(dir, ImportConfig), config)
}

// writeModule writes the module that cells are built against into a new folder.
func writeModule(dir string) error {
	return errors.Join(
		os.CopyFS(filepath.Join(dir, "kernel"), kernel.Sources),
		os.WriteFile(filepath.Join(dir, "go.mod"), []byte(ModFile), 0o644),
		os.WriteFile(filepath.Join(dir, "go.sum"), []byte(SumFile), 0o644))
}
