package compiler

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/labbook/labbook/kernel/engine"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/store"
)

// toolTime ends a compiler or linker that some freak of a program has sent astray.
const toolTime = 2 * time.Minute

// maxRepairs bounds how often one build is tried again, in another folder or with new libraries.
const maxRepairs = 4

// Build builds programs in the cache, as Builder.Build does.
func (c *Compiler) Build(ctx context.Context, files ...program.GoFile) []engine.Build {
	sources := make([]string, len(files))
	for i, file := range files {
		sources[i] = file.Text
	}
	return c.build(ctx, len(sources), func(b Builder) []engine.Build { return b.Build(ctx, sources...) })
}

// BuildLayers builds a program in the cache, as Builder.BuildLayers does.
func (c *Compiler) BuildLayers(ctx context.Context, l program.Layers) engine.Build {
	return c.build(ctx, 1, func(b Builder) []engine.Build { return []engine.Build{b.BuildLayers(ctx, l)} })[0]
}

// build gives a function a Builder for so many programs, and another if the cache lets it down.
func (c *Compiler) build(ctx context.Context, programs int, with func(Builder) []engine.Build) []engine.Build {
	// Compilers that fill the processors between them only waste time on threads of their own.
	threads := min(4, max(1, cap(slots)/max(1, programs)))
	for repairs := 0; ; repairs++ {
		f, err := c.warm(ctx)
		if err != nil {
			return slices.Repeat([]engine.Build{{Err: err}}, programs)
		}
		results := with(Builder{Workplace: f, Target: thisMachine, Threads: threads})
		var unexplained error
		for i := range results {
			results[i].Err = blameDisk(results[i].Err)
			if _, inCell := errors.AsType[*event.Failure](results[i].Err); !inCell {
				unexplained = cmp.Or(unexplained, results[i].Err)
			}
		}
		if unexplained == nil || ctx.Err() != nil || repairs == maxRepairs || !c.repair(ctx, f, unexplained) {
			return results
		}
	}
}

// Discard removes from the cache a program that was built and never wanted.
func (*Compiler) Discard(c worker.Command) {
	// What is left is trimmed later.
	_ = os.Remove(c.Path + sizesSuffix)
	_ = store.Remove(c.Path)
}

// folder is the Workplace of an operating system: a toolchain, and the folder that it has filled.
type folder struct {
	toolchain
	dir string
}

func (f folder) Libraries() ([]byte, error) { return os.ReadFile(filepath.Join(f.dir, ImportConfig)) }

func (folder) WriteFile(path string, data []byte) error { return os.WriteFile(path, data, 0o644) }

func (f folder) Run(ctx context.Context, tool string, args ...string) error {
	_, err := thisMachine.execute(ctx, f.dir, true, f.tool(f.dir, tool), args...)
	return err
}

// slots keeps the tools that run at once to the number of processors.
var slots = make(chan struct{}, runtime.GOMAXPROCS(0))

func (f folder) Produce(ctx context.Context, name string, steps func(ctx context.Context, scratch string) error) (string, error) {
	product := filepath.Join(f.dir, ProductDir, name)
	return product, f.produce(ctx, product, steps)
}

func (f folder) produce(ctx context.Context, product string, steps func(ctx context.Context, scratch string) error) error {
	if now := time.Now(); whole(product+sizesSuffix) && errors.Join(os.Chtimes(product, now, now), os.Chtimes(product+sizesSuffix, now, now)) == nil {
		return nil
	}
	select {
	case slots <- struct{}{}:
		defer func() { <-slots }()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	ctx, cancel := context.WithTimeoutCause(ctx, toolTime, locale.F("the build took more than %v", "编译超过了 %v", toolTime))
	defer cancel()
	if err := os.MkdirAll(filepath.Dir(product), 0o700); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(filepath.Dir(product), "scratch-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if strings.HasSuffix(product, ExecutableSuffix) {
		defer trim(f.dir)
	}
	if err := steps(ctx, scratch); err != nil {
		return err
	}
	if err := store.Rename(filepath.Join(scratch, "out"), product); err != nil && !exists(product) {
		return err
	}
	_ = noteSizes(product+sizesSuffix, filepath.Base(product)) // without the note it is only built again
	return nil
}
