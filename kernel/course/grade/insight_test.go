package grade

import (
	"slices"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/engine/native"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/testing/must"
)

func TestARelationGivesNoHiddenValueAway(t *testing.T) {
	answers := right("sum", sumIs+"{ if len(v) == 3 { return 7 }; return 2 * floats.Sum(v) }")
	for hide, told := range map[bool]bool{false: true, true: false} {
		m := must.Get(graderFor(sample, Options{HideSeeded: hide}).Check(t.Context(), answers, "sum")).Marks[0]
		if strings.Contains(m.Message.EN, "2 times") != told {
			t.Errorf("with HideSeeded %v: %s", hide, m.Message.EN)
		}
	}
}

// A row's maximum that starts at 0 gives NaN just where the whole matrix's maximum does.
func TestNaNAloneNamesNoMistake(t *testing.T) {
	ch := must.Get(must.Get(course.Open("")).Find("3"))
	answers := must.Get(ch.Key(locale.English)).Solutions()
	answers["softmax-forward"] = lesson.Answer{Code: `func (s *Softmax) Forward(Z *mat.Dense) *mat.Dense {
	s.P = mat.DenseCopyOf(Z)
	for i := range Z.RawMatrix().Rows {
		row, top := s.P.RawRowView(i), 0.0
		for _, z := range row { top = max(top, z) }
		for j, z := range row { row[j] = math.Exp(z - top) }
		floats.Scale(1/floats.Sum(row), row)
	}
	return s.P
}`}
	m := must.Get(must.Get(New(ch, Options{Platform: native.Platform, NoCache: true})).Check(t.Context(), answers, "softmax-forward")).Marks[0]
	if m.Status != Failed || strings.Contains(m.Message.EN, "maximum of the whole matrix") || m.Insight == "" {
		t.Errorf("%s, %q: %s", m.Status, m.Mistake, m.Message.EN)
	}
}

func TestEditedCellsAreNoted(t *testing.T) {
	g := graderFor(sample, Options{})
	helpers := g.lesson.Cell("helpers").Source
	scratch := func(after string) []lesson.Scratch {
		return []lesson.Scratch{{ID: "mine", Source: "func Square(x float64) float64 { return x }", Place: lesson.Place{After: after}}}
	}
	for name, c := range map[string]struct {
		work lesson.Work
		want []string
	}{
		"a function that it uses": {lesson.Work{Edited: map[string]string{"helpers": strings.Replace(helpers, "x * x", "x", 1)}}, []string{"spread helpers"}},
		"only a trial added":      {lesson.Work{Edited: map[string]string{"helpers": helpers + "\nfmt.Println(Square(2)) // 4"}}, nil},
		"another edition":         {lesson.Work{Edited: map[string]string{"helpers": strings.Replace(helpers, "x * x", "x", 1)}, OtherEdition: true}, nil},
		"a cell above":            {lesson.Work{Scratch: scratch("mean")}, []string{"spread mine"}},
		"a cell below":            {lesson.Work{Scratch: scratch("pick")}, nil},
		"a cell above the lesson": {lesson.Work{Scratch: scratch("")}, nil},
	} {
		var got []string
		c.work.Answers = right()
		for _, m := range must.Get(g.CheckWork(t.Context(), c.work)).Marks {
			if strings.Contains(m.Message.EN, "Run and Check") {
				got = append(got, m.ID+" "+strings.Join(m.Edited, " "))
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: %q, want %q", name, got, c.want)
		}
	}
}
