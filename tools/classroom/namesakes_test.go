package classroom

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/labbook/labbook/tools/classroom/gradebook"
	"github.com/labbook/labbook/tools/classroom/identity"
	"github.com/labbook/labbook/tools/classroom/record"
	"github.com/labbook/labbook/tools/classroom/site"
	"github.com/labbook/labbook/tools/testing/must"
)

// byNameAlone are the ways to hand in that give no number. site differs from week to week.
var byNameAlone = []func(name string, site, week int) string{
	func(name string, _, _ int) string { return name + "/" },
	func(name string, _, week int) string { return fmt.Sprintf("%s-实验%d/", name, week+1) },
	func(name string, site, _ int) string { return fmt.Sprintf("%s_%d_assignsubmission_file/", name, site) },
}

// A term of six weeks has no roster and no numbers. Two classes that hand in apart may have a name in common,
// and so may two in one class. If those never hand in together, their line must say that it is joined by name alone.
// Nobody else may be in doubt, or have two lines.
func TestGeneratedTermsByNameAlone(t *testing.T) {
	const weeks, size = 6, 12
	for seed := range uint64(40) {
		rng, r := rand.New(rand.NewPCG(seed, 2)), record.New()
		var names []string
		for _, n := range rng.Perm(2 * size) {
			names = append(names, string([]rune("赵钱孙周吴冯")[n%6])+string([]rune("伟芳娜敏")[n/6]))
		}
		namesake := []int{0, 1, size}[rng.IntN(3)] // of the first, who has none if it is 0
		names[namesake] = names[0]
		wholeWorkspace, together := rng.IntN(2) == 0, rng.IntN(2*weeks)
		unseen := namesake == 1 && together >= weeks
		truth := map[string]int{}
		for run := range 2 * weeks {
			week, class, layout := run/2, run%2, rng.IntN(len(byNameAlone))
			if namesake == 1 {
				layout = 2 // only a site can hold two folders of one name
			}
			var files []*record.File
			var download []*identity.File
			for i := class * size; i < (class+1)*size; i++ {
				absent := rng.IntN(8) == 0
				if namesake > 0 && (i == 0 || i == namesake) && (namesake > 1 || week != together) {
					absent = (i == 0) == (week%2 == 0)
				} else if namesake == 1 && i < 2 {
					absent = false
				}
				for chapter := week; !absent && chapter >= 0 && (chapter == week || wholeWorkspace); chapter-- {
					path := fmt.Sprintf("download%d/%slab%d.md", run, byNameAlone[layout](names[i], 100*run+i, week), chapter)
					f := &record.File{Source: filepath.Dir(filepath.Dir(path)), Digest: fmt.Sprint(i, chapter, week)}
					f.Path, f.Chapter, f.Answered = strings.Split(path, "/"), fmt.Sprint(chapter), true
					files, download, truth[f.Name()] = append(files, f), append(download, &f.File), i
					if chapter == 0 && wholeWorkspace {
						figure := &record.File{Source: f.Source}
						figure.Path = []string{f.Path[0], f.Path[1], "figure.png"}
						files, download, truth[figure.Name()] = append(files, figure), append(download, &figure.File), i
					}
				}
			}
			identity.Read([][]*identity.File{download}, r.Visible(), nil, nil, "")
			r.Add(files)
		}
		lines := map[int]int{}
		for _, s := range must.Get(r.Students()) {
			first := truth[s.Files[0].Name()]
			lines[first]++
			ordinary := namesake == 0 || names[first] != names[0]
			for _, f := range s.Files {
				if doubted := f.InDoubt(); truth[f.Name()] != first && !doubted && (!unseen || !s.ByName) || ordinary && (doubted || lines[first] > 1) {
					t.Fatalf("seed %d: %s is with %s, on line %d of that student. %v", seed, f.Name(), s.Files[0].Name(), lines[first], f.Doubt)
				}
			}
		}
	}
}

// Each case is what Moodle has in two weeks. The teacher gives the first file to 2023001 between them.
func TestADecisionOnANameLasts(t *testing.T) {
	for want, c := range map[string]struct{ first, second []string }{
		"2023001":   {[]string{"San Zhang_1"}, []string{"San Zhang_7"}},
		"? ?":       {[]string{"San Zhang_1"}, []string{"San Zhang_7", "San Zhang_8"}},
		"?":         {[]string{"San Zhang_1", "San Zhang_2"}, []string{"San Zhang_7"}},
		"2023002 ?": {[]string{"李四_1"}, []string{"李四_7", "zhangsan_8"}},
	} {
		dir, r := tree{"roster.csv": "学号,姓名\n2023001,张三\n2023002,李四\n"}.write(t), record.New()
		o := options(t, filepath.Join(dir, "download.zip"))
		o.Course, o.Rosters = twoChapters(t), []string{filepath.Join(dir, "roster.csv")}
		hand := func(folders []string, text string) (got []string) {
			files := tree{}
			for _, folder := range folders {
				files[folder+"_assignsubmission_file/a.md"] = text
			}
			tree{"download.zip": files.zip()}.writeIn(t, dir)
			for _, row := range place(t, o, r) {
				if f := row.File; f != nil && f.Run == r.Runs && f.InDoubt() {
					got = append(got, "?")
				} else if f != nil && f.Run == r.Runs {
					got = append(got, row.Student.Number)
				}
			}
			return slices.Sorted(slices.Values(got))
		}
		if hand(c.first, essay("a")); c.first[0] == "San Zhang_1" && r.Files[0].Likely != "2023001-张三" {
			t.Errorf("%v: the likely student is %q", c.first, r.Files[0].Likely)
		}
		r.Files[0].To = "2023001"
		if got := strings.Join(hand(c.second, inChapterTwo(essay("b"))), " "); got != want {
			t.Errorf("%v: got %q, want %q", c, got, want)
		}
	}
}

// Moodle has the class in pinyin, and a whole workspace from each. Then the class hands in by number.
func TestAClassInPinyinIsDecidedOnce(t *testing.T) {
	dir := tree{"roster.csv": "学号,姓名\n2023001,张三\n2023002,李四\n2023003,王五\n"}.write(t)
	o := options(t, filepath.Join(dir, "download.zip"))
	o.Course, o.Rosters = twoChapters(t), []string{filepath.Join(dir, "roster.csv")}
	hand := func(files tree) *Summary {
		tree{"download.zip": files.zip()}.writeIn(t, dir)
		return expect(t, o)
	}
	const a, b, c = "zhangsan_%d_assignsubmission_file/%d.md", "lisi_%d_assignsubmission_file/%d.md", "wangwu_%d_assignsubmission_file/%d.md"
	at := fmt.Sprintf
	hand(tree{at(a, 1, 1): essay("a"), at(b, 2, 1): essay("b")})
	open(t, o, gradebook.FilesXLSX).set("2023001-张三", gradebook.AssignColumn, "2023001-张三").set("2023002-李四", gradebook.AssignColumn, "2023002-李四").save()
	if s := hand(tree{
		at(a, 3, 1): essay("a"), at(b, 4, 1): essay("b"), at(c, 5, 1): essay("c"),
		at(a, 3, 2): inChapterTwo(essay("a")), at(b, 4, 2): inChapterTwo(essay("b")), at(c, 5, 2): inChapterTwo(essay("c")),
	}); len(s.Decisions) != 1 || !strings.Contains(s.Decisions[0].EN, "pinyin for 2023003-王五") {
		t.Fatal(s.Decisions)
	}
	if got := output(o, filepath.Join(site.Dir, o.Course.Chapters[0].Name+"-moodle.csv")); strings.Contains(got, "Participant 5") || !strings.Contains(got, "Participant 2") {
		t.Errorf("the first assignment's worksheet has the second's numbers:\n%s", got)
	}
	open(t, o, gradebook.FilesXLSX).set("download.zip/"+at(c, 5, 2), gradebook.AssignColumn, "2023003").save()
	o.Paths = tree{"2023001.md": essay("again"), "2023002.md": essay("too")}.paths(t)
	if s := expect(t, o); len(s.Decisions) > 0 || s.Rows[record.Graded] != 6 || len(s.Rows) != 1 || grades(t, o)["2023001-张三"] == nil {
		t.Errorf("%+v", s)
	}
}
