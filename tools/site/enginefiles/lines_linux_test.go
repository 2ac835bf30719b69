package enginefiles

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/labbook/labbook/tools/testing/must"
)

// descend needs the tables that must stay: its stack is grown and scanned, and then unwound.
func descend(depth int, above *int) {
	if depth == 0 {
		runtime.GC()
		panic(*above)
	}
	descend(depth-1, new(*above+1))
}

// The tables are the same on every system, so the program that is changed is this one.
func TestProgramRunsWithoutItsLines(t *testing.T) {
	if os.Getenv("WITHOUT_LINES") != "" {
		defer func() { fmt.Printf("reached %v\n%s", recover(), debug.Stack()) }()
		descend(10_000, new(0))
	}
	program, path := must.Get(os.ReadFile(must.Get(os.Executable()))), filepath.Join(t.TempDir(), "program")
	must.Do(dropLines(program))
	must.Do(os.WriteFile(path, program, 0o755))
	cmd := exec.Command(path, "-test.run", t.Name())
	cmd.Env = append(cmd.Environ(), "WITHOUT_LINES=1")
	out, err := cmd.CombinedOutput()
	if text := string(out); err != nil || !strings.Contains(text, "reached 10000") || !strings.Contains(text, "enginefiles.descend(") || strings.Contains(text, ".go:") {
		t.Errorf("%v:\n%.2000s", err, out)
	}
	if dropLines([]byte(headerMagic+strings.Repeat("\x01", 200))) == nil {
		t.Error("it took other bytes for the table")
	}
}
