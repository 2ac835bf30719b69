package compiler

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/labbook/labbook/kernel/engine/worker"
)

// refusals are the cache folders that have proved full, read-only or closed to programs.
type refusals struct {
	mu    sync.Mutex
	dirs  []string
	first error // the user is told of this one, which is about the usual folder
}

// add refuses the cache folder that holds a folder of libraries.
func (r *refusals) add(libraries string, why error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.dirs = append(r.dirs, filepath.Dir(libraries)); r.first == nil {
		r.first = why
	}
}

func (r *refusals) list() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.dirs)
}

// reset lets all the folders be tried again. It returns why the first was refused, if any was.
func (r *refusals) reset() (first error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	first, r.dirs, r.first = r.first, nil, nil
	return first
}

// inSomeFolder does a step in one cache folder after another, until it succeeds or fails for
// some other cause than the folder. After a failure the compiler is unavailable for a while.
func (c *Compiler) inSomeFolder(ctx context.Context, step func(folder) error) (folder, error) {
	if err := c.Available(); err != nil {
		return folder{}, err
	}
	tc, _ := c.toolchain() // Available has checked it
	for {
		dir, err := c.libraryDir()
		if err != nil {
			return folder{}, c.fail(cmp.Or(c.refused.reset(), err))
		}
		f := folder{tc, dir}
		switch err := blameDisk(step(f)); {
		case err == nil:
			return f, nil
		case ctx.Err() != nil:
			return f, context.Cause(ctx)
		case !blamesCache(err):
			return f, c.fail(err)
		default:
			c.refused.add(dir, err)
		}
	}
}

func (c *Compiler) fail(why error) error {
	c.unusable.Store(&setback{why, time.Now()})
	return why
}

// repair follows a build that failed through no fault of a cell's, and reports whether to try it again.
func (c *Compiler) repair(ctx context.Context, f folder, why error) bool {
	if blamesCache(why) {
		c.refused.add(f.dir, why)
		return true
	}
	if !f.ready() {
		f.forget()
		return true
	}
	// If a program with no cells fails too, the fault is in the libraries.
	if path, err := (Builder{Workplace: f, Target: thisMachine, Threads: 1}).link(ctx, nil); err == nil {
		c.Discard(worker.Command{Path: path})
	}
	return f.try(ctx) != nil
}

// NotStarted is told why the system did not start a program that was built, and returns the error for the user.
// That is fs.ErrNotExist too if the program had better be built again, which will be in another folder.
func (c *Compiler) NotStarted(program worker.Command, err error) error {
	if err = blameStart(err); !blamesCache(err) {
		return err
	}
	c.refused.add(filepath.Dir(filepath.Dir(program.Path)), err)
	return errors.Join(err, fs.ErrNotExist)
}
