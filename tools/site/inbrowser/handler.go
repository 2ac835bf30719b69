package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/labbook/labbook/kernel/engine/browser/wasmfile"
)

//go:embed tests.js
var testsScript string

// page starts the tests' Web Worker, and makes the engine's for it as the site's page does.
const page = `<!doctype html><script type="module">
import { Relay } from "./page/relay.js";
const tests = new Worker("tests.js", { type: "module" });
const relay = new Relay(tests);
tests.onmessage = ({ data }) => relay.manage(data);
tests.onerror = (e) => fetch("exit/1", { method: "POST", body: e.message + "\n" });
</script>`

// wasiPage has the engine's own Web Worker run the tests of code that cells link with.
const wasiPage = `<!doctype html><script type="module">
const worker = new Worker("engine/worker.js");
const ask = (message) => new Promise((resolve) => ((worker.onmessage = ({ data }) => data.multiplied || resolve(data)), worker.postMessage(message)));
const { args } = await (await fetch("setup")).json();
const compiled = await ask({ op: "compileModule", data: new Uint8Array(await (await fetch("tests.wasm")).arrayBuffer()) });
const { succeeded, stderr, status, error } = compiled.error ? compiled : await ask({ op: "runTool", program: compiled.program, args, files: {} });
fetch(succeeded ? "exit/0" : "exit/1", { method: "POST", body: succeeded ? stderr : [error ?? stderr, status, ""].join("\n") });
</script>`

// readable are the folders of the checkout that tests can read.
var readable = []string{"chapters", "testdata/golden"}

// describe returns what tests.js needs to know, as JSON. The checkout is the root of its file system.
func describe(checkout string, args []string) ([]byte, error) {
	sizes := map[string]int64{}
	for _, name := range readable {
		if err := fs.WalkDir(os.DirFS(checkout), name, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			info, err := entry.Info()
			if err == nil {
				sizes["/"+path] = info.Size()
			}
			return err
		}); err != nil {
			return nil, err
		}
	}
	working, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	return json.Marshal(map[string]any{"args": args, "sizes": sizes, "folder": filepath.ToSlash(strings.TrimPrefix(working, checkout))})
}

// newHandler serves a test binary, which is the first of args, and prints what the browser sends back.
func newHandler(engine string, args []string, exited chan<- int) (http.Handler, error) {
	paths, err := exec.Command("go", "env", "GOROOT", "GOMOD").Output()
	if err != nil {
		return nil, err
	}
	goRoot, modFile, _ := strings.Cut(strings.TrimSpace(string(paths)), "\n")
	checkout := filepath.Dir(modFile)
	setup, err := describe(checkout, args)
	if err != nil {
		return nil, err
	}
	tests, err := os.ReadFile(args[0])
	if err != nil {
		return nil, err
	}
	if tests, err = wasmfile.Adapt(tests); err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	text := func(pattern, kind, content string) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", kind)
			_, _ = io.WriteString(w, content) // the browser reports what it lacks
		})
	}
	if os.Getenv("GOOS") == "wasip1" {
		text("GET /{$}", "text/html", wasiPage)
	} else {
		text("GET /{$}", "text/html", page)
	}
	text("GET /tests.js", "text/javascript", testsScript)
	text("GET /setup", "application/json", string(setup))
	text("GET /tests.wasm", "application/wasm", string(tests))
	mux.Handle("GET /wasm_exec.js", http.FileServer(http.Dir(filepath.Join(goRoot, "lib", "wasm"))))
	folder := func(prefix, path string) {
		mux.Handle("GET "+prefix, http.StripPrefix(prefix, http.FileServer(http.Dir(path))))
	}
	folder("/engine/", engine)
	for _, side := range []string{"page", "worker"} {
		folder("/"+side+"/", filepath.Join(checkout, "tools", "site", "assets", side))
	}
	for _, name := range readable {
		folder("/"+name+"/", filepath.Join(checkout, name))
	}

	// A test of the sandbox asks here how many have asked before.
	var visits atomic.Int64
	mux.HandleFunc("/visits", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, visits.Add(1)-1) })

	mux.HandleFunc("POST /output", func(_ http.ResponseWriter, r *http.Request) { _, _ = io.Copy(os.Stdout, r.Body) })
	var first sync.Once // a timer of the ended program may still raise an error
	mux.HandleFunc("POST /exit/{code}", func(_ http.ResponseWriter, r *http.Request) {
		first.Do(func() {
			_, _ = io.Copy(os.Stdout, r.Body)
			code, err := strconv.Atoi(r.PathValue("code"))
			if err != nil {
				code = 1
			}
			exited <- code
		})
	})
	return mux, nil
}
