package wasmfile

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/labbook/labbook/tools/testing/must"
)

const program = `package main

import "math"

//go:wasmimport vector exp
func exp(float64) float64

var x, y float64

func main() { println(exp(x), math.Exp(x), min(x, y), max(x, y)) }
`

// What the edits do is tested in browsers. This shows without one that each finds its function in the installed Go's code.
func TestEveryEditIsMade(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "main.go"), []byte(program), 0o644); err != nil {
		t.Fatal(err)
	}
	build := exec.CommandContext(t.Context(), "go", "build", "-trimpath", "-o", "main.wasm", "main.go")
	build.Dir, build.Env = dir, append(build.Environ(), "GOOS=wasip1", "GOARCH=wasm")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	linked := must.Get(os.ReadFile(filepath.Join(dir, "main.wasm")))
	adapted, err := Adapt(linked)
	if err != nil {
		t.Fatal(err)
	}
	replacements := append(extremeEdits(), expEdits(linked)...)
	if len(replacements) != 3 {
		t.Error("the import was not found")
	}
	for i, e := range replacements {
		if n := bytes.Count(adapted, e.change(nil)); n != 1 {
			t.Errorf("replacement %d was made %d times", i, n)
		}
	}
	if _, err := Adapt(bytes.ReplaceAll(linked, []byte(load16), []byte(load8))); err == nil {
		t.Error("it took a module with another runtime")
	}
	for length := range 200 {
		if _, err := Adapt(linked[:length]); err == nil {
			t.Errorf("it took the first %d bytes for a module", length)
		}
	}
}
