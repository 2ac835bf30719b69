package program

import (
	"cmp"
	"go/token"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/lazy"
	"github.com/labbook/labbook/kernel/locale"
)

// maxProblems is how many errors of one cell are reported, as by the compiler.
const maxProblems = 10

const internalError = "internal error: "

type problem struct {
	offset  int
	message locale.Text
	kind    problemKind
}

// problemKind orders a cell's problems, so that the one to put right comes first.
type problemKind int

const (
	cause       problemKind = iota - 1 // explains others; these keep the order in which they were found
	ordinary                           // in the order of the cell
	unparsed                           // in the parser's own words, until explainSyntax
	consequence                        // an unused variable, which another mistake often leaves behind
)

func (t *translation) problem(offset int, message locale.Text) {
	t.problems = append(t.problems, problem{offset, message, ordinary})
}

func (t *translation) problemAt(pos token.Pos, message locale.Text) {
	t.problem(t.offset(pos), message)
}

// mention is how a problem's message names the cell.
func (u *Unit) mention() string { return event.Mention(u.ID) }

func (t *translation) lineOf(offset int) int { return 1 + strings.Count(t.src[:offset], "\n") }

func (t *translation) placeOf(offset int) event.Place {
	offset = max(0, min(offset, len(strings.TrimRight(t.src, " \t\r\n"))))
	return event.Place{Cell: t.u.ID, Line: t.lineOf(offset), Column: offset - strings.LastIndexByte(t.src[:offset], '\n')}
}

// reject leaves in the unit only why it does not compile, and the names that it would have declared.
func (t *translation) reject() {
	u := t.u
	*u = Unit{Cell: u.Cell, Index: u.Index}
	t.explainSyntax()
	slices.SortStableFunc(t.problems, func(a, b problem) int {
		if a.kind != b.kind || a.kind == cause {
			return int(a.kind - b.kind)
		}
		return a.offset - b.offset
	})
	t.problems = slices.Compact(t.problems)
	u.Blocked = t.blocker()
	if u.Blocked == nil {
		problems := make([]event.Problem, len(t.firstProblems()))
		for i, p := range t.firstProblems() {
			problems[i].Place = t.placeOf(p.offset)
			problems[i].Say(p.message)
		}
		u.Failure = &event.Failure{Cause: event.Compile, Problem: problems[0], More: problems[1:]}
	}
	for _, m := range declaration().FindAllStringSubmatch(t.src[:min(len(t.src), maxSource)], -1) {
		for name := range strings.SplitSeq(m[1]+m[2]+m[3]+m[4], ",") {
			name = strings.TrimSpace(name)
			if m[1] != "" {
				name = "." + name
			}
			u.symbols = append(u.symbols, &symbol{name: name, kind: brokenSymbol, unit: u})
		}
	}
}

// declaration finds top-level names in code that may not parse: a method, a
// function or type, and the variables of a var or of a short declaration.
var declaration = sync.OnceValue(func() *regexp.Regexp {
	const name = `[\pL_][\pL\pN_]*`
	const names = name + `(?:, *` + name + `)*`
	return regexp.MustCompile(`(?m)^(?:func *\([^)]*\) *(` + name + `)\(|(?:func|type) +(` + name + `)|(?:var|const) +(` + names + `)|(` + names + `) *:=)`)
})

var missing = lazy.Regexp(`^undefined: ([^\s.;]+)(?:;|$)|(?:no field or method|missing method) ([^\s),;]+)`)

// blocker returns the earlier cell whose failure to compile explains this one's.
func (t *translation) blocker() *Unit {
	for _, p := range t.problems {
		m := missing().FindStringSubmatch(p.message.EN)
		if m == nil {
			continue
		}
		name := m[1]
		if name == "" {
			name = "." + m[2]
		}
		if s := t.p.lookup(t.u.Cell, name); s != nil && s.kind == brokenSymbol {
			return cmp.Or(s.unit.Blocked, s.unit)
		}
	}
	return nil
}
