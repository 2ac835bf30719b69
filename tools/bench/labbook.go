package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/engine/session"
)

const module = "github.com/labbook/labbook"

// A bench is a freshly built labbook and a folder for it to work in.
type bench struct {
	checkout, dir, binary string
	avx2                  bool // both sides are kept from AVX-512
}

// newBench builds labbook, unless it is given a binary.
func newBench(binary string) (*bench, error) {
	checkout, err := output(exec.Command("go", "list", "-m", "-f", "{{.Dir}}", module))
	if err != nil {
		return nil, fmt.Errorf("run this inside a checkout of labbook: %w", err)
	}
	dir, err := os.MkdirTemp("", "labbook-bench")
	if err != nil {
		return nil, err
	}
	b := &bench{strings.TrimSpace(string(checkout)), dir, binary, false}
	if binary == "" {
		b.binary = filepath.Join(dir, "labbook.exe")
		_, err = output(exec.Command("go", "build", "-o", b.binary, module+"/tools/labbook"))
	}
	if err == nil {
		// The compiler's first build and the unpacking of MNIST happen once on a machine.
		_, err = b.runWorkload(workload{chapter: "mnist", cell: "mnist_ready", engine: session.Go})
	}
	if err != nil {
		b.close()
		return nil, err
	}
	return b, nil
}

func (b *bench) close() { _ = os.RemoveAll(b.dir) }

func (b *bench) command(args ...string) *exec.Cmd {
	cmd := exec.Command(b.binary, append(args, "--lang", "en", "--workspace", b.workspace())...)
	if b.avx2 {
		cmd.Env = append(cmd.Environ(), "GODEBUG=cpu.avx512f=off")
	}
	return cmd
}

func (b *bench) workspace() string { return filepath.Join(b.dir, "work") }

// A record is a line of `labbook run --json`.
type record struct {
	Engine, Stdout, Status string
	Seconds, Wait          float64
}

// runCell runs one cell in a new process. The cell gets a statement that no
// cached build has, so it fares as it would straight after an edit.
func (b *bench) runCell(cells []session.Cell, id string, engine session.Engine) (r record, err error) {
	var text strings.Builder
	for _, c := range cells {
		if c.ID == id {
			c.Source = uncached(c.Source)
		}
		fmt.Fprintln(&text, lesson.Fence(fmt.Sprintf("go id=%q", c.ID), c.Source))
	}
	file := filepath.Join(b.dir, "workload.md")
	if err := os.WriteFile(file, []byte(text.String()), 0o644); err != nil {
		return r, err
	}
	out, err := output(b.command("run", file, "--cell", id, "--engine", string(engine), "--json"))
	if err != nil {
		return r, err
	}
	if err = json.Unmarshal(out, &r); err == nil && r.Status != "ran" {
		err = fmt.Errorf("the cell did not run: %s", out)
	}
	return r, err
}

func (b *bench) runWorkload(w workload) (record, error) {
	cells, err := w.cells()
	if err != nil {
		return record{}, err
	}
	return b.runCell(cells, w.cell, w.engine)
}

func (b *bench) fastest(w workload, runs int) (best record, err error) {
	for i := range runs {
		r, err := b.runWorkload(w)
		if err != nil {
			return best, err
		}
		if i == 0 || r.Seconds < best.Seconds {
			best = r
		}
	}
	return best, nil
}

func (b *bench) runProducts(names []string) ([]float64, error) {
	cells, err := productCells(names)
	if err != nil {
		return nil, err
	}
	r, err := b.runCell(cells, "products", session.Go)
	if err != nil {
		return nil, err
	}
	var seconds []float64
	for field := range strings.FieldsSeq(r.Stdout) {
		s, err := strconv.ParseFloat(field, 64)
		if err != nil {
			return nil, err
		}
		seconds = append(seconds, s)
	}
	return seconds, nil
}

// output runs cmd. If it fails, the error holds all that it printed.
func output(cmd *exec.Cmd) ([]byte, error) {
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, fmt.Errorf("%s: %w\n%s%s", filepath.Base(cmd.Path), err, out, exit.Stderr)
	}
	return out, err
}
