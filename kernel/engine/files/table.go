package files

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

const maxCells = 2_000_000

func tooManyCells() error {
	return locale.F("it has more than the limit of %d cells; use a part of it", "表格超过了 %d 格的上限；请只使用其中一部分", maxCells)
}

// record is a row of a file that is not blank.
type record struct {
	line  int
	cells []string
}

// newRecord trims the cells, and reports whether any is left with something in it.
func newRecord(line int, cells []string) (record, bool) {
	for j, cell := range cells {
		cells[j] = strings.TrimFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
	}
	r := record{line, cells}
	return r, r.width() > 0
}

// width counts the cells up to the last that is not empty.
func (r record) width() int {
	n := len(r.cells)
	for n > 0 && r.cells[n-1] == "" {
		n--
	}
	return n
}

func (r record) filled() (n int) {
	for _, cell := range r.cells {
		if cell != "" {
			n++
		}
	}
	return n
}

func (r record) isComment() bool { return strings.HasPrefix(r.cells[0], "#") }

// An optionError is a fault that an option of lab.ReadTable can also settle.
// Only a cell is told so: someone who gives a file to a command can pass none.
type optionError struct {
	locale.Text
	option locale.Text
}

func (e optionError) Unwrap() error { return e.Text }

// ParseTable reads the bytes of a workbook or of a text table. Its errors say
// what to change in the file, and nothing of cells or of lab.
func ParseTable(data []byte, o event.TableOptions) (event.Reply, error) {
	var records []record
	var separator rune
	var err error
	switch {
	case isWorkbook(data):
		records, err = sheetRecords(data, o.Sheet)
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		err = locale.F("it is an old .xls workbook, or has a password; save it as .xlsx or CSV with none",
			"它是旧版 .xls 工作簿，或设有密码；请另存为不带密码的 .xlsx 或 CSV")
	default:
		records, separator, err = textRecords(data, o.Encoding)
	}
	if err != nil {
		return event.Reply{}, err
	}
	header, body, err := splitHeader(records, o.Header)
	if err != nil {
		return event.Reply{}, err
	}
	if body, err = dataRows(header, body); err != nil {
		return event.Reply{}, err
	}
	if err := plainNumbers(body, o.Decimal, separator); err != nil {
		return event.Reply{}, err
	}
	return assemble(header, body), nil
}

// splitHeader finds the header, which is nil if there is none, below any title lines.
func splitHeader(records []record, line int) (header []string, body []record, err error) {
	if line > 0 {
		i := slices.IndexFunc(records, func(r record) bool { return r.line == line })
		if i < 0 {
			return nil, nil, optionError{
				locale.F("line %d is empty, so it is not the header; put the columns' names there", "第 %d 行是空行，不是表头；请在这一行写上列名", line),
				locale.F("correct lab.HeaderLine", "修改 lab.HeaderLine"),
			}
		}
		return records[i].cells[:records[i].width()], records[i+1:], nil
	}
	if line < 0 || len(records) == 0 {
		return nil, records, nil
	}
	// A header may leave one cell empty, the one above the rows' names.
	width, filled := commonest(records, record.width), commonest(records, record.filled)
	start := max(0, slices.IndexFunc(records, func(r record) bool {
		return r.width() >= width && r.filled() >= max(filled-1, min(filled, 2)) && (!r.isComment() || r.width() == width)
	}))
	first, above, below := records[start], records[:start], records[start+1:]
	hasNumber := func(r record) bool { return slices.ContainsFunc(r.cells, isNumeral) }
	likeNext := len(below) > 0 && slices.EqualFunc(first.cells, below[0].cells, sameKind)
	switch {
	// Percentages may name columns, as quartiles do, unless more stand below them.
	case !hasNumber(first) && (!likeNext || !slices.ContainsFunc(first.cells, isPercentage)):
		first.cells[0] = strings.TrimPrefix(first.cells[0], "# ")
		return first.cells[:first.width()], below, nil
	case !slices.ContainsFunc(above, func(r record) bool { return !r.isComment() }) &&
		(len(below) == 0 || len(below[0].cells) != len(first.cells) || likeNext):
		return nil, records[start:], nil
	}
	for _, r := range above {
		if r.width() != width && !r.isComment() && r.filled() > 1 {
			return nil, nil, wrongLength(first.line, first.width(), r.width())
		}
	}
	return nil, nil, optionError{
		locale.F("cannot tell whether line %d is the header or data; start the file with one row of names that are not numbers",
			"无法判断第 %d 行是表头还是数据；请让文件以一行列名开头，且列名不是数字", records[0].line),
		locale.F("pass lab.HeaderLine(n), or lab.NoHeader() if all is data", "传入 lab.HeaderLine(n)，若全部是数据则传入 lab.NoHeader()"),
	}
}

// sameKind reports whether a cell of the first row could be data of the column that holds below.
func sameKind(first, below string) bool {
	switch {
	case first == "": // as above the rows' names in a header
		return event.IsGap(below)
	case event.IsGap(first) || event.IsGap(below):
		return event.IsGap(first) || isNumeral(first) || isPercentage(first) || below == ""
	}
	return isNumeral(first) == isNumeral(below) && isPercentage(first) == isPercentage(below)
}

// commonest returns the most frequent measure of the records, the larger if two tie.
func commonest(records []record, measure func(record) int) (best int) {
	count := map[int]int{}
	for _, r := range records {
		m := measure(r)
		if count[m]++; count[m] > count[best] || count[m] == count[best] && m > best {
			best = m
		}
	}
	return best
}

func wrongLength(line, got, want int) error {
	return locale.F("line %d has %d values where the table has %d columns; if the file was cut short copy it again, or else correct or delete that line",
		"第 %d 行有 %d 个值，而表格有 %d 列；如果文件不完整请重新复制，否则请改正或删除这一行", line, got, want)
}

// dataRows returns the rows that hold data, all of one length.
func dataRows(header []string, body []record) (rows []record, err error) {
	width := len(header)
	if header == nil {
		width = commonest(body, record.width)
	}
	for _, r := range body {
		if r.isComment() && (len(r.cells) != width && r.width() != width || r.filled() < min(width, 2)) || slices.Equal(r.cells[:r.width()], header) {
			continue
		}
		if r.width() > width {
			return nil, wrongLength(r.line, r.width(), width)
		}
		if len(r.cells) < width {
			return nil, wrongLength(r.line, len(r.cells), width)
		}
		rows = append(rows, record{r.line, r.cells[:width]})
	}
	if len(rows) == 0 {
		return nil, locale.F("it has no rows of data", "文件中没有数据行")
	}
	// A spreadsheet's sum would pass for one more sample.
	last := rows[len(rows)-1]
	if slices.Contains([]string{"total", "totals", "grand total", "sum", "合计", "总计"}, strings.ToLower(last.cells[0])) {
		return nil, locale.F("line %d is a row of totals (%q), not data; delete it, or rename it if it is data",
			"第 %d 行是合计行（%q），不是数据；请删除这一行，如果它确实是数据则请改名", last.line, last.cells[0])
	}
	return rows, nil
}

// assemble leaves out the columns that are empty throughout, and numbers those that have no name.
func assemble(header []string, rows []record) event.Reply {
	t := &event.Table{Rows: make([][]string, len(rows))}
	for j := range rows[0].cells {
		named := header != nil && header[j] != ""
		if !named && !slices.ContainsFunc(rows, func(r record) bool { return r.cells[j] != "" }) {
			continue
		}
		name := strconv.Itoa(len(t.Header) + 1)
		if named {
			name = strings.Join(strings.Fields(unguarded(header[j])), " ")
		}
		t.Header = append(t.Header, name)
		for i, r := range rows {
			t.Rows[i] = append(t.Rows[i], unguarded(r.cells[j]))
		}
	}
	reply := event.Reply{Table: t}
	for _, r := range rows {
		reply.Lines = append(reply.Lines, r.line)
	}
	return reply
}
