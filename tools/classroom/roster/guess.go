package roster

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/labbook/labbook/kernel/lazy"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/classroom/sheet"
)

// Other numbers that a list has one of for each student.
var notAnID = lazy.Regexp(`phone|mobile|cell|tel|birth|date|dob|zip|post|passport|qq|手机|电话|联系|身份证|证件|出生|日期|邮编|微信|宿舍|银行`)

// guessNumbers finds the ids by their look in lists whose header has no known title for
// them. It says which column it took, or that there were several to choose from.
func guessNumbers(lists []columns, row []string, below [][]string) (note locale.Text) {
	var found []int
	var names []string
	for j := range row {
		ids := map[string]bool{}
		for _, line := range below {
			if id := plainID(sheet.Cell(line, j)); len(id) > 3 && isID(id) {
				ids[id] = true
			}
		}
		cell := sheet.Cell(row, j)
		if _, _, known := roleOf(cell); !known && j != lists[0][moodle] && 4*len(ids) > 3*filledIn(below, j) && 3*len(ids) > len(below) && !notAnID().MatchString(title(cell)) {
			found, names = append(found, j), append(names, strconv.Quote(cell))
		}
	}
	switch names = slices.Compact(names); {
	case found == nil || slices.ContainsFunc(lists, func(c columns) bool { return c[number] >= 0 }):
		return note
	case len(found) != len(lists) || len(names) > 1:
		return locale.F(`only the names were read: call the column of student numbers "id", if it is one of %s`,
			"只读取了姓名：如果 %s 中有一列是学号，请把它的标题改为“学号”", strings.Join(names, ", "))
	}
	for i, j := range found {
		lists[i][number] = j
	}
	return locale.F("the column %s was taken for the student numbers", "已把 %s 列当作学号", names[0])
}

// untitled finds the ids and names by their look, in a list that has no titles
// or only 1, 2, 3. It gives up if two columns could be the ids.
func untitled(rows [][]string) []columns {
	c, width := noColumns(), 0
	for _, row := range rows {
		width = max(width, len(row))
	}
	for j := range width {
		ids, words, distinct := 0, 0, map[string]bool{}
		for _, row := range rows {
			cell := sheet.Cell(row, j)
			if distinct[cell] = true; isID(cell) {
				ids++
			} else if cell != "" && !strings.ContainsAny(cell, "0123456789@") {
				words++
			}
		}
		switch {
		case counts(rows, j):
			c[serial] = j
		case 2*len(distinct) <= len(rows):
		case 2*ids > len(rows) && c[number] >= 0:
			return nil
		case 2*ids > len(rows):
			c[number] = j
		case 2*words > len(rows) && c[name] < 0:
			c[name] = j
		}
	}
	if c[number] < 0 && (c[serial] < 0 || c[name] < 0) {
		return nil
	}
	return []columns{c}
}

func isID(cell string) bool {
	digits := strings.TrimFunc(cell, func(r rune) bool { return r < unicode.MaxASCII && unicode.IsLetter(r) })
	return len(digits) >= 3 && strings.Trim(digits, "0123456789") == ""
}
