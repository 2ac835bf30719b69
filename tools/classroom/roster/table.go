package roster

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/labbook/labbook/kernel/lazy"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/classroom/sheet"
)

// A table is what has been read of one sheet.
type table struct {
	students []Student
	notes    []locale.Text
}

var (
	// What registrars and sites put among the students.
	summary  = lazy.Regexp(`^(?:(?:grand)?totals?|sum|count|average|pointspossible|teststudent|studenttest|(?:合计|总计|小计|共计?|总?人数|平均分?)人?)\d*(?:人|名|students)?$`)
	exponent = lazy.Regexp(`^\d(?:[.,]\d+)?[eE]\+?\d+$`)
	grouped  = lazy.Regexp(`^\d{1,3}(?:[,.' ]\d{3})+$`)
)

func filled(row []string) (n int) {
	for j := range row {
		n += min(len(sheet.Cell(row, j)), 1)
	}
	return n
}

// read takes each row under the nearest header above it, since a sheet may hold one class after another.
func (t *table) read(rows [][]string) error {
	var lists []columns
	var heading []string
	var above []int
	for i, row := range rows {
		// One cell does not make a header below a wider one: it may be somebody's name.
		below := slices.DeleteFunc(following(rows, i), isSummary)
		if next := header(row, below); len(next) > 0 && (lists == nil || known(row) >= min(2, filled(row)) || slices.Equal(row, heading)) {
			if note := guessNumbers(next, row, below); note != (locale.Text{}) && !slices.Contains(t.notes, note) {
				t.notes = append(t.notes, note)
			}
			lists, heading = next, row
		} else if lists == nil {
			above = append(above, i)
		} else if err := t.take(i, row, lists); err != nil {
			return err
		}
	}
	if lists != nil {
		return nil
	}
	above = slices.DeleteFunc(above, func(i int) bool { return filled(rows[i]) == 0 || isNumbering(rows[i]) })
	var body [][]string
	for _, i := range above {
		body = append(body, rows[i])
	}
	lists = untitled(body)
	// Lines above the first id are titles that are not known.
	for lists != nil && lists[0][number] >= 0 && !strings.ContainsAny(sheet.Cell(rows[above[0]], lists[0][number]), "0123456789") {
		t.notes = append(t.notes, notAStudent(above[0], strings.Join(rows[above[0]], " ")))
		above = above[1:]
	}
	for _, i := range above {
		if err := t.take(i, rows[i], lists); err != nil {
			return err
		}
	}
	return nil
}

// upright turns a sheet that has a student in each column. Its first column then has more titles than any row.
func upright(rows [][]string) [][]string {
	first, inRow, width := math.MaxInt, 0, 0
	for _, row := range rows {
		if j := slices.IndexFunc(row, func(cell string) bool { return strings.TrimSpace(cell) != "" }); j >= 0 {
			first, inRow, width = min(first, j), max(inRow, kinds(row)), max(width, len(row))
		}
	}
	column := func(j int) (cells []string) {
		for _, row := range rows {
			cells = append(cells, sheet.Cell(row, j))
		}
		return cells
	}
	// A student has no more fields than a header has cells, which bounds the work.
	const mostFields = 100
	if len(rows) > mostFields || width < 2 {
		return rows
	}
	// A title with no line below it can only head its own row.
	if inColumn := kinds(column(first)); inColumn < inRow || inColumn <= max(1, inRow) && (inColumn != 1 || filled(column(first)) > 1 || filledIn(rows, first+1) > 1) {
		return rows
	}
	turned := make([][]string, width)
	for j := range turned {
		turned[j] = column(j)
	}
	return turned
}

// kinds counts the different roles that some cells are the titles of.
func kinds(cells []string) int {
	seen := map[role]bool{}
	for j := range cells {
		if r, _, ok := roleOf(sheet.Cell(cells, j)); ok {
			seen[r] = true
		}
	}
	return len(seen)
}

// following returns the rows below a possible header that hold anything.
func following(rows [][]string, i int) [][]string {
	if known(rows[i]) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(rows[i+1:min(len(rows), i+500)]), func(row []string) bool { return filled(row) == 0 })
}

func known(row []string) (n int) {
	for j := range row {
		if _, _, ok := roleOf(sheet.Cell(row, j)); ok {
			n++
		}
	}
	return n
}

func isNumbering(row []string) bool {
	for j := range row {
		if cell := sheet.Cell(row, j); cell != "" && cell != strconv.Itoa(j+1) {
			return false
		}
	}
	return true
}

// isSummary spares a student called Sum, who has more on their line than a count.
func isSummary(row []string) bool {
	i := slices.IndexFunc(row, func(cell string) bool { return len(cell) < 40 && summary().MatchString(title(cell)) })
	if i < 0 {
		return false
	}
	others := slices.ContainsFunc(slices.Concat(row[:i], row[i+1:]), func(cell string) bool {
		return len(cell) > 4 && isID(cell) || strings.ContainsFunc(cell, unicode.IsLetter) && !strings.HasSuffix(cell, "人")
	})
	return !others || filled(row[:i]) == 0 && title(row[i]) != "sum" && title(row[i]) != "count"
}

func (t *table) take(i int, row []string, lists []columns) error {
	if isSummary(row) {
		return nil
	}
	for _, c := range lists {
		cell := func(r role) string { return strings.Join(strings.Fields(norm.NFC.String(sheet.Cell(row, c[r]))), " ") }
		s := Student{
			Number: plainID(cell(number)), Name: cmp.Or(cell(name), fullName(cell(given), cell(family))),
			Login: strings.TrimPrefix(cell(login), "#"), Email: cell(email), Canvas: cell(canvas), Moodle: Participant(cell(moodle)),
		}
		if max(c[name], c[given], c[family]) < 0 && !isID(s.Login) {
			s.Name = s.Login
		}
		if exponent().MatchString(s.Number) {
			return locale.F("line %d has the id %s, of which a spreadsheet has cut off digits: export the list again, or give its xlsx file",
				"第 %d 行的学号是 %s，部分数字已被电子表格舍去：请重新导出名单，或改用 xlsx 文件", i+1, s.Number)
		}
		// A remark, such as a signature or the next class's title, fills one cell of its line.
		isRemark := filled(row) == 1 && (strings.ContainsAny(s.Label(), ":：#") || c[number] >= 0 && c[name] >= 0 && s.Name == "" && !isID(s.Number))
		switch {
		case isRemark && s.Label() != "":
			t.notes = append(t.notes, notAStudent(i, s.Label()))
		case s.Label() != "":
			t.students = append(t.students, s)
		}
	}
	return nil
}

func notAStudent(i int, text string) locale.Text {
	return locale.F("line %d was not taken for a student: %.60s", "第 %d 行未被当作学生：%.60s", i+1, text)
}

// fullName puts a Chinese family name first.
func fullName(given, family string) string {
	if strings.ContainsFunc(family, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
		return family + given
	}
	return strings.TrimSpace(given + " " + family)
}

// plainID undoes what spreadsheets do to an id, and what exports do to stop them.
func plainID(cell string) string {
	cell = strings.TrimSuffix(strings.TrimSuffix(strings.Trim(norm.NFKC.String(cell), `'="#`), ".00"), ".0")
	if slices.Contains([]string{"", "na", "nan", "null", "none", "无", "暂无", "ref", "value", "div0"}, title(cell)) {
		return ""
	}
	if grouped().MatchString(cell) {
		return title(cell)
	}
	return cell
}

// wholeNumber writes out a workbook's 2.023001E6, which has all its digits.
func wholeNumber(value string) string {
	if x, err := strconv.ParseFloat(value, 64); err == nil && x < 1e15 && exponent().MatchString(value) && strings.Contains(value, ".") {
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	return value
}
