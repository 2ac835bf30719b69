package interpreter_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/labbook/labbook/kernel/interpreter"
	"github.com/labbook/labbook/kernel/interpreter/internal/generate"
	"github.com/labbook/labbook/kernel/program"
)

var (
	programs  = flag.Int("programs", 25, "how many generated programs to run on both engines")
	firstSeed = flag.Uint64("seed", 1, "the seed of the first generated program")
)

const programsPerBuild = 50

func TestGeneratedPrograms(t *testing.T) {
	compared, refused, seed := 0, 0, *firstSeed
	for compared < *programs && !t.Failed() {
		p := program.New()
		var seeds []uint64
		for range min(programsPerBuild, *programs-compared) {
			for i, source := range generate.Program(seed) {
				add(t, p, fmt.Sprintf("seed-%d-%d", seed, i+1), source)
			}
			seeds, seed = append(seeds, seed), seed+1
		}
		want := compile(t, p.Units())
		for i, seed := range seeds {
			if agree(t, seed, p.Units()[2*i:2*i+2], want[2*i:]) {
				compared++
			} else {
				refused++
			}
		}
		if refused > 5+compared/10 {
			t.Errorf("%d programs were refused, and only %d compared", refused, compared)
		}
	}
	t.Logf("seeds %d to %d: %d programs compared, %d refused", *firstSeed, seed-1, compared, refused)
}

// agree checks one program's cells against the compiler's output, unless it is refused.
func agree(t *testing.T, seed uint64, units []*program.Unit, want []string) (compared bool) {
	e := interpreter.New(func() {})
	for i, u := range units {
		got := interpret(t, e, u)
		if got.refusal != "" {
			t.Logf("%s: %s", u.ID, got.refusal)
			return false
		}
		if got.printed() != want[i] {
			cells := generate.Program(seed)
			path := filepath.Join(t.ArtifactDir(), fmt.Sprintf("seed-%d.txt", seed))
			if err := os.WriteFile(path, []byte(cells[0]+"// second cell\n"+cells[1]), 0o644); err != nil {
				t.Error(err)
			}
			t.Errorf("%s (kept with -artifacts) differs at %s", u.ID, difference(got.printed(), want[i]))
			break
		}
	}
	return true
}

func TestWrittenPrograms(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/programs.txtar")
	if err != nil {
		t.Fatal(err)
	}
	p := program.New()
	starts := []int{0}
	for i, f := range archive.Files {
		for j, source := range strings.Split(string(f.Data), "// next cell\n") {
			add(t, p, fmt.Sprintf("program-%d-%d", i+1, j+1), source)
		}
		starts = append(starts, len(p.Units()))
	}
	want := compile(t, p.Units())
	for i, f := range archive.Files {
		t.Run(f.Name, func(t *testing.T) {
			e := interpreter.New(func() {})
			for j := starts[i]; j < starts[i+1]; j++ {
				got := interpret(t, e, p.Units()[j])
				if got.refusal != "" {
					t.Fatalf("refused at %v: %s", got.where, got.refusal)
				}
				if got.printed() != want[j] {
					t.Errorf("differs at %s", difference(got.printed(), want[j]))
				}
			}
		})
	}
}
