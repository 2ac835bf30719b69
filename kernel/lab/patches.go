package lab

import (
	"gonum.org/v1/gonum/mat"

	"github.com/labbook/labbook/kernel/guest/blas/elem"
	"github.com/labbook/labbook/kernel/locale"
)

// Window is a square that moves over pictures. A picture is one row of a matrix:
// its pixels row by row, with the channels of each pixel together.
type Window struct {
	Height, Width, Channels int // of a picture
	Size                    int // of the square, in pixels
	Stride                  int // pixels from one place to the next; 0 means 1
	Pad                     int // rows and columns of zeros around the picture
}

// Places returns at how many places the window stops, down and across: the height and width of a convolution's result.
func (w Window) Places() (down, across int) { return w.checked("Window").Places() }

func (w Window) checked(name string) elem.Window {
	window := elem.Window(w)
	if window.Stride == 0 {
		window.Stride = 1
	}
	if !window.Valid() {
		panic(locale.F("lab.%s: the window %+v does not fit; Height, Width, Channels and Size start at 1, Stride and Pad at 0, none may exceed %d, and Size cannot exceed the padded picture",
			"lab.%s：窗口 %+v 无效；Height、Width、Channels 和 Size 至少为 1，Stride 和 Pad 至少为 0，各项都不能超过 %d，且 Size 不能超过填充后的图像", name, w, elem.MaxSide))
	}
	return window
}

// over returns the storage of pictures that the window fits.
func (w Window) over(name string, pictures mat.Matrix) (elem.Grid, elem.Window) {
	x, window := gridOf(name, pictures), w.checked(name)
	if x.Cols != w.Height*w.Width*w.Channels {
		panic(locale.F("lab.%s: a picture of %d×%d×%d is a row of %d numbers, but the matrix is %d×%d; correct the window, or use lab.Reshape",
			"lab.%s：一幅 %d×%d×%d 的图像应是一行 %d 个数，而矩阵的形状是 %d×%d；请修改窗口，或使用 lab.Reshape",
			name, w.Height, w.Width, w.Channels, w.Height*w.Width*w.Channels, x.Rows, x.Cols))
	}
	return x, window
}

// Patches has a row for each place of the window on each picture, which holds
// what the window covers there, laid out like a picture. With a filter in each
// column of W, Mul(nil, patches, W) is then a convolution, and Reshape makes its rows pictures again.
//
//	P := lab.Patches(nil, X, lab.Window{Height: 28, Width: 28, Channels: 1, Size: 5}) // 576 rows of 25 for each row of X
func Patches(dst *mat.Dense, pictures mat.Matrix, w Window) *mat.Dense {
	x, window := w.over("Patches", pictures)
	down, across := window.Places()
	dst, out := shapedApart(dst, x.Rows*down*across, w.Size*w.Size*w.Channels, &x)
	elem.Patches(&out, &x, window)
	return dst
}

// SumPatches puts patches back on their pictures, adding where they overlap. It is
// the adjoint of Patches: it turns a gradient for the patches into one for the pictures.
func SumPatches(dst *mat.Dense, patches mat.Matrix, w Window) *mat.Dense {
	x, window := gridOf("SumPatches", patches), w.checked("SumPatches")
	down, across := window.Places()
	if x.Cols != w.Size*w.Size*w.Channels || x.Rows%(down*across) != 0 {
		panic(locale.F("lab.SumPatches: this window makes %d rows of %d numbers for each picture, but the matrix is %d×%d",
			"lab.SumPatches：这个窗口对每幅图像产生 %d 行、每行 %d 个数，而矩阵的形状是 %d×%d", down*across, w.Size*w.Size*w.Channels, x.Rows, x.Cols))
	}
	dst, out := shapedApart(dst, x.Rows/(down*across), w.Height*w.Width*w.Channels, &x)
	elem.SumPatches(&out, &x, window)
	return dst
}

// Reshape is the elements of a, row by row, in another shape. As in NumPy, a
// side of -1 is worked out, and the result shares its elements with a unless
// a is a transpose or a view of some columns, which is copied.
func Reshape(a mat.Matrix, rows, cols int) *mat.Dense {
	x := gridOf("Reshape", a)
	n, r, c := x.Rows*x.Cols, rows, cols
	if rows == -1 && cols > 0 {
		r = n / cols
	} else if cols == -1 && rows > 0 {
		c = n / rows
	}
	if r < 1 || n%r != 0 || n/r != c {
		panic(locale.F("lab.Reshape: the %d elements of a %d×%d matrix do not make one of %d×%d",
			"lab.Reshape：%[2]d×%[3]d 的矩阵有 %[1]d 个元素，无法排成 %[4]d×%[5]d", n, x.Rows, x.Cols, rows, cols))
	}
	if x.Stride != x.Cols {
		x = mat.DenseCopyOf(a).RawMatrix()
	}
	return mat.NewDense(r, c, x.Data[:n])
}
