package asof

import (
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/labbook/labbook/kernel/guest/cellenv"
)

// Print stands in for fmt.Print.
func Print(a ...any) (int, error) { return cellenv.Print(operands(a)...) }

// Println stands in for fmt.Println.
func Println(a ...any) (int, error) { return cellenv.Println(operands(a)...) }

// Printf stands in for fmt.Printf.
func Printf(format string, a ...any) (int, error) { return cellenv.Print(Sprintf(format, a...)) }

// Sprint stands in for fmt.Sprint.
func Sprint(a ...any) string { return fmt.Sprint(operands(a)...) }

// Sprintln stands in for fmt.Sprintln.
func Sprintln(a ...any) string { return fmt.Sprintln(operands(a)...) }

// Sprintf stands in for fmt.Sprintf.
func Sprintf(format string, a ...any) string { return fmt.Sprintf(filledIn(format, a), a...) }

// Errorf stands in for fmt.Errorf.
func Errorf(format string, a ...any) error { return fmt.Errorf(filledIn(format, a), a...) }

// Fprint stands in for fmt.Fprint.
func Fprint(w io.Writer, a ...any) (int, error) { return fmt.Fprint(w, operands(a)...) }

// Fprintln stands in for fmt.Fprintln.
func Fprintln(w io.Writer, a ...any) (int, error) { return fmt.Fprintln(w, operands(a)...) }

// Fprintf stands in for fmt.Fprintf.
func Fprintf(w io.Writer, format string, a ...any) (int, error) {
	return fmt.Fprintf(w, filledIn(format, a), a...)
}

// Append stands in for fmt.Append.
func Append(b []byte, a ...any) []byte { return fmt.Append(b, operands(a)...) }

// Appendln stands in for fmt.Appendln.
func Appendln(b []byte, a ...any) []byte { return fmt.Appendln(b, operands(a)...) }

// Appendf stands in for fmt.Appendf.
func Appendf(b []byte, format string, a ...any) []byte {
	return fmt.Appendf(b, filledIn(format, a), a...)
}

func operands(a []any) []any {
	if !pending {
		return a
	}
	a = slices.Clone(a)
	for i, v := range a {
		if a[i] = operand(v); reflect.ValueOf(v).Kind() == reflect.String {
			a[i] = fmt.Sprint(a[i]) // Print puts no space beside a string
		}
	}
	return a
}

func operand(v any) any {
	if _, plain := v.(string); !pending || v == nil || plain {
		return v
	}
	return early{v}
}

// filledIn returns a format in which the directives have been carried out. In place of each
// is its text and a directive that takes its operand and prints nothing. So fmt still sees to %w and to mistakes.
func filledIn(format string, a []any) string {
	if !pending && !strings.ContainsAny(format, "T#+") {
		return format
	}
	next, valid := 0, true
	take := func(index string) any {
		if n, err := strconv.Atoi(index); err == nil {
			next = n - 1
		}
		if next++; next < 1 || next > len(a) {
			valid = false
			return nil
		}
		return a[next-1]
	}
	return replaceDirectives(format, func(d directive) string {
		var sizes []any
		for _, star := range d.stars {
			sizes = append(sizes, take(star))
		}
		whole, layout, verb := d.text, d.layout, d.verb
		if verb == "%" || verb == "" {
			return whole
		}
		v := take(d.index)
		if !valid || verb == "w" || verb == "p" {
			return whole
		}
		var text string
		switch {
		case verb == "T" && v != nil:
			text = fmt.Sprintf(layout+"s", append(sizes, Written(fmt.Sprintf("%T", v)))...)
		case verb == "v" && strings.ContainsAny(d.flags, "#+"):
			text = Written(fmt.Sprintf(layout+verb, append(sizes, operand(v))...))
		default:
			text = fmt.Sprintf(layout+verb, append(sizes, operand(v))...)
		}
		text = strings.ReplaceAll(text, "%", "%%")
		switch {
		case v == nil: // %T would print <nil>, whatever the precision
			return whole
		case d.index != "" || sizes != nil:
			return fmt.Sprintf("%s%%.0[%d]T", text, next)
		}
		return text + "%.0T"
	})
}
