package program

import (
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/engine/program/advice"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// explain keeps the compiler's own words, which can be searched for, in both languages.
func explain(message string) locale.Text { return advice.Gloss(asWritten(message)) }

func asWritten(message string) string { return generationSuffix().ReplaceAllString(message, "(old)") }

// syntaxError notes an error of the scanner or the parser, in its own words.
func (t *translation) syntaxError(offset int, words string) {
	t.problems = append(t.problems, problem{offset: offset, message: locale.Same(words), kind: unparsed})
}

// explainSyntax puts the cause of the parser's errors in their place.
func (t *translation) explainSyntax() {
	if !slices.ContainsFunc(t.problems, func(p problem) bool { return p.kind == unparsed }) {
		return
	}
	found := advice.Syntax(t.src, func(src string) *advice.Problem {
		problems := slices.DeleteFunc(parsed(t.p, Cell{Source: strings.TrimSuffix(src, "\n")}).problems, func(p problem) bool { return p.kind != unparsed })
		if len(problems) == 0 {
			return nil
		}
		first := slices.MinFunc(problems, func(a, b problem) int { return a.offset - b.offset })
		return &advice.Problem{Offset: first.offset, Message: first.message}
	})
	if found != nil {
		t.problems = nil
		t.advise(found)
	}
}

func (t *translation) advise(found []advice.Problem) {
	for _, p := range found {
		t.problems = append(t.problems, problem{offset: p.Offset, message: p.Message, kind: cause})
	}
}

// explainType reports an error of the type checker with the advice that fits it.
func (t *translation) explainType(ps *pass, err types.Error) {
	words := asWritten(err.Msg)
	if t.shown != nil && err.Pos == t.shown.Pos() {
		words = strings.TrimSuffix(strings.TrimSuffix(words, " to _ identifier"), " in assignment") // which keepLastExpression made up
	}
	// Advice takes a search of the cell, and is wasted on what will not be shown.
	if t.lenient || len(t.problems) > 3*maxProblems {
		t.problemAt(err.Pos, locale.Same(words))
		return
	}
	e := advice.TypeError{Words: words, Pos: err.Pos, File: t.decls, Info: ps.info, Package: ps.pkg, Mark: mark}
	if t.fset.File(err.Pos) == t.fset.File(t.statements.FileStart) {
		e.File = t.statements
	}
	for _, name := range implicitNames(t.u.Cell) {
		e.Outer = append(e.Outer, name+".")
	}
	for _, name := range slices.Sorted(maps.Keys(t.p.visible)) {
		if !strings.HasPrefix(name, ".") {
			e.Outer = append(e.Outer, name)
		}
	}
	p := problem{offset: t.offset(err.Pos), message: e.Explain()}
	if strings.HasPrefix(words, "declared and not used") {
		p.kind = consequence
	} else {
		t.advise(advice.RunOn(t.src, p.offset))
	}
	// One missing declaration is one mistake, however often the name is used.
	name := undefinedName(p.message)
	if name == "" || !slices.ContainsFunc(t.problems, func(q problem) bool { return undefinedName(q.message) == name && q.offset < p.offset }) {
		t.problems = append(t.problems, p)
	}
}

// undefinedName returns the name that a message calls undefined, unless that is a package's member.
func undefinedName(message locale.Text) string {
	rest, ok := strings.CutPrefix(message.EN, "undefined: ")
	if name, _, _ := strings.Cut(rest, ";"); ok && !strings.ContainsAny(name, ". ") {
		return name
	}
	return ""
}

// Undefined returns the names that a cell failed to compile for want of, and for which no cause has been found.
func Undefined(f *event.Failure) []string {
	var names []string
	for _, p := range f.Problems() {
		if name := undefinedName(p.Message); name != "" && f.Cause == event.Compile && unexplained(p.Message) {
			names = append(names, name)
		}
	}
	return names
}

// unexplained reports whether the message for an undefined name has no advice, or only a guess.
func unexplained(message locale.Text) bool {
	return !strings.Contains(message.EN, ";") || strings.HasSuffix(message.EN, "?") && !strings.Contains(message.EN, ":=")
}

// WithLater returns f, saying of each undefined name which of the cells below declares it.
// A Unit cannot say so itself, since it does not change when they do.
func WithLater(f *event.Failure, later []Cell) *event.Failure {
	if f == nil || f.Cause != event.Compile {
		return f
	}
	problems := f.Problems()
	for i, p := range problems {
		name := undefinedName(p.Message)
		at := slices.IndexFunc(later, func(c Cell) bool {
			return name != "" && !c.Check && len(c.Source) <= maxSource && strings.Contains(c.Source, name) && slices.Contains(Declares(c.Source), name)
		})
		if at < 0 {
			continue
		}
		note := locale.F("%s is declared further down, in cell %s, and a cell can use only what is declared above it",
			"%s 是在后面的单元格 %s 中声明的，而单元格只能使用在它之前声明的名称", name, event.Mention(later[at].ID))
		// A fact takes the place of a guess, but not of another fact.
		if unexplained(p.Message) {
			problems[i].Say(locale.Gloss("undefined: "+name, note))
		} else {
			problems[i].Say(locale.Join(locale.F("; ", "；"), p.Naming(event.Mention), note))
		}
	}
	return &event.Failure{Cause: f.Cause, Problem: problems[0], More: problems[1:]}
}
