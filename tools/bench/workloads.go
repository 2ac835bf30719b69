package main

import (
	"embed"
	"fmt"
	"strings"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/locale"
)

//go:embed workloads/*.md
var workloadFiles embed.FS

// A workload is a cell that calls a chapter's own solutions.
type workload struct {
	name    string // also its function in peer.py
	chapter string // also its file in workloads/
	cell    string
	engine  session.Engine
	ratio   float64 // the target: NumPy's time over ours
	limit   float64 // or else the target in seconds
}

const (
	productRatio = 0.8
	memoryLimit  = 250e6
)

func workloads() []workload {
	timed := func(name, chapter string, ratio float64) workload {
		return workload{name: name, chapter: chapter, cell: name, engine: session.Auto, ratio: ratio}
	}
	return []workload{
		{name: "perceptron", chapter: "perceptron", cell: "perceptron", engine: session.Go, ratio: 2}, // too short to hand over
		timed("backprop", "backprop", 2),
		{name: "mnist", chapter: "mnist", cell: "train-baseline", engine: session.Auto, ratio: 2},
		timed("mnist_deep", "mnist", 2),
		timed("fuzzy", "fuzzy", 2),
		timed("fuzzy_rows", "fuzzy", 2),
		timed("genetic", "genetic", 2),
		timed("experiments", "experiments", 2),
		timed("evolution", "swarms", 2),
		timed("swarm", "swarms", 2),
		timed("ants", "tours", 2),
		timed("annealing", "tours", 2),
		timed("control", "control", 2),
		timed("control_cart", "control", 2),
		timed("c_means", "control", 2),
		timed("c_means_table", "control", 2),
		timed("maps", "maps", 2),
		{name: "mnist_ready", chapter: "mnist", cell: "mnist_ready", engine: session.Auto, limit: 0.05},
		timed("mnist_small_batch", "mnist", 2),
		timed("mnist_large_batch", "mnist", 2),
		timed("experiments_wide", "experiments", 2),
		timed("mnist_held_out", "mnist", 0),
		timed("experiments_held_out", "experiments", 0),
	}
}

// products names the dense products: the squares, the labs' own shapes, and some of no special size.
func products() []string {
	return strings.Fields(`
		NN_64x64x64 NN_128x128x128 NN_256x256x256 NN_512x512x512 NN_1024x1024x1024
		NN_100x784x32 TN_784x100x32 NN_100x784x128 TN_784x100x128 NT_100x64x128 NT_100x10x16
		NN_800x4x20 NN_800x20x3 NT_800x3x20 TN_20x800x3 TN_4x800x20
		NN_333x333x333 TN_700x450x90 NT_150x1000x610 TT_500x500x500`)
}

func (w workload) findChapter() (*course.Chapter, error) {
	c, err := course.Open("")
	if err != nil {
		return nil, err
	}
	return c.Find(w.chapter)
}

// cells returns a chapter's cells with its solutions in place, and then its workloads.
func (w workload) cells() ([]session.Cell, error) {
	chapter, err := w.findChapter()
	if err != nil {
		return nil, err
	}
	s, err := script.OfChapter(chapter, locale.English, script.Options{Solutions: true, Long: true})
	if err != nil {
		return nil, err
	}
	return withWorkloads(s, w.chapter)
}

func withWorkloads(s *script.Script, file string) ([]session.Cell, error) {
	name := "workloads/" + file + ".md"
	data, err := workloadFiles.ReadFile(name)
	if err != nil {
		return nil, err
	}
	l, err := lesson.Parse(name, data)
	if err != nil {
		return nil, err
	}
	for _, c := range l.Cells {
		s.Append(c.ID, c.Source)
	}
	return s.Cells, nil
}

// productCells ends with a cell, "products", that prints a time for each name.
func productCells(names []string) ([]session.Cell, error) {
	cells, err := withWorkloads(script.Empty(), "products")
	last := script.Typed("products", fmt.Sprintf("for _, name := range %#v {\n\tProduct(name)\n}", names), nil)
	return append(cells, last), err
}
