package classroom

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/tools/testing/must"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/classroom/gradebook"
	"github.com/labbook/labbook/tools/classroom/record"
)

// BenchmarkClass grades submissions of chapter 1 that no cache has seen. Every
// code and written answer differs from everyone else's, and a quarter of the students make a known mistake.
func BenchmarkClass(b *testing.B) {
	all := must.Get(course.Open(""))
	for _, size := range []int{50, 200, 2000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				o := Options{Course: all, Paths: distinct(must.Get(all.Find("1")), size).paths(b), Out: b.TempDir(), Lang: locale.English}
				b.StartTimer()
				if s := must.Get(Grade(b.Context(), o)); s.Rows[record.Graded] != size || s.Reused != 0 {
					b.Fatalf("%+v", s)
				}
				b.StopTimer()
				if right := strings.Count(output(o, gradebook.GradesCSV), ",graded,16,16,"); right < size*3/4 || right == size {
					b.Fatalf("%d have full marks", right)
				}
				b.StartTimer()
			}
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N*size), "s/submission")
		})
	}
}

func distinct(ch *course.Chapter, size int) tree {
	blank, key := must.Get(workspace.Blank(ch, locale.English)), must.Get(ch.Key(locale.English))
	class := tree{}
	for i := range size {
		answers := key.Solutions()
		if e := key.Entries[i/4%len(key.Entries)]; i%4 == 0 && len(e.Mistakes) > 0 {
			answers[e.ID] = lesson.Answer{Code: e.Mistakes[i%len(e.Mistakes)].Cell.Source}
		}
		for _, q := range blank.Questions {
			// The compiler cannot drop this statement, so no two answers become the same code.
			a, own := answers[q.ID], fmt.Sprintf("if time.Now().Unix() == %d {\n\tpanic(0)\n}\n", rand.Int64())
			if before, after, found := strings.Cut(a.Code, " {\n"); found && strings.Contains(before, "func ") {
				a.Code = before + " {\n" + own + after
			} else if q.Kind == lesson.Code {
				a.Code = own + a.Code
			} else if q.Kind == lesson.Written {
				a.Text = fmt.Sprint("The lines differ between the two groups of flowers, as student ", i, " sees it.")
			}
			answers[q.ID] = a
		}
		class[fmt.Sprintf("%d.md", 2023000+i)] = must.Get(blank.With(lesson.Work{Answers: answers})).Text()
	}
	return class
}
