package roster

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/labbook/labbook/tools/classroom/sheet"
)

// A role is what a column holds.
type role int

const (
	number role = iota
	name
	given
	family
	login
	email
	canvas
	moodle
	serial // a line's place in the list, unless nothing else can be its id
	roles
)

// titles lists each role's titles, the surest first.
var titles = [roles]string{
	number: "学号 學號 学生学号 学号工号 学工号 学籍号 sisuserid studentid studentnumber studentno studentidnumber idnumber orgdefinedid sid " +
		"学生证号 学生编号 studentcode universityid matric matricno matricnumber regno admissionnumber enrollmentnumber candidatenumber " +
		"matriculationnumber matrikelnummer registrationnumber rollnumber rollno 学籍番号 학번 id userid uid 考号 工号",
	name:   "姓名 学生姓名 真实姓名 fullname studentname name student 学生 全名 氏名 vollständigername nombrecompleto nomcomplet",
	given:  "firstname givenname givennames forename first 名 名字 vorname prénom nombre",
	family: "lastname surname familyname last 姓 姓氏 nachname nom nomdefamille apellidos",
	login:  "sisloginid username login loginid netid 用户名 账号",
	email:  "email emailaddress mail 邮箱 电子邮件 电子邮件地址 电子邮箱 email地址",
	serial: "number 编号 no nr 序号",
}

// title reduces a cell to what tells one title from another.
func title(cell string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKC.String(cell))
}

// roleOf also reads titles such as "学号 (Student ID)", by their parts. A lower rank is surer.
func roleOf(cell string) (r role, rank int, ok bool) {
	if len(cell) > 80 || strings.ContainsAny(cell, "0123456789") {
		return 0, 0, false
	}
	for _, part := range append([]string{cell}, strings.FieldsFunc(cell, func(c rune) bool { return strings.ContainsRune("()（）/\n", c) })...) {
		for r, list := range titles {
			if rank := slices.Index(strings.Fields(list), title(part)); rank >= 0 {
				return role(r), rank, true
			}
		}
	}
	return 0, 0, false
}

// columns holds the place of each role, or -1.
type columns [roles]int

func noColumns() (c columns) {
	for r := range c {
		c[r] = -1
	}
	return c
}

// header returns the lists that a row heads, side by side, or nil if it heads none.
func header(row []string, below [][]string) (lists []columns) {
	var ranks [roles]int
	var seen []string
	for j := range row {
		cell := sheet.Cell(row, j)
		r, rank, ok := roleOf(cell)
		if !ok {
			continue
		}
		// A title that comes again starts the next list.
		if lists == nil || slices.Contains(seen, title(cell)) {
			lists, seen = append(lists, noColumns()), nil
		}
		seen = append(seen, title(cell))
		if title(cell) == "id" && isCanvas(row) {
			r = canvas
		}
		// Sites export a column for the student number even where nobody has one.
		c := &lists[len(lists)-1]
		if c[r] < 0 || isBlank(below, c[r]) || !isBlank(below, j) && (rank < ranks[r] && !counts(below, j) || counts(below, c[r])) {
			c[r], ranks[r] = j, rank
		}
	}
	for i := range lists {
		c := &lists[i]
		if c[number] < 0 && c[serial] >= 0 && title(row[c[serial]]) != "序号" && !counts(below, c[serial]) {
			c[number] = c[serial]
		}
		// "Name" beside "Surname" is the given name, and "Name" beside "Vorname" the family's.
		if title(sheet.Cell(row, c[name])) == "name" && (c[given] < 0) != (c[family] < 0) {
			if c[given] < 0 {
				c[given], c[name] = c[name], -1
			} else {
				c[family], c[name] = c[name], -1
			}
		}
	}
	if len(lists) == 1 && len(below) > 0 && Participant(sheet.Cell(below[0], 0)) != "" && !slices.Contains(lists[0][:], 0) {
		lists[0][moodle] = 0
	}
	return slices.DeleteFunc(lists, func(c columns) bool { return max(c[number], c[name], c[given], c[family], c[login], c[email]) < 0 })
}

// isCanvas knows the header of Canvas's gradebook, whose "ID" is not the student number.
func isCanvas(row []string) bool {
	has := func(want string) bool {
		return slices.ContainsFunc(row, func(cell string) bool { return title(cell) == want })
	}
	return has("sisuserid") || has("sisloginid") || title(row[0]) == "student" && sheet.Cell(row, 1) == "ID" && has("section")
}

// Participant returns the number in the first cell of a line of Moodle's grading
// worksheet. That is "Participant 12", in the site's language.
func Participant(cell string) string {
	word := strings.TrimRight(cell, "0123456789")
	if len(word) < len("参与") || strings.ContainsAny(word, "0123456789") {
		return ""
	}
	return cell[len(word):]
}

func isBlank(rows [][]string, j int) bool { return filledIn(rows, j) == 0 }

func filledIn(rows [][]string, j int) (n int) {
	for _, row := range rows {
		n += min(len(sheet.Cell(row, j)), 1)
	}
	return n
}

// counts reports whether a column only numbers the lines.
func counts(rows [][]string, j int) bool {
	last, lines := 0, 0
	for _, row := range rows {
		if n, err := strconv.Atoi(sheet.Cell(row, j)); err == nil {
			if n > 999 || row[j][0] == '0' || lines > 0 && n != last+1 && n != 1 {
				return false
			}
			last, lines = n, lines+1
		}
	}
	return lines > 0
}
