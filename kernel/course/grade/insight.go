package grade

import (
	"cmp"
	"slices"

	"github.com/labbook/labbook/kernel/course/grade/relation"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// Insight is what a failed mark tells beyond the numbers that differ.
type Insight string

// The kinds of Insight.
const (
	KnownMistake Insight = "mistake"  // one from the key, beyond doubt
	Relation     Insight = "relation" // how the result stands to the expected one, in all cases
	OneCase      Insight = "case"     // the one named case that fails, of several
	Part         Insight = "part"     // which of several results are right
	Claim        Insight = "claim"    // the property that the answer lacks
	Line         Insight = "line"     // the line at which it stops, and why
)

// A result is what one name holds in each case of a check.
type result struct {
	name  string
	cases []relation.Case
	wrong int
}

// results lines up the values of t with the expected ones, by name. A range expects nothing in particular.
func (t *trace) results(pinned, reference *trace) (all []*result) {
	for _, seeded := range []bool{false, true} {
		wanted := pinned.cases(false)
		if seeded {
			wanted = reference.cases(true)
		}
		for i, c := range t.cases(seeded) {
			var expected []event.Observation
			if i < len(wanted) {
				expected = wanted[i].measured()
			}
			for j, o := range c.measured() {
				if j >= len(expected) || expected[j].Name != o.Name {
					break
				}
				at := slices.IndexFunc(all, func(r *result) bool { return r.name == o.Name })
				if at < 0 {
					at, all = len(all), append(all, &result{name: o.Name})
				}
				wrong := compare(o.Value, expected[j].Value, within(o.Tolerance)) != nil
				all[at].cases = append(all[at].cases, relation.Case{
					Got: o.Value, Want: expected[j].Value, Wrong: wrong, Tolerance: o.Tolerance,
					Inputs: named(c.Inputs), Others: named(slices.Delete(slices.Clone(expected), j, j+1)),
				})
				if wrong {
					all[at].wrong++
				}
			}
		}
	}
	return all
}

func named(observations []event.Observation) (all []relation.Named) {
	for _, o := range observations {
		all = append(all, relation.Named{Name: bilingual(o.Name), Value: o.Value})
	}
	return all
}

// describe says what there is to say of a wrong result, apart from the known mistakes.
func (a *attempt) describe(o *outcome) (locale.Text, Insight) {
	f, t := o.fault, o.trace
	general := locale.F("Your code runs, but a result is not what it should be.", "代码可以运行，但结果不对。")
	if f.in.Seeded && len(t.cases(false)) > 0 {
		general = locale.F("Your code is right on the fixed cases but not on a random one. Does it work for any input, of any size?",
			"代码通过了固定用例，却没有通过随机用例。它对任意取值、任意大小的输入都成立吗？")
	}
	if f.got != nil && f.got.Kind == event.Claimed {
		return general, Claim
	}
	// With the result that is shown, a relation would give the hidden one away.
	if a.options.HideSeeded && f.in.Seeded {
		return general, ""
	}
	var sentences []locale.Text
	var insight Insight
	if n := o.cases; !f.in.Seeded && f.in.Name != "" && t.finished() && n.Passed >= 3 && n.Passed == n.Total-1 {
		insight, sentences = OneCase, append(sentences, locale.F("Your code is right in every case but this one: %v. What is special about it?",
			"除了用例 %v，代码在其余用例中都是对的。这个用例有什么特别之处？", relation.Code(bilingual(f.in.Name))))
	}
	results := t.results(o.pinned, o.reference)
	if words := findRelation(f, results); words.EN != "" {
		insight, sentences = Relation, append(sentences, words)
	}
	if sentences == nil {
		sentences = []locale.Text{general}
	}
	if at := slices.IndexFunc(f.in.Values, isFalseClaim); at >= 0 {
		insight, sentences = cmp.Or(insight, Claim), append(sentences, locale.F("This is true of a right answer, but not of yours: %v.", "正确的答案应当满足、而你的答案不满足的是：%v。", bilingual(f.in.Values[at].Name)))
	}
	if right := whatIsRight(t, results); right.EN != "" {
		insight, sentences = cmp.Or(insight, Part), append(sentences, right)
	}
	return locale.Join(locale.F(" ", ""), sentences...), insight
}

func isFalseClaim(o event.Observation) bool { return o.Kind == event.Claimed && o.Value.Word != "true" }

// findRelation tries the result that is shown, and then the other wrong ones.
func findRelation(f *fault, results []*result) locale.Text {
	results = slices.DeleteFunc(slices.Clone(results), func(r *result) bool { return r.wrong == 0 })
	if at := slices.IndexFunc(results, func(r *result) bool { return f.got != nil && r.name == f.got.Name }); at > 0 {
		results[0], results[at] = results[at], results[0]
	}
	for _, r := range results {
		if words := relation.Find(bilingual(r.name), r.cases); words.EN != "" {
			return words
		}
	}
	return locale.Text{}
}

// whatIsRight names the results that need no work, if they took any.
func whatIsRight(t *trace, results []*result) locale.Text {
	var right []locale.Text
	for _, r := range results {
		worked := slices.ContainsFunc(r.cases, func(c relation.Case) bool {
			isInput := slices.ContainsFunc(c.Inputs, func(in relation.Named) bool { return compare(in.Value, c.Want, within(0)) == nil })
			return !isInput && compare(c.Want, c.Want, isRound) != nil
		})
		if r.wrong == 0 && worked && t.finished() && len(right) < 4 {
			right = append(right, relation.Code(bilingual(r.name)))
		}
	}
	if right == nil {
		return locale.Text{}
	}
	return locale.F("Right in every case: %v.", "以下结果在所有用例中都是对的：%v。", locale.Join(locale.F(", ", "、"), right...))
}
