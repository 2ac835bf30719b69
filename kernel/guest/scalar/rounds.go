package scalar

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"gonum.org/v1/gonum/mat"

	"github.com/labbook/labbook/kernel/guest/blas/elem"
)

const (
	// roundsPerBuffer is what makes up for the cost of starting each pass. A loop has about two buffers for each operation.
	roundsPerBuffer = 16
	// mostNumbers keeps the buffers of one loop within a processor's cache, and of no account for a memory limit.
	mostNumbers = 1 << 17
	// patience is how many attempts in a row may fail. After that only one in so many is made, until one succeeds.
	patience = 16
)

// RoundsPay reports whether a loop should be given to AllRounds. Without vector code its passes are slower than the loop.
func RoundsPay(rounds, buffers int) bool {
	return rounds >= roundsPerBuffer*buffers && rounds <= mostNumbers/buffers && elem.HasVectorCode()
}

// Rounds runs all the rounds of a loop together. Each number that differs between them is a
// buffer with an element for each round, so each operation is one pass of vector code.
//
// The loop's only effect is to set element j of one row, the target, in round j. Buffer 0 stands in for that until the end.
type Rounds struct {
	target, buffers []float64
}

var spareRounds = sync.Pool{New: func() any { return new(Rounds) }}

// sinceSuccess counts calls of AllRounds. What fails for one row, as when training has ended in NaN, mostly fails for the next.
var sinceSuccess atomic.Uint32

// AllRounds runs body, which begins with Start, and reports whether the target now has the loop's results.
// If not, nothing has changed, and the loop must run as it was written. That is left to deal with an index out
// of range, with a round that reads another's result, and with NaN, which math.Max and max treat differently.
func AllRounds(body func(*Rounds)) (done bool) {
	if calls := sinceSuccess.Add(1); calls > patience && calls%patience != 0 {
		return false
	}
	r := spareRounds.Get().(*Rounds)
	defer func() {
		_ = recover()
		r.target = nil
		spareRounds.Put(r)
	}()
	body(r)
	if slices.ContainsFunc(r.Buffer(0), math.IsNaN) {
		return false
	}
	copy(r.target, r.Buffer(0))
	sinceSuccess.Store(0)
	return true
}

func giveUpIf(reason bool) {
	if reason {
		panic("the rounds cannot run together")
	}
}

// Len is len(s). A cell may have given that name another meaning.
func Len[S ~[]E, E any](s S) int { return len(s) }

// Start makes room for a loop of so many rounds.
func (r *Rounds) Start(rounds, buffers int, target []float64) {
	giveUpIf(rounds > len(target))
	r.target, r.buffers = target[:rounds], slices.Grow(r.buffers[:0], buffers*rounds)
	copy(r.Buffer(0), r.target)
}

// Buffer returns the buffer with the given number.
func (r *Rounds) Buffer(b int) []float64 {
	return r.buffers[b*len(r.target) : (b+1)*len(r.target)]
}

// Row returns the elements of row i that m.At can reach.
func (r *Rounds) Row(m *mat.Dense, i int) []float64 {
	row := RowOf(m, i)
	return unsafe.Slice(row.first, row.cols)
}

// Elements returns element j of a row for each round j.
func (r *Rounds) Elements(row []float64) []float64 {
	giveUpIf(len(row) < len(r.target))
	if &row[0] == &r.target[0] {
		return r.Buffer(0)
	}
	return r.Unchanging(row[:len(r.target)])
}

// Unchanging returns a row of which every round may read any element.
func (r *Rounds) Unchanging(row []float64) []float64 {
	giveUpIf(elem.Overlap(row, r.target))
	return row
}

// Set copies x to buffer b, unless it is there already.
func (r *Rounds) Set(b int, x []float64) {
	if to := r.Buffer(b); &to[0] != &x[0] {
		copy(to, x)
	}
}

// Fill sets buffer b to a number and returns it.
func (r *Rounds) Fill(b int, c float64) []float64 {
	to := r.Buffer(b)
	elem.Fill(&elem.Grid{Rows: 1, Cols: len(to), Stride: len(to), Data: to}, c)
	return to
}

// Combine sets buffer b to x op y and returns it.
func (r *Rounds) Combine(op elem.Op, b int, x, y []float64) []float64 {
	to := r.Buffer(b)
	elem.CombineSlices(op, to, x, y)
	return to
}

// CombineNumber sets buffer b to x op c and returns it.
func (r *Rounds) CombineNumber(op elem.Op, b int, x []float64, c float64) []float64 {
	to := r.Buffer(b)
	elem.CombineSliceConst(op, to, x, c)
	return to
}
