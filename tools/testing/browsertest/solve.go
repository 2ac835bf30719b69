package browsertest

import "github.com/labbook/labbook/kernel/course/lesson"

// WrittenAnswer is what Solve gives to each written question.
const WrittenAnswer = "我的答案"

// Solve gives a key's answers to some questions of the chapter on the page.
func (w Window) Solve(key *lesson.Key, questions ...*lesson.Question) {
	w.Helper()
	for _, q := range questions {
		switch q.Kind {
		case lesson.Code:
			w.Rewrite(q.ID, key.Entry(q.ID).Solution.Source)
		case lesson.Choice:
			for _, option := range key.Entry(q.ID).Right() {
				w.Click("#question-" + q.ID + " input[value=" + option + "]")
			}
		case lesson.Written:
			w.Answer(q.ID, WrittenAnswer)
		}
	}
}
