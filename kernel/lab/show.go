package lab

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/guest/asof"
	"github.com/labbook/labbook/kernel/guest/cellenv"
)

// What Show displays in full; beyond this it leaves out the middle.
const (
	shownTableRows = 40
	shownRows      = 20
	shownColumns   = 12
	shownItems     = 100
	shownBytes     = 10_000
)

// Show displays a value, as happens to the last expression of a cell: a chart
// as a picture, a table or matrix as a grid, and anything else as fmt.Println
// would. The middle of a large value is left out.
func Show(v any) {
	if value := reflect.ValueOf(v); value.Kind() == reflect.Pointer && value.IsNil() {
		v = nil
	}
	switch v := v.(type) {
	case *Chart:
		v.Show()
	case *Table:
		v.Show()
	case mat.Dense:
		Show(&v)
	case mat.VecDense:
		Show(&v)
	default:
		showOther(v)
	}
}

func showOther(v any) {
	switch value := reflect.ValueOf(v); {
	case has[mat.Matrix](v, "Dims", "At", "T"):
		v := v.(mat.Matrix)
		rows, cols := v.Dims()
		cellenv.Emit(event.Event{Table: excerpt(nil, rows, cols, shownRows, func(i, j int) string { return numberText(v.At(i, j)) })})
	case (value.Kind() == reflect.Slice || value.Kind() == reflect.Array) && !has[fmt.Stringer](v, "String") && !has[error](v, "Error"):
		showText(listText(value.Len(), func(i int) string { return asof.Sprint(value.Index(i).Interface()) }))
	default:
		showText(asof.Sprint(v))
	}
}

// has reports whether v has by now the methods of T. They are spelt out because asof.Is would slow every link.
func has[T any](v any, methods ...string) bool {
	_, ok := v.(T)
	return ok && !asof.Lacks(v, methods...)
}

func showText(s string) {
	if len(s) > shownBytes {
		s = strings.ToValidUTF8(s[:shownBytes*3/4]+" … "+s[len(s)-shownBytes/4:], "")
	}
	cellenv.Emit(event.Event{Text: s + "\n", Value: true})
}

// Show displays the table. A cell's last expression is shown without it.
func (t *Table) Show() { cellenv.Emit(event.Event{Table: t.excerpt(), Chinese: t.chinese()}) }

// String is what fmt prints for a table: the cells that Show would display, between tabs.
func (t *Table) String() string {
	shown := t.excerpt()
	lines := []string{strings.Join(shown.Header, "\t")}
	for _, row := range shown.Rows {
		lines = append(lines, strings.Join(row, "\t"))
	}
	return strings.Join(lines, "\n")
}

func (t *Table) excerpt() *event.Table {
	return excerpt(t.header, len(t.rows), len(t.header), shownTableRows, func(i, j int) string {
		if v, ok := t.rows[i].cells[j].(float64); ok {
			return numberText(v)
		}
		return t.rows[i].cells[j].(string)
	})
}

func excerpt(header []string, rows, cols, maxRows int, at func(i, j int) string) *event.Table {
	t := &event.Table{}
	if rows > maxRows || cols > shownColumns || rows == 0 {
		t.Size = fmt.Sprintf("%d × %d", rows, cols)
	}
	if header != nil {
		t.Header = elided(cols, shownColumns, func(j int) string { return header[j] })
	}
	for _, i := range shownIndices(rows, maxRows) {
		t.Rows = append(t.Rows, elided(cols, shownColumns, func(j int) string {
			if i < 0 {
				return "…"
			}
			return at(i, j)
		}))
	}
	return t
}

// shownIndices returns 0 to n-1 or, past the limit, both ends with -1 between them.
func shownIndices(n, limit int) []int {
	if n > limit {
		return []int{0, 1, 2, 3, 4, -1, n - 3, n - 2, n - 1}
	}
	indices := make([]int, n)
	for i := range indices {
		indices[i] = i
	}
	return indices
}

func elided(n, limit int, item func(int) string) []string {
	var items []string
	for _, i := range shownIndices(n, limit) {
		if i < 0 {
			items = append(items, "…")
		} else {
			items = append(items, item(i))
		}
	}
	return items
}

func listText(n int, item func(int) string) string {
	s := "[" + strings.Join(elided(n, shownItems, item), " ") + "]"
	if n > shownItems {
		s += fmt.Sprintf(" (len %d)", n)
	}
	return s
}

// numberText gives six significant digits, which hides the last-bit differences between processors.
func numberText(v float64) string {
	if v == math.Trunc(v) && math.Abs(v) < 1e15 {
		return strconv.FormatInt(int64(v), 10)
	}
	return strconv.FormatFloat(v, 'g', 6, 64)
}
