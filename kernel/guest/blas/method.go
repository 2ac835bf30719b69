package blas

import "github.com/labbook/labbook/kernel/guest/blas/internal/simd"

// A method is a way through a product. All give the same bits.
type method int

const (
	direct method = iota // B is read where it lies
	packed               // B is first copied, a block at a time, in the order of reading
	strips               // steps at which a strip of A is all zero are skipped
	single               // each zero of A is skipped
	outer                // each zero of A or of B is skipped, in plain Go
)

const (
	worthSampling = 16_000 // of work
	// B is read in place if it has at most this many elements, or short rows, or few rows of A use it.
	worthPacking = 128 * 128
	shortRow     = 96
)

// choose guesses the quickest method.
func (p *product) choose() method {
	if simd.Level == simd.None && p.a.transposed && !p.b.transposed && p.m >= outerRows && p.n >= outerCols {
		if zeros, _ := p.b.sampleZeros(p.k, p.n); zeros > 0.5 {
			return outer
		}
	}
	if p.work() >= worthSampling && p.k >= 16 && simd.Level != simd.None {
		switch zeros, blanks := p.a.sampleZeros(p.m, p.k); {
		case zeros > 0.4 && p.n > 7*simd.Lanes() && simd.HasRows():
			return single
		case blanks > 1.0/3 && !p.b.transposed: // where gonum lets a zero of A meet an infinity of B
			return strips
		}
	}
	if p.b.transposed || p.k*p.n > worthPacking && p.n > shortRow && p.m > 4*simd.TileRows {
		return packed
	}
	return direct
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

// sampleZeros estimates what share of the elements are zero, and what share of the steps of a strip.
func (o *operand) sampleZeros(rows, cols int) (zeros, blanks float64) {
	height, zeroCount, blankCount := min(stripRows, rows), 0, 0
	for s := range uint64(samples) {
		if s == samples/4 && zeroCount == 0 {
			break
		}
		top, k := sample(s, rows-height+1, cols)
		found := 0
		for i := range height {
			if *o.at(top+i, k) == 0 {
				found++
			}
		}
		if zeroCount += found; found == height {
			blankCount++
		}
	}
	return float64(zeroCount) / float64(samples*height), float64(blankCount) / samples
}
