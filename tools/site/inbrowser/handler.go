package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
)

//go:embed tests.js
var testsScript string

// page does nothing but start the tests' Web Worker.
const page = `<!doctype html><script>
new Worker("tests.js", {type: "module"}).onerror = (e) => fetch("exit/1", {method: "POST", body: e.message + "\n"});
</script>`

// newHandler serves a test binary, which is the first of args, and prints what the browser sends back.
func newHandler(engine string, args []string, exited chan<- int) (http.Handler, error) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	text := func(pattern, kind, content string) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", kind)
			_, _ = io.WriteString(w, content) // the browser reports what it lacks
		})
	}
	file := func(pattern, path string) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, path) })
	}
	arguments, _ := json.Marshal(args) // they are strings
	text("GET /{$}", "text/html", page)
	text("GET /tests.js", "text/javascript", testsScript)
	text("GET /arguments", "application/json", string(arguments))
	file("GET /wasm_exec.js", filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	file("GET /tests.wasm", args[0])
	mux.Handle("GET /engine/", http.StripPrefix("/engine/", http.FileServer(http.Dir(engine))))

	// A test of the sandbox asks here how many have asked before.
	var visits atomic.Int64
	mux.HandleFunc("/visits", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, visits.Add(1)-1) })

	mux.HandleFunc("POST /output", func(_ http.ResponseWriter, r *http.Request) { _, _ = io.Copy(os.Stdout, r.Body) })
	mux.HandleFunc("POST /exit/{code}", func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(os.Stdout, r.Body)
		code, err := strconv.Atoi(r.PathValue("code"))
		if err != nil {
			code = 1
		}
		select {
		case exited <- code:
		default: // the first stands
		}
	})
	return mux, nil
}
