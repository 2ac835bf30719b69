package classroom

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/classroom/record"
)

// A pupil is the truth about one member of a generated class.
type pupil struct {
	index                       int
	number, given, family, name string
	latin                       string // their name in Latin letters
}

func generateClass(rng *rand.Rand, namesakes bool) (class []pupil) {
	names := [][3]string{{"Ann", "Lee"}, {"Ann", "Leeds"}, {"José", "Núñez"}, {"Jan", "van Dam"}, {"Wei", "Li"}, {"Mary Jo", "O'Neil"}, {"Zoë", "Lee"}}
	if rng.IntN(2) == 0 {
		names = [][3]string{{"三", "张", "San Zhang"}, {"三丰", "张", "zhangsanfeng"}, {"四", "李", "Li Si"}, {"小明", "王", "Wang Xiaoming"},
			{"晓明", "王", "Wang Xiaoming"}, {"伟", "郑", "zhengwei"}, {"娜娜", "欧阳", "Nana Ouyang"}}
	}
	// The small numbers are also those that the sites give out.
	base := []int{1001, 2023001, 20230101}[rng.IntN(3)]
	for i, n := range rng.Perm(len(names))[:2+rng.IntN(len(names)-1)] {
		p := pupil{i, fmt.Sprint(base + i), names[n][0], names[n][1], names[n][0] + " " + names[n][1], names[n][2]}
		if p.family[0] >= 0x80 {
			p.name = p.family + p.given
		}
		if namesakes && i > 0 && rng.IntN(3) == 0 {
			p.given, p.family, p.name, p.latin = class[0].given, class[0].family, class[0].name, class[0].latin
		}
		class = append(class, p)
	}
	return class
}

// A generated term is a class and the way that it works.
type generated struct {
	class             []pupil
	namesakes, listed bool
	signs             int // none, some or all of the copies have their pupil's name and number
	canvas            []int
	borrows           bool // some hand in a copy that still has the first pupil's name and number
}

// download returns a week's files, each of which has its pupil's number as an answer, and those numbers.
func (g generated) download(rng *rand.Rand, kind, work string) (files tree, handedIn []string) {
	files = tree{}
	sites := rng.Perm(len(g.class))
	if kind == "Canvas" || kind == "Brightspace" {
		sites = g.canvas
	}
	for _, p := range g.class {
		text := strings.Replace(work, "WHO", p.number, 1)
		if lender := g.class[0]; g.borrows && signedBy(files, lender) && rng.IntN(2) == 0 {
			text = sign(text, lender.number, lender.name)
		} else if rng.IntN(2) < g.signs {
			text = sign(text, p.number, p.name)
		}
		// Namesakes are in different classes, or their folders would be one.
		folder := fmt.Sprint("class", len(slices.DeleteFunc(slices.Clone(g.class[:p.index]), func(q pupil) bool { return q.name != p.name })))
		for attempt := range []int{0, 1, 1, 1, 2}[rng.IntN(5)] {
			path := layouts[kind]
			if path == nil {
				path = vagueLayouts[kind]
			}
			files[path(p, 1001+sites[p.index], attempt, folder)], handedIn = text, append(handedIn, p.number)
		}
	}
	return files, handedIn
}

func signedBy(files tree, p pupil) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(files)), func(text string) bool { return strings.Count(text, p.number) > 1 })
}

// fault says what is wrong with a week's rows: one that holds two pupils' work or has
// another's number, or work that is left out or divided without the teacher being told.
func (g generated) fault(rows []*record.Row, plain bool, handedIn []string) string {
	sure, flagged := map[string]int{}, map[string]int{}
	for _, r := range rows {
		truth := r.Answers()["why"].Text
		for _, f := range r.Files {
			if f.Answers["why"].Text != truth {
				return fmt.Sprintf("%s is in the row of %s", f.Name(), truth)
			}
		}
		switch {
		case r.File == nil:
		case r.Student.Listed != nil && r.Student.Number != truth:
			return fmt.Sprintf("the work of %s went to %s", truth, r.Student.Number)
		case r.File.Doubt != locale.Text{}:
			flagged[truth]++
		case !plain:
			flagged[truth]++
		case g.listed && r.Student.Listed == nil:
			return truth + " is on the roster, but was not found there"
		case !g.namesakes && r.Student.Number != "" && !strings.HasSuffix(r.Student.Number, truth):
			return fmt.Sprintf("the work of %s has the number %s", truth, r.Student.Number)
		default:
			sure[truth]++
		}
	}
	for _, number := range handedIn {
		// With no roster, only a class's custom shows that a number of four digits is a student's.
		known := g.listed || len(number) > 4
		if sure[number]+flagged[number] == 0 || sure[number] > 1 && known {
			return fmt.Sprintf("%s has %d rows, and %d in doubt", number, sure[number], flagged[number])
		}
		if known && !g.namesakes && plain && flagged[number] > 0 {
			return number + " is in doubt for no reason"
		}
	}
	return ""
}

func mostlyTheSame(a, b []string) bool {
	a, b = slices.Compact(slices.Clone(a)), slices.Compact(slices.Clone(b))
	fewest := min(len(a), len(b))
	return 2*len(slices.DeleteFunc(a, func(number string) bool { return !slices.Contains(b, number) })) > fewest
}

// Each class hands in two chapters, in any two layouts, into one record.
func TestGeneratedClasses(t *testing.T) {
	kinds, both := append(slices.Sorted(maps.Keys(layouts)), slices.Sorted(maps.Keys(vagueLayouts))...), twoChapters(t)
	weeks := []string{copyWith("why", "WHO"), inChapterTwo(copyWith("why", "WHO"))}
	for seed := range uint64(500) {
		rng := rand.New(rand.NewPCG(seed, 1))
		g := generated{namesakes: rng.IntN(3) == 0, listed: rng.IntN(3) > 0, signs: rng.IntN(3), borrows: rng.IntN(4) == 0}
		g.class = generateClass(rng, g.namesakes)
		g.canvas = rng.Perm(len(g.class))
		roster := "id,name\n"
		for _, p := range g.class {
			roster += p.number + "," + p.name + "\n"
		}
		dir, r := tree{"roster.csv": roster}.write(t), record.New()
		o := options(t, filepath.Join(dir, "download.zip"))
		if o.Course = both; g.listed {
			o.Rosters = []string{filepath.Join(dir, "roster.csv")}
		}
		plain := !g.borrows
		var earlier []string
		for week, work := range weeks {
			kind := kinds[rng.IntN(len(kinds))]
			files, handedIn := g.download(rng, kind, work)
			tree{"download.zip": files.nest().zip()}.writeIn(t, dir)
			rows := slices.DeleteFunc(place(t, o, r), func(r *record.Row) bool { return r.Chapter.Name != both.Chapters[week].Name })
			// With no roster, two downloads that have few in common may be two classes.
			plain = plain && layouts[kind] != nil && (g.listed || week == 0 || mostlyTheSame(earlier, handedIn))
			earlier = handedIn
			if fault := g.fault(rows, plain, handedIn); fault != "" {
				var names []string
				for _, f := range r.Files {
					names = append(names, f.Name()+" "+f.Stated.Number+" "+f.Doubt.EN)
				}
				t.Errorf("seed %d, roster %v: %s\n%s", seed, g.listed, fault, strings.Join(names, "\n"))
				break
			}
		}
	}
}
