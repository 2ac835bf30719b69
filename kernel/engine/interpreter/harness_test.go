package interpreter_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/engine/interpreter"
	"github.com/labbook/labbook/kernel/engine/interpreter/evaluator"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/guest/cellenv"
)

// transcript is a parent that writes down what cells emit.
type transcript struct{ strings.Builder }

func (t *transcript) Emit(e event.Event) {
	switch {
	case e.Table != nil:
		fmt.Fprintln(t, *e.Table)
	case e.Observation != nil:
		fmt.Fprintln(t, *e.Observation)
	default:
		t.WriteString(e.Text)
	}
}
func (*transcript) Ask(event.Request) event.Reply { return event.Reply{} }
func (*transcript) Input(string) (float64, bool)  { return 0, false }

// outcome is what became of a cell on the interpreter.
type outcome struct {
	output  string
	refusal string // before it ran, or as it ran
	panic   any
	where   []event.Place // of the refusal or the panic
}

func add(tb testing.TB, p *program.Program, id, source string) *program.Unit {
	tb.Helper()
	u := p.Add(program.Cell{ID: id, Source: source, Check: strings.Contains(source, "record.")})
	if !u.OK() {
		tb.Fatalf("%s does not compile: %v\n%s", id, u.Failure, source)
	}
	return u
}

func lower(tb testing.TB, u *program.Unit) (string, *event.Problem) {
	tb.Helper()
	typed, err := u.Typed()
	if err != nil {
		tb.Fatal(err)
	}
	return interpreter.Lower(typed)
}

func interpret(tb testing.TB, e *evaluator.Engine, u *program.Unit) (o outcome) {
	tb.Helper()
	source, refusal := lower(tb, u)
	if refusal != nil {
		return outcome{refusal: refusal.Message.EN, where: []event.Place{refusal.Place}}
	}
	if err := e.Load(source); err != nil {
		tb.Fatalf("yaegi cannot load %s: %v", u.ID, err)
	}
	var out transcript
	cellenv.Attach(&out)
	cellenv.Seed(1)
	defer func() {
		o.output = out.String()
		if o.panic = recover(); o.panic != nil {
			o.where = e.Where()
		}
		if f, ok := o.panic.(*event.Failure); ok && f.Cause == event.Refused {
			o.refusal, o.panic = f.Message.EN, nil
		}
	}()
	e.Run(u.Entry())
	return o
}

// notebook runs cells in order, named c1, c2 and so on, and returns the outcome of the last.
func notebook(tb testing.TB, cells ...string) (o outcome) {
	tb.Helper()
	p, e := program.New(), evaluator.New(func(bool) {})
	for i, source := range cells {
		o = interpret(tb, e, add(tb, p, fmt.Sprint("c", i+1), source))
	}
	return o
}
