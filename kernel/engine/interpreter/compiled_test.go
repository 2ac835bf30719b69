package interpreter_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/engine/program"
)

const separator = "\x00end of cell\x00"

// driver runs the entries given to it as the harness does, and ends each one's output with the separator.
const driver = `package main

import (
	"fmt"
	"os"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/guest/cellenv"
)

type parent struct{}

func (parent) Emit(e event.Event) {
	switch {
	case e.Table != nil:
		fmt.Println(*e.Table)
	case e.Observation != nil:
		fmt.Println(*e.Observation)
	default:
		fmt.Print(e.Text)
	}
}
func (parent) Ask(event.Request) event.Reply { return event.Reply{} }
func (parent) Input(string) (float64, bool)  { return 0, false }

func main() {
	cellenv.Attach(parent{})
	for _, entry := range os.Args[1:] {
		func() {
			defer func() {
				if r := recover(); r != nil {
					fmt.Print("uncaught: ", r)
				}
			}()
			cellenv.Seed(1)
			%s()[entry].(func())()
		}()
		fmt.Print(%q)
	}
}
`

// compile builds cells into one binary, and returns what each one prints.
func compile(t *testing.T, units []*program.Unit) ([]string, error) {
	t.Helper()
	dir := t.TempDir()
	args := []string{"run", "-ldflags=-s -w", "-gcflags=-dwarf=false"}
	for name, source := range map[string]string{"cells.go": program.Source(units).Text, "main.go": fmt.Sprintf(driver, program.Table, separator)} {
		args = append(args, filepath.Join(dir, name))
		if err := os.WriteFile(filepath.Join(dir, name), []byte(source), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, u := range units {
		args = append(args, u.Entry())
	}
	var stderr strings.Builder
	cmd := exec.Command("go", args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go run: %w\n%.2000s", err, &stderr)
	}
	return strings.Split(string(out), separator)[:len(units)], nil
}

// printed is an outcome as the driver would print it.
func (o outcome) printed() string {
	if o.panic != nil {
		return fmt.Sprint(o.output, "uncaught: ", o.panic)
	}
	return o.output
}

// difference shows the first line in which two outputs differ.
func difference(got, want string) string {
	a, b := append(strings.Split(got, "\n"), "(end)"), append(strings.Split(want, "\n"), "(end)")
	i := 0
	for i < min(len(a), len(b))-1 && a[i] == b[i] {
		i++
	}
	return fmt.Sprintf("line %d of the output\n   yaegi: %s\ncompiler: %s", i+1, a[i], b[i])
}
