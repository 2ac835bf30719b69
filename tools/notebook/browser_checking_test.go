package notebook

import (
	"context"
	"sync/atomic"
	"testing"

	"github.com/labbook/labbook/kernel/engine"
	"github.com/labbook/labbook/kernel/engine/native"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/tools/testing/browsertest"
)

// stalled is a compiler that is cold until it is told otherwise, and whose builds last until they are stopped.
type stalled struct {
	engine.Compiler
	warm *atomic.Bool
}

func (s stalled) Cold() bool { return !s.warm.Load() }

func (s stalled) Build(ctx context.Context, sources ...program.GoFile) []engine.Build {
	<-ctx.Done()
	return s.Compiler.Build(ctx, sources...)
}

func TestBrowserSaysWhyACheckIsSlow(t *testing.T) {
	s, compiler := serve(t, sample), stalled{native.Platform.Compiler, new(atomic.Bool)}
	s.mu.Lock()
	s.Platform.Compiler = compiler
	s.mu.Unlock()
	w := browsertest.Chromium(t, s.chapterURL(sampleChapter))
	w.Rewrite("double", "func Double(x int) int { for {} }")
	w.Click("#question-double .check")
	w.Sees("#question-double .checking", "The first check")

	// The page's clock runs ten times as fast from here on.
	browsertest.Evaluate[bool](w, `((wait) => !!(window.setTimeout = (action, delay, ...rest) => wait(action, delay / 10, ...rest)))(setTimeout)`)
	compiler.warm.Store(true)
	w.Sees("#question-double .checking", "a loop that never ends")
	w.Click("#question-double .checking .stop")
	w.Until(`!$("#question-double .checking")`)
}
