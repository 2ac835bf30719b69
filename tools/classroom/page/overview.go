package page

import (
	"cmp"
	"math"
	"net/url"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/grade"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/lazy"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render"
	"github.com/labbook/labbook/tools/classroom/gradebook"
	"github.com/labbook/labbook/tools/classroom/record"
	"github.com/labbook/labbook/tools/classroom/sheet"
)

// An overview is what the class page shows of one chapter.
type overview struct {
	Name, Title     string
	Students        []person
	Graded          int
	Mean, Median    float64
	Max, WrittenMax float64
	Bins            []bin
	Questions       []*questionView
	Mistakes, Alike bool // whether any question has some
	Attention       []person
}

type bin struct {
	Label          string
	Count, Percent int // Percent is of the tallest
}

type questionView struct {
	grade.Mark
	Passed, Failed, Other int
	Percent               int
	Mistakes              []*mistakeGroup
	Alike                 []*alike
}

type mistakeGroup struct {
	Name, Message string // Markdown
	Students      []person
}

// A person is a row as the class page names it.
type person struct {
	Name, Link string
	*record.Row
}

func personOf(r *record.Row) person {
	return person{render.Clean(r.Student.Label), gradebook.FeedbackDir + "/" + url.PathEscape(r.Page), r}
}

// overviewOf sums up a chapter's rows. ch is nil if this run's course lacks the chapter.
func overviewOf(rows []*record.Row, ch *course.Chapter, lang locale.Lang) overview {
	blank := rows[0].Chapter.Blank
	o := overview{Name: rows[0].Chapter.Name, Title: rows[0].Chapter.Title.In(lang), Max: blank.Max, WrittenMax: blank.WrittenMax}
	var graded []*record.Row
	var scores []float64
	for _, r := range rows {
		if o.Students = append(o.Students, personOf(r)); r.File != nil {
			graded, scores = append(graded, r), append(scores, r.Sums().Score)
		}
		if r.Status() != record.Graded || len(r.Notes()) > 0 {
			o.Attention = append(o.Attention, personOf(r))
		}
	}
	if o.Graded = len(graded); graded == nil {
		return o
	}
	slices.Sort(scores)
	o.Mean = math.Round(10*stat.Mean(scores, nil)) / 10
	o.Median = (scores[len(scores)/2] + scores[(len(scores)-1)/2]) / 2
	o.Bins = histogram(scores, o.Max)
	for _, m := range blank.Marks {
		v := viewOf(m, graded, lang)
		v.Alike = alikeIn(ch, m.ID, graded)
		o.Questions = append(o.Questions, v)
		o.Mistakes, o.Alike = o.Mistakes || len(v.Mistakes) > 0, o.Alike || len(v.Alike) > 0
	}
	return o
}

func alikeIn(ch *course.Chapter, question string, rows []*record.Row) []*alike {
	if ch == nil {
		return nil
	}
	chapter, err := ch.Lesson(locale.English)
	if err != nil || chapter.Question(question) == nil {
		return nil
	}
	// A key that cannot be read has no entries to compare with.
	en, _ := ch.Key(locale.English)
	zh, _ := ch.Key(locale.Chinese)
	return similar(chapter.Question(question), []*lesson.Entry{en.Entry(question), zh.Entry(question)}, rows)
}

// histogram has bins a whole number of points wide, and at most 21 of them.
func histogram(scores []float64, most float64) []bin {
	width := max(1, math.Ceil((most+1)/21))
	bins := make([]bin, int(most/width)+1)
	tallest := 0
	for _, score := range scores {
		b := &bins[max(0, min(int(score/width), len(bins)-1))]
		b.Count++
		tallest = max(tallest, b.Count)
	}
	for i := range bins {
		low := float64(i) * width
		bins[i].Label, bins[i].Percent = sheet.Number(low), 100*bins[i].Count/tallest
		if high := min(low+width-1, most); high > low {
			bins[i].Label += "–" + sheet.Number(high)
		}
	}
	return bins
}

// viewOf sums up a question.
func viewOf(blank grade.Mark, rows []*record.Row, lang locale.Lang) *questionView {
	v := &questionView{Mark: blank}
	groups := map[string]*mistakeGroup{}
	for _, r := range rows {
		switch m := *cmp.Or(r.Report().Mark(blank.ID), &blank); m.Status {
		case grade.Passed, grade.Answered:
			v.Passed++
		case grade.Failed:
			v.Failed++
			name, message := kindOfMistake(m, lang)
			kind := m.Mistake + name
			if groups[kind] == nil {
				groups[kind] = &mistakeGroup{Name: name, Message: message}
				v.Mistakes = append(v.Mistakes, groups[kind])
			}
			groups[kind].Students = append(groups[kind].Students, personOf(r))
		default:
			v.Other++
		}
	}
	v.Percent = int(math.Round(100 * float64(v.Passed) / float64(len(rows))))
	slices.SortFunc(v.Mistakes, func(a, b *mistakeGroup) int {
		return cmp.Or(len(b.Students)-len(a.Students), cmp.Compare(a.Name, b.Name))
	})
	return v
}

// firstSentence does not end inside code or a formula.
var firstSentence = lazy.Regexp("^(?:`[^`]*`|\\$[^$]*\\$|[^`$*])*?(?:[.?!]\\s|[。？！])")

func kindOfMistake(m grade.Mark, lang locale.Lang) (name, message string) {
	switch {
	case m.Kind == lesson.Choice:
		return locale.F("ticked ", "选了 ").In(lang) + m.Mistake, m.Message.In(lang)
	case m.Mistake != "":
		// The id is the author's, and in English. The message is in the page's language, and opens with what went wrong.
		message = m.Message.In(lang)
		if end := firstSentence().FindString(message); end != "" {
			return strings.TrimSpace(end), strings.TrimSpace(message[len(end):])
		}
		return cmp.Or(message, m.Mistake), ""
	case m.Failure == nil:
		return locale.F("some other wrong result", "其他错误结果").In(lang), ""
	case m.Failure.Cause == event.Compile:
		return locale.F("does not compile", "无法编译").In(lang), ""
	case m.Failure.Cause == event.Limit:
		return locale.F("runs into a limit", "超出限制").In(lang), ""
	}
	return locale.F("stops with an error", "运行时出错").In(lang), ""
}
