//go:build !(amd64 || wasip1) || noasm

package simd

func detect() Set { return None }

// With Level at None, callers take their plain Go paths and never come here.
const absent = "simd: no vector code for this processor"

func (*Tile) Multiply(_, _, _ *float64, _ *uint64) bool { panic(absent) }
func (*SparseRow) Add(_, _, _ *float64, _ *uint64)      { panic(absent) }
func (*Sweep) Run(_, _, _ *float64)                     { panic(absent) }
func FoldCols(_ Op, _, _ *float64, _, _, _ int)         { panic(absent) }
func ScanRows(_ *uint64, _ *float64, _, _, _ int)       { panic(absent) }
func ScanCols(_ *[32]uint64, _ *float64, _, _, _ int)   { panic(absent) }
func Transpose(_, _ *float64, _, _, _, _ int)           { panic(absent) }
func Widen(_ *float64, _, _ *byte, _ int)               { panic(absent) }
