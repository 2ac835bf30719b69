package lesson

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/labbook/labbook/kernel/lazy"
)

// A token is a run of whole lines that is more than prose.
type token struct {
	span
	attributes
	name string // a marker's name, such as "question" or "/key", or a kind below
	text string // a cell's source, or the text of an option or a heading

	inside span // a cell's code, or an option's box
	mark   mark // what is in that box
	open   bool // a cell or an opaque marker that was never closed
}

const (
	cellToken    = "cell"
	optionToken  = "item"
	headingToken = "heading"
)

var markerLine = lazy.Regexp(`^[\s\pZ]*<!--[\s\pZ]*(/?(?:question|answer|output|key|mistake|option|rubric))((?:[\s\pZ]+\w+\s*=.*?)?)[\s\pZ]*-->[\s\pZ]*$`)

func markerName(line []byte) string {
	if !bytes.Contains(line, []byte("<!--")) {
		return ""
	}
	if m := markerLine().FindSubmatch(line); m != nil {
		return string(m[1])
	}
	return ""
}

// scanner finds the tokens of a text with goldmark's block parsers.
type scanner struct {
	text   string
	tokens []token
}

func scan(f *file) []token {
	s := &scanner{text: f.text}
	blocks := parser.NewParser(parser.WithBlockParsers(
		util.Prioritized(&markers{scanner: s}, 0),
		util.Prioritized(parser.NewSetextHeadingParser(), 100),
		util.Prioritized(parser.NewThematicBreakParser(), 200),
		util.Prioritized(shallow{parser.NewListParser()}, 300),
		util.Prioritized(parser.NewListItemParser(), 400),
		util.Prioritized(parser.NewCodeBlockParser(), 500),
		util.Prioritized(parser.NewATXHeadingParser(), 600),
		util.Prioritized(&fences{BlockParser: parser.NewFencedCodeBlockParser(), scanner: s}, 700),
		util.Prioritized(shallow{parser.NewBlockquoteParser()}, 800),
		util.Prioritized(rawHTML{parser.NewHTMLBlockParser()}, 900),
		util.Prioritized(parser.NewParagraphParser(), 1000),
	))
	// Blanking the front matter keeps every offset and line.
	source := []byte(f.text)
	for i, b := range source[:f.body] {
		if b != '\n' {
			source[i] = ' '
		}
	}
	for node := blocks.Parse(text.NewReader(source)).FirstChild(); node != nil; node = node.NextSibling() {
		if node.Kind() == ast.KindHeading && node.Lines().Len() > 0 {
			line := node.Lines().At(0)
			at := s.lineStart(line.Start)
			s.tokens = append(s.tokens, token{span: span{at, at}, name: headingToken, text: strings.TrimSpace(f.text[line.Start:line.Stop])})
		}
		s.options(node)
	}
	slices.SortStableFunc(s.tokens, func(a, b token) int { return a.start - b.start })
	return s.tokens
}

func (s *scanner) lineStart(offset int) int { return strings.LastIndexByte(s.text[:offset], '\n') + 1 }

func (s *scanner) lineEnd(offset int) int {
	if i := strings.IndexByte(s.text[offset:], '\n'); i >= 0 {
		return offset + i + 1
	}
	return len(s.text)
}

// markers parses labbook's comments. What follows an answer or output marker
// is opaque up to the next marker, so nothing typed there can hide the rest.
type markers struct{ *scanner }

func opaque(name string) bool { return name == "answer" || name == "output" }

func (*markers) Trigger() []byte                             { return []byte{'<'} }
func (*markers) CanInterruptParagraph() bool                 { return true }
func (*markers) CanAcceptIndentedLine() bool                 { return false }
func (*markers) Close(ast.Node, text.Reader, parser.Context) {}

func (m *markers) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, at := reader.PeekLine()
	found := markerLine().FindSubmatch(line)
	if found == nil {
		return nil, parser.NoChildren
	}
	name := string(found[1])
	m.tokens = append(m.tokens, token{
		span:       span{m.lineStart(at.Start), at.Stop},
		attributes: parseAttributes(string(found[2])),
		name:       name,
		inside:     span{at.Stop, at.Stop},
		open:       opaque(name),
	})
	reader.AdvanceToEOL()
	return ast.NewHTMLBlock(ast.HTMLBlockType2), parser.NoChildren
}

func (m *markers) Continue(_ ast.Node, reader text.Reader, _ parser.Context) parser.State {
	t := &m.tokens[len(m.tokens)-1]
	line, at := reader.PeekLine()
	name := markerName(line)
	if !t.open || name != "" && name != "/"+t.name {
		return parser.Close
	}
	reader.AdvanceToEOL()
	t.end = at.Stop
	if name != "" {
		t.open = false
		return parser.Close
	}
	t.inside.end = at.Stop
	return parser.Continue | parser.NoChildren
}

// rawHTML ends an HTML block at a marker, blank line or not.
type rawHTML struct{ parser.BlockParser }

func (h rawHTML) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	if line, _ := reader.PeekLine(); markerName(line) != "" {
		return parser.Close
	}
	return h.BlockParser.Continue(node, reader, pc)
}

// shallow bounds nesting, which costs goldmark quadratic time.
type shallow struct{ parser.BlockParser }

func (s shallow) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for n := parent; n != nil; n = n.Parent() {
		depth++
	}
	if depth > 32 {
		return nil, parser.NoChildren
	}
	return s.BlockParser.Open(parent, reader, pc)
}
