package roster

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
)

func read(t *testing.T, data []byte) string {
	path := filepath.Join(t.TempDir(), "r")
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	students, notes, err := Read(path, encoding.Nop)
	if err != nil {
		return err.Error()
	}
	var list []string
	for _, s := range students {
		list = append(list, strings.TrimRight(s.Label()+"@"+s.Canvas+s.Moodle, "@"))
	}
	for _, note := range notes {
		list = append(list, strings.Replace(note.EN, path, "", 1))
	}
	return strings.Join(list, "; ")
}

func TestRosters(t *testing.T) {
	const two = "2023001-张三; 2023002-李四"
	for text, want := range map[string]string{
		"学号,姓名\n2023001,张三\n2023002,李四\n":     two,
		"2023001,张三\n2023002,李四":              two,
		"1,2,3\n1,2023001,张三\n2,2023002,李四\n": two,
		"1,2023001,张三,男\n2,2023002,李四,男\n":    two,
		"计算智能 学生名单,,\n\n序号,学　号,姓 名\n1,2023001,张三\n2,２０２３００２,李四\n合计,2,\n":    two,
		"Number;Student Number;Name\r\n1;2023001;张三\r\n2;2023002;李四\r\n":    two,
		"Number,Matric,Name\n1001,2023001,张三\n1002,2023002,李四\n":            two,
		"ID,学号 (Student ID),姓,名\n1,'2023001,张,三\n2,=\"2023002\",李,四\n共2人\n": two,
		"Number\tName\n2023001\t张三\n2023002.0\t李四\n2023001\t张三\n":           two,
		"学号,姓名,,学号,姓名\n2023001,张三,,2023002,李四\n":                            two,
		"学号,姓名\n2023001,张三\n二班\n姓名,学号\n李四,2023002\n":                        two + `; the roster : line 3 was not taken for a student: 二班`,

		"序号,考籍号,姓名,手机,成绩\n1,2023001,张三,13800000001,100\n2,2023002,李四,13800000002,99\n": two + `; the roster : the column "考籍号" was taken for the student numbers`,
		"Code,Name,Code,Name\n2023001,张三,2023002,李四\n":                                 two + `; the roster : the column "Code" was taken for the student numbers`,
		"Matrícula,Alumno\n2023001,张三\n2023002,李四\n":                                   two + "; the roster : line 1 was not taken for a student: Matrícula Alumno",
		"Code,Card,Name\n2023001,88001,张三\n":                                           `张三; the roster : only the names were read: call the column of student numbers "id", if it is one of "Code", "Card"`,
		"Name,Year\n张三,2023\n李四,2023\n":                                                "张三; 李四",

		"First name,Last name,ID number,Email address\nJane,Doe,,j@x.test\nJo,Sum,,k@x.test\n": "Jane Doe; Jo Sum",
		"姓名,学号,序号\n张三,N/A,1\n李四,-,2\n,2,合计\n":                                                  "张三; 李四",
		"student\ncy\nDi Wu\n":   "cy; Di Wu",
		"id,name\n1,Ann\n2,Bo\n": "1-Ann; 2-Bo",
		"Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (55)\n,,,,,Manual Posting\n    Points Possible,,,,,19\n\"Doe, Jane\",101,007,jd,A,\n\"Student, Test\",9,,x,A,\n": "007-Doe, Jane@101",
		"Identifier,Full name,Grade\nParticipant 12,Jane Doe,\n": "Jane Doe@12",

		"学号,2023001,2023002\n姓名,张三,李四\n":                                                 "2023001-张三; 2023002-李四",
		",Class list\n,No,1,2\n,First name,Jane,Jo\n,Last name,Doe,Sum\n,ID,1001,1002\n": "1001-Jane Doe; 1002-Jo Sum",
		"姓名,张三,李四,王五\n":                                                                  "张三; 李四; 王五",
		"id,2023001,2023002\n":                                                           "2023001; 2023002",

		"id,name\n2.02301E+11,Ann\n":  "line 2 has the id 2.02301E+11",
		"id,name\n5,Ann\n5,Bo\n":      "5 is the id of both Ann and Bo",
		"id,name\n5,\"Ann\n6,Bo\n":    "line 2 has a quotation mark",
		"\xd1\xa7\xba\xc5,x\n1,2\n":   "--roster-encoding gbk",
		"colour,shape\nred,round\n":   `calls a column "id" or "name"`,
		"<table><tr><td>学号</td></tr>": "save it as xlsx",
	} {
		if got := read(t, []byte(text)); got != want && (!strings.HasPrefix(got, "cannot read") || !strings.Contains(got, want)) {
			t.Errorf("%q:\ngot  %s\nwant %s", text, got, want)
		}
	}
}

func TestWorkbook(t *testing.T) {
	book := excelize.NewFile()
	defer book.Close()
	padded, _ := book.NewStyle(&excelize.Style{CustomNumFmt: new("0000000")})
	for name, rows := range map[string][][]any{
		"Sheet1": {{"名单"}, {"学号", "姓名"}, {23002, "张三"}}, "二班": {{"姓名", "学号"}, {"李四", 202300200001}}, "说明": {{"请勿外传"}},
	} {
		_, _ = book.NewSheet(name)
		for i, row := range rows {
			_ = book.SetSheetRow(name, fmt.Sprint("A", i+1), &row)
		}
	}
	_ = book.SetCellStyle("Sheet1", "A3", "A3", padded)
	data, _ := book.WriteToBuffer()
	if got := read(t, data.Bytes()); !strings.HasPrefix(got, `0023002-张三; 202300200001-李四; the roster : the sheet "说明" was not read`) {
		t.Error(got)
	}
}

func FuzzRoster(f *testing.F) {
	f.Add("序号,学号,姓名,学号\n1,2023001,张三\n合计\n")
	f.Add("Student,ID,Section\n1,2,3\n\"a\",,\n")
	f.Fuzz(func(t *testing.T, text string) {
		if read(t, []byte(text)) == "" {
			t.Error("neither students nor a reason")
		}
	})
}
