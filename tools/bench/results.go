package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// resultMeanings says what the number is that a workload prints and its peers return.
func resultMeanings() map[string]string {
	const best, excess = "median best value", "mean % above the optimum"
	return map[string]string{
		"evolution": best, "swarm": best, "ants": excess, "annealing": excess,
		"control": "standard deviation of the minutes", "control_cart": "mean cost",
		"c_means": "objective", "c_means_table": "objective", "maps": "mean quantisation error",
	}
}

// An entry is how fast and how well one program does a workload.
type entry struct {
	Name            string
	Seconds, Result float64
}

func bySeconds(a, b entry) int { return cmp.Compare(a.Seconds, b.Seconds) }

// compareResults shows that speed is not bought with a worse result, and holds
// each workload to the faster of NumPy and the field's library.
func (c contest) compareResults(labs []workload) error {
	meanings := resultMeanings()
	labs = slices.DeleteFunc(slices.Clone(labs), func(w workload) bool { return meanings[w.name] == "" })
	if len(labs) > 0 {
		fmt.Print("\n| Workload | Result | labbook | NumPy | Library | Ratio |\n|---|---|--:|--:|--:|--:|\n")
	}
	for _, w := range labs {
		ours, err := c.usual.bestEntry(w, c.runs)
		if err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
		theirs, err := c.usual.peer.entries(w.name)
		if err != nil {
			return err
		}
		columns, fastest := []string{unmeasured, unmeasured, unmeasured}, 0.0
		for i, e := range append([]entry{ours}, theirs...) {
			columns[i] = fmt.Sprintf("%.4g in %.1f ms", e.Result, 1e3*e.Seconds)
		}
		if len(theirs) > 0 {
			fastest = slices.MinFunc(theirs, bySeconds).Seconds
		}
		if len(theirs) > 1 {
			columns[2] = theirs[1].Name + ": " + columns[2]
		}
		fmt.Printf("| `%s` | %s | %s | %s |\n", w.name, meanings[w.name], strings.Join(columns, " | "), ratio("%.1fx", fastest, ours.Seconds, w.ratio))
	}
	return nil
}

func (b *bench) bestEntry(w workload, runs int) (entry, error) {
	all := make([]entry, runs)
	for i := range all {
		r, err := b.runWorkload(w)
		if err != nil {
			return entry{}, err
		}
		all[i].Seconds = r.Seconds
		if all[i].Result, err = strconv.ParseFloat(strings.TrimSpace(r.Stdout), 64); err != nil {
			return entry{}, err
		}
	}
	return slices.MinFunc(all, bySeconds), nil
}

// entries returns NumPy's and then any library's, each with the number of threads that suits it.
func (p peer) entries(name string) ([]entry, error) {
	if !p.installed {
		return nil, nil
	}
	all, err := trials[[]entry](p, "peer_results.py", name)
	if err != nil {
		return nil, err
	}
	best := all[0]
	for i, e := range all[len(all)-1] {
		best[i].Seconds = min(best[i].Seconds, e.Seconds)
	}
	return best, nil
}
