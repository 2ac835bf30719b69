package main

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/engine/session"
)

// A chapter may rename what a workload calls, long before anyone next measures.
func TestWorkloadsFitTheChapters(t *testing.T) {
	peer, err := os.ReadFile("peer.py")
	if err != nil {
		t.Fatal(err)
	}
	compiles := func(cells []session.Cell, err error, id string) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		s := (&script.Script{Cells: cells}).Analysis()
		if !slices.ContainsFunc(cells, func(c session.Cell) bool { return c.ID == id }) {
			t.Errorf("there is no cell %q", id)
		}
		for _, needed := range append(s.Needs(id), id) {
			if failure := s.Diagnose(needed); failure != nil {
				t.Errorf("%s: %v", needed, failure)
			}
		}
	}
	for _, w := range workloads() {
		cells, err := w.cells()
		compiles(cells, err, w.cell)
		if !strings.Contains(string(peer), "def "+w.name+"():") {
			t.Errorf("peer.py has no %s", w.name)
		}
	}
	for _, id := range []string{"one-epoch", "one-epoch-accuracy", "ninety-nine"} {
		cells, err := convolutionCell(id).cells()
		compiles(cells, err, id)
	}
	cells, err := productCells(products())
	compiles(cells, err, "products")
}
