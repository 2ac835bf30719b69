package session

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/labbook/labbook/kernel/engine/native"
	"github.com/labbook/labbook/kernel/engine/session/internal/generate"
	"github.com/labbook/labbook/kernel/event"
)

// example is a notebook and what each cell must show: its text, "waits", or "error: " and a part of the message.
type example struct {
	name        string
	cells, want []string
	alone       []int // the cells that are also run by themselves, as under --cell
}

// written reads the notebooks in the files that match a pattern. A cell's lines that start with //> are what it must show.
func written(t *testing.T, pattern string) (examples []example) {
	paths, _ := filepath.Glob("testdata/notebooks/" + pattern + ".txtar")
	for _, path := range paths {
		for _, f := range txtar.Parse([]byte(read(t, path))).Files {
			e := example{name: f.Name}
			for i, cell := range strings.Split(string(f.Data), "// next cell\n") {
				source, want, _ := strings.Cut(cell, "//> ")
				e.cells, e.want = append(e.cells, source), append(e.want, strings.ReplaceAll(want, "//> ", ""))
				if i > 0 && want != "" {
					e.alone = append(e.alone, i)
				}
			}
			examples = append(examples, e)
		}
	}
	return examples
}

func TestWrittenNotebooks(t *testing.T) {
	examples := written(t, "*")
	if len(examples) < 50 {
		t.Fatalf("found %d notebooks", len(examples))
	}
	compare(t, examples)
}

var (
	notebooks = flag.Int("notebooks", 20, "how many generated notebooks to run")
	firstSeed = flag.Uint64("seed", 1, "the seed of the first generated notebook")
)

// generated returns the notebooks of some seeds, with what they show as plain Go.
func generated(t *testing.T, seed uint64, count int) (examples []example) {
	var batch []generate.Notebook
	for i := range count {
		batch = append(batch, generate.New(seed+uint64(i)))
	}
	file := filepath.Join(t.TempDir(), "plain.go")
	if err := os.WriteFile(file, []byte(generate.Plain(batch)), 0o644); err != nil {
		t.Fatal(err)
	}
	out, err := exec.Command("go", "run", "-gcflags=-N -l -dwarf=false", "-ldflags=-s -w", file).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%.2000s", err, out)
	}
	printed := strings.Split(string(out), generate.Separator)
	for _, n := range batch {
		last := len(n.Cells) - 1
		examples = append(examples, example{fmt.Sprint("seed ", n.Seed), n.Cells, printed[:last+1], []int{1 + int(n.Seed)%(last-1), last}})
		printed = printed[last+1:]
	}
	return examples
}

func TestGeneratedNotebooks(t *testing.T) {
	const perLink = 100
	interpreted, total := 0, 0
	for done := 0; done < *notebooks && !t.Failed(); done += perLink {
		examples := generated(t, *firstSeed+uint64(done), min(perLink, *notebooks-done))
		for _, e := range examples {
			total += len(e.cells)
		}
		interpreted += compare(t, examples)
		t.Logf("%d notebooks compared", done+len(examples))
	}
	t.Logf("by default the interpreter finished %d of %d cells", interpreted, total)
	if interpreted < total/2 {
		t.Error("that leaves the interpreter untested")
	}
}

// compare runs examples from the top and cell by cell, by default and compiled, with one
// link for all. It returns how many cells the interpreter finished in the default runs from the top.
func compare(t *testing.T, examples []example) (interpreted int) {
	type trial struct {
		example
		*Session
		run []int
	}
	var trials []trial
	var sessions []*Session
	for n, e := range examples {
		add := func(engine Engine, run ...int) {
			s := New(Options{Platform: native.Platform, Engine: engine})
			s.Set(cells(e.cells...))
			if len(trials) > 0 && trials[len(trials)-1].name == e.name {
				s.notebook = trials[len(trials)-1].notebook // translating is a good part of the time
			}
			trials, sessions = append(trials, trial{e, s, run}), append(sessions, s)
		}
		var all []int
		for i := range e.cells {
			all = append(all, i)
		}
		add(Go, all...)
		// Going back to the top finds what a later cell has left behind.
		add(Auto, append(all, 0, len(all)/2)...)
		for k, i := range e.alone {
			add([]Engine{Auto, Go}[(n+k)%2], i)
		}
	}
	Prebuild(t.Context(), sessions...)
	for _, trial := range trials {
		for k, i := range trial.run {
			got, result := shown(t.Context(), trial.Session, trial.Session.cells[i].ID)
			if !matches(got, result, trial.want[i]) {
				t.Errorf("%s, cell %d of %v on %s: got %q and %+v, want %q\n%s", trial.name, i, trial.run, trial.options.Engine,
					got, result, trial.want[i], strings.Join(trial.example.cells[:i+1], "// next cell\n"))
				break
			}
			if result.Engine == Yaegi && len(trial.run) > 1 && k < len(trial.want) {
				interpreted++
			}
		}
		trial.Close()
	}
	return interpreted
}

func matches(got string, result Result, want string) bool {
	if message, fails := strings.CutPrefix(want, "error: "); fails {
		f := result.Failure
		return f != nil && f.Cause != event.Internal && strings.Contains(f.Message.EN, strings.TrimSpace(message))
	}
	if result.WaitsFor != "" {
		got = "waits\n"
	}
	return got == want && result.Failure == nil
}
