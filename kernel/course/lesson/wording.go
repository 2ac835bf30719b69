package lesson

import (
	"slices"
	"strings"
	"unicode"

	"github.com/labbook/labbook/kernel/lazy"
)

var linkTarget = lazy.Regexp(`\]\([^()\s]*\)`)

// gist is what is left of text when an editor has wrapped it anew, padded its
// tables and escaped its punctuation, or an export has put its pictures inside it.
func gist(text string) string {
	if strings.Contains(text, "](") {
		text = linkTarget().ReplaceAllString(text, "")
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text)
}

// wording is a chapter's own text, by which the learner's is told from it.
type wording struct {
	passages []*passage
	exact    map[string]bool // each passage as it is written, which most copies still match
	gists    map[string]bool // of each passage, and of each cell that is no exercise
	lines    map[string]bool // the gist of each line of prose
	longest  int             // of the gists
}

func (l *Lesson) newWording() *wording {
	w := &wording{passages: l.passages(), exact: map[string]bool{}, gists: map[string]bool{}, lines: map[string]bool{}}
	know := func(text string) {
		w.exact[text] = true
		if g := gist(text); g != "" {
			w.gists[g], w.longest = true, max(w.longest, len(g))
		}
	}
	for _, p := range w.passages {
		know(p.text)
		for line := range strings.Lines(p.text) {
			if g := gist(line); g != "" && !p.fenced {
				w.lines[g] = true
			}
		}
	}
	// A cell that has lost its fence is still not the learner's prose.
	for _, c := range l.Cells {
		if !c.Has(TagExercise) {
			know(c.Source)
			for paragraph := range strings.SplitSeq(c.Source, "\n\n") {
				know(paragraph)
			}
		}
	}
	return w
}

// without returns text less the chapter's words at its start and its end.
func (w *wording) without(text string, fenced bool) string {
	if w.exact[text] || w.gists[gist(text)] {
		return ""
	} else if fenced {
		return text
	}
	lines := strings.Split(text, "\n")
	lines = lines[w.knownLines(lines, false):]
	slices.Reverse(lines)
	lines = lines[w.knownLines(lines, true):]
	slices.Reverse(lines)
	return strings.Join(lines, "\n")
}

// knownLines counts the first lines that are the chapter's, one by one or as a paragraph.
func (w *wording) knownLines(lines []string, backwards bool) (n int) {
	joined := ""
	for i, line := range lines {
		g := gist(line)
		if backwards {
			joined = g + joined
		} else {
			joined += g
		}
		if len(joined) > w.longest {
			break
		}
		if g != "" && (w.gists[joined] || i == n && w.lines[g]) {
			n = i + 1
		}
	}
	return n
}
