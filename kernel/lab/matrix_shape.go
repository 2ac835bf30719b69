package lab

import (
	"slices"

	gonumblas "gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/mat"

	"github.com/labbook/labbook/kernel/guest/blas"
	"github.com/labbook/labbook/kernel/guest/blas/elem"
	"github.com/labbook/labbook/kernel/locale"
)

// gridOf returns the storage of a, or of a copy if a is not a *mat.Dense.
func gridOf(name string, a mat.Matrix) elem.Grid {
	d, dense := a.(*mat.Dense)
	if a == nil || dense && (d == nil || d.IsEmpty()) {
		panic(locale.F("lab.%s: an input matrix is nil or empty; compute it before this line",
			"lab.%s：输入矩阵为 nil 或空矩阵；请先算出它，再执行这一行", name))
	}
	if !dense {
		d = mat.DenseCopyOf(a)
	}
	return d.RawMatrix()
}

// shaped returns dst with the given shape, and its storage. A change of shape
// takes new storage, since the old may belong to a larger matrix or an input.
func shaped(dst *mat.Dense, rows, cols int) (*mat.Dense, elem.Grid) {
	if dst == nil {
		dst = mat.NewDense(rows, cols, nil)
	} else if r, c := dst.Dims(); r != rows || c != cols {
		*dst = *mat.NewDense(rows, cols, nil)
	}
	return dst, dst.RawMatrix()
}

// shapedApart is shaped, and replaces by a copy each input that shares memory with the result.
func shapedApart(dst *mat.Dense, rows, cols int, inputs ...*elem.Grid) (*mat.Dense, elem.Grid) {
	dst, out := shaped(dst, rows, cols)
	for _, in := range inputs {
		if elem.Overlap(in.Data, out.Data) {
			cloneGrid(in)
		}
	}
	return dst, out
}

// detach replaces an input by a copy if writing out would change elements of
// it that are still to be read.
func detach(in, out *elem.Grid) {
	if !elem.Overlap(in.Data, out.Data) || elem.SideBySide(in, out) {
		return
	}
	if &in.Data[0] != &out.Data[0] || in.Rows != out.Rows || in.Cols != out.Cols || in.Stride != out.Stride {
		cloneGrid(in)
	}
}

func cloneGrid(g *elem.Grid) { g.Data = slices.Clone(g.Data) }

// A factor is one side of a product: its storage, and its shape as multiplied.
type factor struct {
	grid       elem.Grid
	trans      gonumblas.Transpose
	rows, cols int
}

func factorOf(name string, a mat.Matrix) factor {
	if t, ok := a.(mat.Transpose); ok {
		g := gridOf(name, t.Matrix)
		return factor{g, gonumblas.Trans, g.Cols, g.Rows}
	}
	g := gridOf(name, a)
	return factor{g, gonumblas.NoTrans, g.Rows, g.Cols}
}

func product(dst *mat.Dense, a, b *factor) *mat.Dense {
	if a.cols != b.rows {
		panic(locale.F("lab.Mul: cannot multiply %d×%d by %d×%d; the first needs as many columns as the second has rows",
			"lab.Mul：%d×%d 的矩阵不能与 %d×%d 的矩阵相乘；前者的列数必须等于后者的行数",
			a.rows, a.cols, b.rows, b.cols))
	}
	dst, out := shapedApart(dst, a.rows, b.cols, &a.grid, &b.grid)
	blas.Implementation{}.Dgemm(a.trans, b.trans, a.rows, b.cols, a.cols,
		1, a.grid.Data, a.grid.Stride, b.grid.Data, b.grid.Stride, 0, out.Data, out.Stride)
	return dst
}

func unequalShapes(name string, a, b *elem.Grid) locale.Text {
	return locale.F("lab.%s: the shapes are %d×%d and %d×%d; they must be equal",
		"lab.%s：两个矩阵的形状分别为 %d×%d 和 %d×%d，应当相同", name, a.Rows, a.Cols, b.Rows, b.Cols)
}

func unstretchable(name string, a, b *elem.Grid) locale.Text {
	return locale.F("lab.%[1]s: the shapes are %[2]d×%[3]d and %[4]d×%[5]d; the second must have the shape of the first, or be one row (1×%[3]d) or one column (%[2]d×1)",
		"lab.%[1]s：两个矩阵的形状分别为 %[2]d×%[3]d 和 %[4]d×%[5]d；后者应与前者形状相同，或者是一行（1×%[3]d）或一列（%[2]d×1）",
		name, a.Rows, a.Cols, b.Rows, b.Cols)
}
