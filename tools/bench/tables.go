package main

import (
	"fmt"

	"github.com/labbook/labbook/kernel/engine/session"
)

// A pair is labbook and NumPy with the same vector instructions.
type pair struct {
	bench
	peer peer
}

func (b *bench) pairWith(python string, avx2 bool) (p *pair, err error) {
	p = &pair{bench: *b}
	p.avx2 = avx2
	p.peer, err = p.findPeer(python)
	return p, err
}

// A contest prints the tables, as performance.md has them.
type contest struct {
	usual, narrow *pair // the second is held to AVX2, and may be nil
	runs          int
}

// A result is what was measured of labbook, and NumPy's seconds, which are 0 if there is no NumPy.
type result[T any] struct {
	ours   T
	theirs float64
}

// both measures each pair that there is.
func both[T any](c contest, measure func(*pair) (T, error)) (usual, narrow T, err error) {
	if usual, err = measure(c.usual); err == nil && c.narrow != nil {
		narrow, err = measure(c.narrow)
	}
	return usual, narrow, err
}

func (c contest) timeLabs(labs []workload) error {
	if len(labs) > 0 {
		fmt.Print("\n| Workload | Engine | Seconds | Terminal's wait | NumPy | Ratio | With AVX2 |\n|---|---|--:|--:|--:|--:|--:|\n")
	}
	for _, w := range labs {
		usual, narrow, err := both(c, func(p *pair) (result[record], error) { return p.timeLab(w, c.runs) })
		if err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
		best := usual.ours
		if w.engine == session.Go {
			best.Engine = "`--engine go`"
		}
		fmt.Printf("| `%s` | %s | %.4f%s | %.3f | %s | %s | %s |\n", w.name, best.Engine, best.Seconds, missed(w.limit > 0 && best.Seconds > w.limit), best.Wait,
			figure("%.4f", usual.theirs), ratio("%.1fx", usual.theirs, best.Seconds, w.ratio), ratio("%.1fx", narrow.theirs, narrow.ours.Seconds, w.ratio))
	}
	return nil
}

func (p *pair) timeLab(w workload, runs int) (best result[record], err error) {
	if best.ours, err = p.fastest(w, runs); err != nil {
		return best, err
	}
	theirs, err := p.peer.seconds(w.name)
	best.theirs = theirs[w.name]
	return best, err
}

func (c contest) timeProducts(names []string) error {
	if len(names) == 0 {
		return nil
	}
	usual, narrow, err := both(c, func(p *pair) (map[string]result[float64], error) { return p.timeProducts(names) })
	if err != nil {
		return err
	}
	fmt.Print("\n| Product | µs | NumPy µs | Ratio | With AVX2 |\n|---|--:|--:|--:|--:|\n")
	for _, name := range names {
		r, n := usual[name], narrow[name]
		fmt.Printf("| `%s` | %.1f | %s | %s | %s |\n", name, 1e6*r.ours, figure("%.1f", 1e6*r.theirs),
			ratio("%.2fx", r.theirs, r.ours, productRatio), ratio("%.2fx", n.theirs, n.ours, productRatio))
	}
	return nil
}

func (p *pair) timeProducts(names []string) (map[string]result[float64], error) {
	ours, err := p.runProducts(names)
	if err != nil {
		return nil, err
	}
	theirs, err := p.peer.seconds(names...)
	results := map[string]result[float64]{}
	for i, name := range names {
		results[name] = result[float64]{ours[i], theirs[name]}
	}
	return results, err
}

const unmeasured = "–"

// figure formats a number that is 0 when there is no peer.
func figure(format string, x float64) string {
	if x == 0 {
		return unmeasured
	}
	return fmt.Sprintf(format, x)
}

// ratio formats NumPy's time over ours, and says if it is under the target.
func ratio(format string, theirs, ours, target float64) string {
	if theirs == 0 {
		return unmeasured
	}
	return fmt.Sprintf(format, theirs/ours) + missed(theirs/ours < target)
}

func missed(yes bool) string {
	if yes {
		return ", **missed**"
	}
	return ""
}
