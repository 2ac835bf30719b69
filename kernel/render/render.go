// Package render turns what cells emit, and the prose around them, into
// terminal text, Markdown, HTML and SVG.
//
// Everything it is given may be a stranger's text, and stays text: no markup
// or control character gets through. The same input gives the same bytes on
// every machine, because outputs and figures are committed.
package render

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Clean replaces the characters that would steer a terminal, or reorder the
// text around them, with visible ones. Newlines and tabs stay.
func Clean(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t':
			return r
		case r < ' ':
			return '␀' + r
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == 0xFFFE || r == 0xFFFF:
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(s, "\r\n", "\n"))
}

// oneLine is Clean for a label or a table's cell.
func oneLine(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(Clean(s), "\n", " "), "\t", " ")
}

// Width returns the number of terminal columns that s fills. Colour codes fill none.
func Width(s string) (n int) {
	for s != "" {
		var text string
		text, s, _ = strings.Cut(s, "\x1b[")
		_, s, _ = strings.Cut(s, "m")
		for _, r := range text {
			n += runeWidth(r)
		}
	}
	return n
}

func runeWidth(r rune) int {
	switch {
	case r < 0x300:
		return 1
	case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

func padLeft(s string, n int) string { return spaces(n-Width(s)) + s }

func padRight(s string, n int) string { return s + spaces(n-Width(s)) }

// shorten makes s one line of at most n columns.
func shorten(s string, n int) string {
	if s = oneLine(s); Width(s) <= n {
		return s
	}
	for i, r := range s {
		if n -= runeWidth(r); n < 1 {
			return s[:i] + "…"
		}
	}
	return s
}
