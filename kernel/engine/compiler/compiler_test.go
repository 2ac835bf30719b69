package compiler

import (
	"errors"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/event"
)

func TestWorkerModuleMatchesOurs(t *testing.T) {
	for file, worker := range map[string]string{"../../../go.mod": ModFile, "../../../go.sum": SumFile} {
		ours, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(worker) {
			if !strings.Contains(string(ours), strings.TrimSpace(line)) {
				t.Errorf("%s lacks %q: bring worker.mod and worker.sum up to date", file, line)
			}
		}
	}
}

func TestABadProgramDoesNotSpoilItsBatch(t *testing.T) {
	source := func(code string) program.GoFile {
		p := program.New()
		p.Add(program.Cell{ID: "a", Source: code})
		return program.Source(p.Units())
	}
	// The type checker passes the second; the compiler does not.
	results := New().Build(t.Context(), source("1"), source("\nvar c chan [1 << 20]byte\n_ = c"), source("2"), source("1"))
	if f, ok := errors.AsType[*event.Failure](results[1].Err); !ok || f.Cause != event.Compile || f.Cell != "a" {
		t.Errorf("the bad program gave %v", results[1].Err)
	}
	one, two := results[0], results[2]
	if one.Err != nil || two.Err != nil || one.Command.Path != two.Command.Path || one.Command.Program == two.Command.Program {
		t.Errorf("the good programs gave %+v and %+v", one, two)
	}
	if results[3].Command.Program != one.Command.Program {
		t.Errorf("the same program was linked twice")
	}
}

func TestAProgramTooLargeToLinkIsItsOwnFault(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux limits the linker's output")
	}
	p := program.New()
	p.Add(program.Cell{ID: "a", Source: "fmt.Println(any([100000000]float64{}))"})
	err := New().Build(t.Context(), program.Source(p.Units()))[0].Err
	if f, ok := errors.AsType[*event.Failure](err); !ok || f.Cause != event.Limit {
		t.Error(err)
	}
}

// The learner waits for every link. One reflective call of Method in the libraries would double it, by keeping all methods.
func TestAWorkerLinksLittle(t *testing.T) {
	p := program.New()
	p.Add(program.Cell{ID: "a", Source: "m := lab.Mul(nil, lab.Iris().Matrix(`petal_width`).T(), mat.NewDense(150, 1, nil))\nrecord.Value(`m`, m)\nm", Check: true})
	if f := p.Units()[0].Failure; f != nil {
		t.Fatal(f)
	}
	result := New().Build(t.Context(), program.Source(p.Units()))[0]
	executable, err := os.ReadFile(result.Command.Path)
	if err := errors.Join(result.Err, err); err != nil {
		t.Fatal(err)
	}
	// The names of the functions are there for stack traces.
	for name, wanted := range map[string]bool{"kernel/lab.Mul": true, "mat.(*Dense).Exp": false, "regexp/syntax.": false, "x/sys/unix.": false} {
		if strings.Contains(string(executable), name) != wanted {
			t.Errorf("%s should be linked: %v", name, wanted)
		}
	}
}
