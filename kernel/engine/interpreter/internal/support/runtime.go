// Package support is the compiled half of an interpreted cell.
//
// Lowered code does only arithmetic, loads, stores, jumps and calls of function
// variables. All else that Go offers (interfaces, defer, generic functions,
// run-time errors, the library itself) is a compiled function from this
// package, which the cell links into one of those variables as it loads.
package support

import (
	"fmt"
	"iter"
	"reflect"
	"time"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// MaxDepth is how deeply interpreted calls may nest. Each costs about 4 KB of stack.
const MaxDepth = 5000

// The step counter. Lowered code charges each operation in steps.
const (
	stepTime     = 12 * time.Nanosecond // roughly; only the order of magnitude matters
	stepsPerTick = 100_000
	slowAfter    = 25 * time.Millisecond // a cell that ends sooner feels instant
	slowPercent  = 10
	// smallLoss is the time that costs little to run again, and a cell that has its share without it is barely slow.
	// So one that interprets steadily moves early even on a slow machine, whose steps take several times stepTime.
	smallLoss  = 200 * time.Millisecond
	slowAnyway = time.Second // on a busy machine, the clock understates the share
)

// Unsupported is the message for a construct outside the allowlist.
func Unsupported(construct locale.Text) locale.Text {
	return locale.F("the interpreter does not run %v", "解释器不支持%v", construct)
}

// Runtime is the state that the cells of one interpreter share.
type Runtime struct {
	at          *string // "line:cell" of the last operation that could panic
	fuel, depth *int

	types   map[string]*Type
	entries map[string]func()

	slow    func(barely bool)
	started time.Time
	steps   int
	warned  bool
	hinted  bool               // that the cell is barely slow
	suspend func(why any) bool // hands control back to Run
}

// New returns a Runtime that calls slow when a cell's time goes to interpreting.
func New(slow func(barely bool)) *Runtime {
	return &Runtime{types: map[string]*Type{}, entries: map[string]func(){}, slow: slow}
}

// Attach hands over the variables that lowered code keeps up to date.
func (r *Runtime) Attach(at *string, fuel, depth *int) { r.at, r.fuel, r.depth = at, fuel, depth }

// At returns "line:cell" of the last operation that could panic.
func (r *Runtime) At() string { return *r.at }

// Enter records the function that holds a cell's statements.
func (r *Runtime) Enter(name string, entry func()) { r.entries[name] = entry }

// Run calls an entry, and panics if it does or is aborted.
//
// The entry runs as a coroutine, which keeps to the caller's thread if that is
// locked, and so stays inside the thread's sandbox.
func (r *Runtime) Run(name string) {
	entry, ok := r.entries[name]
	if !ok {
		panic(fmt.Sprintf("interpreter: %s is not loaded", name))
	}
	*r.at, *r.fuel, *r.depth = "", stepsPerTick, 0
	r.started, r.steps, r.warned, r.hinted = time.Now(), 0, false, false
	var panicked any
	resume, _ := iter.Pull(func(suspend func(any) bool) {
		r.suspend = suspend
		if value := try(entry); value != nil {
			at := *r.at
			panicked = (&mirror{r: r}).value(value)
			*r.at = at
		}
	})
	if why, aborted := resume(); aborted {
		panic(why)
	}
	if panicked != nil {
		panic(panicked)
	}
}

// abort abandons the running cell, stack and all. A panic would not do: the
// cell could recover from it, and yaegi takes quadratic time to unwind one.
func (r *Runtime) abort(cause event.Cause, message locale.Text) {
	r.suspend(&event.Failure{Cause: cause, Problem: event.Problem{Message: message}})
}

func (r *Runtime) refuse(what locale.Text) {
	r.abort(event.Refused, Unsupported(what))
}

func (r *Runtime) overflow() {
	r.abort(event.Limit, locale.F(
		"stack overflow: more than %d nested calls, the interpreter's limit; does the recursion ever end?",
		"栈溢出：调用嵌套超过 %d 层（解释器的上限），请检查递归是否有终止条件", MaxDepth))
}

// tick runs each time the fuel is spent.
func (r *Runtime) tick() {
	r.steps += stepsPerTick - *r.fuel
	*r.fuel = stepsPerTick
	if r.warned {
		return
	}
	elapsed := time.Since(r.started)
	interpreting := min(time.Duration(r.steps)*stepTime, elapsed)
	switch {
	case elapsed <= slowAfter:
	case interpreting*100 > elapsed*slowPercent || interpreting > slowAnyway:
		r.warned = true
		r.slow(false)
	case !r.hinted && interpreting*100 > max(slowAfter, elapsed-smallLoss)*slowPercent:
		r.hinted = true
		r.slow(true)
	}
}

// try calls f and returns what it panics with.
func try(f func()) (value any) {
	defer func() { value = recover() }()
	f()
	return nil
}

// holding returns x as a value of type t, where nil is t's zero.
func holding(t reflect.Type, x any) reflect.Value {
	v := reflect.New(t).Elem()
	if x != nil {
		v.Set(reflect.ValueOf(x))
	}
	return v
}

// forward calls fn with arguments as reflect.MakeFunc delivers them.
func forward(fn reflect.Value, args []reflect.Value) []reflect.Value {
	if fn.Type().IsVariadic() {
		return fn.CallSlice(args)
	}
	return fn.Call(args)
}
