//go:build !((amd64 && !amd64.v3) || wasm)

package scalar

import "math"

// Here the compiler may fuse the products and sums inside package math, so only that can give its last bits.

// Sin is math.Sin.
func Sin(x float64) float64 { return math.Sin(x) }

// Cos is math.Cos.
func Cos(x float64) float64 { return math.Cos(x) }
