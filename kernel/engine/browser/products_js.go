package browser

import (
	"slices"
	"sync"
	"syscall/js"
)

// maxProducts bounds the bytes of the products that are kept. A compiled module takes a few times its size.
const maxProducts = 96 << 20

// products keeps what was last built or used, by its path: a Uint8Array for an archive, and a compiled program for an executable.
type products struct {
	mu   sync.Mutex
	kept []product // the latest last
}

type product struct {
	path  string
	value js.Value
	size  int
}

func (ps *products) get(path string) (js.Value, bool) {
	p, kept := ps.remove(path)
	if kept {
		ps.add(p)
	}
	return p.value, kept
}

func (ps *products) remove(path string) (product, bool) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	i := slices.IndexFunc(ps.kept, func(p product) bool { return p.path == path })
	if i < 0 {
		return product{}, false
	}
	p := ps.kept[i]
	ps.kept = slices.Delete(ps.kept, i, i+1)
	return p, true
}

func (ps *products) add(p product) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	total := p.size
	for i, other := range slices.Backward(ps.kept) {
		if total += other.size; total > maxProducts {
			ps.kept = slices.Delete(ps.kept, 0, i+1)
			break
		}
	}
	ps.kept = append(ps.kept, p)
}
