package browser_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/guest"
)

// runRaw compiles and runs Go that no cell could be, since it has not passed the list of allowed imports.
func runRaw(t *testing.T, declarations, statements string) *event.Failure {
	source := fmt.Sprintf("package main\n%s\nfunc %s() map[string]any { return map[string]any{`try`: func() {\n%s\n}} }", declarations, program.Table, statements)
	built := platform().Compiler.Build(t.Context(), program.GoFile{Text: source})[0]
	if built.Err != nil {
		t.Fatal(built.Err)
	}
	w, err := platform().Workers.StartCompiled(built.Command, worker.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	return w.Run(t.Context(), worker.Job{Job: guest.Job{Entry: "try"}}).Failure
}

func TestProgramsReachNothing(t *testing.T) {
	// The test's own server counts the visits to this address.
	address := strings.TrimSuffix(base, "engine/") + "visits"
	visits := func() string {
		response, err := http.Get(address)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		count, _ := io.ReadAll(response.Body) // a count that is cut short fails the test
		return string(count)
	}

	if f := runRaw(t, `import ("os"; "syscall")`, fmt.Sprintf(`
		refused := func(what string, err error) { if err == nil { panic(what) } }
		for _, name := range []string{%q, "/importcfg", "/chapters/README.md", "/tmp", "../../tests.wasm"} {
			_, err := os.ReadFile(name)
			refused("read " + name, err)
		}
		_, err := os.ReadDir("/")
		refused("list", err)
		refused("write", os.WriteFile("/note.txt", nil, 0o644))
		for descriptor := range 10 {
			_, _, err := syscall.Accept(descriptor)
			refused("accept", err)
		}
		if len(os.Environ()) > 0 { panic("environment") }`, address)); f != nil {
		t.Errorf("through WASI: %v", f)
	}

	// Only a program that lacks these imports is started.
	for _, imported := range []string{"gojs syscall/js.valueGet", "globalThis fetch", "host constructor", "constructor constructor"} {
		f := runRaw(t, "//go:wasmimport "+imported+"\nfunc outside(int32)", "outside(0)")
		if f == nil || !strings.Contains(f.Message.EN, "Error") {
			t.Errorf("with the import %s: got %v", imported, f)
		}
	}
	if got := visits(); got != "0" {
		t.Errorf("the server had %s visits", got)
	} else if got := visits(); got != "1" {
		t.Errorf("the server does not count visits: it says %s", got)
	}
}
