package scalar

import (
	"math"
	"runtime"
	"unsafe"
)

// Go leaves it to the processor what becomes of NaN, or of a number out of range, when it is converted to an integer.
// A mark must not depend on that, so cells get amd64's result everywhere. The compiler has no switch that gives it.

// PlainConversions is whether Go's own conversions give that result here.
const PlainConversions = runtime.GOARCH == "amd64"

type float interface{ ~float32 | ~float64 }

// Int64 is the way to int64, int and uint32. Every processor takes a number below the range to its lowest.
func Int64[F float](x F) int64 {
	if x < 1<<63 {
		return int64(x)
	}
	return math.MinInt64
}

// Int32 is the way to int32 and to the narrower types.
func Int32[F float](x F) int32 {
	if -1<<31 < x && x < 1<<31 {
		return int32(x)
	}
	return math.MinInt32
}

// Uint64 is the way to uint64, uint and uintptr.
func Uint64[F float](x F) uint64 {
	switch {
	case x < 1<<63:
		return uint64(int64(x))
	case x < 1<<64:
		return uint64(x)
	}
	return 1 << 63
}

type number interface {
	float | ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// Convert is T(x), for code in which either type is a parameter.
func Convert[T, F number](x F) T {
	var zero T
	switch size, signed := unsafe.Sizeof(zero), zero-1 < 0; {
	case F(1)/2 == 0 || T(1)/2 != 0:
		return T(x)
	case size == 8 && !signed:
		return T(Uint64(float64(x)))
	case size == 8 || size == 4 && !signed:
		return T(Int64(float64(x)))
	}
	return T(Int32(float64(x)))
}
