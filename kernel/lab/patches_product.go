package lab

import (
	"gonum.org/v1/gonum/mat"

	"github.com/labbook/labbook/kernel/guest/blas"
	"github.com/labbook/labbook/kernel/locale"
)

// Each of these is two calls in one. It is faster because the patches between the two are never stored.

// MulPatches is Mul(dst, Patches(nil, pictures, w), b).
func MulPatches(dst *mat.Dense, pictures, b mat.Matrix, w Window) *mat.Dense {
	x, window := w.over("MulPatches", pictures)
	y := gridOf("MulPatches", b)
	if length := w.Size * w.Size * w.Channels; y.Rows != length {
		panic(locale.F("lab.MulPatches: a patch has %d numbers, so the second matrix needs as many rows; it is %d×%d",
			"lab.MulPatches：每个图像块有 %d 个数，第二个矩阵的行数应与之相同，而它的形状是 %d×%d", length, y.Rows, y.Cols))
	}
	down, across := window.Places()
	dst, out := shapedApart(dst, x.Rows*down*across, y.Cols, &x, &y)
	blas.MulPatches(&out, &x, &y, window)
	return dst
}

// MulPatchesT is Mul(dst, Patches(nil, pictures, w).T(), d).
func MulPatchesT(dst *mat.Dense, pictures, d mat.Matrix, w Window) *mat.Dense {
	x, window := w.over("MulPatchesT", pictures)
	y := gridOf("MulPatchesT", d)
	if down, across := window.Places(); y.Rows != x.Rows*down*across {
		panic(locale.F("lab.MulPatchesT: the pictures have %d patches, so the second matrix needs as many rows; it is %d×%d",
			"lab.MulPatchesT：这些图像共有 %d 个图像块，第二个矩阵的行数应与之相同，而它的形状是 %d×%d", x.Rows*down*across, y.Rows, y.Cols))
	}
	dst, out := shapedApart(dst, w.Size*w.Size*w.Channels, y.Cols, &x, &y)
	blas.MulPatchesT(&out, &x, &y, window)
	return dst
}

// SumPatchesMul is SumPatches(dst, Mul(nil, d, b), w).
func SumPatchesMul(dst *mat.Dense, d, b mat.Matrix, w Window) *mat.Dense {
	x, y, window := gridOf("SumPatchesMul", d), factorOf("SumPatchesMul", b), w.checked("SumPatchesMul")
	down, across := window.Places()
	if length := w.Size * w.Size * w.Channels; x.Cols != y.rows || y.cols != length || x.Rows%(down*across) != 0 {
		panic(locale.F("lab.SumPatchesMul: the product must have %d rows of %d numbers for each picture, but the matrices are %d×%d and %d×%d; the second has a filter in each row, as W.T() does",
			"lab.SumPatchesMul：乘积对每幅图像应有 %d 行、每行 %d 个数，而两个矩阵的形状分别为 %d×%d 和 %d×%d；第二个矩阵应当每行一个卷积核，如 W.T()",
			down*across, length, x.Rows, x.Cols, y.rows, y.cols))
	}
	filters := gridOf("SumPatchesMul", b.T())
	dst, out := shapedApart(dst, x.Rows/(down*across), w.Height*w.Width*w.Channels, &x, &filters)
	blas.SumPatchesMul(&out, &x, &filters, window)
	return dst
}
