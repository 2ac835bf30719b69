// Package keytest shows whether a chapter's checks can be trusted: that they
// pass the key's right answers, and fail its wrong ones and mutants of the right ones.
package keytest

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/grade"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/author"
)

// Options say how much to test.
type Options struct {
	Grading   grade.Options
	Questions []string // none means all
	// Long takes in the questions tagged long, and tries each alternative on many seeds.
	Long   bool
	Mutate bool
	// Feedback has the killed mutants diagnosed, to count those that get a specific message.
	Feedback bool
}

// Result is what the test of one chapter found.
type Result struct {
	Findings []author.Finding // each is an answer misjudged, or a record that is wrong
	Answers  int              // of the key's own that were marked

	Mutants, Killed, Equivalent int // the rest have survived
	// Unmutated is the questions that are long, or whose key says that any mutant which passes is right.
	Unmutated []string
	// Marks holds each killed mutant's, with Feedback.
	Marks []MutantMark
}

// MutantMark is the feedback that a slip gets.
type MutantMark struct {
	Before, After string
	grade.Mark
}

// Specific counts the killed mutants whose feedback has one of the given insights, or with none given, any.
func (r *Result) Specific(kinds ...grade.Insight) (n int) {
	for _, m := range r.Marks {
		if m.Insight != "" && (kinds == nil || slices.Contains(kinds, m.Insight)) {
			n++
		}
	}
	return n
}

type tester struct {
	Options
	Result
	grader    *grade.Grader
	key       *lesson.Key
	questions []*lesson.Question
}

// Run tests a chapter's checks.
func Run(ctx context.Context, ch *course.Chapter, o Options) (*Result, error) {
	l, err := ch.Lesson(locale.English)
	if err != nil {
		return nil, err
	}
	t := &tester{Options: o}
	if t.key, err = ch.Key(locale.English); err != nil {
		return nil, err
	} else if t.key == nil {
		return nil, locale.F("%s has no answers.md to test", "%s 没有可供测试的 answers.md", ch.Name)
	}
	if t.grader, err = grade.New(ch, o.Grading); err != nil {
		return nil, err
	}
	for _, id := range o.Questions {
		if l.Question(id) == nil {
			return nil, course.Unknown(locale.F("question", "问题"), id, l.QuestionIDs())
		}
	}
	for _, q := range l.Questions {
		switch e := t.key.Entry(q.ID); {
		case q.Cell == nil || o.Questions != nil && !slices.Contains(o.Questions, q.ID):
		case e == nil || e.Solution == nil || e.Check == nil:
			t.find(0, locale.F("the key to %s needs a solution and a check", "问题 %s 的答案需要有参考解答和检查代码", q.ID))
		case q.Cell.Has(lesson.TagLong) && !o.Long:
			t.Unmutated = append(t.Unmutated, q.ID)
		default:
			t.questions = append(t.questions, q)
		}
	}
	rejected, err := t.markAnswers(ctx)
	if err == nil && o.Mutate {
		// A check that fails a right answer would seem to kill all its mutants.
		err = t.markMutants(ctx, slices.DeleteFunc(t.questions, func(q *lesson.Question) bool { return rejected[q.ID] }))
	}
	return &t.Result, err
}

func (t *tester) find(line int, message locale.Text) {
	t.Findings = append(t.Findings, author.Finding{File: t.key.File.Name, Line: line, Message: message})
}

// An answer is code for one exercise, and the mark that it must get.
type answer struct {
	name    locale.Text
	line    int
	code    string
	seed    uint32
	status  grade.Status
	mistake string
}

func (t *tester) answers(q *lesson.Question) []answer {
	e := t.key.Entry(q.ID)
	of := func(c *lesson.Cell, status grade.Status) answer {
		return answer{name: locale.Same(c.ID), line: c.Line, code: c.Source, status: status}
	}
	all := []answer{
		{name: locale.F("the starter of %s", "%s 的初始代码", q.ID), line: e.Check.Line, code: q.Cell.Source, status: grade.Failed},
		of(e.Solution, grade.Passed),
	}
	if e.Hardcoded != nil {
		all = append(all, of(e.Hardcoded, grade.Failed))
	}
	// The alternatives meet other seeds, as they would under a teacher's secret.
	seeds := 1
	if t.Long && !q.Cell.Has(lesson.TagLong) && t.grader.Seeded(q) {
		seeds = 15
	}
	for i, c := range e.Alternatives {
		for seed := i * seeds; seed < (i+1)*seeds; seed++ {
			a := of(c, grade.Passed)
			a.name, a.seed = locale.F("%s (seed %d)", "%s（种子 %d）", c.ID, seed), uint32(seed)
			all = append(all, a)
		}
	}
	for _, m := range e.Mistakes {
		if m.Cell != nil {
			a := of(m.Cell, grade.Failed)
			a.mistake = m.ID
			all = append(all, a)
		}
	}
	return all
}

// markAnswers marks the key's own answers, and returns the questions of which a right one did not pass.
func (t *tester) markAnswers(ctx context.Context) (rejected map[string]bool, err error) {
	var all []answer
	var submissions []grade.Submission
	for _, q := range t.questions {
		for _, a := range t.answers(q) {
			answers := t.key.Solutions()
			answers[q.ID] = lesson.Answer{Code: a.code}
			all = append(all, a)
			submissions = append(submissions, grade.Submission{Answers: answers, Only: []string{q.ID}, Seed: a.seed})
		}
	}
	reports, err := t.grader.CheckAll(ctx, submissions)
	rejected, t.Answers = map[string]bool{}, len(reports)
	for i, report := range reports {
		switch a, m := all[i], report.Marks[0]; {
		case m.Status != a.status:
			rejected[m.ID] = rejected[m.ID] || a.status == grade.Passed
			t.find(a.line, locale.F("%v must be marked %q, but is marked %q%v", "%v 的结果应为“%v”，实际为“%v”%v", a.name, a.status.Label(), m.Status.Label(), Feedback(m)))
		case m.Failure != nil && m.Failure.Cause == event.Compile && m.Withheld == "":
			t.find(a.line, locale.F("%v does not compile%v", "%v 无法通过编译%v", a.name, Feedback(m)))
		case a.mistake != "" && m.Mistake != a.mistake:
			t.find(a.line, locale.F("%v does not get its own message: the check must tell it from the other mistakes%v",
				"%v 没有得到它自己的反馈：检查必须能把它与其他常见错误区分开%v", a.name, Feedback(m)))
		}
	}
	return rejected, err
}

// Feedback is all that a mark tells a learner, on indented lines of its own.
func Feedback(m grade.Mark) locale.Text {
	parts := []locale.Text{m.Message, m.Detail}
	if f := m.Failure; f != nil && f.Line == 0 {
		parts = append(parts, f.Message)
	} else if f != nil {
		parts = append(parts, locale.F("line %d: %v", "第 %d 行：%v", f.Line, f.Message))
	}
	return locale.Join(locale.Same("\n"), parts...).Map(func(text string) (indented string) {
		for line := range strings.SplitSeq(text, "\n") {
			if line != "" {
				indented += fmt.Sprint("\n\t", line)
			}
		}
		return indented
	})
}
