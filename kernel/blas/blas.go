// Package blas is the tuned back end behind gonum. It replaces the matrix
// product and leaves every other routine to gonum's own code, so that plain
// mat code gains without knowing.
package blas

import (
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/blas/gonum"
)

// Implementation is gonum's BLAS with a faster Dgemm.
type Implementation struct{ gonum.Implementation }

// Use puts Implementation behind gonum. Call it once, before any matrix work.
func Use() { blas64.Use(Implementation{}) }
