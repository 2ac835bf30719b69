package session

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/labbook/labbook/kernel/engine"
	"github.com/labbook/labbook/kernel/engine/native"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/engine/worker"
)

// unusable is a compiler on a full disk or, if it is cold, behind a proxy that never answers.
type unusable struct{ cold bool }

func (unusable) Discard(worker.Command)               {}
func (unusable) Available() error                     { return nil }
func (c unusable) Cold() bool                         { return c.cold }
func (c unusable) Download(ctx context.Context) error { return c.Warm(ctx) }

func (c unusable) Warm(ctx context.Context) error {
	if c.cold {
		<-ctx.Done()
	}
	return context.Cause(ctx)
}

func (c unusable) Build(ctx context.Context, _ ...program.GoFile) []engine.Build {
	return []engine.Build{{Err: errors.Join(c.Warm(ctx), errors.New("the disk is full"))}}
}

func TestTheRealErrorShows(t *testing.T) {
	for _, tt := range []struct {
		source, text, message string
		cold                  bool
	}{
		{"xs := []int{1}\nprintln(1)\nxs[3]", "1\n", "index out of range", false},
		{"xs := []int{1}\nprintln(1)\nxs[3]", "1\n", "index out of range", true},
		{"println(1)\nfor {}", "1\n", "out of time", false},
		{"println(1)\nfor {}", "1\n", "out of time", true},
		{"func f() { f() }\nf()", "", "stack overflow", false},
		{"type T int\nvar v any = T(1)\nfmt.Printf(\"%T\", v)", "", "needs the Go compiler; the disk is full", false},
		{compiled, "", "the disk is full", false},
		{compiled, "", "GOPROXY", true},
	} {
		t.Run(tt.message, func(t *testing.T) {
			t.Parallel()
			s := New(Options{Platform: engine.Platform{Workers: native.Platform.Workers, Compiler: unusable{tt.cold}}, Limits: worker.Limits{Time: time.Minute}})
			defer s.Close()
			notebook := cells(tt.source)
			if tt.message == "out of time" || tt.message == "GOPROXY" {
				notebook[0].Time = 300 * time.Millisecond
			}
			s.Set(notebook)
			if text, result := shown(t.Context(), s, "a"); text != tt.text || result.Failure == nil || !strings.Contains(result.Failure.Message.EN, tt.message) {
				t.Errorf("got %q and %v", text, result.Failure)
			}
		})
	}
}

// counting is an unusable compiler that counts its downloads, which all fail.
type counting struct {
	unusable
	downloads *int
}

func (c counting) Download(context.Context) error {
	*c.downloads++
	return errors.New("the proxy does not answer")
}

func TestACellWaitsForTheNetworkOnce(t *testing.T) {
	compiler := counting{unusable{cold: true}, new(int)}
	s := New(Options{Platform: engine.Platform{Workers: native.Platform.Workers, Compiler: compiler}, Limits: worker.Limits{Time: time.Minute}})
	defer s.Close()
	s.Set(cells(compiled))
	if _, result := shown(t.Context(), s, "a"); result.Failure == nil || *compiler.downloads != 1 {
		t.Errorf("got %v after %d downloads", result.Failure, *compiler.downloads)
	}
}

func TestASlowCellThatCannotBeBuiltSaysWhy(t *testing.T) {
	s := New(Options{Platform: engine.Platform{Workers: native.Platform.Workers, Compiler: unusable{}}})
	defer s.Close()
	s.Set(cells("1 + 1"))
	s.paces["a"] = pace{slow: true}
	if text, result := shown(t.Context(), s, "a"); text != "2\n" || !strings.Contains(fmt.Sprint(result.BuildFailure), "the disk is full") {
		t.Errorf("got %q, and the reason %v", text, result.BuildFailure)
	}
}
