package lab

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/labbook/labbook/kernel/guest/blas/elem"
	"github.com/labbook/labbook/kernel/locale"
)

// RowSums is a column that holds the sum of each row of a.
func RowSums(dst *mat.Dense, a mat.Matrix) *mat.Dense { return foldRows("RowSums", elem.Add, dst, a) }

// RowMax is a column that holds the largest element of each row of a.
func RowMax(dst *mat.Dense, a mat.Matrix) *mat.Dense { return foldRows("RowMax", elem.Max, dst, a) }

// ColSums is a row that holds the sum of each column of a.
func ColSums(dst *mat.Dense, a mat.Matrix) *mat.Dense { return foldCols("ColSums", elem.Add, dst, a) }

// ColMax is a row that holds the largest element of each column of a.
func ColMax(dst *mat.Dense, a mat.Matrix) *mat.Dense { return foldCols("ColMax", elem.Max, dst, a) }

// RowArgMax lists, for each row of a, the first column with its largest element.
func RowArgMax(a mat.Matrix) []int {
	x := gridOf("RowArgMax", a)
	best := make([]int, x.Rows)
	for i := range best {
		best[i] = floats.MaxIdx(elem.Row(&x, i))
	}
	return best
}

// PickRows is the matrix made of the listed rows of a, in the order listed.
func PickRows(dst *mat.Dense, a mat.Matrix, rows []int) *mat.Dense {
	x := gridOf("PickRows", a)
	checkRows("PickRows", rows, x.Rows)
	dst, out := shapedApart(dst, len(rows), x.Cols, &x)
	for i, r := range rows {
		copy(elem.Row(&out, i), elem.Row(&x, r))
	}
	return dst
}

// ByteRows is PickRows for a table of bytes stored row after row, width bytes
// to a row. Images kept so take an eighth of the memory of a matrix.
func ByteRows(dst *mat.Dense, data []byte, width int, rows []int) *mat.Dense {
	if width <= 0 || len(data)%width != 0 {
		panic(locale.F("lab.ByteRows: %d bytes do not make whole rows of %d",
			"lab.ByteRows：%d 个字节无法恰好分成每行 %d 个", len(data), width))
	}
	checkRows("ByteRows", rows, len(data)/width)
	dst, out := shaped(dst, len(rows), width)
	elem.WidenRows(&out, data, rows)
	return dst
}

// MinTo sets each dst[i] to min(s[i], t[i]). Like floats.AddTo, it and the two
// below work on slices of one length, such as the rows from RawRowView.
func MinTo(dst, s, t []float64) { combineSlices("MinTo", elem.Min, dst, s, t) }

// MaxTo sets each dst[i] to max(s[i], t[i]).
func MaxTo(dst, s, t []float64) { combineSlices("MaxTo", elem.Max, dst, s, t) }

// MinConstTo sets each dst[i] to min(c, s[i]).
func MinConstTo(dst []float64, c float64, s []float64) {
	elem.CombineSliceConst(elem.Min, dst, sliceInput("MinConstTo", s, dst), c)
}

func combineSlices(name string, op elem.Op, dst, s, t []float64) {
	elem.CombineSlices(op, dst, sliceInput(name, s, dst), sliceInput(name, t, dst))
}

// sliceInput returns s, or a copy if writing dst would spoil it.
func sliceInput(name string, s, dst []float64) []float64 {
	if len(s) != len(dst) {
		panic(locale.F("lab.%s: the slices have lengths %d and %d; they must be equal",
			"lab.%s：两个切片的长度分别为 %d 和 %d，应当相等", name, len(dst), len(s)))
	}
	if elem.Overlap(s, dst) && &s[0] != &dst[0] {
		return slices.Clone(s)
	}
	return s
}

func foldRows(name string, op elem.Op, dst *mat.Dense, a mat.Matrix) *mat.Dense {
	x := gridOf(name, a)
	dst, out := shaped(dst, x.Rows, 1)
	detach(&x, &out)
	elem.FoldRows(op, &out, &x)
	return dst
}

func foldCols(name string, op elem.Op, dst *mat.Dense, a mat.Matrix) *mat.Dense {
	x := gridOf(name, a)
	dst, out := shaped(dst, 1, x.Cols)
	detach(&x, &out)
	elem.FoldCols(op, &out, &x)
	return dst
}

func checkRows(name string, rows []int, count int) {
	if len(rows) == 0 {
		panic(locale.F("lab.%s: the list of rows is empty", "lab.%s：行号列表为空", name))
	}
	for _, r := range rows {
		if r < 0 || r >= count {
			panic(locale.F("lab.%s: there is no row %d; there are %d rows, counted from 0",
				"lab.%s：没有第 %d 行；共有 %d 行，行号从 0 开始", name, r, count))
		}
	}
}
