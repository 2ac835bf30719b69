//go:build !amd64 || noasm

package simd

// HasRows reports whether Rows has code at this Level.
func HasRows() bool { return false }

// Multiply is never called.
func (*Rows) Multiply(_, _, _ *float64, _ *uint64) (nan bool) { panic("simd: no code for rows") }
