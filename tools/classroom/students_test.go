package classroom

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/classroom/record"
	"github.com/labbook/labbook/tools/export/enclosure"
	"github.com/labbook/labbook/tools/testing/must"
)

// place adds a run's files to a record, and returns the term's rows without marking them.
func place(t testing.TB, o Options, r *record.Record) []*record.Row {
	t.Helper()
	must.Get(o.enrol(r))
	must.Get(o.collect(t.Context(), r))
	rows := slices.Concat(r.Rows(must.Get(r.Students()))...)
	for _, f := range r.Files {
		if f.Fate == (locale.Text{}) {
			t.Errorf("%s was skipped silently", f.Name())
		}
	}
	return rows
}

// who gives each row's student, their number on the roster, a question mark if the
// teacher must decide, and the file that counts or else the status.
func who(t *testing.T, o Options) string {
	var list []string
	for _, r := range place(t, o, record.New()) {
		text, what := r.Student.Label, string(r.Status())
		if r.Student.Listed != nil && r.Student.Number != "" && len(r.Files) > 0 {
			text += "=" + r.Student.Number
		}
		if slices.ContainsFunc(r.Files, func(f *record.File) bool { return f.InDoubt() }) {
			text += "?"
		}
		if r.File != nil {
			what = r.File.Path[len(r.File.Path)-1]
		}
		list = append(list, text+":"+what)
	}
	return strings.Join(list, ", ")
}

func TestLayouts(t *testing.T) {
	a := copyWith()
	blank := must.Get(sums.Chapters[0].Lesson(locale.English)).Text()
	for _, c := range []struct {
		name          string
		files         tree
		args, pattern string
		want          string
	}{
		{"a file each", tree{"c/ann.md": a, "c/bo.txt": a}, "c", "", "ann:ann.md, bo:bo.txt"},
		{"a folder each", tree{"c/ann/x.md": a, "c/bo.li/deep/y": a, "c/bo.li/z.pdf": "%PDF\x00"}, "c", "", "ann:x.md, bo.li:y"},
		{"a zip each", tree{"c/ann.zip": tree{"x.md": a}.zip(), "c/bo.zip": tree{"x.zip": tree{"x.md": a}.zip()}.zip()}, "c", "", "ann:x.md, bo:x.md"},
		{"a zipped folder", tree{"c.zip": tree{"c/ann/x.md": a, `c\bo\x.md`: a, "__MACOSX/c/._ann": "\x00", "c/.DS_Store": ""}.zip()}, "c.zip", "", "ann:x.md, bo:x.md"},
		{"a class of one", tree{"c/ann/x.md": a}, "c", "", "ann:x.md"},
		{"one file", tree{"ann.md": a}, "ann.md", "", "ann:ann.md"},
		{"one student's zip", tree{"ann.zip": tree{"01-sums.md": a}.zip()}, "ann.zip", "", "ann:01-sums.md"},
		{"an argument each", tree{"ann/x.md": a, "bo/x.md": a}, "ann bo", "", "ann:x.md, bo:x.md"},
		{"Canvas", tree{"c.zip": tree{
			"doejane_101_900_lab_1_2_b.md": a, "doejane_LATE_101_1000_a.md": a, "doejane_102_7_c.md": a, "van_dam_103_8_d.pdf": "%PDF\x00",
		}.zip()}, "c.zip", "", "doejane_101:doejane_LATE_101_1000_a.md, doejane_102:doejane_102_7_c.md, van_dam_103:unreadable"},
		{"Moodle", tree{"c.zip": tree{
			"Ann Lee_11_assignsubmission_file/x.md": a, "Bo_12_assignsubmission_file_/x.md": a, "José_13_assignsubmission_file_1_2_x.md": a,
		}.zip()}, "c.zip", "", "Ann Lee_11:x.md, Bo_12:x.md, José_13:José_13_assignsubmission_file_1_2_x.md"},
		{"Chaoxing", tree{"2024-计算智能.zip": tree{
			"00123-张三.zip": tree{"一.md": a}.zipAs(true), "00123-张三-2.zip": tree{"二.md": a}.zipAs(true), "00124-郑伟.zip": tree{"三.md": a}.zip(),
		}.zipAs(true)}, "2024-计算智能.zip", "", "00123-张三:二.md, 00124-郑伟:三.md"},
		{"a short student number", tree{"c/007-张三.zip": tree{"x.md": a}.zip(), "c/007-张三-2.zip": tree{"y.md": a}.zip()}, "c", "", "007-张三:y.md"},
		{"another's name inside one's own zip", tree{
			"c/00123-ann.zip": tree{"x.md": a}.zip(), "c/00124-bo.zip": tree{"../00123-ann-9.zip": tree{"y.md": a}.zip()}.zip(),
		}, "c", "", "00123-ann:x.md, 00124-bo:y.md"},
		{"the same file name in two folders", tree{"c/ann/lab_1_2_x.md": a, "c/bo/lab_1_2_x.md": a}, "c", "", "ann:lab_1_2_x.md, bo:lab_1_2_x.md"},
		{"a blank copy and a backup", tree{"c/ann/a.md": a, "c/ann/later.md": blank, "c/ann/.labbook/backup.md": a, "c/bo.md": a}, "c", "", "ann:a.md, bo:bo.md"},
		{"nothing but ignored files", tree{"c.zip": tree{"ann/x.md": a, "ann/figures/": "", "bo/.DS_Store": "", "cy/": "", "di.zip": tree{}.zip()}.zip()}, "c.zip", "",
			"ann:x.md, bo:unreadable, cy:unreadable, di:unreadable"},
		{"a year, not a student number", tree{"c/2024-ann.zip": tree{"x.md": a}.zip(), "c/2024-bo.zip": tree{"x.md": a}.zip()}, "c", "", "2024-ann:x.md, 2024-bo:x.md"},
		{"a class named like a student", tree{"c/cs101-lab.zip": tree{"ann_1_2_x.md": a, "bo_3_4_x.md": a}.zip()}, "c", "", "ann_1:ann_1_2_x.md, bo_3:bo_3_4_x.md"},
		{"a pattern that drops what tells accounts apart", tree{"c/Li_1_assignsubmission_file/x.md": a, "c/Li_2_assignsubmission_file/y.md": a}, "c", `(?P<name>\w\w)_\d_`,
			"c/Li?:x.md, c/Li #2?:y.md"},
		{"a pattern", tree{"c/hw1 (007) ann.md": a, "c/odd.md": a}, "c", `\((?P<id>\d+)\) (?P<name>\w+)`, "ann_007:hw1 (007) ann.md, odd:odd.md"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Chdir(c.files.write(t))
			o := options(t, strings.Fields(c.args)...)
			o.Pattern = c.pattern
			if got := who(t, o); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestNobodyIsMergedOrAssignedOnWeakEvidence(t *testing.T) {
	a := copyWith()
	signed := func(number, name string) string { return sign(a, number, name) }
	const chinese = "学号,姓名\n2023001,张三\n2023002,李四\n"
	for _, c := range []struct {
		name, roster, args string
		files              tree
		want               string
	}{
		{"Moodle's number is not the roster's", "id,name\n1001,Ann Lee\n1002,Bo Chen\n", "c",
			tree{"c/Ann Lee_1002_assignsubmission_file/x.md": a, "c/Bo Chen_1001_assignsubmission_file/y.md": a, "c/Cy_1003_assignsubmission_onlinetext/onlinetext.html": "hi"},
			"Ann Lee_1002=1001:x.md, Bo Chen_1001=1002:y.md, Cy_1003:unreadable"},
		{"nor is Canvas's", "id,first name,last name\n101,José,Núñez\n102,Jane,Doe\n", "c",
			tree{"c/doejane_101_900_a.md": a, "c/nun\u0303ezjose\u0301_102_901_b.md": a},
			"doejane_101=102:doejane_101_900_a.md, nuñezjosé_102=101:nun\u0303ezjose\u0301_102_901_b.md"},
		{"Canvas's own roster tells namesakes apart", "Student,ID,SIS User ID,Section\n    Points Possible,,,\n\"Li, Wei\",7,2023001,A\n\"Li, Wei\",8,2023002,A\n", "c",
			tree{"c/liwei_8_90_a.md": a, "c/liwei_7_91_b.md": a}, "liwei_7=2023001:liwei_7_91_b.md, liwei_8=2023002:liwei_8_90_a.md"},
		{"namesakes on Moodle", chinese, "c", tree{"c/张三_5_assignsubmission_file/x.md": a, "c/张三_6_assignsubmission_file/y.md": a},
			"2023001-张三:missing, 2023002-李四:missing, 张三_5?:x.md, 张三_6?:y.md"},
		{"namesakes who signed", "学号,姓名\n2023001,张三\n2023002,张三\n", "c",
			tree{"c/张三_5_assignsubmission_file/x.md": signed("2023002", "张三"), "c/张三_6_assignsubmission_file/y.md": signed("2023001", "张三")},
			"张三_5=2023002:x.md, 张三_6=2023001:y.md"},
		{"blind marking", "", "c", tree{"c/Participant_5_assignsubmission_file/x.md": a, "c/参与者_6_assignsubmission_file/y.md": a}, "Participant_5:x.md, 参与者_6:y.md"},
		{"a number that the roster lacks", chinese, "c", tree{"c/2022777-李四.zip": tree{"x.md": a}.zip(), "c/2023001-张三.zip": tree{"y.md": a}.zip()},
			"2022777-李四?:x.md, 2023001-张三=2023001:y.md, 2023002-李四:missing"},
		{"a number that is someone else's", chinese, "c", tree{"c/2023001-李四.md": a, "c/2023001-张三.md": a},
			"2023001-张三=2023001:2023001-张三.md, 2023001-李四?:2023001-李四.md, 2023002-李四:missing"},
		{"one number, two names", "", "c", tree{"c/2023001-李四.md": a, "c/2023001-张三.md": a}, "2023001-张三?:2023001-张三.md, 2023001-李四?:2023001-李四.md"},
		{"names with Canvas's shape", "", "c", tree{"c/lab_1_2023001_a.md": a, "c/lab_1_2023002_b.md": a},
			"lab_1_2023001_a:lab_1_2023001_a.md, lab_1_2023002_b:lab_1_2023002_b.md"},
		{"and a course's code", chinese, "c", tree{"c/cs_101_2023001_a.md": a, "c/cs_101_2023002_b.md": a},
			"cs_101_2023001_a=2023001:cs_101_2023001_a.md, cs_101_2023002_b=2023002:cs_101_2023002_b.md"},
		{"a year first", chinese, "c", tree{"c/2026-lab1-2023001.zip": tree{"x.md": a}.zip(), "c/2026-lab1-2023002.zip": tree{"y.md": a}.zip()},
			"2026-lab1-2023001=2023001:x.md, 2026-lab1-2023002=2023002:y.md"},
		{"Canvas's groups", "", "c", tree{"c/team_2_201_9001_a.md": a, "c/team_2_202_9002_b.md": a, "c/team_3_LATE_203_9003_1_c.md": a},
			"team_2_201:team_2_201_9001_a.md, team_2_202:team_2_202_9002_b.md, team_3_203:team_3_LATE_203_9003_1_c.md"},
		{"Canvas, anonymous and text", "", "c", tree{"c/anon_Ab3xZ_7_a.md": a, "c/LATE_anon_Ab3xZ_9_b.md": a, "c/anon_12345_8_c.md": a, "c/doe_104_text.html": "x", "c/doe_104_6_d.md": a},
			"anon_12345:anon_12345_8_c.md, anon_Ab3xZ:LATE_anon_Ab3xZ_9_b.md, doe_104:doe_104_6_d.md"},
		{"Blackboard", "Last Name,First Name,Username,Student ID\nDoe,Jo,j_doe,2023001\nDoe,Kim,k_doe,2023002\n", "c", tree{
			"c/Lab_1_j_doe_attempt_2026-03-01-09-00-00_z.md": a, "c/Lab_1_j_doe_attempt_2026-03-02-09-00-00_a.md": a,
			"c/Lab_1_j_doe_attempt_2026-03-02-09-00-00.txt": "Name: Jo", "c/Lab_1_k_doe_尝试_2026-03-01-10-00-00_b.md": a,
		}, "j_doe=2023001:Lab_1_j_doe_attempt_2026-03-02-09-00-00_a.md, k_doe=2023002:Lab_1_k_doe_尝试_2026-03-01-10-00-00_b.md"},
		{"Brightspace", "", "c", tree{"c/11-70 - Ann Lee - Mar 1, 2026 1105 AM/x.md": a, "c/11-70 - Ann Lee - Mar 1, 2026 905 AM/y.md": a, "c/12-70 - Bo - Mar 1, 2026 905 AM - z.md": a},
			"Ann Lee_11:x.md, Bo_12:12-70 - Bo - Mar 1, 2026 905 AM - z.md"},
		{"classes in folders", "", "c", tree{"c/class1/a/x.md": a, "c/class1/b/y.md": a, "c/class2/d/z.md": a, "c/软件1班/张三.md": a}, "a:x.md, b:y.md, d:z.md, 张三:张三.md"},
		{"a late folder", "", "c", tree{"c/ann.md": a, "c/bo.md": a, "c/late/cy.md": a}, "ann:ann.md, bo:bo.md, cy:cy.md"},
		{"late work of someone on the roster", chinese, "c", tree{"c/张三.md": a, "c/李四.md": a, "c/补交/张三 最终版.md": a}, "张三=2023001:张三 最终版.md, 李四=2023002:李四.md"},
		{"namesakes in two classes", "", "class1 class2", tree{"class1/张三.md": a, "class1/bo.md": a, "class2/张三.md": a}, "bo:bo.md, class1/张三?:张三.md, class2/张三?:张三.md"},
		{"a folder that may be a class", "", "c", tree{"c/tue/ann.md": a, "c/tue/bo.md": a, "c/cy/x.md": a}, "ann?:ann.md, bo?:bo.md, cy:x.md"},
		{"a student's own versions", "", "c", tree{"c/ann/v1/01-sums.md": a, "c/ann/v2/01-sums.md": a, "c/bo/draft.md": a, "c/bo/final.md": a, "c/bo/fig20301.png": "x"}, "ann:01-sums.md, bo:final.md"},
		{"e-mail", chinese, "c", tree{"c/2023001-张三.zip": tree{"x.md": a}.zip(), "c/2023001.md": a, "c/2023001(1).md": a, "c/2023002李四实验一.md": a},
			"2023001=2023001:2023001(1).md, 2023002李四实验一=2023002:2023002李四实验一.md"},
		{"e-mail with no roster", "", "c", tree{"c/2023001.md": a, "c/2023001 (1).md": a, "c/2023003王五.md": a, "c/王五.pdf": "%PDF\x00"}, "2023001:2023001 (1).md, 2023003王五:2023003王五.md, 王五?:unreadable"},
		{"copies that keep labbook's name", chinese, "c", tree{"c/01-sums.md": signed("2023002", ""), "c/01-sums(1).md": signed("", "张三"), "c/01-sums(2).md": a},
			"01-sums(2)?:01-sums(2).md, 2023001-张三=2023001:01-sums(1).md, 2023002-李四=2023002:01-sums.md"},
		{"a friend's copy", chinese, "c", tree{"c/2023001.md": signed("2023001", "张三"), "c/2023002.md": signed("2023001", "张三")},
			"2023001=2023001:2023001.md, 2023002?:2023002.md, 2023002-李四:missing"},
		{"a friend's copy on a site", chinese, "c", tree{"c/李四_5_assignsubmission_file/x.md": signed("2023001", "张三")}, "2023001-张三:missing, 李四_5=2023002?:x.md"},
		{"a monitor's zip of zips", chinese, "c", tree{
			"c/2023001-张三.zip": tree{"2023001张三.zip": tree{"x.md": a}.zip(), "2023002李四.zip": tree{"y.md": a}.zip()}.zip(), "c/2023009-赵六.zip": tree{"z.md": a}.zip(),
		}, "2023001张三=2023001:x.md, 2023002李四=2023002:y.md, 2023009-赵六:z.md"},
		{"a class whose name has a number", "", "c", tree{"c/20230101班.zip": tree{"张三.md": a, "李四.md": a}.zip(), "c/20230102班.zip": tree{"王五.md": a}.zip()}, "张三:张三.md, 李四:李四.md, 王五:王五.md"},
		{"a monitor's zip of names", "", "c", tree{"c/2023001-张三.zip": tree{"张三.md": a, "李四.md": a}.zip(), "c/2023009-赵六.zip": tree{"mine.md": a, "spare.md": a}.zip()},
			"2023009-赵六:spare.md, 张三?:张三.md, 李四?:李四.md"},
		{"e-mail beside a site's download", chinese, "c 2023001.md 李四.md", tree{
			"c/张三_5_assignsubmission_file/x.md": a, "c/李四_6_assignsubmission_file/y.md": a, "2023001.md": a, "李四.md": a,
		}, "2023001=2023001:x.md, 李四=2023002:y.md"},
		{"a namesake in a class whose roster is not given", chinese, "class1 class2", tree{"class1/2023001-张三.md": a, "class1/李四.md": a, "class2/张三.md": a, "class2/王五.md": a},
			"2023001-张三=2023001:2023001-张三.md, 张三?:张三.md, 李四=2023002:李四.md, 王五:王五.md"},
		{"a number and a date, in Canvas's shape", chinese, "c", tree{"c/张三_2023001_20260301_a.md": a, "c/李四_2022777_20260302_a.md": a},
			"2023002-李四:missing, 张三_2023001_20260301_a=2023001:张三_2023001_20260301_a.md, 李四_2022777_20260302_a?:李四_2022777_20260302_a.md"},
		{"a signed copy called anything", "id,name\n2023001,Ann Lee\n2023002,Bo Chen\n", "c", tree{
			"c/whatever.md": signed("2023001", "Ann Lee"), "c/Bo Chen.md": signed("2023002", "Bo Chen"), "c/visitor.md": signed("2023002", "Bo Chen"),
		}, "2023001-Ann Lee:missing, Bo Chen=2023002:Bo Chen.md, visitor?:visitor.md, whatever?:whatever.md"},
		{"a pair", chinese, "c", tree{"c/2023001_2023002.md": a}, "2023001-张三:missing, 2023001_2023002?:2023001_2023002.md, 2023002-李四:missing"},
		{"numbers that could be dates", "", "c", tree{"c/tue/20230101/x.md": a, "c/tue/20230102/y.md": a, "c/cy.md": a}, "20230101?:x.md, 20230102?:y.md, cy:cy.md"},
		{"a class's number and a seat", "", "c", tree{"c/230101-01.md": a, "c/230101-02.md": a}, "230101-01?:230101-01.md, 230101-02?:230101-02.md"},
		{"numbers in parts", "id,name\n21-12345,Cy\n22-12345,Di\nCS/21/007,Ed\n", "c", tree{"c/21-12345.md": a, "c/lab1 22-12345 Di.md": a, "c/cs_21_007.md": a},
			"21-12345=21-12345:21-12345.md, cs_21_007=CS/21/007:cs_21_007.md, lab1 22-12345 Di=22-12345:lab1 22-12345 Di.md"},
		{"an address that is another's given name", "id,name,email\n2023001,Ann Lee,ann@u.edu\n2023002,Ann Smith,as@u.edu\n", "c", tree{"c/ann.md": a, "c/Ann Lee.md": a},
			"2023002-Ann Smith:missing, Ann Lee=2023001:Ann Lee.md, ann?:ann.md"},
		{"a class called after its teacher", "", "c", tree{"c/2023211-王老师/张三.md": a, "c/2023211-王老师/李四.md": a, "c/2023009-赵六.md": a},
			"2023009-赵六:2023009-赵六.md, 张三?:张三.md, 李四?:李四.md"},
		{"a small class called after its course", "", "CS20101-Fall", tree{"CS20101-Fall/ann.md": a, "CS20101-Fall/bo.md": a}, "ann:ann.md, bo:bo.md"},
		{"a number and a lab, in Canvas's shape", chinese, "c", tree{"c/张三_2023001_1_a.md": a, "c/李四_2022777_2_a.md": a},
			"2023002-李四:missing, 张三_2023001_1_a=2023001:张三_2023001_1_a.md, 李四_2022777_2_a?:李四_2022777_2_a.md"},
		{"Moodle's groups", "id,name\n2023001,Ann Lee-Wu\n2023002,Bo Chen\n", "c",
			tree{"c/Group A-Ann Lee-Wu_1_assignsubmission_file/x.md": a, "c/Group A-Bo Chen_2_assignsubmission_file/y.md": a},
			"Group A-Ann Lee-Wu_1=2023001:x.md, Group A-Bo Chen_2=2023002:y.md"},
		{"the same letters, divided otherwise", "id,name\n2023001,Li Nan\n2023002,Zhang Xiaoming\n", "c", tree{"c/Li Nan.md": a, "c/Lin An.md": a, "c/Xiao Ming Zhang.md": a},
			"Li Nan=2023001:Li Nan.md, Lin An:Lin An.md, Xiao Ming Zhang=2023002:Xiao Ming Zhang.md"},
		{"the same digits after other letters", chinese, "c", tree{"c/M2023001.md": a, "c/D2023001.md": a},
			"2023001-张三:missing, 2023002-李四:missing, D2023001?:D2023001.md, M2023001?:M2023001.md"},
		{"a class of which one handed in", chinese, "c", tree{"c/软件2301/张三.md": a, "c/李四.md": a}, "2023001-张三:missing, 李四=2023002:李四.md, 软件2301?:张三.md"},
		{"attempts with their dates", chinese, "c", tree{"c/张三 2026-03-01.md": a, "c/张三 2026-03-12.md": a}, "2023002-李四:missing, 张三 2026-03-01=2023001:张三 2026-03-12.md"},
		{"a course and a seat", "", "c", tree{"c/CS10100-1.md": a, "c/CS10100-2.md": a}, "CS10100-1?:CS10100-1.md, CS10100-2?:CS10100-2.md"},
		{"the same, from a student on the roster", chinese, "c", tree{"c/2023001-1.md": a, "c/2023001-2.md": a}, "2023001-1=2023001:2023001-2.md, 2023002-李四:missing"},
		{"versions with no roster", "", "c", tree{"c/2023001_v1.md": a, "c/2023001_v2.md": a, "c/2023002 lab1.md": a, "c/2023002-01-sums.md": a},
			"2023001_v1:2023001_v2.md, 2023002 lab1:2023002-01-sums.md"},
		{"unnamed copies in a folder", "", "c", tree{"c/tue/01-sums.md": signed("2023001", "张三"), "c/tue/01-sums(1).md": a, "c/cy.md": a},
			"01-sums(1)?:01-sums(1).md, 2023001-张三:01-sums.md, cy:cy.md"},
		{"the same, in a student's", chinese, "c", tree{"c/张三/01-sums.md": a, "c/张三/01-sums(1).md": a, "c/2023009/01-sums.md": a, "c/2023009/01-sums(1).md": a},
			"2023002-李四:missing, 2023009:01-sums(1).md, 张三=2023001:01-sums(1).md"},
		{"unnamed copies signed alike", chinese, "c", tree{"c/01-sums.md": signed("2023001", "张三"), "c/01-sums(1).md": signed("2023001", "张三")},
			"01-sums?:01-sums.md, 01-sums(1)?:01-sums(1).md, 2023001-张三:missing, 2023002-李四:missing"},
		{"an unnamed copy replaces no named one", chinese, "c", tree{"c/2023001.md": a, "c/01-sums.md": signed("2023001", "张三")},
			"01-sums?:01-sums.md, 2023001=2023001:2023001.md, 2023002-李四:missing"},
		{"a name that an unlisted student has too", chinese, "c", tree{"c/2022777-李四.md": a, "c/李四.md": a},
			"2022777-李四?:2022777-李四.md, 2023001-张三:missing, 2023002-李四:missing, 李四?:李四.md"},
		{"a chapter's number", "", "c", tree{"c/01.md": a, "c/ann.md": a}, "01?:01.md, ann:ann.md"},
		{"pinyin alone", chinese, "c", tree{"c/San Zhang.md": a, "c/lisi.md": signed("2023002", "李四")}, "2023001-张三:missing, San Zhang?:San Zhang.md, lisi=2023002:lisi.md"},
		{"pinyin and a number", chinese, "c", tree{"c/2023001-zhangsan.md": a, "c/2023002-zhangsan.md": a},
			"2023001-zhangsan=2023001:2023001-zhangsan.md, 2023002-zhangsan?:2023002-zhangsan.md, 2023002-李四:missing"},
		{"Brightspace with user names and its index", "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#2023001,#alee,Lee,Ann,#\n#2023002,#bo02,Chen,Robert,#\n", "c", tree{
			"c/11-70 - alee Ann Lee - Sept. 20, 2026 1035 PM/x.md": a, "c/11-70 - alee Ann Lee - Sept. 20, 2026 935 PM/later.md": a,
			"c/12-70 - bo02 Bo Chen - Sep 20, 2026 0741 PM/z.md": a, "c/index.html": "<html>",
		}, "alee Ann Lee_11=2023001:x.md, bo02 Bo Chen_12=2023002:z.md"},
		{"a course's code alone", "", "c", tree{"c/CS10100.md": a, "c/CS10100(1).md": a}, "CS10100?:CS10100.md, CS10100(1)?:CS10100(1).md"},
		{"the same, signed", chinese, "c", tree{"c/CS10100.md": signed("2023001", "张三"), "c/CS10100(1).md": signed("2023002", "李四")},
			"2023001-张三=2023001:CS10100.md, 2023002-李四=2023002:CS10100(1).md"},
		{"user names of that shape", "", "c", tree{"c/ab10100.md": a, "c/ab10100(1).md": a, "c/cd22871.md": a}, "ab10100:ab10100(1).md, cd22871:cd22871.md"},
		{"a day alone", "", "c", tree{"c/20260301.md": a, "c/20260301(1).md": a}, "20260301?:20260301.md, 20260301(1)?:20260301(1).md"},
		{"a number unlike the class's", "", "c", tree{"c/软件230101.md": a, "c/软件230101(1).md": a, "c/2023001.md": a, "c/2023002.md": a},
			"2023001:2023001.md, 2023002:2023002.md, 软件230101?:软件230101.md, 软件230101(1)?:软件230101(1).md"},
		{"what the system calls a new file", "", "c", tree{"c/新建文本文档.txt": a, "c/Archive.zip": tree{"x.md": a}.zip(), "c/ann.md": a}, "Archive?:x.md, ann:ann.md, 新建文本文档?:新建文本文档.txt"},
		{"Moodle puts the family name last", chinese, "c", tree{"c/三 张_5_assignsubmission_file/x.md": a}, "2023002-李四:missing, 三 张_5=2023001:x.md"},
		{"a borrowed copy from an account in Latin letters", chinese, "c", tree{
			"c/Tom Hardy_5_assignsubmission_file/x.md": signed("2023001", "张三"), "c/Sam Li_6_assignsubmission_file/y.md": signed("2023002", "李四"),
		}, "2023001-张三:missing, Sam Li_6=2023002:y.md, Tom Hardy_5?:x.md"},
		{"a signature in two scripts", "", "c", tree{"c/Tom Hardy_5_assignsubmission_file/x.md": signed("2023001", "Tom Hardy 张三")}, "Tom Hardy_5:x.md"},
		{"work handed in for a classmate", chinese, "c", tree{"c/张三(帮李四交).md": a}, "2023001-张三:missing, 2023002-李四:missing, 张三(帮李四交)?:张三(帮李四交).md"},
		{"the same, on a site", chinese, "c", tree{"c/张三_5_assignsubmission_file/a.md": a, "c/张三_5_assignsubmission_file/李四.md": a}, "2023002-李四:missing, 张三_5=2023001?:a.md"},
		{"one more character makes another name", chinese, "c", tree{"c/2023001-张三丰.md": a, "c/2023002李四作业.md": a}, "2023001-张三:missing, 2023001-张三丰?:2023001-张三丰.md, 2023002李四作业=2023002:2023002李四作业.md"},
		{"a date is nobody's number", "", "c", tree{"c/20260301-ann.md": a, "c/20260301-bo.md": a}, "20260301-ann:20260301-ann.md, 20260301-bo:20260301-bo.md"},
	} {
		t.Run(c.name, func(t *testing.T) {
			c.files["roster.csv"] = c.roster
			t.Chdir(c.files.write(t))
			o := options(t, strings.Fields(c.args)...)
			if c.roster != "" {
				o.Rosters = []string{"roster.csv"}
			}
			if got := who(t, o); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

// Each case is downloads that are graded one after another into one folder.
func TestLaterDownloads(t *testing.T) {
	a, b := copyWith("why", "a"), copyWith("why", "b")
	for want, runs := range map[string][]tree{
		"class1/ann class2/ann":      {{"class1/ann.md": a}, {"class2/ann.md": a}},
		"ann bo cy":                  {{"v1/ann.md": a, "v1/bo.md": a}, {"v2/ann.md": b, "v2/bo.md": a, "v2/cy.md": a}},
		"2023001-ann bo":             {{"v1/ann.md": a, "v1/bo.md": b}, {"v2/2023001-ann.md": a, "v2/bo.md": b}},
		"ab10100 cd22871":            {{"c/ab10100.md": a, "c/cd22871.md": a}, {"late/ab10100.md": b}},
		"ann copier":                 {{"c/ann.md": a}, {"late/copier.md": a}},
		"doe_101 roe_102":            {{"c/doe_101_7_a.md": a}, {"c/roe_102_8_a.md": a}},
		"2023001-ann 2023002-bo":     {{"inbox/01-sums.md": sign(a, "2023001", "ann")}, {"inbox/01-sums.md": sign(b, "2023002", "bo")}},
		"bo cy di v1/ann week1b/ann": {{"v1/ann.md": a, "v1/bo.md": a}, {"week1b/ann.md": b, "week1b/cy.md": a, "week1b/di.md": a}},
	} {
		dir, r := t.TempDir(), record.New()
		var got []string
		for _, files := range runs {
			folder := filepath.Join(dir, filepath.Dir(slices.Collect(maps.Keys(files))[0]))
			must.Do(os.RemoveAll(folder))
			files.writeIn(t, dir)
			got = nil
			for _, row := range place(t, options(t, folder), r) {
				got = append(got, row.Student.Label)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}

func TestADecisionOnOneFileMovesNoOther(t *testing.T) {
	dir, r := t.TempDir(), record.New()
	run := func(files tree) (got []string) {
		files.writeIn(t, dir)
		for _, row := range place(t, options(t, filepath.Join(dir, "c")), r) {
			got = append(got, fmt.Sprintf("%s:%d%s", row.Student.Label, len(row.Files), row.File.Doubt.EN))
		}
		return got
	}
	run(tree{"c/Ann_1_assignsubmission_file/a.md": copyWith(), "c/Ann_1_assignsubmission_file/b.md": copyWith(), "c/class1/bo.md": copyWith(), "c/class2/bo.md": copyWith()})
	r.Files[1].To, r.Files[2].To = "2023009", "2023001"
	if got := run(tree{"c/class1/bo.md": copyWith("why", "Again."), "c/class2/bo.md": copyWith("why", "Too.")}); fmt.Sprint(got) != "[2023001:2 2023009:1 Ann_1:1 bo:2]" {
		t.Error(got)
	}
}

func TestReportsAndOtherEncodings(t *testing.T) {
	a := copyWith("why", "因为正负会抵消。")
	sealed := enclosure.Seal([]enclosure.Copy{{Name: "01-sums.md", Text: a}}, nil)
	o := options(t, tree{
		"ann.html": "<!doctype html>" + enclosure.Generator + sealed, "bo.docx": tree{"customXml/item1.xml": sealed}.zip(),
		"cy.html": "<!doctype html>" + enclosure.Generator, "di.md": must.Get(simplifiedchinese.GBK.NewEncoder().String(a)),
	}.write(t))
	rows := place(t, o, record.New())
	if got := who(t, o); got != "ann:ann.html, bo:bo.docx, cy:unreadable, di:unreadable" ||
		!strings.Contains(rows[2].Notes()[0].EN, "is gone") || !strings.Contains(rows[3].Notes()[0].EN, "--encoding gbk") {
		t.Errorf("%s; %v; %v", got, rows[2].Notes(), rows[3].Notes())
	}
	o.Encoding = "gbk"
	if rows = place(t, o, record.New()); rows[3].Answers()["why"].Text != "因为正负会抵消。" || rows[0].Answers()["why"].Text != "因为正负会抵消。" {
		t.Errorf("with the encoding: %v", rows[3].Answers())
	}
}

// Whatever a zip holds, each file in it is accounted for.
func FuzzZip(f *testing.F) {
	f.Add([]byte(tree{"a/..": "", "00123-b.zip": tree{"x.md": "---\nchapter: sums\n---\n", "/": ""}.zip(), "c_1_2_.d": ""}.zip()))
	f.Fuzz(func(t *testing.T, data []byte) {
		who(t, options(t, filepath.Join(tree{"c.zip": string(data)}.write(t), "c.zip")))
	})
}
