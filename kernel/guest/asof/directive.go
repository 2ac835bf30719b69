package asof

import (
	"strings"
	"unicode/utf8"
)

// directive is one of a format's, such as %-8.[2]*f. It is read by hand because
// every compiled worker links this package, and package regexp would slow each link.
type directive struct {
	text   string   // all of it
	flags  string   // such as "-"
	layout string   // its text up to the verb, without the numbers of operands
	stars  []string // for each *, the number of its operand or ""
	index  string   // the same for the verb
	verb   string   // empty if the format ends first
}

// readDirective reads the directive with which format starts.
func readDirective(format string) (d directive) {
	rest := format[len("%"):]
	take := func(set string) (taken string) {
		after := strings.TrimLeft(rest, set)
		taken, rest = rest[:len(rest)-len(after)], after
		return taken
	}
	size := func() string {
		index, after := cutIndex(rest)
		if !strings.HasPrefix(after, "*") {
			return take(digits)
		}
		d.stars, rest = append(d.stars, index), after[len("*"):]
		return "*"
	}
	d.flags = take("-+# 0")
	d.layout = "%" + d.flags + size()
	if after, ok := strings.CutPrefix(rest, "."); ok {
		rest = after
		d.layout += "." + size()
	}
	d.index, rest = cutIndex(rest)
	_, width := utf8.DecodeRuneInString(rest)
	d.verb, d.text = rest[:width], format[:len(format)-len(rest)+width]
	return d
}

const digits = "0123456789"

// cutIndex cuts an operand's number, such as [2], from the start of s if it is there.
func cutIndex(s string) (index, rest string) {
	inside, opened := strings.CutPrefix(s, "[")
	after := strings.TrimLeft(inside, digits)
	if !opened || after == inside || !strings.HasPrefix(after, "]") {
		return "", s
	}
	return inside[:len(inside)-len(after)], after[len("]"):]
}

// replaceDirectives returns format with each directive replaced by what f makes of it.
func replaceDirectives(format string, f func(directive) string) string {
	var out strings.Builder
	for at := strings.Index(format, "%"); at >= 0; at = strings.Index(format, "%") {
		d := readDirective(format[at:])
		out.WriteString(format[:at])
		out.WriteString(f(d))
		format = format[at+len(d.text):]
	}
	return out.String() + format
}
