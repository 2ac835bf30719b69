package lesson

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/labbook/labbook/kernel/lazy"
)

// fences notes where cells lie. It departs from CommonMark where a fence has
// lost its closing line, so that it swallows neither the prose nor the cells
// and questions that follow.
type fences struct {
	parser.BlockParser
	*scanner
	cell   bool // the open fence is one
	stop   span // where it must end, and what is left there of its closing line
	closed bool // that line is whole
}

var (
	fenceLine = lazy.Regexp("^[\\s>]*(`{3,}|~{3,})(.*)")
	// The key of the backtick gives these in a Chinese input method.
	spoiltFence = lazy.Regexp("^[\\s>]*[`｀·'‘’~～]{2,}\\s*$")
)

// fenceOf returns the run of backticks or tildes that a line starts with, if it does, and the rest.
func fenceOf(line string) (run, info string) {
	if !strings.Contains(line, "```") && !strings.Contains(line, "~~~") {
		return "", ""
	}
	m := fenceLine().FindStringSubmatch(line)
	if m == nil {
		return "", ""
	}
	return m[1], strings.TrimSpace(m[2])
}

func closes(line, opening string) bool {
	run, info := fenceOf(line)
	return strings.HasPrefix(run, opening) && info == ""
}

func (f *fences) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, at := reader.PeekLine()
	node, state := f.BlockParser.Open(parent, reader, pc)
	if node == nil {
		return nil, state
	}
	run, info := fenceOf(string(line))
	a, cell := cellAttributes(info)
	f.cell, f.stop, f.closed = cell, span{len(f.text), len(f.text)}, false
	// A longer fence is how a lesson shows markers and cells, so it is trusted if it can end at all.
	if run == "```" && (cell || info == "" || info == "go") || !strings.Contains(f.text[at.Stop:], run) {
		f.stop, f.closed = f.endOfFence(at.Stop, run, cell || info == "go")
	}
	if cell {
		start := f.lineStart(at.Start)
		// An opening line that was doubled opens one cell.
		if n := len(f.tokens) - 1; n >= 0 && f.tokens[n].name == cellToken && f.tokens[n].ID == a.ID && f.tokens[n].inside == (span{start, start}) && f.tokens[n].open {
			start, f.tokens = f.tokens[n].start, f.tokens[:n]
		}
		f.tokens = append(f.tokens, token{
			span: span{start, at.Stop}, attributes: a, text: a.code,
			name: cellToken, inside: span{at.Stop, at.Stop}, open: true,
		})
	}
	return node, state
}

// endOfFence returns where the fence whose inside starts at from is to end: at
// its closing line however that is indented, or else before the next marker or fence.
func (s *scanner) endOfFence(from int, opening string, isGo bool) (stop span, closed bool) {
	at := from
	for line := range strings.Lines(s.text[from:]) {
		if closes(line, opening) {
			return span{at, at + len(line)}, true
		}
		run, info := fenceOf(line)
		if _, cell := cellAttributes(info); run != "" && run[0] == opening[0] && (cell || isGo && info != "") {
			break
		}
		if name := markerName([]byte(line)); strings.HasSuffix(name, "question") || isGo && name != "" {
			break
		}
		at += len(line)
	}
	if !isGo {
		return span{at, at}, false
	}
	// A closing line that was joined to the code would start a raw string.
	if joined := strings.Index(s.text[from:at], "```\n"); joined >= 0 {
		at = from + joined + len("```\n")
	}
	end := from + codeLength(s.text[from:at])
	if line := s.text[end:s.lineEnd(end)]; spoiltFence().MatchString(line) {
		return span{end, end + len(line)}, false
	}
	return span{end, end}, false
}

func (f *fences) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	_, at := reader.PeekLine()
	if at.Start >= f.stop.start && at.Start < len(f.text) {
		if f.stop.end > f.stop.start {
			reader.AdvanceToEOL()
		}
		if f.cell {
			t := &f.tokens[len(f.tokens)-1]
			t.end, t.open = f.stop.end, !f.closed
		}
		return parser.Close
	}
	state := f.BlockParser.Continue(node, reader, pc)
	if f.cell {
		t := &f.tokens[len(f.tokens)-1]
		t.end = at.Stop
		if t.open = state&parser.Continue != 0; t.open {
			t.inside.end = at.Stop
		}
	}
	return state
}

func (f *fences) Close(node ast.Node, reader text.Reader, pc parser.Context) {
	// The next block opens before this one closes, so its token may be last.
	if lines := node.Lines(); lines.Len() > 0 {
		start := f.lineStart(lines.At(0).Start)
		for i := len(f.tokens) - 1; i >= max(0, len(f.tokens)-2); i-- {
			if t := &f.tokens[i]; t.name == cellToken && t.inside.start == start {
				t.text = strings.TrimSuffix(string(lines.Value(reader.Source())), "\n")
				if t.code != "" {
					t.text = t.code + "\n" + t.text
				}
				if t.open {
					t.text = strings.TrimSuffix(t.text, "```") // the closing line was joined to the last
				}
			}
		}
	}
	f.BlockParser.Close(node, reader, pc)
}
