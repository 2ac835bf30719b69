package grade

import (
	"cmp"
	"math"
	"slices"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// A certainty is how sure it is that an answer whose results match a known mistake's has made that mistake.
type certainty int

const (
	unlikely certainty = iota
	possible
	certain
)

// certaintyOf weighs a match. Wrong numbers that agree digit for digit leave
// no doubt. But many different slips end in NaN, in zeros, in a panic or out
// of a range, and then the answer's code must bear the mistake out.
func (a *attempt) certaintyOf(id string, o *outcome) certainty {
	telling, notFinite := 0, false
	for _, r := range o.trace.results(o.pinned, o.reference) {
		for _, c := range r.cases {
			switch {
			case !c.Wrong:
			case compare(c.Got, c.Got, func(x, _ float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }) != nil:
				notFinite = true
			case compare(c.Got, c.Got, isRound) != nil:
				telling += 2
			case c.Got.Word != "nil" && (c.Got.Kind == event.Word || compare(c.Got, c.Got, func(x, _ float64) bool { return x == 0 }) != nil):
				telling++
			}
		}
	}
	e, code := a.key.Entry(id), a.Answers[id].Code
	m := findMistake(e, o.mistake).Cell
	if telling >= 2 || m != nil && lesson.SameCode(m.Source, code) {
		return certain
	}
	if m == nil || e.Solution == nil {
		return possible
	}
	own := slices.DeleteFunc(libraryCalls(m.Source), func(call string) bool { return slices.Contains(libraryCalls(e.Solution.Source), call) })
	if notFinite && len(own) > 0 && !slices.ContainsFunc(own, func(call string) bool { return slices.Contains(libraryCalls(code), call) }) {
		return unlikely
	}
	return possible
}

// libraryCalls returns the functions of the numerical libraries that code calls, comments and strings aside.
func libraryCalls(code string) (calls []string) {
	words := lesson.CodeWords(code)
	for i := 0; i+3 < len(words); i++ {
		if slices.Contains([]string{"mat", "math", "floats", "stat", "slices", "lab"}, words[i]) && words[i+1] == "." && words[i+3] == "(" {
			calls = append(calls, words[i]+"."+words[i+2])
		}
	}
	return calls
}

// nameMistake puts the key's message for a known mistake in a mark, as firmly as the evidence allows.
func (a *attempt) nameMistake(m *Mark, o *outcome) {
	en := findMistake(a.key.Entry(m.ID), o.mistake).Message
	message := locale.Text{EN: en, ZH: cmp.Or(findMistake(a.entryZH(m.ID), o.mistake).Message, en)}
	switch a.certaintyOf(m.ID, o) {
	case certain:
		m.Mistake, m.Message, m.Insight = o.mistake, message, KnownMistake
	case possible:
		m.Mistake = o.mistake
		m.Message = locale.F("%v\n\nSeveral slips can end this way. See whether this common one is yours:\n\n%v",
			"%v\n\n多种错误都可能造成这种结果。下面是常见的一种，请看看你是否属于这种情况：\n\n%v", m.Message, message)
	case unlikely:
	}
}
