// Command bench times the labs beside the same work in NumPy: the wait in a live
// notebook, and the running time. Run it from a checkout, on a quiet machine:
//
//	go run ./tools/bench [-python PATH] [-torch PATH] [-labbook PATH] [-avx2=false] [-tables REGEXP] [-only REGEXP] [-runs N]
package main

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"

	"golang.org/x/sys/cpu"
)

type options struct {
	python, labbook string
	torch           string
	avx2            bool
	tables, only    regexp.Regexp
	runs            int
}

func main() {
	var o options
	flag.StringVar(&o.python, "python", "python3", "a Python that has NumPy and ipykernel")
	flag.StringVar(&o.torch, "torch", "", "a Python that has PyTorch, for the convolution table")
	flag.StringVar(&o.labbook, "labbook", "", "the labbook to time, such as a release of this checkout (default: build one)")
	flag.BoolVar(&o.avx2, "avx2", cpu.X86.HasAVX512F, "measure each ratio again with both sides kept from AVX-512")
	flag.TextVar(&o.tables, "tables", regexp.MustCompile(""), "measure only the tables that match this regular expression: wait, running, results, products, memory, convolution")
	flag.TextVar(&o.only, "only", regexp.MustCompile(""), "measure only the rows whose names match this regular expression")
	flag.IntVar(&o.runs, "runs", 3, "runs of each workload")
	flag.Parse()
	if err := run(&o); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(o *options) error {
	b, err := newBench(o.labbook)
	if err != nil {
		return err
	}
	defer b.close()
	c := contest{runs: max(1, o.runs)}
	if c.usual, err = b.pairWith(o.python, false); err != nil {
		return err
	}
	if o.avx2 && c.usual.peer.installed {
		if c.narrow, err = b.pairWith(o.python, true); err != nil {
			return err
		}
	}
	fmt.Printf("%s %s/%s, %d cores; %s\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0), c.usual.peer.about)

	labs := slices.DeleteFunc(workloads(), func(w workload) bool { return !o.only.MatchString(w.name) })
	shapes := slices.DeleteFunc(products(), func(name string) bool { return !o.only.MatchString(name) })
	if o.tables.MatchString("wait") {
		err = c.timeWaits(labs)
	}
	if err == nil && o.tables.MatchString("running") {
		err = c.timeLabs(labs)
	}
	if err == nil && o.tables.MatchString("results") {
		err = c.compareResults(labs)
	}
	if err == nil && o.tables.MatchString("products") {
		err = c.timeProducts(shapes)
	}
	if err == nil && o.tables.MatchString("memory") && o.only.MatchString("memory") {
		err = b.weighChapter("3", memoryLimit)
	}
	if err == nil && o.tables.MatchString("convolution") && o.only.MatchString("convolution") {
		err = b.timeConvolution(o.torch, c.runs)
	}
	return err
}
