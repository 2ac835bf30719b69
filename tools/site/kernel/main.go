//go:build js

// Kernel is labbook's parent process as a Web Worker runs it: a notebook that
// attends to one page. The script that starts it supplies the file system, and
// the object that is described below as the global "host".
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"syscall/js"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/engine/browser"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/notebook"
)

// host has these members:
//
//	course, workspace      folders; course is "" for the built-in one
//	outline                the file of this chapter's notebook.Outline, which a project has not
//	engine                 the address of the engine's files
//	interpreter            and keepInterpreter are those of browser.Options
//	chapter, lang, narrow  the page's visit
//	send(text)             takes a message for the page
//	progress(part, done, total, finished, failure)
//	ready(receive, warm)   is given the functions that take the page's messages, and that fetch the compiler
var host = js.Global().Get("host")

func main() {
	// The collector has no other thread to work on. So the script has put off its first run until
	// well after the first cell, and from then on it runs seldom while memory is plentiful.
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, 400)

	ctx := context.Background()
	platform := browser.New(browser.Options{
		Base: host.Get("engine").String(), Progress: report,
		Interpreter: host.Get("interpreter"), KeepInterpreter: host.Get("keepInterpreter"),
	})
	visit := notebook.Visit{Chapter: host.Get("chapter").String(), Lang: locale.Lang(host.Get("lang").String()), Narrow: host.Get("narrow").Bool()}
	if visit.Chapter != "" {
		platform.Workers = startEarly(platform.Workers)
	}
	chapters, err := course.Open(host.Get("course").String())
	if err != nil {
		log.Fatal(err)
	}
	page := &port{arrived: make(chan struct{}, 1)}
	host.Call("ready", js.FuncOf(page.receive), js.FuncOf(func(js.Value, []js.Value) any {
		go func() { _ = platform.Compiler.Warm(ctx) }() // report tells the page of a failure
		return nil
	}))
	outlines := map[string]notebook.Outline{}
	var outline notebook.Outline
	if data, err := os.ReadFile(host.Get("outline").String()); err == nil && json.Unmarshal(data, &outline) == nil {
		outlines[visit.Chapter] = outline
	}
	notebook.New(notebook.Options{
		Platform: platform, Course: chapters, Workspace: workspace.Workspace{Dir: host.Get("workspace").String()}, Lang: visit.Lang, Outlines: outlines,
	}).Attend(ctx, page, visit)
}

func report(p browser.Progress) {
	host.Call("progress", string(p.What), p.Done, p.Total, p.Finished, p.Err != nil)
}

// port is the connection to the page. Its queue has no limit, because a function that JavaScript calls must not wait.
type port struct {
	mu      sync.Mutex
	queue   []string
	arrived chan struct{}
}

func (p *port) receive(_ js.Value, args []js.Value) any {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.queue = append(p.queue, args[0].String())
	select {
	case p.arrived <- struct{}{}:
	default:
	}
	return nil
}

func (p *port) Read(ctx context.Context) ([]byte, error) {
	for {
		p.mu.Lock()
		if len(p.queue) > 0 {
			message := p.queue[0]
			p.queue[0], p.queue = "", p.queue[1:]
			p.mu.Unlock()
			return []byte(message), nil
		}
		p.mu.Unlock()
		select {
		case <-p.arrived:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (*port) Write(_ context.Context, message []byte) { host.Call("send", string(message)) }
