package chapters_test

import (
	"testing"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/grade"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/tools/testing/must"
)

// These answers passed when chapter 6's matrices came empty. They are not among
// the key's alternatives because a second training step would stop them.
func TestAnswersThatShapeTheirMatricesKeepTheirMarks(t *testing.T) {
	answers := lesson.Answers{
		"tanh": {Code: `func Tanh(dst, Z *mat.Dense) { dst.ReuseAs(Z.Dims()); lab.Tanh(dst, Z) }
			func TanhSlope(dst, Z, A *mat.Dense) { dst.ReuseAs(Z.Dims()); lab.SubFrom(dst, 1, lab.Square(nil, A)) }`},
		"rectifier": {Code: `func Rectifier(leak float64) Activation {
			f := func(dst, Z *mat.Dense) { lab.MaxElem(dst, Z, lab.Scale(nil, leak, Z)) }
			return Activation{f, func(dst, Z, A *mat.Dense) { dst.ReuseAs(Z.Dims()); lab.MaxConst(dst, leak, lab.Positive(nil, Z)) }}
		}`},
		"forward": {Code: `func Forward(l *Layer, X *mat.Dense) {
			lab.Add(l.Z, lab.Mul(nil, X, l.W), l.B)
			l.A.ReuseAs(l.Z.Dims())
			l.Act.F(l.A, l.Z)
		}`},
		"output-deltas": {Code: `func OutputDeltas(l *Layer, T *mat.Dense) {
			l.D.ReuseAs(T.Dims())
			l.Act.Slope(l.S, l.Z, l.A)
			l.D.MulElem(l.S, lab.Sub(nil, l.A, T))
		}`},
		"hidden-deltas": {Code: `func HiddenDeltas(l, next *Layer) {
			l.D.ReuseAs(l.Z.Dims())
			l.Act.Slope(l.S, l.Z, l.A)
			l.D.MulElem(l.S, lab.Mul(nil, next.D, next.W.T()))
		}`},
		"descend": {Code: `func Descend(l *Layer, X *mat.Dense, rate float64) {
			l.G.ReuseAs(l.W.Dims())
			l.D.Scale(rate, l.D)
			l.G.Mul(X.T(), l.D)
			l.W.Sub(l.W, l.G)
			l.B.Sub(l.B, lab.ColSums(nil, l.D))
		}`},
	}
	ch := must.Get(must.Get(course.Open("")).Find("6"))
	for _, o := range []grade.Options{{Platform: platform, Engine: session.Go}, {Engine: session.Yaegi}} {
		for _, m := range must.Get(grader(t, ch, o).Check(t.Context(), answers)).Marks {
			if _, answered := answers[m.ID]; answered && m.Status != grade.Passed {
				t.Errorf("%s is %s", m.ID, feedback(m))
			}
		}
	}
}
