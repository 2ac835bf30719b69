package keytest

import (
	"context"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/course/grade"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/author/mutant"
)

// familySource bounds the code of the mutants that share a program, to keep it within a cell's size.
const familySource = 128 << 10

// A trial is a mutant of one of the key's right answers.
type trial struct {
	mutant.Mutant
	cell   *lesson.Cell
	record *record // that says it is equivalent, if one does
}

// A record says that a slip leaves an answer right.
type record struct {
	question      string
	line          int
	before, after string // in normal form
	used          bool
}

const (
	arrow = "=>"
	// everything, in place of a record, says that whatever passes the check is right.
	everything = "*"
)

// records reads a key's equivalent mutants: a comment that gives the reason, then a line for each.
func (t *tester) records(e *lesson.Entry) (records []*record, exempt bool) {
	if e.Equivalent == nil {
		return nil, false
	}
	reasoned := false
	for i, text := range strings.Split(e.Equivalent.Source, "\n") {
		text, line := strings.TrimSpace(text), e.Equivalent.Line+i
		before, after, isRecord := strings.Cut(text, " "+arrow+" ")
		switch reason, isReason := strings.CutPrefix(text, "//"); {
		case text == "" || isReason:
			reasoned = reason != ""
		case !isRecord && text != everything:
			t.find(line, locale.F("an equivalent mutant is written `BEFORE => AFTER`, as `author test` prints it", "等价变异体的写法是 `修改前 => 修改后`，与 `author test` 的输出一致"))
		case !reasoned:
			t.find(line, locale.F("this needs its reason, in a // comment directly above", "请在紧邻的上方用 // 注释写明理由"))
		case isRecord:
			records = append(records, &record{question: e.ID, line: line, before: mutant.Normal(before), after: mutant.Normal(after)})
		default:
			exempt = true
		}
	}
	return records, exempt
}

// families returns the programs that hold the mutants of one right answer, and which each holds.
func families(question string, trials []trial) (all []grade.Family, members [][]trial) {
	add := func(f grade.Family, held ...trial) {
		for _, m := range held {
			f.Patient = append(f.Patient, m.record != nil) // so that a busy machine cannot make a record stale
		}
		all, members = append(all, f), append(members, held)
	}
	var combinable []trial
	for _, m := range trials {
		if m.Combinable() {
			combinable = append(combinable, m)
		} else {
			add(grade.Family{Question: question, Code: m.Source, Alone: true}, m)
		}
	}
	if combinable == nil {
		return all, members
	}
	for held := range slices.Chunk(combinable, max(1, familySource/len(combinable[0].Source))) {
		mutants := make([]mutant.Mutant, len(held))
		for i, m := range held {
			mutants[i] = m.Mutant
		}
		add(grade.Family{Question: question, Code: mutant.Combine(mutants, grade.Selector)}, held...)
	}
	return all, members
}

// trials returns the mutants of a right answer that compile.
func trials(c *lesson.Cell, compiles func(string) bool, records []*record) (all []trial) {
	for _, m := range mutant.All(c.Source) {
		if !compiles(m.Source) {
			continue
		}
		t, before, after := trial{Mutant: m, cell: c}, mutant.Normal(m.Before), mutant.Normal(m.After)
		if i := slices.IndexFunc(records, func(r *record) bool { return r.before == before && r.after == after }); i >= 0 {
			t.record = records[i]
		}
		all = append(all, t)
	}
	return all
}

func (t *tester) markMutants(ctx context.Context, questions []*lesson.Question) error {
	var all []grade.Family
	var members [][]trial
	var records []*record
	for _, q := range questions {
		e := t.key.Entry(q.ID)
		own, exempt := t.records(e)
		if records = append(records, own...); exempt || q.Cell.Has(lesson.TagLong) {
			t.Unmutated = append(t.Unmutated, q.ID)
			continue
		}
		compiles := t.grader.Compiling(q.ID)
		for _, c := range slices.Concat([]*lesson.Cell{e.Solution}, e.Alternatives) {
			made, held := families(q.ID, trials(c, compiles, own))
			all, members = append(all, made...), append(members, held...)
		}
	}
	verdicts, err := t.grader.CheckVariants(ctx, all, t.Feedback)
	if err != nil {
		return err
	}
	for i, family := range verdicts {
		for j, v := range family {
			t.count(members[i][j], v)
		}
	}
	for _, r := range records {
		if !r.used {
			t.find(r.line, locale.F("this record is stale: no such mutant of %s survives; delete it", "这条记录已过期：问题 %s 没有这样的存活变异体，请删除", r.question))
		}
	}
	return nil
}

func (t *tester) count(m trial, v grade.Verdict) {
	t.Mutants++
	switch {
	case !v.Passed:
		t.Killed++
		if f := v.Mark.Failure; f != nil {
			f.Line = 0 // it is a line of the program that holds many mutants
		}
		if t.Feedback {
			t.Marks = append(t.Marks, MutantMark{m.Before, m.After, v.Mark})
		}
	case m.record != nil:
		t.Equivalent++
		m.record.used = true
	default:
		t.find(m.cell.Line+m.Line-1, locale.F("a mutant of %s passes (%s):\n\t%s %s %s", "%s 的一个变异体通过了检查（%s）：\n\t%s %s %s", m.cell.ID, m.Operator, m.Before, arrow, m.After))
	}
}
