package cellenv

import (
	oldrand "math/rand"
	"math/rand/v2"
	"sync"
)

// Rand and OldRand stand in for the top-level functions of math/rand/v2 and
// math/rand, which cannot be seeded.
var (
	Rand    = rand.New(&shared)
	OldRand = oldrand.New(&shared)
)

var shared source

// Seed restarts the random stream. Each cell starts with its own seed.
func Seed(seed uint64) { shared.Seed(int64(seed)) }

// Unshare is a compiled program's promise that it starts no goroutine. Then a number is drawn in a quarter of the time.
func Unshare() { shared.unshared = true }

// N stands in for rand.N.
func N[Int ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr](n Int) Int {
	if n <= 0 {
		panic("invalid argument to N")
	}
	return Int(Rand.Uint64N(uint64(n)))
}

// source is locked because goroutines may share the top-level functions.
type source struct {
	mu       sync.Mutex
	pcg      rand.PCG
	unshared bool
}

func (s *source) Seed(seed int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pcg.Seed(uint64(seed), 0)
}

func (s *source) Uint64() uint64 {
	if s.unshared {
		return s.pcg.Uint64()
	}
	return s.lockedUint64()
}

func (s *source) lockedUint64() uint64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.pcg.Uint64()
}

func (s *source) Int63() int64 { return int64(s.Uint64() >> 1) }
