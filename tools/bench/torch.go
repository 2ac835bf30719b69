package main

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/labbook/labbook/kernel/engine/session"
)

const (
	ninetyNineLimit        = 20 // seconds
	convolutionMemoryLimit = 500e6
)

// convolutionCell is a cell of chapter 11, whose peer is PyTorch and not NumPy.
func convolutionCell(id string) workload {
	return workload{chapter: "convolution", cell: id, engine: session.Auto}
}

// timeConvolution sets chapter 11's epoch beside PyTorch's, if python is not empty, and times its training to 99%.
func (b *bench) timeConvolution(python string, runs int) error {
	epoch, err := b.fastest(convolutionCell("one-epoch"), runs)
	if err != nil {
		return err
	}
	accuracy, err := b.runWorkload(convolutionCell("one-epoch-accuracy"))
	if err != nil {
		return err
	}
	fmt.Print("\n| One epoch of chapter 11 | Seconds | Test accuracy | Ratio | Target |\n|---|--:|--:|--:|--:|\n")
	fmt.Printf("| labbook, float64, on %s | %.2f | %s | | |\n", epoch.Engine, epoch.Seconds, accuracy.Stdout)
	for _, peer := range []struct {
		dtype  string
		target float64
	}{{"float64", 3}, {"float32", 1}} {
		if python == "" {
			break
		}
		out, err := output(exec.Command(python, filepath.Join(b.checkout, "tools/bench/peer_torch.py"),
			filepath.Join(b.checkout, "kernel/engine/files/data"), peer.dtype, fmt.Sprint(runs)))
		if err != nil {
			return err
		}
		var theirs struct {
			Seconds, Accuracy float64
			Version           string
		}
		if err := json.Unmarshal(out, &theirs); err != nil {
			return fmt.Errorf("peer_torch.py: %w", err)
		}
		fmt.Printf("| PyTorch %s, %s | %.2f | %.4f | %s | %gx |\n", theirs.Version, peer.dtype, theirs.Seconds, theirs.Accuracy,
			ratio("%.1fx", theirs.Seconds, epoch.Seconds, peer.target), peer.target)
	}
	final, err := b.runWorkload(convolutionCell("ninety-nine"))
	if err != nil {
		return err
	}
	fmt.Printf("\nThe cell `ninety-nine` takes %.1f s (target %d s%s): %s.\n", final.Seconds, ninetyNineLimit,
		missed(final.Seconds > ninetyNineLimit), strings.TrimSpace(final.Stdout))
	return b.weighChapter("11", convolutionMemoryLimit)
}
