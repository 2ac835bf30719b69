package lab

import (
	"gonum.org/v1/gonum/mat"

	"github.com/labbook/labbook/kernel/guest/blas/elem"
	"github.com/labbook/labbook/kernel/locale"
)

// The matrix helpers are used like append: out = lab.Exp(out, z). Each writes
// its result into dst and returns it. A nil dst gets a new matrix, and one of
// another shape is resized, so a loop that keeps its results allocates once.
// dst may also be one of the inputs.

// Mul is the matrix product a·b. A transpose, a.T(), costs nothing.
func Mul(dst *mat.Dense, a, b mat.Matrix) *mat.Dense {
	x, y := factorOf("Mul", a), factorOf("Mul", b)
	return product(dst, &x, &y)
}

// Add is a + b. Here and in Sub, MulElem, DivElem, MinElem and MaxElem, b has
// the shape of a, or is one row, used for every row of a, or one column.
func Add(dst *mat.Dense, a, b mat.Matrix) *mat.Dense { return combine("Add", elem.Add, dst, a, b) }

// Sub is a − b.
func Sub(dst *mat.Dense, a, b mat.Matrix) *mat.Dense { return combine("Sub", elem.Sub, dst, a, b) }

// MulElem multiplies each element of a by that of b.
func MulElem(dst *mat.Dense, a, b mat.Matrix) *mat.Dense {
	return combine("MulElem", elem.Mul, dst, a, b)
}

// DivElem divides each element of a by that of b.
func DivElem(dst *mat.Dense, a, b mat.Matrix) *mat.Dense {
	return combine("DivElem", elem.Div, dst, a, b)
}

// MinElem is the smaller of each element of a and that of b.
func MinElem(dst *mat.Dense, a, b mat.Matrix) *mat.Dense {
	return combine("MinElem", elem.Min, dst, a, b)
}

// MaxElem is the larger of each element of a and that of b.
func MaxElem(dst *mat.Dense, a, b mat.Matrix) *mat.Dense {
	return combine("MaxElem", elem.Max, dst, a, b)
}

// Scale is k·a.
func Scale(dst *mat.Dense, k float64, a mat.Matrix) *mat.Dense {
	if k == 1 && dst != nil && a == dst && !dst.IsEmpty() {
		return dst // nothing would change, so a cell need not test for this itself
	}
	return combineConst("Scale", elem.Mul, dst, a, k)
}

// AddConst adds c to each element of a.
func AddConst(dst *mat.Dense, c float64, a mat.Matrix) *mat.Dense {
	return combineConst("AddConst", elem.Add, dst, a, c)
}

// SubFrom subtracts each element of a from c: SubFrom(dst, 1, a) is 1 − a.
func SubFrom(dst *mat.Dense, c float64, a mat.Matrix) *mat.Dense {
	dst = combineConst("SubFrom", elem.Mul, dst, a, -1)
	return AddConst(dst, c, dst)
}

// MinConst is the smaller of c and each element of a.
func MinConst(dst *mat.Dense, c float64, a mat.Matrix) *mat.Dense {
	return combineConst("MinConst", elem.Min, dst, a, c)
}

// MaxConst is the larger of c and each element of a.
func MaxConst(dst *mat.Dense, c float64, a mat.Matrix) *mat.Dense {
	return combineConst("MaxConst", elem.Max, dst, a, c)
}

// AddScaled is a + k·b, for a and b of the same shape.
func AddScaled(dst *mat.Dense, a mat.Matrix, k float64, b mat.Matrix) *mat.Dense {
	x, y := gridOf("AddScaled", a), gridOf("AddScaled", b)
	if x.Rows != y.Rows || x.Cols != y.Cols {
		panic(unequalShapes("AddScaled", &x, &y))
	}
	dst, out := shaped(dst, x.Rows, x.Cols)
	detach(&x, &out)
	detach(&y, &out)
	elem.AddScaled(&out, &x, k, &y)
	return dst
}

// Exp is e to the power of each element.
func Exp(dst *mat.Dense, a mat.Matrix) *mat.Dense { return applyFunc("Exp", elem.Exp, dst, a) }

// Sigmoid is 1/(1 + e^−z) for each element z.
func Sigmoid(dst *mat.Dense, a mat.Matrix) *mat.Dense {
	return applyFunc("Sigmoid", elem.Sigmoid, dst, a)
}

// Tanh is the hyperbolic tangent of each element.
func Tanh(dst *mat.Dense, a mat.Matrix) *mat.Dense { return applyFunc("Tanh", elem.Tanh, dst, a) }

// Square is each element times itself.
func Square(dst *mat.Dense, a mat.Matrix) *mat.Dense { return combine("Square", elem.Mul, dst, a, a) }

// Log is the natural logarithm of each element.
func Log(dst *mat.Dense, a mat.Matrix) *mat.Dense { return applyFunc("Log", elem.Log, dst, a) }

// Sqrt is the square root of each element.
func Sqrt(dst *mat.Dense, a mat.Matrix) *mat.Dense { return applyFunc("Sqrt", elem.Sqrt, dst, a) }

// Reciprocal is 1 divided by each element.
func Reciprocal(dst *mat.Dense, a mat.Matrix) *mat.Dense {
	return applyFunc("Reciprocal", elem.Reciprocal, dst, a)
}

// Positive is 1 where an element is above zero, and 0 elsewhere.
func Positive(dst *mat.Dense, a mat.Matrix) *mat.Dense {
	return applyFunc("Positive", elem.Step, dst, a)
}

// Apply is f of each element, taken row by row. It serves for any formula, and
// is several times slower than the helpers that are made for one.
//
//	A = lab.Apply(A, func(z float64) float64 { return max(z, 0.01*z) }, Z)
func Apply(dst *mat.Dense, f func(float64) float64, a mat.Matrix) *mat.Dense {
	return applyEach("Apply", dst, f, a)
}

func applyEach(name string, dst *mat.Dense, f func(float64) float64, a mat.Matrix) *mat.Dense {
	x := gridOf(name, a)
	dst, out := shaped(dst, x.Rows, x.Cols)
	detach(&x, &out)
	for i := range x.Rows {
		row := elem.Row(&out, i)
		for j, v := range elem.Row(&x, i) {
			row[j] = f(v)
		}
	}
	return dst
}

// Fill sets every element of dst to c. Having no input to take a shape from, it keeps that of dst.
func Fill(dst *mat.Dense, c float64) *mat.Dense {
	if dst == nil || dst.IsEmpty() {
		panic(locale.F("lab.Fill: the matrix is nil or empty, so it has no shape; make it with mat.NewDense(rows, cols, nil) or lab.ZerosLike(a)",
			"lab.Fill：矩阵为 nil 或空矩阵，没有形状；请先用 mat.NewDense(rows, cols, nil) 或 lab.ZerosLike(a) 创建"))
	}
	out := dst.RawMatrix()
	elem.Fill(&out, c)
	return dst
}

// ZerosLike is a new matrix of zeros with the shape of a.
func ZerosLike(a mat.Matrix) *mat.Dense {
	x := factorOf("ZerosLike", a)
	return mat.NewDense(x.rows, x.cols, nil)
}

func combine(name string, op elem.Op, dst *mat.Dense, a, b mat.Matrix) *mat.Dense {
	x, y := gridOf(name, a), gridOf(name, b)
	sameRows, sameCols := x.Rows == y.Rows, x.Cols == y.Cols
	if fits := sameCols && (sameRows || y.Rows == 1) || sameRows && y.Cols == 1; !fits {
		panic(unstretchable(name, &x, &y))
	}
	dst, out := shaped(dst, x.Rows, x.Cols)
	detach(&x, &out)
	detach(&y, &out)
	elem.Combine(op, &out, &x, &y)
	return dst
}

func combineConst(name string, op elem.Op, dst *mat.Dense, a mat.Matrix, c float64) *mat.Dense {
	x := gridOf(name, a)
	dst, out := shaped(dst, x.Rows, x.Cols)
	detach(&x, &out)
	elem.CombineConst(op, &out, &x, c)
	return dst
}

func applyFunc(name string, f elem.Op, dst *mat.Dense, a mat.Matrix) *mat.Dense {
	x := gridOf(name, a)
	dst, out := shaped(dst, x.Rows, x.Cols)
	detach(&x, &out)
	elem.Apply(f, &out, &x)
	return dst
}
