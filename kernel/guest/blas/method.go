package blas

import "github.com/labbook/labbook/kernel/guest/blas/internal/simd"

// A method is a way through a product. All give the same bits.
type method int

const (
	direct method = iota // B is read where it lies
	packed               // B is first copied, a block at a time, in the order of reading
	strips               // steps at which a strip of A is all zero are skipped
	single               // each zero of A is skipped
	plain                // each zero of A is skipped, with no vector code
	outer                // and so is each zero of B
)

const (
	worthSampling = 16_000 // of work
	// B is read in place if it has at most this many elements, or short rows, or few rows of A use it.
	smallArea = 128 * 128
	shortRow  = 96
)

// choose guesses the quickest method for a region. It looks only at the numbers that the region
// needs: the rest may be in another core's cache, which would have to take them back to write over them.
func (p *product) choose(r region) method {
	rows, cols := r.bottom-r.top, r.right-r.left
	if simd.Level == simd.None {
		if p.a.transposed && !p.b.transposed && rows >= outerRows && cols >= outerCols {
			if zeros, _ := p.b.sampleZeros(region{0, p.k, r.left, r.right}); zeros > 0.5 {
				return outer
			}
		}
		return plain
	}
	if p.work() >= worthSampling && p.k >= 16 {
		switch zeros, blanks := p.a.sampleZeros(region{r.top, r.bottom, 0, p.k}); {
		case zeros > 0.3 && cols > 7*simd.Lanes() && simd.HasRows():
			return single
		case blanks > 1.0/3 && !p.b.transposed: // where gonum lets a zero of A meet an infinity of B
			return strips
		}
	}
	if p.worthPacking() {
		return packed
	}
	return direct
}

func (p *product) worthPacking() bool {
	return p.b.transposed || p.k*p.n > smallArea && p.n > shortRow && p.m > 4*simd.TileRows
}

const samples = 32

// sample returns place s of a matrix. Multiples of two irrational numbers, modulo 1, fall on no regular pattern.
func sample(s uint64, rows, cols int) (i, j int) {
	return int(s * 0xC13FA9A9 % (1 << 32) * uint64(rows) >> 32), int(s * 0x91E10DA5 % (1 << 32) * uint64(cols) >> 32)
}

// mostlyZero guesses whether most of the elements are zero.
func (o *operand) mostlyZero(rows, cols int) bool {
	zeros := 0
	for s := range uint64(samples) {
		if *o.at(sample(s, rows, cols)) == 0 {
			zeros++
		}
	}
	return zeros > samples/2
}

// sampleZeros estimates what share of the elements in r are zero, and what share of the steps of a strip.
func (o *operand) sampleZeros(r region) (zeros, blanks float64) {
	rows, cols := r.bottom-r.top, r.right-r.left
	height, zeroCount, blankCount := min(stripRows, rows), 0, 0
	for s := range uint64(samples) {
		if s == samples/4 && zeroCount == 0 {
			break
		}
		top, k := sample(s, rows-height+1, cols)
		found := 0
		for i := range height {
			if *o.at(r.top+top+i, r.left+k) == 0 {
				found++
			}
		}
		if zeroCount += found; found == height {
			blankCount++
		}
	}
	return float64(zeroCount) / float64(samples*height), float64(blankCount) / samples
}
