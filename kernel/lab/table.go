package lab

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// Table is rows of numbers and words under named columns: results to show, or data to use.
type Table struct {
	file   string // where it was read from, for messages
	header []string
	rows   []tableRow
}

type tableRow struct {
	line  int
	cells []any // each a string or a float64
}

// NewTable starts a table with these column names. Row fills it.
//
//	t := lab.NewTable("rate", "epochs")
//	t.Row(0.5, 9)
func NewTable(columns ...string) *Table { return &Table{header: slices.Clone(columns)} }

// TableOf makes a table of a matrix. Its columns are called "1", "2", ... unless named.
func TableOf(m mat.Matrix, columns ...string) *Table {
	rows, cols := m.Dims()
	if len(columns) == 0 {
		columns = numbered(cols)
	}
	needEqualLengths("lab.TableOf", "m[0, :]", cols, "columns", len(columns))
	t := NewTable(columns...)
	for i := range rows {
		cells := make([]any, cols)
		for j := range cells {
			cells[j] = m.At(i, j)
		}
		t.Row(cells...)
	}
	return t
}

func numbered(n int) []string {
	names := make([]string, n)
	for j := range names {
		names[j] = strconv.Itoa(j + 1)
	}
	return names
}

// Iris returns Fisher's 150 flowers, 50 each of setosa, versicolor and
// virginica in that order. Its columns are sepal_length, sepal_width,
// petal_length, petal_width (all in cm) and species.
func Iris() *Table { return tableFrom("iris", ask(event.Request{Op: event.Iris})) }

func tableFrom(file string, reply event.Reply) *Table {
	t := &Table{file: file, header: reply.Table.Header}
	for i, row := range reply.Table.Rows {
		cells := make([]any, len(row))
		for j, cell := range row {
			cells[j] = cell
		}
		t.rows = append(t.rows, tableRow{reply.Lines[i], cells})
	}
	return t
}

// Row adds a row with a value for each column. Fractions are shown to six
// significant digits; for another form pass a string from fmt.Sprintf.
func (t *Table) Row(values ...any) *Table {
	if len(values) != len(t.header) {
		panic(locale.F("Row got %d values, but the table has %d columns: %s", "Row 得到 %d 个值，而表格有 %d 列：%s",
			len(values), len(t.header), strings.Join(t.header, ", ")))
	}
	cells := make([]any, len(values))
	for j, v := range values {
		switch v := v.(type) {
		case float64:
			cells[j] = v
		case []float64:
			cells[j] = listText(len(v), func(i int) string { return numberText(v[i]) })
		default:
			cells[j] = fmt.Sprint(v)
		}
	}
	t.rows = append(t.rows, tableRow{len(t.rows) + 1, cells})
	return t
}

// Len returns the number of rows.
func (t *Table) Len() int { return len(t.rows) }

// Header returns the names of the columns.
func (t *Table) Header() []string { return slices.Clone(t.header) }

// Slice returns a table of the rows from lo up to, but not including, hi.
func (t *Table) Slice(lo, hi int) *Table {
	needSlice(lo, hi, len(t.rows))
	return &Table{t.file, t.header, slices.Clone(t.rows[lo:hi])}
}

// Where returns a table of the rows in which a column has one of the values.
//
//	lab.Iris().Where("species", "setosa", "virginica")
func (t *Table) Where(column string, values ...string) *Table {
	kept := &Table{file: t.file, header: t.header}
	words := t.categories(column)
	for _, value := range values {
		if !slices.Contains(words, value) {
			panic(locale.F("Where: no row has %q in column %q; check its spelling", "Where：没有哪一行的 %[2]q 列是 %[1]q；请检查拼写", value, column))
		}
	}
	for i, word := range words {
		if slices.Contains(values, word) {
			kept.rows = append(kept.rows, t.rows[i])
		}
	}
	return kept
}

// Column returns a column of numbers.
func (t *Table) Column(name string) []float64 {
	j := t.index(name)
	values := make([]float64, len(t.rows))
	for i := range values {
		values[i] = t.number(i, j)
	}
	return values
}

// Strings returns a column as text.
func (t *Table) Strings(name string) []string {
	j := t.index(name)
	words := make([]string, len(t.rows))
	for i, row := range t.rows {
		words[i] = fmt.Sprint(row.cells[j])
	}
	return words
}

// Classes numbers the distinct values of a column from 0, in order of first
// appearance. It returns each row's number, and the values.
func (t *Table) Classes(column string) (class []int, names []string) {
	numbers := map[string]int{}
	for i, word := range t.categories(column) {
		if word == "" {
			panic(locale.F("%s is empty; fill it in or delete the row", "%s是空的；请补上，或删除这一行", t.place(i, t.index(column))))
		}
		if _, seen := numbers[word]; !seen {
			numbers[word] = len(names)
			names = append(names, word)
		}
		class = append(class, numbers[word])
	}
	return class, names
}

// categories is Strings for a column of classes, where a word typed in two ways would silently make two.
func (t *Table) categories(column string) []string {
	words, spellings := t.Strings(column), map[string]string{}
	for i, word := range words {
		key := loosely(word)
		if other, seen := spellings[key]; seen && other != word && len(key) > 1 {
			panic(locale.F("%s is %q, but an earlier row has %q; spell them alike, or give them clearly different names",
				"%s是 %q，而前面有一行是 %q；请统一写法，或改用明显不同的名称", t.place(i, t.index(column)), word, other))
		}
		spellings[key] = word
	}
	return words
}

// loosely is what is left of a name without its case, its spacing and a final full stop.
func loosely(name string) string {
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(strings.TrimRight(name, ".。"), " ", ""), "_", ""))
}

// Matrix returns the named columns of numbers, or all the columns if none is named.
func (t *Table) Matrix(columns ...string) *mat.Dense {
	if len(t.rows) == 0 || len(t.header) == 0 {
		panic(locale.F("the table is empty, so it makes no matrix; check the values given to Where or Slice",
			"表格是空的，无法生成矩阵；请检查传给 Where 或 Slice 的值"))
	}
	if len(columns) == 0 {
		all := sampleGrid(len(t.rows), len(t.header), t.number)
		return mat.NewDense(all.Rows, all.Cols, all.Values)
	}
	m := mat.NewDense(len(t.rows), len(columns), nil)
	for j, name := range columns {
		m.SetCol(j, t.Column(name))
	}
	return m
}

// index finds a column by its exact name or, failing that, loosely: petal_length finds "Petal Length".
func (t *Table) index(name string) int {
	matches := func(column string) bool { return column == name }
	if !slices.ContainsFunc(t.header, matches) {
		matches = func(column string) bool { return loosely(column) == loosely(name) }
	}
	j := slices.IndexFunc(t.header, matches)
	if j < 0 {
		panic(locale.F("the table has no column %q; its columns are %s", "表格中没有 %q 列；现有的列是 %s",
			name, listText(len(t.header), func(j int) string { return strconv.Quote(t.header[j]) })))
	}
	if slices.ContainsFunc(t.header[j+1:], matches) {
		panic(locale.F("the table has two columns called %q; rename one", "表格中有两列都叫 %q；请给其中一列改名", name))
	}
	return j
}

func (t *Table) number(i, j int) float64 {
	word, isText := t.rows[i].cells[j].(string)
	if !isText {
		return t.rows[i].cells[j].(float64)
	}
	v, err := strconv.ParseFloat(word, 64)
	switch {
	case word == "":
		panic(locale.F("%s is empty; fill it in or delete the row", "%s是空的；请补上，或删除这一行", t.place(i, j)))
	case err != nil || math.IsNaN(v) || math.IsInf(v, 0) || strings.ContainsAny(word, "_xX"):
		panic(locale.F("%s is %q, not a number; correct it, or name only the columns of numbers (Strings and Classes read words)",
			"%s是 %q，不是数字；请改正，或只选取数字列（文字列可用 Strings 或 Classes 读取）", t.place(i, j), word))
	}
	return v
}

func (t *Table) place(i, j int) locale.Text {
	if t.file == "" {
		return locale.F("row %d, column %q", "第 %d 行的 %q 列", t.rows[i].line, t.header[j])
	}
	return locale.F("%s, line %d, column %q", "%s 第 %d 行的 %q 列", t.file, t.rows[i].line, t.header[j])
}
