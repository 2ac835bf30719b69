package lesson

import (
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/lazy"
)

// passage is a paragraph of a file's prose, a fence that is no cell, or what
// stands between answer markers.
type passage struct {
	span
	text   string // without the fence lines, the markers, or what is left of damaged ones
	fenced bool
	info   string // of the fence
	marked bool   // it stands between answer markers
	hint   bool   // it stands in a hint

	own    bool // the learner wrote it
	shared bool // and typed it into a paragraph of the chapter's
	taken  bool // it has been read as part of an answer
}

var markerRemains = lazy.Regexp(`\\?(?:<|&lt;|＜)[!！]?[-—–]*\s*/?(?:question|answer|output)(?:\s+\w+\s*=\s*[^\s>]+?)*\s*[-—–]*(?:\\?>|&gt;|＞|$)`)

func withoutMarkers(text string) string {
	if !strings.Contains(text, "answer") && !strings.Contains(text, "question") && !strings.Contains(text, "output") {
		return text
	}
	return markerRemains().ReplaceAllString(text, "")
}

// passages returns all the text of the file but its cells, outputs, markers and options.
func (l *Lesson) passages() (all []*passage) {
	for _, p := range l.cut() {
		all = append(all, new(*p)) // a reader notes its findings in them
	}
	return all
}

func (l *Lesson) cutPassages() (all []*passage) {
	boxes := map[span]bool{}
	for _, q := range l.Questions {
		for _, o := range q.Options {
			boxes[o.box] = true
		}
	}
	at := l.file.body
	for _, t := range l.tokens {
		if t.name == headingToken || t.name == optionToken && !boxes[t.inside] {
			continue
		}
		all, at = append(all, l.paragraphs(span{at, max(at, t.start)})...), max(at, t.end)
		if t.name == "answer" {
			all = append(all, l.markedPassages(t)...)
		}
	}
	return append(all, l.paragraphs(span{at, len(l.file.text)})...)
}

// markedPassages returns an answer. One that is never closed ends at its
// damaged marker or at the hints, and the rest is prose again.
func (l *Lesson) markedPassages(t token) []*passage {
	inside, rest := t.inside, span{}
	if t.open {
		text := l.file.slice(inside)
		end := len(text)
		if at := strings.Index(text, "<details"); at >= 0 {
			end = at
		}
		if at := markerRemains().FindStringIndex(text[:end]); at != nil {
			end = at[0]
		}
		inside.end, rest = inside.start+end, span{inside.start + end, inside.end}
	}
	answer := &passage{span: span{t.start, inside.end}, text: trimLines(unescape(l.file.slice(inside))), marked: true}
	return append([]*passage{answer}, l.paragraphs(rest)...)
}

// paragraphs cuts prose at blank lines and around fences. A fence line that has no partner is dropped.
func (l *Lesson) paragraphs(s span) (all []*passage) {
	lines := slices.Collect(strings.Lines(l.file.slice(s)))
	at, start, hint, closable := s.start, s.start, false, true
	flush := func(next int) {
		p := &passage{span: span{start, at}}
		p.text = trimLines(withoutMarkers(l.file.slice(p.span)))
		opens, ends := strings.LastIndex(p.text, "<details"), strings.LastIndex(p.text, "</details>")
		p.hint = hint || opens >= 0
		if hint = opens > ends || hint && ends < 0; strings.TrimSpace(p.text) != "" {
			all = append(all, p)
		}
		at, start = next, next
	}
	for i := 0; i < len(lines); i++ {
		run, info := fenceOf(lines[i])
		if run == "" || strings.Contains(info, "`") {
			if strings.TrimSpace(lines[i]) == "" {
				flush(at + len(lines[i]))
			} else {
				at += len(lines[i])
			}
			continue
		}
		opening := at
		flush(at + len(lines[i]))
		if !closable {
			continue
		}
		n := slices.IndexFunc(lines[i+1:], func(line string) bool { return closes(line, run) })
		if closable = n >= 0; closable {
			code := strings.Join(lines[i+1:i+1+n], "")
			i += n + 1
			at += len(code) + len(lines[i])
			all, start = append(all, &passage{span: span{opening, at}, text: strings.TrimSuffix(code, "\n"), fenced: true, info: info, hint: hint}), at
		}
	}
	flush(at)
	return all
}
