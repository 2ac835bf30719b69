package notebook

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/labbook/labbook/kernel/engine"
	"github.com/labbook/labbook/kernel/engine/native"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/testing/browsertest"
)

// announcing is a compiler that hands over each program it is asked to build.
type announcing struct {
	engine.Compiler
	sources chan string
}

func (a announcing) Build(ctx context.Context, sources ...program.GoFile) []engine.Build {
	a.sources <- sources[0].Text
	return a.Compiler.Build(ctx, sources...)
}

func TestTypingBuildsWhatRunWillNeed(t *testing.T) {
	must(t, native.Platform.Compiler.Warm(t.Context()))
	s, compiler := serve(t, sample), announcing{native.Platform.Compiler, make(chan string, 8)}
	s.mu.Lock()
	s.Platform.Compiler = compiler
	s.mu.Unlock()
	c := dial(t, s)
	const text = "\nfunc id[T any](x T) T { return x }  \nbase := id(4321)\n\n" // only the compiler takes it
	c.ask(request{Op: "prepare", ID: "base", Value: text})
	if source := <-compiler.sources; !strings.Contains(source, "4321") {
		t.Errorf("built %s", source)
	}
	if c.ask(request{Op: "ping"}); c.cells["base"].State != idle || s.file(sampleChapter) != "" {
		t.Errorf("the cell is %s, and the file has %q", c.cells["base"].State, s.file(sampleChapter))
	}
	c.save("base", text)
	if c.run("base", finished); len(compiler.sources) > 0 {
		t.Errorf("Run built again: %s", <-compiler.sources)
	}
}

func TestAKeystrokesBuildDoesNotWaitForTheLock(t *testing.T) {
	must(t, native.Platform.Compiler.Warm(t.Context()))
	s, compiler := serve(t, sample), announcing{native.Platform.Compiler, make(chan string, 8)}
	options := s.Options
	options.Platform.Compiler = compiler
	d := newOpenChapter(options, s.chapter(sampleChapter))
	var working sync.WaitGroup
	t.Cleanup(working.Wait)

	d.mu.Lock() // as the keystroke's completion does
	defer d.mu.Unlock()
	d.reload(locale.English)
	d.noteEdit("base", "func id[T any](x T) T { return x }\nbase := id(4321)")
	signal(d.wake)
	working.Go(func() { d.work(t.Context()) })
	select {
	case <-compiler.sources:
	case <-time.After(browsertest.Patience):
		t.Error("nothing was built")
	}
}

// missing is a compiler that cannot be used.
type missing struct{ engine.Compiler }

func (missing) Available() error { return errors.New("the disk is full") }

func TestEachPageIsToldWhyThereIsNoCompiler(t *testing.T) {
	s := serve(t, sample)
	s.mu.Lock()
	s.Platform.Compiler = missing{native.Platform.Compiler}
	s.mu.Unlock()
	for range 2 {
		c := dial(t, s)
		c.until(func() bool {
			return strings.Contains(c.notice.EN, "only the interpreter, which is slower, since the disk is full")
		})
	}
}
