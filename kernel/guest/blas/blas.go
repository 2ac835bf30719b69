// Package blas is the tuned back end behind gonum. It replaces the matrix
// product and leaves every other routine to gonum's own code, so that plain
// mat code gains without knowing.
//
// Each element of a product is summed by fused multiply-adds, in an order that
// depends on the shapes alone. The result is therefore the same to the last bit
// with AVX2, AVX-512 or arm64, on any number of threads, and with or without skipping
// zeros. Processors and browsers that cannot fuse differ in the last bits.
//
// There are two exceptions. A sum of products that underflow may be 0 or −0. And a product with an infinity
// or a NaN among its numbers may be left to gonum, depending on which zeros were skipped.
package blas

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/blas/gonum"

	"github.com/labbook/labbook/kernel/guest/blas/internal/simd"
)

// Implementation is gonum's BLAS with a faster Dgemm.
type Implementation struct{ gonum.Implementation }

// Use puts Implementation behind gonum. Call it once, before any matrix work.
func Use() { blas64.Use(Implementation{}) }

// Dgemm computes C = alpha·A·B + beta·C, where A and B may be transposed.
//
// Gonum's Dgemm takes whatever is unusual: bad arguments, for its panics;
// empty matrices; and a product with a NaN in it, since gonum takes 0·Inf for
// 0 in some places and for NaN in others.
func (impl Implementation) Dgemm(tA, tB blas.Transpose, m, n, k int, alpha float64, a []float64, lda int, b []float64, ldb int, beta float64, c []float64, ldc int) {
	var p product
	p.m, p.n, p.k, p.c, p.ldc = m, n, k, c, ldc
	usual := alpha != 0 && math.Abs(alpha) <= math.MaxFloat64 &&
		p.a.set(tA, m, k, a, lda) && p.b.set(tB, k, n, b, ldb) && simd.Fits(m, n, ldc, len(c))
	if usual {
		if alpha == 1 && beta == 0 {
			if p.compute() {
				return
			}
		} else if p.blend(alpha, beta) {
			return
		}
	}
	impl.Implementation.Dgemm(tA, tB, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc)
}

// An operand is a matrix as it is multiplied: element (i, j) is data[i*row+j*col].
type operand struct {
	data       []float64
	row, col   int
	transposed bool
}

// set reports whether the arguments describe a rows×cols operand.
func (o *operand) set(t blas.Transpose, rows, cols int, data []float64, stride int) bool {
	o.data = data
	if t == blas.NoTrans {
		o.row, o.col = stride, 1
		return simd.Fits(rows, cols, stride, len(data))
	}
	o.row, o.col, o.transposed = 1, stride, true
	return (t == blas.Trans || t == blas.ConjTrans) && simd.Fits(cols, rows, stride, len(data))
}

func (o *operand) at(i, j int) *float64 { return &o.data[i*o.row+j*o.col] }

// blend sets C to alpha·A·B + beta·C, or leaves it alone and reports false.
// Only gonum's factorisations ask for this, so an extra pass is no great cost.
func (p *product) blend(alpha, beta float64) bool {
	c, ldc := p.c, p.ldc
	p.c, p.ldc = make([]float64, p.m*p.n), p.n
	if !p.compute() {
		return false
	}
	for i := range p.m {
		row := c[i*ldc:][:p.n]
		if beta == 0 {
			clear(row)
		}
		for j, x := range p.c[i*p.n:][:p.n] {
			row[j] = float64(alpha*x) + float64(beta*row[j])
		}
	}
	return true
}
