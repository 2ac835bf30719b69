package elem

import (
	"math"
	"sync"
	"unsafe"

	"github.com/labbook/labbook/kernel/guest/blas/internal/simd"
)

// This is what each operation means, and the code for processors with no
// vector loop. Each has a loop of its own, since choosing costs more than adding.

func combinePlainly(op Op, out, a, b []float64, k float64) {
	out, b = out[:len(a)], b[:len(a)]
	switch op {
	case Add:
		for j, x := range a {
			out[j] = x + b[j]
		}
	case Sub:
		for j, x := range a {
			out[j] = x - b[j]
		}
	case Mul:
		for j, x := range a {
			out[j] = x * b[j]
		}
	case Div:
		for j, x := range a {
			out[j] = x / b[j]
		}
	case Min:
		for j, x := range a {
			out[j] = min(x, b[j])
		}
	case Max:
		for j, x := range a {
			out[j] = max(x, b[j])
		}
	case simd.AddScaled:
		addScaledPlainly(out, a, b, k)
	}
}

func combineConstPlainly(op Op, out, a []float64, c float64) {
	out = out[:len(a)]
	switch op {
	case Add:
		for j, x := range a {
			out[j] = x + c
		}
	case Sub:
		for j, x := range a {
			out[j] = x - c
		}
	case Mul:
		for j, x := range a {
			out[j] = x * c
		}
	case Div:
		for j, x := range a {
			out[j] = x / c
		}
	case Min:
		for j, x := range a {
			out[j] = min(x, c)
		}
	case Max:
		for j, x := range a {
			out[j] = max(x, c)
		}
	}
}

// addScaledPlainly takes four at a time, as it passes over every weight in every step of training.
func addScaledPlainly(out, a, b []float64, k float64) {
	out, b = out[:len(a)], b[:len(a)]
	j := 0
	for ; j < len(a)-3; j += 4 {
		out[j] = a[j] + float64(k*b[j])
		out[j+1] = a[j+1] + float64(k*b[j+1])
		out[j+2] = a[j+2] + float64(k*b[j+2])
		out[j+3] = a[j+3] + float64(k*b[j+3])
	}
	for ; j < len(a); j++ {
		out[j] = a[j] + float64(k*b[j])
	}
}

func applyPlainly(op Op, out, a []float64) {
	out = out[:len(a)]
	switch op {
	case simd.Copy:
		copy(out, a)
	case Exp:
		for j, x := range a {
			out[j] = math.Exp(x)
		}
	case Sigmoid:
		for j, x := range a {
			out[j] = 1 / (1 + math.Exp(-x))
		}
	case Tanh:
		for j, x := range a {
			out[j] = math.Tanh(x)
		}
	case Log:
		for j, x := range a {
			out[j] = math.Log(x)
		}
	case Sqrt:
		for j, x := range a {
			out[j] = math.Sqrt(x)
		}
	case Reciprocal:
		for j, x := range a {
			out[j] = 1 / x
		}
	case Step:
		for j, x := range a {
			above := 0
			if x > 0 {
				above = 1
			}
			out[j] = float64(above)
		}
	}
}

// widened holds each byte as the bits of a number. Looking one up is quicker than converting it,
// and processors can load more integers at once than floating-point numbers.
var widened = sync.OnceValue(func() *[256]uint64 {
	var numbers [256]uint64
	for i := range numbers {
		numbers[i] = math.Float64bits(float64(i))
	}
	return &numbers
})

func widenPlainly(out []float64, src []byte) {
	w, j := widened(), 0
	_, out = w[0], out[:len(src)]
	for ; j < len(src)-15; j += 16 {
		o, s := (*[16]uint64)(unsafe.Pointer(&out[j])), (*[16]byte)(src[j:j+16])
		o[0], o[1], o[2], o[3] = w[s[0]], w[s[1]], w[s[2]], w[s[3]]
		o[4], o[5], o[6], o[7] = w[s[4]], w[s[5]], w[s[6]], w[s[7]]
		o[8], o[9], o[10], o[11] = w[s[8]], w[s[9]], w[s[10]], w[s[11]]
		o[12], o[13], o[14], o[15] = w[s[12]], w[s[13]], w[s[14]], w[s[15]]
	}
	for ; j < len(src); j++ {
		out[j] = float64(src[j])
	}
}
