package blas

import (
	"sync"
	"sync/atomic"

	"github.com/labbook/labbook/kernel/guest/blas/elem"
	"github.com/labbook/labbook/kernel/guest/blas/internal/simd"
	"github.com/labbook/labbook/kernel/guest/blas/internal/team"
)

var spareSums = sync.Pool{New: func() any { return new([]float64) }}

const (
	// longWork takes about 30 µs with AVX-512.
	longWork = 150_000
	// manyNumbers, in A or in C, take longer to fetch from another core's cache than to multiply.
	manyNumbers = 64_000
)

// worthSharing reports whether the product is long on this processor, or its matrices are likely to be spread over the cores.
func (p *product) worthSharing() bool {
	return p.worthHalving() || p.work()*8 >= longWork*max(4, simd.Lanes()) || p.m*max(p.k, p.n) >= manyNumbers && team.Awake()
}

// worthHalving reports whether the sum is to be made in two halves. That changes
// its order, so it must depend on neither the processor nor the number of cores.
func (p *product) worthHalving() bool {
	return p.k >= 2*max(p.m, p.n) && (p.work() >= longWork || p.a.transposed && p.m*p.k >= manyNumbers)
}

// share divides a product among the cores, along its longest side.
//
// Writing over numbers that another core has read can cost more than computing
// them. Every operation therefore cuts its longest side, at the same place: in
// a training step one core then loads, multiplies and updates for the upper
// half of each picture, and the other for the lower half.
func (p product) share() bool {
	halves := []product{p}
	if p.worthHalving() {
		sums := spareSums.Get().(*[]float64)
		defer spareSums.Put(sums)
		if len(*sums) < p.m*p.n {
			*sums = make([]float64, p.m*p.n)
		}
		halves = p.halve(*sums)
	}

	cores := max(1, team.Size()/len(halves))
	height, width := team.Cut(p.m, cores), p.n
	if p.n > p.m || p.n == p.m && p.worthPacking() {
		height, width = p.m, team.Cut(p.n, cores)
	}
	pieces := parts(p.m, height) * parts(p.n, width)

	var nan atomic.Bool
	team.Run(len(halves)*pieces, func(task int) {
		top, left := task%pieces*height, 0
		if width < p.n {
			top, left = 0, task%pieces*width
		}
		half := &halves[task/pieces]
		if !half.fill(region{top, min(top+height, half.m), left, min(left+width, half.n)}) {
			nan.Store(true)
		}
	})
	if len(halves) == 2 {
		c := elem.Grid{Rows: p.m, Cols: p.n, Stride: p.ldc, Data: p.c}
		elem.Combine(elem.Add, &c, &c, &elem.Grid{Rows: p.m, Cols: p.n, Stride: p.n, Data: halves[1].c})
	}
	return !nan.Load()
}

// halve returns two products that add up to p. The second writes to sums.
func (p product) halve(sums []float64) []product {
	first, second := p, p
	first.k = team.Cut(p.k, 2)
	second.k -= first.k
	second.a.data = p.a.data[first.k*p.a.col:]
	second.b.data = p.b.data[first.k*p.b.row:]
	second.c, second.ldc = sums, p.n
	return []product{first, second}
}
