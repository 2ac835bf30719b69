package compiler

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/labbook/labbook/kernel/engine"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/guest/asof"
)

// ExecutableSuffix ends the name of a linked product. Windows runs nothing without it, and it does no harm elsewhere.
const ExecutableSuffix = ".exe"

// Workplace is where the compiler and linker run, and what they make is kept.
// Relative paths start at the folder of the libraries.
type Workplace interface {
	// Produce runs steps in a new scratch folder, unless ProductDir has the named
	// product already, and then keeps their file "out" as that. It returns the product's path.
	Produce(ctx context.Context, name string, steps func(ctx context.Context, scratch string) error) (string, error)
	// Libraries returns the text of ImportConfig.
	Libraries() ([]byte, error)
	// WriteFile writes a file in a scratch folder.
	WriteFile(path string, data []byte) error
	// Run runs "compile" or "link". Its error holds what the tool printed.
	Run(ctx context.Context, tool string, args ...string) error
}

// Builder makes executables of programs, on a disk or in a browser.
type Builder struct {
	Workplace
	Target  Target
	Threads int // of one compiler

	shared []string // the keys of the packages that the programs have in common
}

// Build compiles programs, as written by program.Source, and links them into
// one executable, since linking is most of a build. They cannot affect each
// other: none has an initialiser, and a process runs only one.
func (b Builder) Build(ctx context.Context, sources ...string) []engine.Build {
	results := make([]engine.Build, len(sources))
	if len(sources) == 1 {
		path, err := b.alone(ctx, sources[0])
		return []engine.Build{{Command: worker.Command{Path: path}, Err: err}}
	}

	sources, b.shared = b.share(ctx, sources)
	errs, keys := map[string]*error{}, make([]string, len(sources))
	var wg sync.WaitGroup
	for i, source := range sources {
		key := digest(source)
		if keys[i] = key; errs[key] == nil {
			err := new(error)
			errs[key] = err
			wg.Go(func() { *err = b.compile(ctx, key, source) })
		}
	}
	wg.Wait()
	compiled := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return *errs[key] != nil })
	slices.Sort(compiled)
	linked := map[string]engine.Build{}
	b.linkOrBisect(ctx, slices.Compact(compiled), linked)
	for i, key := range keys {
		if results[i] = linked[key]; *errs[key] != nil {
			results[i].Err = *errs[key]
		}
	}
	return results
}

// BuildLayers compiles a program's base, unless that is kept, and builds the rest on it.
func (b Builder) BuildLayers(ctx context.Context, l program.Layers) engine.Build {
	key := digest(l.Base)
	if err := b.compile(ctx, key, l.Base); err != nil {
		return engine.Build{Err: err}
	}
	b.shared = []string{key}
	clause, rest, _ := strings.Cut(l.Top, "\n")
	return b.Build(ctx, fmt.Sprintf("%s; import . %q\n%s", clause, asof.PackagePrefix+key, rest))[0]
}

func digest(s string) string {
	sum := sha256.Sum256([]byte(s))
	return fmt.Sprintf("%x", sum[:12])
}

func (b Builder) compile(ctx context.Context, key, source string) error {
	_, err := b.Produce(ctx, key+".a", func(ctx context.Context, scratch string) error {
		config, err := b.configWith(scratch, b.shared)
		if err != nil {
			return err
		}
		return blameCell(b.runCompiler(ctx, scratch, asof.PackagePrefix+key, config, filepath.Join(scratch, "out"), source))
	})
	return err
}

// configWith returns the path of a list of the libraries and of some compiled programs.
func (b Builder) configWith(scratch string, keys []string) (string, error) {
	if len(keys) == 0 {
		return ImportConfig, nil
	}
	config, err := b.Libraries()
	if err != nil {
		return "", err
	}
	for _, key := range keys {
		config = fmt.Appendf(config, "packagefile %s=%s/%s.a\n", asof.PackagePrefix+key, ProductDir, key)
	}
	path := filepath.Join(scratch, ImportConfig)
	return path, b.WriteFile(path, config)
}

// alone builds one program as package main itself, which saves a second run of the compiler.
func (b Builder) alone(ctx context.Context, source string) (string, error) {
	return b.Produce(ctx, digest(source)+ExecutableSuffix, func(ctx context.Context, scratch string) error {
		config, err := b.configWith(scratch, b.shared)
		if err != nil {
			return err
		}
		archive := filepath.Join(scratch, "main.a")
		if err := b.runCompiler(ctx, scratch, "main", config, archive, source, b.mainFile("", program.Table)); err != nil {
			return blameCell(err)
		}
		return b.runLinker(ctx, scratch, config, archive)
	})
}

// mainFile imports kernel/guest under a name that no cell can declare.
func (b Builder) mainFile(imports, tables string) string {
	const guest = "guest" + asof.Mark
	file := fmt.Sprintf("package main\nimport %[1]s %q\n%sfunc main() { %[1]s.ServeCompiled(%[4]s) }\n", guest, guestPath, imports, tables)
	if b.Target == Browser {
		file += "func init() { main() }\n" // a library's main is never called
	}
	return file
}

// linkOrBisect keeps a program that cannot be linked from spoiling the others.
func (b Builder) linkOrBisect(ctx context.Context, keys []string, results map[string]engine.Build) {
	if len(keys) == 0 {
		return
	}
	path, err := b.link(ctx, keys)
	if err != nil && len(keys) > 1 && ctx.Err() == nil {
		b.linkOrBisect(ctx, keys[:len(keys)/2], results)
		b.linkOrBisect(ctx, keys[len(keys)/2:], results)
		return
	}
	for i, key := range keys {
		results[key] = engine.Build{Command: worker.Command{Path: path, Program: i}, Err: err}
	}
}

func (b Builder) link(ctx context.Context, keys []string) (string, error) {
	return b.Produce(ctx, digest(strings.Join(keys, " "))+ExecutableSuffix, func(ctx context.Context, scratch string) error {
		configFile, err := b.configWith(scratch, slices.Concat(keys, b.shared))
		if err != nil {
			return err
		}
		var imports, tables strings.Builder
		for i, key := range keys {
			fmt.Fprintf(&imports, "import p%d %q\n", i, asof.PackagePrefix+key)
			fmt.Fprintf(&tables, "p%d.%s,", i, program.Table)
		}
		archive := filepath.Join(scratch, "main.a")
		if err := b.runCompiler(ctx, scratch, "main", configFile, archive, b.mainFile(imports.String(), tables.String())); err != nil {
			return err
		}
		return b.runLinker(ctx, scratch, configFile, archive)
	})
}
