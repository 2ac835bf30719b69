package session

import (
	"flag"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/engine/native"
)

var typed = flag.Int("typed", 0, "how many generated notebooks to type in too; if any, so are all the written ones")

// A notebook that is typed in shows what it does when run whole, though each cell has a worker of its own.
// That takes a build for every cell, so by default only the notebooks that were written for it are tried.
func TestTypedNotebooks(t *testing.T) {
	saveAlways(t)
	layerAlways(t)
	if err := native.Platform.Compiler.Warm(t.Context()); err != nil {
		t.Fatal(err)
	}
	examples := written(t, "typed")
	if *typed > 0 {
		examples = append(written(t, "*"), generated(t, *firstSeed, *typed)...)
	}
	var runs, layered, restored int
	for _, e := range examples {
		s, notebook := open(t, Options{Engine: Go, Editable: true}, nil), cells(e.cells...)
		for i, c := range notebook {
			typeIn(s, notebook[:i+1], i, c.Source)
			p := s.prepared
			if p != nil && p.layers != nil && !p.ready() {
				t.Errorf("%s, cell %d: the layers did not build\n%s\n%s", e.name, i, p.layers.Base, p.layers.Top)
			}
			got, result := shown(t.Context(), s, c.ID)
			if !matches(got, result, e.want[i]) {
				t.Errorf("%s, cell %d: got %q and %+v, want %q\n%s", e.name, i, got, result, e.want[i], strings.Join(e.cells[:i+1], "// next cell\n"))
				break
			}
			if runs++; p != nil && len(s.processes) > 0 && s.processes[len(s.processes)-1].Worker == p.worker {
				if p.layers != nil {
					layered++
				}
				if p.checkpoint != nil {
					restored++
				}
			}
		}
		s.Close()
	}
	t.Logf("of %d cells, %d were built in layers and %d started from a checkpoint", runs, layered, restored)
	if *typed == 0 && min(layered, restored) < runs-len(examples) {
		t.Error("that should be all but the first of each notebook")
	}
}
