package interpreter_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/labbook/labbook/kernel/engine/interpreter/evaluator"
	"github.com/labbook/labbook/kernel/engine/interpreter/internal/generate"
	"github.com/labbook/labbook/kernel/engine/program"
)

var (
	programs  = flag.Int("programs", 25, "how many generated programs to run on both engines")
	firstSeed = flag.Uint64("seed", 1, "the seed of the first generated program")
)

const programsPerBuild = 50

func TestGeneratedPrograms(t *testing.T) {
	compared, seed := 0, *firstSeed
	for compared < *programs {
		n := uint64(min(programsPerBuild, *programs-compared))
		compared += compareBatch(t, seed, n)
		seed += n
		if skipped := int(seed-*firstSeed) - compared; skipped > 2+compared/50 {
			t.Fatalf("%d programs were skipped, and only %d compared", skipped, compared)
		}
	}
	t.Logf("%d programs compared, of seeds %d to %d", compared, *firstSeed, seed-1)
}

// compareBatch runs n programs on both engines, and returns how many both could run.
func compareBatch(t *testing.T, first, n uint64) (compared int) {
	p := program.New()
	for seed := first; seed < first+n; seed++ {
		for i, source := range generate.Program(seed) {
			add(t, p, fmt.Sprintf("seed-%d-%d", seed, i+1), source)
		}
	}
	want, err := compile(t, p.Units())
	switch {
	case err == nil:
	case !strings.Contains(err.Error(), "internal compiler error"):
		t.Fatal(err)
	case n == 1: // random programs find faults in the compiler too
		t.Logf("seed %d crashes the compiler", first)
		return 0
	default:
		return compareBatch(t, first, n/2) + compareBatch(t, first+n/2, n-n/2)
	}
	for i := range n {
		if agree(t, first+i, p.Units()[2*i:2*i+2], want[2*i:]) {
			compared++
		}
	}
	return compared
}

// agree checks one program's cells against the compiler's output, unless it is refused.
func agree(t *testing.T, seed uint64, units []*program.Unit, want []string) (compared bool) {
	e := evaluator.New(func(bool) {})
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
	want, err := compile(t, p.Units())
	if err != nil {
		t.Fatal(err)
	}
	for i, f := range archive.Files {
		t.Run(f.Name, func(t *testing.T) {
			e := evaluator.New(func(bool) {})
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
