package classroom

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/classroom/identity"
	"github.com/labbook/labbook/tools/classroom/record"
	"github.com/labbook/labbook/tools/testing/must"
)

// Each case is a download's names, with the number that each goes to, ? for a decision or - for nobody on the roster.
func TestEveryPartOfANameIsAccountedFor(t *testing.T) {
	const (
		chinese = "学号,姓名\n2023001,张三\n2023002,李四\n2023003,王伟东\n2023004,赵六\n"
		latin   = "id,name\n2023001,Ann Lee\n2023002,Robert Chen\n"
		short   = "学号,姓名\n2025,张三\n2026,李四\n2027,王五\n1015,赵六\n"
		dated   = "学号,姓名\n20260301,张三\n20260302,李四\n20260303,王五\n"
	)
	for _, c := range [][2]string{
		{chinese, "2023001_张三_实验一=2023001; 2023002-lab1-final=2023002; wangweidong_2023003=2023003; 2023004=2023004"},
		{chinese, "2023001_zs=2023001; 2023002李四的作业=2023002; 2023003-伟东=2023003; 软件2301_2023004_ZhaoLiu_BP=2023004"},
		{chinese, "2023001_张三_软工=2023001; 李四_计算机科学=2023002; 计科1班 王伟东=2023003; 2023004-done=2023004"},
		{chinese, "2023001-Tom=?; 王五 李四=?; 2023003-王伟=?; 2023004_2022777=?"},
		{chinese, "2023001张三王五=?; 2023002-lisi-wangwu=?; 王伟东和孙七=?; 赵六 Tom=?"},
		{chinese, "Tom/2023001=?; Archive/2023002-Tom=?; 2023003 计伟=?"},
		{chinese, "2023001 张三 孙老师=2023001; 2023002 李四 孙老师=2023002; 王伟东 孙老师=2023003; 2023004=2023004; 2023004 v2=2023004; 2023009=-; 2023010=-"},
		{latin, "2023001_AnnLeeHW1=2023001; 2023002-Rob=2023002; alee_2023001_CS101=2023001"},
		{latin, "Robert Chen done=2023002; Ann Lee sums=2023001"},
		{latin + "2023003,Jan Müller\n", "Ann Lee's lab=2023001; Robert Chen COMP3010=2023002; 2023003_Jan_Mueller_Oct_15=2023003"},
		{chinese, "张三的作业=2023001; 赵六_第一章_final=2023004; 李四 2023002 周三下午=2023002"},
		{chinese, "2023001-迪丽热巴=?; 计伟 李四=?"},
		{chinese, "2023001-张三/2022777-王五=2023001?; 2023002/孙七=2023002?; 王伟东/2023003-mine=2023003; 赵六_5_assignsubmission_file/2023001=2023004?"},
		{"id,name\n2023003,Li Nan\n", "2023003-Lin An=?"},
		{short, "lab1-1015=?"},
		{dated, "张三-20260302=?; lab1-20260302=?; 20260303-王五-20260309=20260303"},
		{"id,name\n2023001,Zhang San (张三)\n2023002,买买提·艾力\n2023003,김철수\n2023004,李四*\n", "2023001-张三=2023001; 2023002_买买提=2023002; 김철수 lab1=2023003; 李四=2023004"},
		{latin, "2023001-小明=?; 2023002 Robert Chen and Tom Hardy=?; Tom Hardy and Ann Lee=?"},
		{latin, "2023001 Ann Lee Robert Chen=?; 2023002-Ann=?"},
		{"id\n2023001\n2023002\n", "2023001-Tom=2023001; 2023002_2022777=?"},
		{latin, "2023001-TH=?; 2023002_T_H=?; 2023001_AL=2023001; 2023002 AI=2023002; 2023002 Robert Chen TH=2023002"},
		{latin, "2023001_Ann_Lee_Tuesday_SectionB=2023001; robert.chen@uni.edu=2023002; Chen=?"},
		{latin, "2023002 Robert Chen - Prof Miller=2023002"},
		{chinese, "2023001张三源代码=2023001; 2023002_李四_王老师=2023002; 2023003王伟东_4264897=2023003; 2023004赵六_2022777=?"},
		{chinese, "2023001/lisi=2023001?; 2023004/zhaoliu=2023004"},
		{latin, "2023001/01-sums=2023001; 2023001/Sam Jones=2023001?; 2023001/rchen=2023001?; 2023002/Sam Jones=2023002"},
		{chinese + "2023010,孙七\n", "2023001-张三=2023001; 2023001=2023001?; 2023002=2023002; 2023003=2023003; 2023004=2023004; 2023004-赵六=2023004"},
		{chinese + "2023010,孙七\n", "2023001-张三=2023001; 2023001=2023001"},
		{short, "lab1-2026=?"},
		{short, "lab1-2026-03-01=?; 张三_2025_2026-03-01=2025"},
		{short, "2026=2026; 2025-张三=2025; lab1-1015=1015"},
		{short, "lab1-2026=2026; lab1-2025=2025; lab1-2027=2027"},
		{short, "2025-张三=2025; 2027-王五=2027; 2026-李四=2026; lab1-1015=?"},
		{short, "张三-2026=2025; 王五-2026=2027; 赵六-2026=1015; lab1-2026=?"},
		{dated, "20260301-张三=20260301; lab1-20260302=20260302; 20260303=20260303"},
		{dated, "lab1-20260301=?; report-20260301=?; 20260301 final=?"},
		{dated, "lab1-20260301=?; lab1-20260309=-"},
	} {
		files, want := tree{"roster.csv": c[0]}, map[string]string{}
		for entry := range strings.SplitSeq(c[1], "; ") {
			name, goes, _ := strings.Cut(entry, "=")
			files["c/"+name+".md"], want["c/"+name+".md"] = essay(name), goes
		}
		dir := files.write(t)
		o := options(t, filepath.Join(dir, "c"))
		o.Rosters = []string{filepath.Join(dir, "roster.csv")}
		for _, row := range place(t, o, record.New()) {
			for _, f := range row.Files {
				if got := outcome(row, f); got != want[f.Name()] {
					t.Errorf("%s goes to %s, and not %s. %v", f.Name(), got, want[f.Name()], f.Doubt)
				}
			}
		}
	}
}

func outcome(row *record.Row, f *record.File) string {
	switch doubted := f.InDoubt(); {
	case doubted && row.Student.Listed != nil:
		return row.Student.Number + "?"
	case doubted:
		return "?"
	case row.Student.Listed == nil:
		return "-"
	}
	return row.Student.Number
}

func TestASignatureAccountsForANameOnlyBesideItsNumber(t *testing.T) {
	dir := tree{
		"c/2023001-Tom.md": sign(essay("a"), "2023001", "张三"), "c/Sam.md": sign(essay("b"), "2023002", "李四"), "c/lab1-2026.md": sign(essay("c"), "", "王五"),
		"roster.csv": "学号,姓名\n2023001,张三\n2023002,李四\n2026,王五\n",
	}.write(t)
	o := options(t, filepath.Join(dir, "c"))
	o.Rosters = []string{filepath.Join(dir, "roster.csv")}
	if got := who(t, o); got != "2023001-Tom=2023001:2023001-Tom.md, 2023002-李四:missing, Sam?:Sam.md, lab1-2026=2026:lab1-2026.md" {
		t.Error(got)
	}
}

// In a habit, {id}, {name} and {latin} are the student's, {other} and {alias} name nobody
// on the roster, {stray} is a number that is not on it, and {n} is the week.
var (
	ordinaryHabits = []string{
		"{id}_{name}_实验{n}", "{id}-lab{n}-final", "{latin}_{id}", "{id}", "{id}-{name}", "{name}", "{name} lab{n}", "{id}{name}第{n}次作业",
		"软件2301-{id}-{name}", "{name}_{id}_2026-03-1{n}", "hw{n}_{id}_v2", "{id} {name} sums report", "{id}_{latin}_CS101", "{name}+{id}+实验报告", "{id}-done",
	}
	weakHabits = []string{"{id}-{alias}-lab{n}", "{other} {name} lab{n}", "lab{n} {id} {name} {other}", "{id}_{stray}_lab{n}", "lab{n}-2026"}
)

// A class of 24 hands in for two weeks, each student by a habit of their own. After the first, the teacher decides.
// No weak name may be assigned unasked, no decision may be asked for twice, and ordinary names may hardly need any.
func TestGeneratedFileNames(t *testing.T) {
	both := twoChapters(t)
	weeks := []string{essay("WHO"), inChapterTwo(essay("WHO"))}
	type tally struct{ bad, of int }
	tallies := map[string]tally{}
	note := func(kind string, bad bool, seed uint64, f *record.File) {
		n := tallies[kind]
		if n.of++; bad {
			n.bad++
			t.Logf("seed %d, %s: %s. %v", seed, kind, f.Name(), f.Doubt)
		}
		tallies[kind] = n
	}
	for seed := range uint64(60) {
		rng, r := rand.New(rand.NewPCG(seed, 3)), record.New()
		base, inChinese := []int{1001, 2010, 2023001, 20230101, 202301010101}[seed%5], rng.IntN(3) > 0
		custom, roster := ordinaryHabits[rng.IntN(len(ordinaryHabits))], "id,name\n"
		habits, weak := map[string]string{}, map[string]bool{}
		for i, n := range rng.Perm(24) {
			id, habit := fmt.Sprint(base+i), custom
			name, latin := string([]rune("赵钱孙周吴冯")[n%6])+string([]rune("伟芳娜敏")[n/6]), []string{"zhao", "qian", "sun", "zhou", "wu", "feng"}[n%6]+[]string{"wei", "fang", "na", "min"}[n/6]
			other, alias := "王"+string([]rune("五六七八九十")[i%6])+string([]rune("山水云林")[i/6]), []string{"Tom", "Amy", "Kevin", "Lucy"}[i%4]
			if !inChinese {
				given, family := []string{"Ann", "José", "Kim", "Mary Jo"}[n/6], []string{"Lee", "Núñez", "van Dam", "O'Neil", "Green", "Okafor"}[n%6]
				name, latin, other, alias = given+" "+family, squashed(given[:1]+family), alias+" "+[]string{"Hardy", "Ito", "Diaz", "Roy", "Berg", "Costa"}[i/4], other
			}
			if rng.IntN(3) == 0 {
				habit = ordinaryHabits[rng.IntN(len(ordinaryHabits))]
			}
			if i < len(weakHabits) && rng.IntN(2) == 0 && (i < 4 || base == 2010 && !strings.Contains(custom, "{id}-lab")) {
				habit, weak[id] = weakHabits[i], true
			}
			roster += id + "," + name + "\n"
			habits[id] = strings.NewReplacer("{id}", id, "{name}", name, "{latin}", latin, "{other}", other, "{alias}", alias, "{stray}", fmt.Sprint(base+777)).Replace(habit)
		}
		dir := tree{"roster.csv": roster}.write(t)
		o := options(t, filepath.Join(dir, "download.zip"))
		o.Course, o.Rosters = both, []string{filepath.Join(dir, "roster.csv")}
		decided := map[string]bool{}
		for week, work := range weeks {
			files := tree{}
			for id, habit := range habits {
				files[strings.ReplaceAll(habit, "{n}", fmt.Sprint(week+1))+".md"] = strings.Replace(work, "WHO", id, 1)
			}
			tree{"download.zip": files.zip()}.writeIn(t, dir)
			for _, row := range place(t, o, r) {
				for _, f := range slices.DeleteFunc(slices.Clone(row.Files), func(f *record.File) bool { return f.Run != r.Runs }) {
					truth, got := f.Answers["why"].Text, outcome(row, f)
					switch {
					case got != truth && got != "?" && !weak[truth]:
						t.Errorf("seed %d: %s went to %s", seed, f.Name(), got)
					case decided[truth] && !strings.HasSuffix(habits[truth], "-2026"):
						note("asked again", got != truth, seed, f)
					case weak[truth]:
						note("assigned unasked", got != "?", seed, f)
					default:
						note("asked needlessly", got == "?", seed, f)
					}
					if got == "?" {
						f.To, decided[truth] = truth, true
					}
				}
			}
		}
	}
	t.Log(tallies)
	if needless := tallies["asked needlessly"]; tallies["assigned unasked"].bad+tallies["asked again"].bad > 0 || 100*needless.bad > needless.of {
		t.Error(tallies)
	}
}

func squashed(name string) string {
	return strings.ToLower(strings.NewReplacer(" ", "", "'", "").Replace(name))
}

// Each case is a first week's name, the student that the teacher gives it to, and what becomes of the second week's names.
func TestADecisionOnAFileNameLasts(t *testing.T) {
	for _, c := range [][3]string{
		{"2023001-Tom", "2023001", "tom_2023001_lab2=2023001; 2023002-Tom=?"},
		{"2023001-Tom", "2023002", "2023001-Tom-lab2=2023002; 2023001-张三=2023001"},
		{"2023011-张三", "2023001", "张三 2023011 实验二=2023001"},
		{"2023001-李四", "2023002", "2023001-李四-lab2=2023002"},
		{"王五 张三", "2023001", "张三 王五 实验二=2023001"},
		{"王五 张三", "2023001", "张三 王五 实验二=?; 张三=2023001"},
		{"张三和王五", "2023001", "张三和王五 实验二=2023001"},
		{"2023001/王五", "2023001", "2023001-张三/王五=2023001"},
		{"lab1-2026", "2026", "lab2-2026=2026"},
		{"lab1-2026", "2023001", "lab2-2026=?"},
		{"report-2026", "2023001", "report-2026=?"},
	} {
		dir, r := tree{"roster.csv": "学号,姓名\n2023001,张三\n2023002,李四\n2026,赵六\n"}.write(t), record.New()
		o := options(t, filepath.Join(dir, "download.zip"))
		o.Course, o.Rosters = twoChapters(t), []string{filepath.Join(dir, "roster.csv")}
		tree{"download.zip": tree{c[0] + ".md": essay("a")}.zip()}.writeIn(t, dir)
		if place(t, o, r); r.Files[0].Doubt == (locale.Text{}) {
			t.Errorf("%s needs no decision", c[0])
		}
		r.Files[0].To = c[1]
		files := tree{}
		for entry := range strings.SplitSeq(c[2], "; ") {
			name, goes, _ := strings.Cut(entry, "=")
			files[name+".md"] = inChapterTwo(essay(goes))
		}
		tree{"download.zip": files.zip()}.writeIn(t, dir)
		for _, row := range place(t, o, r) {
			for _, f := range row.Files {
				if got := outcome(row, f); f.Run == 2 && got != f.Answers["why"].Text {
					t.Errorf("%v: %s goes to %s. %v", c, f.Name(), got, f.Doubt)
				}
			}
		}
	}
}

// Each case is two weeks' names, with no roster. A question mark follows those that need a decision.
func TestASlipInANumberIsSeenWithoutARoster(t *testing.T) {
	for _, weeks := range [][2]string{
		{"2023001-张三; 2023002-李四", "2023001-张三; 2023020-李四?"},
		{"2023001-张三; 2023010-赵六", "2023001-zhaoliu?"},
		{"2023001-张三; 2023010-赵六", "2023001-张三; 2023001-赵六?"},
		{"2023001-张三; 2023002-李四", "2023001张三_李四?"},
		{"2023001-张三; 2023002-李四", "2023001_zhangsan; 2023002李四源代码"},
		{"2023001-张三; 2023002-张三", "2023002-张三"},
		{"2023001-宋雨; 2023002-宋雨成-周三下午", "2023001-宋雨; 信息学院-宋雨成-2023002"},
		{"2023001-张三; 2023002-李四", "1号张三?; s2023002"},
		{"2023001 Ann Lee; 2023002 Bo", "CS4810_2023001_lab2; 2023002"},
	} {
		dir, r, want := t.TempDir(), record.New(), map[string]bool{}
		o := options(t, filepath.Join(dir, "download.zip"))
		o.Course = twoChapters(t)
		for week, text := range []string{essay("a"), inChapterTwo(essay("b"))} {
			files := tree{}
			for entry := range strings.SplitSeq(weeks[week], "; ") {
				name, doubted := strings.CutSuffix(entry, "?")
				files[name+".md"], want[fmt.Sprint(week+1, name, ".md")] = text+name, doubted
			}
			tree{"download.zip": files.zip()}.writeIn(t, dir)
			place(t, o, r)
		}
		if sure := slices.DeleteFunc(must.Get(r.Students()), (*identity.Student).Undecided); len(sure) != 2 {
			t.Errorf("%v: %d students", weeks, len(sure))
		}
		for _, f := range r.Files {
			if f.InDoubt() != want[fmt.Sprint(f.Run, f.Path[1])] {
				t.Errorf("%v: %s in week %d: %q", weeks, f.Name(), f.Run, f.Doubt)
			}
		}
	}
}

func TestAClassWithNoAnswersIsStillAClass(t *testing.T) {
	blank := tree{"01-sums.md": must.Get(sums.Chapters[0].Lesson(locale.English)).Text()}.zip()
	o := options(t, tree{"计科2301-实验一(附件)/2023001-张三.zip": blank, "计科2301-实验一(附件)/2023002-李四.zip": blank, "计科2302-实验一(附件)/2023003-王五.zip": blank}.zipped(t))
	if got := who(t, o); !strings.HasPrefix(got, "2023001-张三:01-sums.md, 2023002-李四:01-sums.md") {
		t.Error(got)
	}
}

// The first format's rules gave 2023001-Tom to the student of that number.
func TestLaterRulesMoveNoMarkOfAnEarlierRecord(t *testing.T) {
	dir := tree{"c/2023001.md": essay("a"), "c/2023001-Tom (1).md": essay("b"), "roster.csv": "学号,姓名\n2023001,张三\n"}.write(t)
	o := options(t, filepath.Join(dir, "c"))
	o.Rosters = []string{filepath.Join(dir, "roster.csv")}
	r := record.New()
	place(t, o, r)
	r.Format = 1
	must.Do(r.Save(o.Out))
	for range 2 {
		r = must.Get(record.Open(o.Out))
		if rows := place(t, o, r); len(rows) != 1 || rows[0].File.Answers["why"].Text != "b" || !rows[0].File.InDoubt() {
			t.Fatalf("%d rows, and %s counts", len(rows), rows[0].File.Name())
		}
		must.Do(r.Save(o.Out))
	}
}

func TestANameAsTheFirstFormatReadItMeetsLaterFiles(t *testing.T) {
	o, r := options(t, tree{"2023001张三的作业.md": essay("a")}.zipped(t)), record.New()
	o.Course = twoChapters(t)
	place(t, o, r)
	r.Format, r.Files[0].Claim.Name = 1, "张三的"
	must.Do(r.Save(o.Out))
	o.Paths = []string{tree{"2023001张三的作业.md": inChapterTwo(essay("b"))}.zipped(t)}
	if rows := place(t, o, must.Get(record.Open(o.Out))); len(rows) != 2 || rows[0].Student != rows[1].Student || rows[1].File.InDoubt() {
		t.Errorf("%d rows", len(rows))
	}
}

func TestNumbersWithoutARoster(t *testing.T) {
	for names, want := range map[string]string{
		"1001-张三; 1001张三; 1002-李四":                           "1001=2, 1002=1",
		"1001-张三; 1001; 1002-李四":                             "1001=2, 1002=1",
		"2023001张三; lab1_2023001_final; 2023002":             "2023001=2, 2023002=1",
		"230101-lab-1; 230101-lab-2":                         "?=1, ?=1",
		"1001; 1001(1); hw_2_1002_final":                     "1001=2, 1002=1",
		"1001张三; 1002李四; email/1001":                         "1001=2, 1002=1",
		"张三0315; 李四0316":                                     "=1, =1",
		"张三1015; 李四1015; 王五1016":                             "=1, =1, =1",
		"class1/1001; class1/1002; class2/1001; class2/1003": "?=1, ?=1, 1002=1, 1003=1",
		"1班/1001张三; 1班/1002李四; 2班/1001王五; 2班/1002赵六":         "=1, =1, =1, =1",
	} {
		files := tree{}
		for name := range strings.SplitSeq(names, "; ") {
			files[name+".md"] = essay(name)
		}
		var got []string
		for _, row := range place(t, options(t, files.zipped(t)), record.New()) {
			got = append(got, fmt.Sprint(row.Student.Number, map[bool]string{true: "?"}[row.File.InDoubt()], "=", len(row.Files)))
		}
		if wanted := strings.Split(want, ", "); !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(wanted))) {
			t.Errorf("%s: %v", names, got)
		}
	}
}
