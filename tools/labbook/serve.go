package main

import (
	"context"
	"io"
	"os"
	"os/signal"
	"runtime"
	"sync"
	"syscall"
	"time"

	"github.com/pkg/browser"

	"github.com/labbook/labbook/kernel/engine/native"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/notebook"
)

// usualPort is tried first, because a browser keeps the reader's place and
// settings by port, and an open tab can find a restarted labbook there.
const usualPort = 8642

type serveCmd struct {
	Port   *int `placeholder:"N" help:"Port to use; 0 picks a free one (default: 8642, or a free one if that is busy)." zh:"使用的端口，0 表示自动选择（默认为 8642，被占用时自动选择）。"`
	NoOpen bool `help:"Print the address, but do not open a browser." zh:"只显示网址，不打开浏览器。"`
}

// Validate refuses a number that is no port.
func (c *serveCmd) Validate() error {
	if c.Port != nil && (*c.Port < 0 || *c.Port > 65535) {
		return locale.F("--port must be from 0 to 65535", "--port 必须在 0 到 65535 之间")
	}
	return nil
}

func (c *serveCmd) Run(a *app) error {
	server, err := c.listen(a)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	a.say(locale.F("The course is at %s", "课程网址：%s", server.URL()))
	a.note(locale.F("Your work saves itself in %s. Leave this running while you work; Ctrl-C stops it.",
		"你的作答会自动保存在 %s。学习期间请保持本程序运行，按 Ctrl-C 退出。", a.Workspace))
	var helpers sync.WaitGroup
	if !c.NoOpen {
		helpers.Go(func() { openBrowser(ctx, a, server) })
	}
	helpers.Go(func() { warmCompiler(ctx, a) })
	err = server.Serve(ctx)
	stop()
	helpers.Wait()
	return err
}

func (c *serveCmd) listen(a *app) (*notebook.Server, error) {
	chapters, err := a.course()
	if err != nil {
		return nil, err
	}
	options := notebook.Options{Platform: native.Platform, Course: chapters, Workspace: a.workspace(), Lang: a.Lang, Limits: a.limits()}
	if c.Port != nil {
		return notebook.Listen(*c.Port, options)
	}
	if server, err := notebook.Listen(usualPort, options); err == nil {
		return server, nil
	}
	a.note(locale.F("Port %d is busy, perhaps with another labbook, so this one takes a free port.",
		"端口 %d 已被占用（可能已有一个 labbook 在运行），将改用空闲端口。", usualPort))
	return notebook.Listen(0, options)
}

// openBrowser gives the browser a private file that leads to the course, since
// other users can read a command line. The file is in the home folder because
// a browser that was installed as a snap cannot see the temporary one.
func openBrowser(ctx context.Context, a *app, server *notebook.Server) {
	explain := func() {
		a.note(locale.F("No browser could be opened. Paste the address into one, or work in this terminal: labbook list",
			"未能打开浏览器。请把上面的网址粘贴到浏览器中，或者直接在终端里学习：labbook list"))
	}
	// With no display, xdg-open may start a text browser that nobody can see.
	unseen := runtime.GOOS == "linux" && os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY")+os.Getenv("BROWSER") == ""
	home, err := os.UserHomeDir()
	if unseen || err != nil {
		explain()
		return
	}
	path, remove, err := server.Launcher(home)
	if err != nil {
		explain()
		return
	}
	browser.Stdout, browser.Stderr = io.Discard, io.Discard
	// This may last as long as the browser does.
	go func() {
		if browser.OpenURL(path) != nil {
			explain()
		}
	}()
	remove(ctx)
}

// warmCompiler does the compiler's first, slow build before a check needs it,
// but only once the first page has had the processor to itself.
func warmCompiler(ctx context.Context, a *app) {
	select {
	case <-ctx.Done():
		return
	case <-time.After(2 * time.Second):
	}
	a.console().WarmCompiler(ctx)
}
