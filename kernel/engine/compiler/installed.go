package compiler

import (
	"context"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"go/version"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/labbook/labbook/kernel"
	"github.com/labbook/labbook/kernel/engine/compiler/prune"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/locale"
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
	prunes                           bool // whether its libraries are pruned, for a quicker link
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
	for _, sources := range []embed.FS{kernel.Sources, prune.Sources} {
		// Reading what is embedded cannot fail.
		_ = fs.WalkDir(sources, ".", func(path string, _ fs.DirEntry, _ error) error {
			source, _ := sources.ReadFile(path)
			fmt.Fprintln(h, path, len(source))
			h.Write(source)
			return nil
		})
	}
	return string(h.Sum(nil))
}

// moduleDir is where download leaves the libraries' sources in a draft.
const moduleDir = "module"

func (tc *installed) install(ctx context.Context, dir string) error {
	err := tc.buildLibraries(ctx, thisMachine, dir)
	if errors.Is(err, errPruning) {
		// Pruning only saves time, so a Go that it does not suit is used without it.
		unpruned := *tc
		unpruned.prunes = false
		if err = writeModule(filepath.Join(dir, moduleDir)); err == nil {
			err = unpruned.buildLibraries(ctx, thisMachine, dir)
		}
	}
	if err == nil || diskTrouble(err) != nil {
		return err
	}
	return locale.F("%s could not build the libraries for cells (%s)", "%s 无法构建单元格所需的库（%s）", tc.version, firstLine(err))
}

// writeModule writes the module that cells are built against into a new folder.
func writeModule(dir string) error {
	return errors.Join(
		os.CopyFS(filepath.Join(dir, "kernel"), kernel.Sources),
		os.WriteFile(filepath.Join(dir, "go.mod"), []byte(ModFile), 0o644),
		os.WriteFile(filepath.Join(dir, "go.sum"), []byte(SumFile), 0o644))
}
