package browser

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"syscall/js"
	"time"

	"github.com/labbook/labbook/kernel/engine"
	"github.com/labbook/labbook/kernel/engine/compiler"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/engine/worker"
)

// retryAfter is how long the compiler counts as missing after its download has failed. The interpreter does what it can meanwhile.
const retryAfter = 10 * time.Second

// toolchainFiles are what a build needs.
var toolchainFiles = []string{CompileFile, LinkFile, LibrariesFile}

// toolchain is the engine.Compiler of a browser.
type toolchain struct {
	downloads *downloads
	products  *products
	tools     *tools
	trial     sync.Once
	failure   atomic.Pointer[error] // of the last download, for a while
}

func newToolchain(threads *threads, pace *pacer, downloads *downloads) *toolchain {
	return &toolchain{downloads: downloads, products: &products{}, tools: newTools(threads, pace)}
}

func (tc *toolchain) Available() error {
	if err := tc.failure.Load(); err != nil {
		return *err
	}
	return nil
}

func (tc *toolchain) Cold() bool {
	return tc.Available() == nil && slices.ContainsFunc(toolchainFiles, func(name string) bool { return !tc.downloads.has(name) })
}

// Warm fetches the compiler. It leaves a trial build running, after which the browser has compiled the code that builds use.
func (tc *toolchain) Warm(ctx context.Context) error {
	b, err := tc.builder(ctx)
	if err == nil {
		tc.trial.Do(func() { go b.Build(context.Background(), trialProgram()) })
	}
	return err
}

// Download leaves the fetching to Warm and Build. The learner sees its progress and can stop waiting, so it needs no time limit.
func (*toolchain) Download(context.Context) error { return nil }

func (tc *toolchain) Build(ctx context.Context, files ...program.GoFile) []engine.Build {
	tc.trial.Do(func() {}) // this build does as well
	b, err := tc.builder(ctx)
	if err != nil {
		return slices.Repeat([]engine.Build{{Err: err}}, len(files))
	}
	adapted := make([]string, len(files))
	for i, file := range files {
		adapted[i] = adapt(file)
	}
	return b.Build(ctx, adapted...)
}

func (tc *toolchain) Discard(c worker.Command) { tc.products.remove(c.Path) }

// builder waits for the toolchain's files.
func (tc *toolchain) builder(ctx context.Context) (compiler.Builder, error) {
	if err := tc.Available(); err != nil {
		return compiler.Builder{}, err
	}
	coming := map[string]*download{}
	for _, name := range toolchainFiles {
		coming[name] = tc.downloads.start(Compiler, name)
	}
	fetched := map[string]js.Value{}
	for name, d := range coming {
		var err error
		if fetched[name], err = d.wait(ctx); err != nil {
			if ctx.Err() == nil && tc.failure.CompareAndSwap(nil, &err) {
				time.AfterFunc(retryAfter, func() { tc.failure.Store(nil) })
			}
			return compiler.Builder{}, err
		}
	}
	place := &workplace{
		tools: tc.tools, products: tc.products, libraries: fetched[LibrariesFile], files: map[string]js.Value{},
		programs: map[string]js.Value{"compile": fetched[CompileFile], "link": fetched[LinkFile]},
	}
	return compiler.Builder{Workplace: place, Target: compiler.Browser, Threads: 1}, nil
}

func trialProgram() string {
	p := program.New()
	p.Add(program.Cell{ID: "trial", Source: "A := mat.NewDense(2, 2, nil)\nfor i := range 2 {\nA.Set(i, i, math.Exp(rand.Float64()))\n}\nfmt.Println(A)"})
	return program.Source(p.Units()).Text
}
