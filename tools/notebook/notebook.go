// Package notebook is labbook in a browser.
//
// The server holds for each open chapter the learner's file, its
// session and its outputs. A page is only a view of that, kept up to date
// over a Conn, so reloading or opening a second tab loses nothing. The
// page itself is in assets: plain ES modules and CSS, served as they are.
//
// A Notebook needs no network, and tools/site runs one inside the browser.
// Server puts one behind HTTP and a WebSocket, and is left out of that build.
package notebook

import (
	"context"
	"sync"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/engine"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/locale"
)

// Options says what a Notebook serves.
type Options struct {
	Platform  engine.Platform
	Course    *course.Course
	Workspace workspace.Workspace
	Lang      locale.Lang // until the reader chooses
	Limits    worker.Limits
	Outlines  map[string]Outline // by chapter, where they were worked out beforehand
}

// Notebook holds one learner's open chapters, for the pages that it attends to.
type Notebook struct {
	Options

	mu           sync.Mutex
	openChapters map[string]*openChapter // by name
	busy         sync.WaitGroup          // the open chapters' goroutines and the open sockets
}

// New returns a Notebook with no chapter open.
func New(o Options) *Notebook {
	return &Notebook{Options: o, openChapters: map[string]*openChapter{}}
}

// chapter returns the chapter or project with that name, or nil. Unlike
// Course.Find it never takes a name for the path of a file.
func (s *Notebook) chapter(name string) *course.Chapter {
	for _, ch := range s.Course.Chapters {
		if ch.Name == name {
			return ch
		}
	}
	for _, ch := range s.projects() {
		if ch.Name == name {
			return ch
		}
	}
	return nil
}

// openChapter opens ch unless it is open. It stays open until ctx ends.
func (s *Notebook) openChapter(ctx context.Context, ch *course.Chapter) *openChapter {
	s.mu.Lock()
	defer s.mu.Unlock()
	d := s.openChapters[ch.Name]
	if d == nil {
		d = newOpenChapter(s.Options, ch)
		s.openChapters[ch.Name] = d
		s.busy.Go(func() { d.watch(ctx) })
		s.busy.Go(func() { d.work(ctx) })
	}
	return d
}
