package scalar

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/mat"

	"github.com/labbook/labbook/kernel/guest/cellenv"
)

// outcome is what f returns, or else its panic and the note that it leaves.
func outcome(f func() any) (result string) {
	defer func() {
		if cause := recover(); cause != nil {
			note, _ := cellenv.Missed(1)
			result = fmt.Sprintf("panic %T %v %v", cause, cause, note)
		}
	}()
	return fmt.Sprint(f())
}

func TestLinesIndexAsTheMatrixDoes(t *testing.T) {
	raw := func(rows, cols, stride, length int) func() *mat.Dense {
		return func() *mat.Dense {
			m := new(mat.Dense)
			m.SetRawMatrix(blas64.General{Rows: rows, Cols: cols, Stride: stride, Data: []float64{1, 2, 3, 4, 5, 6, 7, 8, 9}[:length]})
			return m
		}
	}
	for name, matrix := range map[string]func() *mat.Dense{
		"whole": raw(2, 3, 3, 6), "a view": raw(3, 2, 3, 8), "too little data": raw(3, 3, 3, 5), "no stride": raw(2, 3, 0, 3),
		"empty": raw(0, 0, 0, 0), "nil": func() *mat.Dense { return nil },
	} {
		for i := -1; i <= 3; i++ {
			for j := -1; j <= 3; j++ {
				m := matrix()
				row, column := RowOf(m, i), ColumnOf(m, j)
				at := outcome(func() any { return cellenv.At(1, m, i, j) })
				set := outcome(func() any { m := matrix(); cellenv.Set(1, m, i, j, 99); return *m })
				for method, pair := range map[string][2]string{
					"Row.At":     {outcome(func() any { return row.At(1, m, i, j) }), at},
					"Column.At":  {outcome(func() any { return column.At(1, m, i, j) }), at},
					"Row.Set":    {outcome(func() any { m := matrix(); RowOf(m, i).Set(1, m, i, j, 99); return *m }), set},
					"Column.Set": {outcome(func() any { m := matrix(); ColumnOf(m, j).Set(1, m, i, j, 99); return *m }), set},
				} {
					if pair[0] != pair[1] {
						t.Errorf("%s, %s(%d, %d): got %s, want %s", name, method, i, j, pair[0], pair[1])
					}
				}
			}
		}
	}
}

func TestStandInsAreInlined(t *testing.T) {
	out, err := exec.Command("go", "build", "-gcflags=-m", ".").CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for name := range strings.FieldsSeq("Pow commonPower Max Min RowOf Row.At Row.Set Row.element ColumnOf Column.At Column.Set Column.element") {
		if !strings.Contains(string(out), "can inline "+name+"\n") {
			t.Errorf("%s is too large to be inlined", name)
		}
	}
}
