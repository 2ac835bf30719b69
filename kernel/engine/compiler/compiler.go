// Package compiler is the engine that runs cells through the Go compiler.
//
// It calls the compiler and linker directly, which halves the time of a build,
// and caches what they make by content. They and the libraries that cells link
// with come from the executable itself in a release, and otherwise from the Go on PATH.
package compiler

import (
	"context"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

// language is the Go version in which cells are written.
const language = "go1.26"

// toolchain supplies the compiler, the linker and the libraries.
type toolchain interface {
	// identity changes whenever what install writes would.
	identity() string
	// download does the part of install that needs the network, with draft as its scratch folder.
	download(ctx context.Context, draft string) error
	// install fills a new folder with the libraries and their ImportConfig.
	install(ctx context.Context, dir string) error
	// tool returns the path of "compile" or "link", given the folder that was filled.
	tool(dir, name string) string
}

// Compiler is the engine.Compiler of an operating system.
type Compiler struct {
	toolchain func() (toolchain, error)
	version   func() string // names the toolchain's folder; there must be a toolchain
	warming   chan struct{} // admits one builder of the libraries at a time
	tried     string        // the folder in which a program has been seen to run; guarded by warming
	unusable  atomic.Pointer[setback]
	refused   refusals
}

// setback is why the compiler could not be made ready, and when.
type setback struct {
	why error
	at  time.Time
}

// retryAfter is how long a failed first build is not tried again. The network or the disk may be mended by then.
const retryAfter = time.Minute

// New returns a Compiler, which looks for a toolchain when it is first used.
func New() *Compiler {
	c := &Compiler{toolchain: sync.OnceValues(findToolchain), warming: make(chan struct{}, 1)}
	c.version = sync.OnceValue(func() string {
		tc, _ := c.toolchain()
		return digest(tc.identity())[:16]
	})
	return c
}

func findToolchain() (toolchain, error) {
	if self, err := os.Executable(); err == nil {
		if tc := openCarried(self); tc != nil {
			return tc, nil
		}
	}
	if released != "" {
		return nil, damaged()
	}
	tc, err := findInstalled()
	if err != nil {
		return nil, err
	}
	return tc, nil
}

// Available returns nil if there is a usable Go compiler, and otherwise what to do about it.
func (c *Compiler) Available() error {
	if s := c.unusable.Load(); s != nil && time.Since(s.at) < retryAfter {
		return s.why
	}
	_, err := c.toolchain()
	return err
}
