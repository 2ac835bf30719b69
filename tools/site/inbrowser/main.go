// Inbrowser runs Go tests in a real browser, on kernel/engine/browser. From the top of the checkout:
//
//	go build -o /tmp/inbrowser ./tools/site/inbrowser
//	/tmp/inbrowser -write /tmp/engine
//	GOOS=js GOARCH=wasm go test -exec '/tmp/inbrowser -engine /tmp/engine' ./kernel/engine/browser ./chapters
//
// The tests run in a Web Worker, as the site does. They find the engine's URL in LABBOOK_ENGINE.
// With GOOS=wasip1 they run as a cell's program does, with the engine's vector loops and no files.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"net/http/httptest"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/labbook/labbook/kernel/store"
	"github.com/labbook/labbook/tools/site/enginefiles"
)

func main() {
	write := flag.String("write", "", "write the engine's files into this folder, and run nothing")
	engine := flag.String("engine", "", "the folder that -write has filled")
	browser := flag.String("browser", "chromium", "the command of Chromium or Firefox")
	flag.Parse()
	log.SetFlags(0)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT)
	var code int
	var err error
	switch {
	case *write != "":
		err = writeEngine(ctx, *write)
	case *engine == "" || flag.NArg() == 0:
		err = errors.New("give -write, or -engine and a test binary")
	default:
		code, err = run(ctx, *browser, *engine, flag.Args())
	}
	stop()
	if err != nil {
		log.Fatal(err)
	}
	os.Exit(code)
}

func writeEngine(ctx context.Context, dir string) error {
	built, err := enginefiles.Build(ctx)
	for _, f := range built {
		err = cmp.Or(err, store.WriteFile(filepath.Join(dir, f.Name), f.Data))
	}
	return err
}

// run returns the exit code of a test binary, which is the first of args.
func run(ctx context.Context, browser, engine string, args []string) (int, error) {
	exited := make(chan int, 1)
	handler, err := newHandler(engine, args, exited)
	if err != nil {
		return 0, err
	}
	server := httptest.NewServer(handler)
	defer server.Close()
	profile, err := os.MkdirTemp("", "labbook-browser-")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(profile)
	flags, err := browserFlags(browser, profile)
	if err != nil {
		return 0, err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	cmd := exec.CommandContext(ctx, browser, append(flags, server.URL)...)
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(syscall.SIGTERM) }, 5*time.Second
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		err = cmd.Run()
	}()
	select {
	case code := <-exited:
		stop()
		<-ended
		return code, nil
	case <-ended:
		return 0, fmt.Errorf("%s ended before the tests did: %w", browser, cmp.Or(err, context.Canceled))
	}
}

// firefoxPreferences keep it from calling its makers.
const firefoxPreferences = `user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("network.dns.disabled", true);
`

func browserFlags(browser, profile string) ([]string, error) {
	if strings.Contains(filepath.Base(browser), "firefox") {
		return []string{"--headless", "--no-remote", "--profile", profile}, os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPreferences), 0o644)
	}
	// Without a debugger to wait for, it would close once the page has loaded. None attaches, which would slow WebAssembly.
	flags := []string{
		"--headless", "--remote-debugging-port=0", "--user-data-dir=" + profile, "--no-first-run", "--disable-gpu", "--disable-dev-shm-usage",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-extensions",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox")
	}
	return flags, nil
}
