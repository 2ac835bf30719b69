package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"time"
)

const (
	// typingPause is the time from the last keystroke to Run.
	typingPause = 300 * time.Millisecond
	// readingPause follows each result, on both sides.
	readingPause = 200 * time.Millisecond

	// The targets: NumPy's wait over ours after typingPause, and with no pause the seconds that ours may add to the running time.
	waitRatio = 2
	maxAdded  = 0.1
)

// A timing is one run of a cell, in seconds.
type timing struct{ Wait, Running float64 }

// waits is a workload's waits in a live notebook. All but the first are medians.
type waits struct {
	first, paused, unpaused float64
	added                   float64 // to the running time, with no pause
}

func (c contest) timeWaits(labs []workload) error {
	// A worker keeps MNIST once it has it, so loading it again would time nothing.
	labs = slices.DeleteFunc(slices.Clone(labs), func(w workload) bool { return w.limit > 0 })
	if len(labs) > 0 {
		fmt.Printf("\n| Wait, ms | After a pause | NumPy | Ratio, target %dx | With AVX2 | No pause | Added, target %g | First run |\n|---|--:|--:|--:|--:|--:|--:|--:|\n",
			waitRatio, 1e3*maxAdded)
	}
	for _, w := range labs {
		usual, narrow, err := both(c, func(p *pair) (r result[waits], err error) {
			if r.ours, err = p.waitsOf(w, c.runs); err == nil {
				r.theirs, err = p.peer.wait(w.name, c.runs)
			}
			return r, err
		})
		if err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
		ours := usual.ours
		fmt.Printf("| `%s` | %.1f | %s | %s | %s | %.0f | %.0f%s | %.0f |\n", w.name, 1e3*ours.paused, figure("%.1f", 1e3*usual.theirs),
			ratio("%.1fx", usual.theirs, ours.paused, waitRatio), ratio("%.1fx", narrow.theirs, narrow.ours.paused, waitRatio),
			1e3*ours.unpaused, 1e3*ours.added, missed(ours.added > maxAdded), 1e3*ours.first)
	}
	return nil
}

// waitsOf edits and runs a workload again and again, in a labbook of its own.
func (b *bench) waitsOf(w workload, runs int) (waits, error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Duration(runs)*time.Minute)
	defer cancel()
	p, id, err := b.openWorkload(ctx, w)
	if err != nil {
		return waits{}, err
	}
	defer p.close()
	source := p.values[id]
	edit := func(pause time.Duration) (timing, error) {
		time.Sleep(readingPause)
		return p.typeAndRun(id, uncached(source), pause)
	}
	first, err := edit(typingPause)
	if err != nil {
		return waits{}, err
	}
	var paused, unpaused, added []float64
	for range runs {
		t, err := edit(typingPause)
		if err != nil {
			return waits{}, err
		}
		paused = append(paused, t.Wait)
		if t, err = edit(0); err != nil {
			return waits{}, err
		}
		unpaused, added = append(unpaused, t.Wait), append(added, t.Wait-t.Running)
	}
	return waits{first.Wait, median(paused), median(unpaused), median(added)}, nil
}

// openWorkload opens a chapter in a new workspace, fills in its solutions and adds its workloads. It returns the id that w has there.
func (b *bench) openWorkload(ctx context.Context, w workload) (p *page, id string, err error) {
	chapter, err := w.findChapter()
	if err != nil {
		return nil, "", err
	}
	cells, err := w.cells()
	if err != nil {
		return nil, "", err
	}
	if err := os.RemoveAll(b.workspace()); err != nil {
		return nil, "", err
	}
	if p, err = openPage(ctx, b.command("serve", "--no-open", "--port", "0"), chapter.Name); err != nil {
		return nil, "", err
	}
	for _, c := range cells {
		at := c.ID
		if value, inChapter := p.values[c.ID]; !inChapter {
			at, err = p.insert(c.Source)
		} else if value != c.Source {
			err = p.save(c.ID, c.Source)
		}
		if err != nil {
			p.close()
			return nil, "", err
		}
		if c.ID == w.cell {
			id = at
		}
	}
	return p, id, nil
}

// uncached gives a cell a statement that no cached build has.
func uncached(source string) string { return fmt.Sprintf("%s\n_ = %d", source, rand.Int32()) }

func median(x []float64) float64 {
	slices.Sort(x)
	return (x[(len(x)-1)/2] + x[len(x)/2]) / 2
}
