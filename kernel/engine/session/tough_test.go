package session

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/labbook/labbook/kernel/engine/native"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/event"
)

func TestInterrupt(t *testing.T) {
	for _, engine := range engines {
		s := open(t, Options{Engine: engine}, cells("x := 42", "x = 0\nfmt.Println(\"looping\")\nfor {}", "x"))
		ctx, cancel := context.WithCancel(t.Context())
		result := s.Run(ctx, "b", func(event.Event) { cancel() })
		if result.Failure == nil || result.Failure.Cause != event.Interrupted {
			t.Errorf("%s: got %+v", engine, result)
		}
		if _, after := shown(t.Context(), s, "c"); after.WaitsFor != "b" || !after.Stopped {
			t.Errorf("%s: afterwards got %+v", engine, after)
		}
		s.Set(cells("x := 42", "", "x"))
		if got := outcome(t.Context(), s, "c"); got != "42\n" {
			t.Errorf("%s: without the cell got %q", engine, got)
		}
	}
}

// parentVariable makes the test binary a labbook that runs an endless loop on the named engine.
const parentVariable = "LABBOOK_TEST_PARENT"

func beParent() {
	s := New(Options{Platform: native.Platform, Engine: Engine(os.Getenv(parentVariable))})
	s.Set(cells("fmt.Println(1)\nfor {}"))
	s.Run(context.Background(), "a", func(event.Event) { fmt.Println(s.processes[0].Worker.(*worker.Worker).Pid()) })
}

func TestWorkersAreConfinedAndDieWithTheirParent(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it reads /proc")
	}
	for _, engine := range []Engine{Yaegi, Go} {
		parent := exec.CommandContext(t.Context(), os.Args[0])
		parent.Env = append(os.Environ(), parentVariable+"="+string(engine), "GODEBUG=")
		stdout, _ := parent.StdoutPipe()
		if err := parent.Start(); err != nil {
			t.Fatal(err)
		}
		pid, err := bufio.NewReader(stdout).ReadString('\n')
		if err != nil {
			t.Fatal(err)
		}
		proc := "/proc/" + strings.TrimSpace(pid)
		if status := read(t, proc+"/status"); !strings.Contains(status, "Seccomp:\t2") || !strings.Contains(status, "NoNewPrivs:\t1") {
			t.Errorf("%s: the worker is not confined:\n%s", engine, status)
		}
		if environment := read(t, proc+"/environ"); environment != "" {
			t.Errorf("%s: the worker's environment is %q", engine, environment)
		}
		if err := parent.Process.Kill(); err != nil {
			t.Fatal(err)
		}
		_ = parent.Wait() // it was killed
		for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(5 * time.Millisecond) {
			if status, err := os.ReadFile(proc + "/status"); err != nil || strings.Contains(string(status), "zombie") {
				break
			} else if time.Now().After(deadline) {
				t.Fatalf("%s: the worker outlived its parent", engine)
			}
		}
	}
}

func TestAnAnswerCannotExhaustTheTypeChecker(t *testing.T) {
	bomb := `const s0 = "0123456789abcdef"`
	for i := range 40 {
		bomb += fmt.Sprintf("\nconst s%d = s%d + s%[2]d", i+1, i)
	}
	notebook := cells("const fine = 1", bomb+"\nn := len(s40)", "fine")
	notebook[1].Sealed = true
	if got, want := transcript(t.Context(), open(t, Options{}, notebook)), "[compile in b]\n1\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
