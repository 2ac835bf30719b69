// Package evaluator is the interpreter's half inside a worker: it runs what
// interpreter.Lower has written. It is apart so that a browser, in which the two
// halves are different programs, fetches the type checker and yaegi once each.
package evaluator

import (
	"embed"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"

	"github.com/traefik/yaegi/interp"

	"github.com/labbook/labbook/kernel/engine/interpreter/internal/support"
	"github.com/labbook/labbook/kernel/engine/interpreter/internal/symbols"
	"github.com/labbook/labbook/kernel/event"
)

// prelude declares what every lowered cell relies on. The package that it
// imports holds the library's types and the methods of a support.Runtime.
const prelude = `package main
import . "support"
var at string
var fuel, depth int
func init() { Attach(&at, &fuel, &depth) }
`

// Engine holds the declarations and values of the cells loaded so far.
type Engine struct {
	yaegi   *interp.Interpreter
	runtime *support.Runtime
	broken  error
}

// New returns an Engine that calls slow when the cell's time is going to interpreting rather than
// to the library. It does so at most once in a Run, and at most once before that to say that it barely is.
func New(slow func(barely bool)) *Engine {
	r := support.New(slow)
	exports := map[string]reflect.Value{
		"Attach": reflect.ValueOf(r.Attach), "Link": reflect.ValueOf(r.Link), "Enter": reflect.ValueOf(r.Enter),
		"Describe": reflect.ValueOf(r.Describe), "Declare": reflect.ValueOf(r.Declare),
	}
	support.AddViews(exports)
	for name, pointer := range symbols.Library().Types {
		exports[symbols.TypeName(name)] = reflect.ValueOf(pointer)
	}
	e := &Engine{runtime: r, yaegi: interp.New(interp.Options{
		Stdin: strings.NewReader(""), Stdout: io.Discard, Stderr: io.Discard,
		Args: []string{}, SourcecodeFilesystem: embed.FS{},
	})}
	if e.broken = e.yaegi.Use(interp.Exports{"support/support": exports}); e.broken == nil {
		e.broken = e.Load(prelude)
	}
	return e
}

// Load evaluates one lowered cell's declarations. An error leaves yaegi in an
// unknown state, so every later Load returns it too.
func (e *Engine) Load(source string) (err error) {
	if e.broken != nil {
		return e.broken
	}
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("yaegi: %v", r)
		}
		e.broken = err
	}()
	_, err = e.yaegi.Eval(source)
	return err
}

// Run calls the entry of a loaded cell, and panics with whatever that does. It
// panics with an *event.Failure, from which the cell cannot recover, if calls
// nest too deeply or a construct outside the allowlist shows only now.
func (e *Engine) Run(entry string) { e.runtime.Run(entry) }

// Where returns the place at which the last Run panicked.
func (e *Engine) Where() []event.Place {
	line, cell, ok := strings.Cut(e.runtime.At(), ":")
	n, err := strconv.Atoi(line)
	if !ok || err != nil {
		return nil
	}
	return []event.Place{{Cell: cell, Line: n}}
}
