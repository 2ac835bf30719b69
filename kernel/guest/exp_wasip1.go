package guest

import "math"

// The browser's engine changes math.Exp to call this, which rounds as amd64 does: see kernel/engine/browser/wasmfile.
//
//go:wasmimport vector exp
func exp(x float64) float64

// The linker keeps only what is called.
func init() { exp(math.Exp(0)) }
