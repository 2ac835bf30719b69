// Package roster reads the list of a class as registrars and course sites
// export it. It finds the columns by their titles, wherever those stand.
package roster

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/classroom/sheet"
)

const maxSize = 32 << 20

// A Student is a line of a roster. Any field may be empty, but not all.
type Student struct {
	Number string `json:"number,omitempty"` // the university's
	Name   string `json:"name,omitempty"`
	Login  string `json:"login,omitempty"`
	Email  string `json:"email,omitempty"`
	Canvas string `json:"canvas,omitempty"` // Canvas's own id for the user
	Moodle string `json:"moodle,omitempty"` // the participant number in one assignment
}

// Label names a student who has handed in nothing.
func (s Student) Label() string {
	return cmp.Or(strings.Trim(s.Number+"-"+s.Name, "-"), s.Login, s.Email)
}

// Load returns the sheets of a CSV or xlsx file, as they display their cells.
func Load(path string, from encoding.Encoding) ([]sheet.Grid, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxSize {
		return nil, locale.F("it is larger than the limit of %d MB", "文件超过了 %d MB 的上限", maxSize>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if sheet.IsWorkbook(data) {
		return workbook(data)
	}
	text, err := sheet.Decode(data, from)
	if errors.Is(err, sheet.ErrEncoding) {
		return nil, locale.F(`it is not text in the expected encoding: add --roster-encoding gbk for a file from Chinese Windows, or save it as "CSV UTF-8"`,
			"它的编码与预期不符：中文 Windows 保存的文件请加上 --roster-encoding gbk，或另存为“CSV UTF-8”")
	}
	// Many registrars' "xls" files are such pages.
	if strings.HasPrefix(strings.TrimSpace(text), "<") {
		return nil, locale.F("it is a web page or XML, whatever its name: open it in a spreadsheet program, and save it as xlsx",
			"它其实是网页或 XML 文件：请用电子表格软件打开，再另存为 xlsx")
	}
	grid, err := sheet.ReadCSV(text)
	return []sheet.Grid{grid}, err
}

// workbook takes a number as it is shown only if that pads it with zeros. Other
// formats, such as 2.02E+11, hide digits.
func workbook(data []byte) ([]sheet.Grid, error) {
	grids, err1 := sheet.ReadWorkbook(data, false)
	shown, err2 := sheet.ReadWorkbook(data, true)
	if err := cmp.Or(err1, err2); err != nil {
		return nil, err
	}
	for g, grid := range grids {
		for i, row := range grid.Rows[:min(len(grid.Rows), len(shown[g].Rows))] {
			for j, value := range row {
				row[j] = wholeNumber(value)
				if text := sheet.Cell(shown[g].Rows[i], j); strings.TrimLeft(text, "0") == row[j] {
					row[j] = text
				}
			}
		}
	}
	return grids, nil
}

// Read returns the students on all sheets of a file, and notes on what it left out.
func Read(path string, from encoding.Encoding) (students []Student, notes []locale.Text, err error) {
	grids, err := Load(path, from)
	if err == nil {
		students, notes, err = fromGrids(grids)
	}
	if err != nil {
		return nil, nil, locale.F("cannot read the roster %s: %v", "无法读取名单 %s：%v", path, err)
	}
	for i, note := range notes {
		notes[i] = locale.F("the roster %s: %v", "名单 %s：%v", path, note)
	}
	return students, notes, nil
}

func fromGrids(grids []sheet.Grid) (students []Student, notes []locale.Text, err error) {
	grids = slices.DeleteFunc(grids, func(g sheet.Grid) bool {
		return !slices.ContainsFunc(g.Rows, func(row []string) bool { return filled(row) > 0 })
	})
	for _, g := range grids {
		var t table
		if !g.Hidden {
			if err := t.read(upright(g.Rows)); err != nil {
				return nil, nil, err
			}
		}
		if len(t.students) == 0 {
			notes = append(notes, locale.F("the sheet %q was not read: it is hidden, or has no column of ids or names",
				"未读取工作表 %q：它是隐藏的，或者没有学号或姓名列", g.Name))
		}
		students, notes = append(students, t.students...), append(notes, t.notes...)
	}
	if len(students) == 0 {
		return nil, nil, locale.F(`it needs a line that calls a column "id" or "name", and students below that`, "其中应有一行标明“学号”或“姓名”列，其下是各位学生")
	}
	students, err = Distinct(students)
	return students, notes, err
}

// Distinct lists once each student whom a number or an account shows to be listed twice.
func Distinct(students []Student) (list []Student, err error) {
	places := map[string]int{}
	for _, s := range students {
		key := cmp.Or(s.Number, s.Login, s.Email, s.Canvas, s.Moodle)
		i, seen := places[key]
		if !seen || key == "" {
			places[key], list = len(list), append(list, s)
			continue
		}
		first := &list[i]
		if first.Name != "" && s.Name != "" && letters(first.Name) != letters(s.Name) {
			return nil, locale.F("%s is the id of both %s and %s: correct one of them", "%[2]s 和 %[3]s 的学号都是 %[1]s：请改正其中之一", key, first.Name, s.Name)
		}
		first.Name, first.Canvas, first.Moodle = cmp.Or(first.Name, s.Name), cmp.Or(first.Canvas, s.Canvas), cmp.Or(first.Moodle, s.Moodle)
	}
	return list, nil
}

// letters returns the letters of a name in order of the alphabet, so that "Doe, Jane" is "Jane Doe".
func letters(text string) string {
	return strings.Join(slices.Sorted(slices.Values(strings.Split(title(text), ""))), "")
}
